import codecs
import io
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knaves import KnavesError
from knaves.support import files, jsontext
from knaves.support.files import read_json, read_lines, read_text, write_atomically

LINES = ["♠ title", "", "knaves AJ.K..2  # café", "last"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]


class Trickle(io.RawIOBase):
    """Gives one piece at a time, as a pipe does."""

    def __init__(self, pieces):
        self.pieces = list(pieces)

    def read(self, size):
        return self.pieces.pop(0) if self.pieces else b""


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "saved"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_reads_alike(saved, encoding, end):
    path = saved(("\ufeff" * encoding.endswith("be") + end.join(LINES)).encode(encoding))
    assert read_text(path) == "\n".join(LINES)
    assert [(line.number, line.text) for line in read_lines(path)] == list(enumerate(LINES, start=1))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["“café”", "é", "# Ángel", "names=Zoë,René", "«\xa0été\xa0»", "“CAFÉ”…", "€5 – ½"])
def test_short_texts_are_not_misread(saved, text, encoding):
    path = saved(f"{text}\n".encode(encoding))
    assert read_text(path) == f"{text}\n"
    assert [line.text for line in read_lines(path)] == [text]


@given(st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_any_unicode_text_comes_back(text, encoding):
    assert read_text(io.BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["\n".join(LINES), "toepen\n", "toepen T♠ 9♠ 8♠"])
@pytest.mark.parametrize("read", [read_text, lambda path: list(read_lines(path))])
def test_other_encodings_are_refused_by_name(saved, read, text, encoding):
    with pytest.raises(KnavesError, match="UTF-32 or UTF-16 without a byte-order mark: save it as UTF-8"):
        read(saved(text.encode(encoding)))


@pytest.mark.parametrize("first", ["Ángel ♠", "René", "\ufeffplain", "Иван"])
def test_a_byte_of_another_encoding_is_refused_unless_it_is_in_a_comment(saved, first):
    start = f"{first}\n".encode()
    assert read_text(saved(start + b"two # caf\xe9")).startswith(first.strip("\ufeff") + "\ntwo # caf")
    with pytest.raises(KnavesError, match="saved, line 2: the byte E9 does not fit"):
        read_text(saved(start + b"caf\xe9"))
    one, two = read_lines(saved(start + b"caf\xe9\n"))
    assert (one.text, two.text, "byte E9" in two.problem) == (first.strip("\ufeff"), "", True)


@given(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n", "\r"]), st.integers(1, 9))
def test_lines_do_not_depend_on_how_the_bytes_arrive(encoding, end, size):
    data = end.join(LINES).encode(encoding)
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    assert [line.text for line in read_lines(Trickle(pieces))] == LINES


@pytest.mark.parametrize("first", [b"x\n", b"one\r", "one\n".encode("utf-16")])
def test_a_line_is_given_before_more_is_read(first):
    pipe = Trickle([first, b"more"])
    assert next(read_lines(pipe)).number == 1
    assert pipe.pieces == [b"more"]


def test_a_long_line_is_reported_once_and_skipped():
    pipe = Trickle([b"first\n", *[b"x" * 3000] * 5, b"\nthird"])
    first, second, third = read_lines(pipe)
    assert (first.text, third) == ("first", (3, "third", None))
    assert (second.number, second.text) == (2, "")
    assert "4,096" in second.problem


def test_a_line_of_control_characters_spoils_no_other(saved):
    first, _, last = read_lines(saved(b"one\n" + bytes(range(9)) + b"\ntwo"))
    assert (first.text, last.text) == ("one", "two")


def test_joined_files_lose_their_marks(saved):
    path = saved(codecs.BOM_UTF8 + b"one\n" + codecs.BOM_UTF8 + b"two\n\x1a")
    assert [line.text for line in read_lines(path)] == ["one", "two", ""]


@pytest.mark.parametrize("read", [read_text, read_json, lambda path: list(read_lines(path))])
def test_what_is_not_a_text_file_is_named(tmp_path, saved, read):
    for path, cause in [
        (tmp_path / "absent", "no such file"),
        (tmp_path, "folder"),
        (saved(bytes(range(256)) * 4), "not a text file"),
        ("a\0b", "cannot be the name"),
    ]:
        with pytest.raises(KnavesError, match=cause):
            read(path)


def test_a_file_past_the_size_limit_is_refused(saved):
    path = saved("")
    os.truncate(path, files.MAX_FILE_BYTES + 1)
    with pytest.raises(KnavesError, match="32 MB"):
        read_text(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ('{"a": [1,\n2,\n]}', "line 2.*remove the comma"),
        ('{"a": 1\n"b": 2}', "line 2.*expecting ','"),
        ("{\n'a': 1}", "line 2.*double quotes"),
        ("{\n“a”: 1}", "line 2.*double quotes"),
        ('{"a": "b\n}', "line 1.*quotation mark is missing"),
        ('{"a": [1, 2]\n', "ends before"),
        ("Friday's game\n{}", "line 1.*no title"),
        ('{"a": 1}\n{"a": 2}', "line 2.*extra data"),
        ('{\n// note\n"a": 1}', "line 2.*comments"),
        ('{"a": {"b": 1, "c": "\\"b\\": {"},\n"b": 1,\n"\\u0061": 3}', "line 3.*'a' is given twice"),
        ('{"a":\n' + "9" * 5000 + "}", "line 2.*at most 100 digits"),
        ('{"a":\nNaN}', "line 2.*finite"),
        ("[1e999]", "finite"),
        ('{"a": [' * 16 + "{}" + "]}" * 16, "32 levels"),
        ("[\n" * 100_000, "32 levels"),
        ("[" + "[]," * jsontext.MAX_CONTAINERS + "0]", "400,000 lists"),
        ("[" + "0," * (jsontext.MAX_VALUES + 1) + "0]", "2,000,000 keys"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_is_placed_and_explained(saved, text, message):
    with pytest.raises(KnavesError, match=message) as caught:
        read_json(saved(text))
    assert "saved" in str(caught.value)
    assert str(caught.value).isprintable()


def test_brackets_within_text_are_not_nesting(saved):
    value = {"title": '\\"' + "[" * 100}
    assert read_json(saved(json.dumps(value))) == value


def test_writing_keeps_links_and_permissions(tmp_path, saved):
    target, link = saved("old"), tmp_path / "link"
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomically(link, "new ♠")
    assert (link.is_symlink(), read_text(target), target.stat().st_mode & 0o777) == (True, "new ♠", 0o600)


def test_the_draft_of_a_private_file_is_private(tmp_path, saved, monkeypatch):
    path, modes = saved("old"), []
    path.chmod(0o640)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: modes.append(os.fstat(descriptor).st_mode & 0o777))
        write_atomically(path, "new")
    assert (modes[0], path.stat().st_mode & 0o777) == (0o600, 0o640)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, saved, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = saved("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(KnavesError, match=r"cannot write .*saved: no space left"):
        write_atomically(path, "new")
    assert (read_text(path), list(tmp_path.iterdir())) == ("old", [path])


def test_a_whole_number_may_have_a_point(saved):
    assert repr(read_json(saved("[7.0, 7.5, 1e30]"))) == "[7, 7.5, 1e+30]"


def test_the_next_writer_removes_the_draft_of_one_that_was_killed(tmp_path, saved):
    path, foreign = saved("old"), tmp_path / ".notes.12345678.tmp"
    foreign.touch()
    killed = "import os, sys; from knaves.support.files import *; os.fsync = os._exit; write_atomically(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", killed, path, "new"])
    assert (read_text(path), len(list(tmp_path.iterdir()))) == ("old", 3)
    write_atomically(tmp_path / "other", "text")
    assert set(tmp_path.iterdir()) == {path, foreign, tmp_path / "other"}


def test_a_writer_whose_draft_is_removed_makes_another(tmp_path, saved, monkeypatch):
    path, sweeps = saved("old"), [tmp_path]
    monkeypatch.setattr(os, "fsync", lambda descriptor: sweeps and files.remove_drafts(sweeps.pop()))
    write_atomically(path, "new")
    assert (read_text(path), list(tmp_path.iterdir()), sweeps) == ("new", [path], [])


def test_a_different_file_is_replaced_only_when_asked(saved):
    path = saved("old")
    write_atomically(path, "old", overwrite=False)
    with pytest.raises(KnavesError, match="saved: another file has that name"):
        write_atomically(path, "new", overwrite=False)
    assert read_text(path) == "old"
