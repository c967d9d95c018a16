"""Files of studies: JSON packs, and text files with one position a line."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, NamedTuple

from knaves.engine.fields import check_format, field_name, read_fields
from knaves.solver.notation import split_comment, with_id_blanked, without_comment
from knaves.studies.study import Study, read_study
from knaves.support.encoding import MARKS, Decoded, check_is_text, check_no_stray_byte, decode, normalised
from knaves.support.errors import NotationError
from knaves.support.files import FileName, errors_in, read_bytes, source_name, split_lines
from knaves.support.jsontext import Member, looks_like_json, members, parse_json
from knaves.support.numbers import find_number
from knaves.support.text import quoted

PACK_FORMAT = 1
MAX_STUDIES = 50_000
MAX_LINES = 4 * MAX_STUDIES

# A line's target stands among its settings, or at the start of its comment, where `knaves solve --file` ignores it.
_TARGET = re.compile(
    r"\A[^#]{0,4096}?(?:#\s*)?\b(target\s*[=:]\s*((?:[^\w\s#;,?]\s*(?=\d))?[^\s#;]*?))(?=,?(?:[\s#;]|$)|,\D)", re.I
)
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class _Edit(NamedTuple):
    """Puts `text` in the place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class Pack(ABC):
    """A file whose studies, numbered from 1, are read one at a time, so that a bad one spoils no other."""

    game: object = None

    def __init__(self, name: str, source: Decoded) -> None:
        self.name = name
        self.source = source

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def entry(self, number: int) -> object:
        """The study as it is written."""

    @abstractmethod
    def _target_edits(self, targets: Mapping[int, int]) -> Iterator[_Edit]:
        """The changes to the source's text that put these targets in, from first to last."""

    def with_targets(self, targets: Mapping[int, int]) -> bytes:
        """The file with these studies' targets put in, and every other byte as it was."""
        text, pieces, copied = self.source.text, [], 0
        for edit in self._target_edits(targets):
            pieces += [text[copied : edit.start], edit.text]
            copied = edit.end
        return self.source._replace(text="".join(pieces) + text[copied:]).encode()

    def place(self, number: int) -> str:
        return f"{self.name}, study {number}"

    def study(self, number: int) -> Study:
        return read_study(self.entry(number), self.game)

    def studies(self) -> tuple[Study, ...]:
        """All of them, or an error that names the first that cannot be read."""
        studies = []
        for number in range(1, len(self) + 1):
            with errors_in(self.place(number)):
                studies.append(self.study(number))
        return tuple(studies)


class JsonPack(Pack):
    def __init__(self, name: str, source: Decoded) -> None:
        super().__init__(name, source)
        self._document = parse_json(normalised(source.text), name)
        with errors_in(name):
            self._entries = self._find_entries()

    def _find_entries(self) -> list[Any]:
        if isinstance(self._document, dict) and "position" in map(field_name, self._document):
            self._document = [self._document]
        if isinstance(self._document, list):
            self._document = {"format": PACK_FORMAT, "studies": self._document}
        check_format(self._document, "the pack", PACK_FORMAT)
        if isinstance(self._document, dict) and "deals" in self._document:
            raise NotationError("this is a record, not a pack of studies: knaves replay reads it")
        fields = read_fields(self._document, "the pack", ("studies",), ("format", "game"))
        entries, self.game = fields["studies"], fields.get("game")
        if not isinstance(entries, list):
            raise NotationError(f"'studies' must be a list, not {quoted(entries)}")
        return entries

    def __len__(self) -> int:
        return len(self._entries)

    def entry(self, number: int) -> object:
        return self._entries[number - 1]

    def _target_edits(self, targets: Mapping[int, int]) -> Iterator[_Edit]:
        text = self.source.text
        for number, (start, end) in enumerate(self._entry_spans(), start=1):
            if number not in targets:
                continue
            if text[start] == '"':
                yield _Edit(start, end, f'{{"position": {text[start:end]}, "target": {targets[number]}}}')
            elif written := _field(text, start, "target"):
                yield _Edit(written.start, written.end, str(targets[number]))
            elif position := _field(text, start, "position"):
                # The new field copies the layout of the position's: its own line and indent, if that has them.
                before = text[start : position.key_start]
                colon = text[position.key_end : position.start]
                indent = before[len(before.rstrip()) :] or colon.partition(":")[2]
                yield _Edit(position.end, position.end, f',{indent}"target"{colon}{targets[number]}')

    def _entry_spans(self) -> list[tuple[int, int]]:
        """Where each study starts and ends in the source's text."""
        text = self.source.text
        start = len(text) - len(text.lstrip(MARKS).lstrip())
        if text[start] == "{":
            studies = _field(text, start, "studies")
            if _field(text, start, "position") or not studies:
                return [(start, len(text))]
            start = studies.start
        return [(member.start, member.end) for member in members(text, start)]


