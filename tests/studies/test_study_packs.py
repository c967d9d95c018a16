import json

import pytest

from knaves import KnavesError
from knaves.studies.course import course
from knaves.studies.packs import MAX_STUDIES, load_pack, open_pack, spell_pack
from knaves.studies.study import read_study

LINE = "knaves 8...K .5..Q 7..3. trump=C leader=0 hero=0"
STUDY = {"position": LINE, "target": 2}


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "pack"
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        {"format": 1, "studies": [STUDY]},
        {"Format": "1", "name": "Mine", "Studies": [{"Position": LINE.upper(), "TARGET": "+2", "note": 1}]},
        {"studies": [{**STUDY, "target": 2.0, "record": None}]},
        [STUDY],
        STUDY,
        f"{LINE} target=2",
        f"# My studies\r\n\r\n  {LINE}  # Target: 2 and tricky\r\n",
        "knaves 8S,KC 5H,QC 7S,3D target = 2 trump=clubs",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_ways_of_writing_a_study_agree(saved, content, encoding):
    assert load_pack(saved(content, encoding)) == (read_study(STUDY),)


@pytest.mark.parametrize("content", [{"studies": [LINE]}, [{"position": LINE}], LINE, f"{LINE} # the target=7 idea"])
def test_a_bare_position_has_no_target(saved, content):
    assert load_pack(saved(content))[0].target is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no studies"),
        ({"studies": []}, "has no studies"),
        ({"format": 2, "studies": [STUDY]}, "format 2"),
        ({"format": 1}, "no 'studies'"),
        ({"studies": 3}, "must be a list"),
        ({"format": 1, "game": "toepen", "deals": []}, "this is a record"),
        ([STUDY, 7], "study 2: the study must be an object"),
        ([{"position": LINE, "targte": 2}], "did you mean 'target'"),
        ([{**STUDY, "target": 1.5}], "target must be a whole number"),
        ([{**STUDY, "target": True}], "target must be a whole number"),
        ([{**STUDY, "record": "x"}], "record must be an object"),
        ([{**STUDY, "hero": 1}], "'hero', which belongs in its 'position'"),
        ([{**STUDY, "best": "8S"}], "'best', which would have no effect"),
        ({"game": "toepen", "studies": [STUDY]}, "the position is of knaves"),
        ({"trump": "H", "studies": [STUDY]}, "the pack has 'trump'"),
        (f"{LINE} target=1 # target=2", "given twice"),
        (f"{LINE} # target=1,5", "must be a whole number"),
        ([{**STUDY, "title": []}], "title must be text"),
        ('My pack\n{"studies": []}', "line 1, column 1"),
        (f"\n{LINE}\nMy title\n", r"study 2 \(line 3\): a position starts with"),
        (["x"] * (MAX_STUDIES + 1), "the limit is 50,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_pack_names_the_cause_and_the_place(saved, content, message):
    with pytest.raises(KnavesError, match=message):
        load_pack(saved(content))


def test_texts_are_plain_and_short():
    study = read_study({**STUDY, "title": " \x1b[2JRed\n\u202eherring ", "idea": "x" * 10**6, "author": 7})
    assert (study.title, len(study.idea), study.author) == ("?[2JRed ?herring", 300, "7")


def test_a_written_pack_reads_back(saved):
    assert load_pack(saved(spell_pack(course("toepen")))) == course("toepen")


def test_new_targets_keep_all_else_in_a_json_pack(saved):
    pack = open_pack(saved({"by": "Zoë", "studies": [LINE, {"position": LINE.lower(), "Target": 9, "note": [1]}, 5]}))
    assert json.loads(pack.with_targets({1: 2, 2: 0})) == {
        "by": "Zoë",
        "studies": [STUDY, {"position": LINE.lower(), "Target": 0, "note": [1]}, 5],
    }


# Each is a file before and after every study's target is set to 2. `@` stands for a position.
FIXES = [
    ("# Zoë\n\n@\n@ # hard\n@#x\n@ # Target : 9 odd\n@ target=? \n@  ",
     "# Zoë\n\n@  # target=2\n@ # target=2 hard\n@# target=2 x\n@ # Target : 2 odd\n@ target=2 \n@    # target=2"),
    ('{ "by":"Zo\\u00eb é", "n": 1.50,\n "Studies" : [ "@" ,\n\t{"Target":"7", "position":"@"} ] }\n\n',
     '{ "by":"Zo\\u00eb é", "n": 1.50,\n "Studies" : [ {"position": "@", "target": 2} ,\n'
     '\t{"Target":2, "position":"@"} ] }\n\n'),
    ('[\n  {\n    "note": {"target": 1},\n    "position": "@"\n  },\n  {"position":"@"}\n]',
     '[\n  {\n    "note": {"target": 1},\n    "position": "@",\n    "target": 2\n  },'
     '\n  {"position":"@","target":2}\n]'),
    (' {"position": "@", "target": null}\n', ' {"position": "@", "target": 2}\n'),
]  # fmt: skip


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("texts", FIXES, ids=range(len(FIXES)))
def test_new_targets_change_not_a_byte_more(tmp_path, texts, encoding, end):
    mark = "\ufeff" * ("16" in encoding)
    before, after = ((mark + text.replace("@", LINE).replace("\n", end)).encode(encoding) for text in texts)
    (path := tmp_path / "pack").write_bytes(before)
    pack = open_pack(path)
    assert pack.with_targets(dict.fromkeys(range(1, len(pack) + 1), 2)) == after
    path.write_bytes(after)
    assert {study.target for study in load_pack(path)} == {2}


@pytest.mark.parametrize(
    "layout", [b"# %b\r\n%b # target=%d caf\xe9\n", b'{"by": "%b \xe9", "position": "%b", "target": %d}']
)
@pytest.mark.parametrize("name", ["Ángel ♠", "René"])
def test_new_targets_keep_a_stray_byte_and_the_text_around_it(tmp_path, layout, name):
    (path := tmp_path / "pack").write_bytes(layout % (name.encode(), LINE.encode(), 7))
    assert open_pack(path).with_targets({1: 2}) == layout % (name.encode(), LINE.encode(), 2)


@pytest.mark.parametrize("number", ["-6", "–6", "−6", "— 6", "-6.0", "-6, I think", "\u2011\uff16"])
def test_a_target_is_read_as_any_number_is(saved, number):
    assert load_pack(saved(f"{LINE} # target={number}"))[0].target == -6


@pytest.mark.parametrize("title", ["हिन्दी पहेली", "می\u200cدیدم", "👩\u200d👩\u200d👧", "क्\u200dष"])
def test_a_title_keeps_its_marks_and_joiners(title):
    assert read_study({**STUDY, "title": f"\u200f{title}"}).title == title


def test_a_long_title_is_not_cut_between_a_letter_and_its_mark():
    assert read_study({**STUDY, "title": "कि" * 50}).title == "कि" * 38 + "..."
