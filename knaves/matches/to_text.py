"""Writes a record as it was given, but in our spelling: as JSON's types, or as text that `from_text` reads back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from knaves.engine.cards import SUITS
from knaves.engine.fields import field_name
from knaves.matches.from_text import FIELDS_MARK, MAX_TITLE_LINES, is_title
from knaves.matches.match import RECORD_FORMAT
from knaves.matches.records import Reading
from knaves.matches.replaying import pass_until, read_action, take_action
from knaves.matches.written import (
    DEAL_FIELDS,
    RECORD_FIELDS,
    START_FIELDS,
    UNSEEN,
    Cards,
    WrittenDeal,
    spell_written_hand,
)
from knaves.solver.notation import without_comment
from knaves.support.text import printable

# For games that have no tricks to end a line.
ACTIONS_PER_LINE = 8

Fields = dict[str, Any]


def tidy_record(reading: Reading) -> Fields:
    """Adds nothing that the record leaves out, and keeps its writer's own fields."""
    written, given = reading.written, _by_name(reading.document)
    record: Fields = {"format": RECORD_FORMAT, "game": written.game.name}
    if "rules" in given:
        record["rules"] = {name: written.rules.spelled()[name] for name in map(field_name, given["rules"])}
    start = {"seed": written.seed, "dealer": written.dealer, "scores": list(written.scores)}
    record |= {name: value for name, value in start.items() if name in given}
    deals = [_tidy_deal(reading, *pair) for pair in zip(written.deals, given["deals"], strict=True)]
    return record | _own(reading.document, RECORD_FIELDS) | {"deals": deals}


def _by_name(fields: Mapping[str, Any]) -> Fields:
    return {field_name(key): value for key, value in fields.items() if value is not None}


def _own(fields: Mapping[str, Any], known: Sequence[str]) -> Fields:
    return {key: value for key, value in fields.items() if field_name(key) not in known}


def _tidy_deal(reading: Reading, deal: WrittenDeal, fields: Mapping[str, Any]) -> Fields:
    given = _by_name(fields)
    tidy: Fields = {"hands": [spell_written_hand(hand, reading.written.game.ranks) for hand in deal.hands]}
    if "stock" in given:
        tidy["stock"] = _cards(deal.stock)
    if "turned_up" in given:
        tidy["turned_up"] = _cards(deal.stock)[0]
    for trump in deal.trump:
        tidy["trump"] = "none" if trump is None else SUITS[trump]
    if deal.reshuffles:
        tidy["reshuffles"] = list(map(_cards, deal.reshuffles))
    actions = (read_action(action, reading.match.seats) for action in deal.actions)
    tidy["actions"] = [str(action) if seat is None else f"{seat} {action}" for seat, action in actions]
    return tidy | _own(fields, ("hands", *DEAL_FIELDS))


def _cards(cards: Cards) -> list[str]:
    return [str(card or UNSEEN) for card in cards]


def text_lines(reading: Reading) -> Iterator[str]:
    """A trick to a line."""
    record = tidy_record(reading)
    own = _own(record, RECORD_FIELDS)
    title = _remark(own.get("title"))
    if 0 < len(title) < MAX_TITLE_LINES and all(map(_can_be_title, title)):
        yield from own.pop("title").split("\n")
    settings = {name: record[name] for name in START_FIELDS if name in record} | record.get("rules", {})
    yield from _heading([record["game"], *(_setting(name, value) for name, value in settings.items())], own)
    for deal, ends in zip(record["deals"], _line_ends(reading), strict=True):
        yield ""
        yield from _deal_lines(deal, ends)


def _can_be_title(line: str) -> bool:
    said = without_comment(line)
    return bool(said) and is_title(said) and not set(line) & set('#"{[')


def _deal_lines(deal: Fields, ends: set[int]) -> Iterator[str]:
    own, actions = _own(deal, ("hands", *DEAL_FIELDS)), deal["actions"]
    comments = own.get("comments")
    counts = {str(count) for count in range(1, len(actions) + 1)}
    fit = comments and isinstance(comments, dict) and comments.keys() <= counts and all(map(_remark, comments.values()))
    comments = own.pop("comments") if fit else {}
    settings = [_setting(name, deal[name]) for name in ("trump", "turned_up", "stock") if name in deal]
    hands = (" / " if any("," in hand for hand in deal["hands"]) else " ").join(deal["hands"])
    yield from _heading(["deal", hands, *settings], own)
    yield from (_setting("reshuffle", stock) for stock in deal.get("reshuffles", ()))
    start = 0
    for end in sorted({*ends, *map(int, comments), len(actions)} - {0}):
        yield from _commented(", ".join(actions[start:end]), _remark(comments.get(str(end))))
        start = end


def _setting(name: str, value: object) -> str:
    if isinstance(value, list):
        value = ",".join(map(str, value))
    return f"{name}={str(value).lower() if isinstance(value, bool) else value}"


def _remark(value: object) -> list[str]:
    """The lines of a text, if it can stand in comments and be read back the same."""
    lines = value.split("\n") if isinstance(value, str) else []
    fit = all(
        0 < len(line) < 1000 and line == printable(line).strip() and not line.startswith(FIELDS_MARK) for line in lines
    )
    return lines if fit else []


def _heading(words: list[str], own: Fields) -> Iterator[str]:
    note = _remark(own.get("note"))
    yield from _commented(" ".join(words), note)
    for name, value in own.items():
        if not (note and name == "note"):
            text = json.dumps({name: value}, ensure_ascii=False)
            yield f"#: {text if printable(text) == text else json.dumps({name: value})}"


def _commented(line: str, remark: list[str]) -> Iterator[str]:
    yield f"{line}  # {remark[0]}" if remark else line
    yield from (f"# {more}" for more in remark[1:])


def _line_ends(reading: Reading) -> Iterator[set[int]]:
    """For each deal, after how many of its written actions each line ends. A trick's calls stay on its line."""
    match, deals = reading.match, reading.match.deals
    for number, written in enumerate(reading.written.deals):
        if match.game.reshuffles or not written.actions:
            yield set(range(0, len(written.actions), ACTIONS_PER_LINE))
            continue
        played = deals[number]
        deal = match.game.start_deal(match.rules, played.standing, played.layout, match.seed)
        ends, tricks_before = set(), 0
        for count, text in enumerate(written.actions):
            seat, action = read_action(text, match.seats)
            pass_until(deal, seat, action)
            tricks = sum(event.kind == "trick" for event in deal.events)
            if tricks > tricks_before and deal.phase != "call":
                ends.add(count)
                tricks_before = tricks
            take_action(deal, seat, action)
        yield ends