class LinePack(Pack):
    def __init__(self, name: str, source: Decoded) -> None:
        super().__init__(name, source)
        text = normalised(source.text)
        if text.count("\n") > MAX_LINES:
            raise NotationError(f"{name} is too long: the limit is {MAX_LINES:,} lines")
        self._lines = split_lines(text)
        self._indices = [index for index, line in enumerate(self._lines) if without_comment(line[:10_000])]
        if not self._indices:
            raise NotationError(f"{name} has no studies: write one position a line")

    def __len__(self) -> int:
        return len(self._indices)

    def entry(self, number: int) -> object:
        line = self._lines[self._indices[number - 1]]
        if not (found := _TARGET.match(with_id_blanked(line))):
            return line
        position = line[: found.start(1)] + line[found.end(1) :]
        if (second := _TARGET.match(with_id_blanked(position))) and find_number(second[2]) != find_number(found[2]):
            raise NotationError(f"the target is given twice, as {quoted(found[2])} and as {quoted(second[2])}")
        return {"position": position, "target": found[2]}

    def place(self, number: int) -> str:
        return f"{super().place(number)} (line {self._indices[number - 1] + 1})"

    def _target_edits(self, targets: Mapping[int, int]) -> Iterator[_Edit]:
        text = self.source.text
        starts = [len(text) - len(text.lstrip(MARKS)), *(end.end() for end in _LINE_END.finditer(text))]
        for number, target in sorted(targets.items()):
            index = self._indices[number - 1]
            line, start = self._lines[index], starts[index]
            position, mark, comment = split_comment(line)
            if found := _TARGET.match(with_id_blanked(line)):
                yield _Edit(start + found.start(2), start + found.end(2), str(target))
            elif mark:
                place = start + len(position + mark)
                yield _Edit(place, place, f" target={target}{' ' if comment[:1].strip() else ''}")
            else:
                yield _Edit(start + len(line), start + len(line), f"  # target={target}")


def open_pack(file: FileName | IO[bytes], name: str = "standard input") -> Pack:
    """Stray bytes of another encoding are let through, since they cannot make a position read as another."""
    name, source = source_name(file, name), decode(read_bytes(file, name))
    check_is_text(source.text, name)
    pack = (JsonPack if looks_like_json(source.text.lstrip(MARKS)) else LinePack)(name, source)
    if len(pack) > MAX_STUDIES:
        raise NotationError(f"{name} has {len(pack):,} studies, and the limit is {MAX_STUDIES:,}")
    return pack


def load_pack(file: FileName | IO[bytes], name: str = "standard input") -> tuple[Study, ...]:
    """A file's studies, to be played: there is at least one."""
    pack = open_pack(file, name)
    check_no_stray_byte(normalised(pack.source.text), pack.name)  # It would garble a title.
    if not len(pack):
        raise NotationError(f"{pack.name} has no studies")
    return pack.studies()


def spell_pack(studies: Iterable[Study]) -> str:
    """A pack as JSON, with one study a line."""
    lines = ",\n".join(json.dumps(study.entry(), ensure_ascii=False) for study in studies)
    return f'{{"format": {PACK_FORMAT}, "studies": [\n{lines}\n]}}\n'


def _field(text: str, opening: int, name: str) -> Member | None:
    """The field of this name, however it is spelled, of the object at `opening`. One that is not null comes first."""
    found = [member for member in members(text, opening) if field_name(member.key) == name]
    return min(found, key=lambda member: text.startswith("null", member.start), default=None)
