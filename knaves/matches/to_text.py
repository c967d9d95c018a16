"""Writes a record as it was given, but in our spelling: as JSON's types, or as text that `from_text` reads back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from knaves.engine.cards import SUITS
from knaves.engine.fields import field_name
from knaves.games.game import Game
from knaves.matches.from_text import FIELDS_MARK
from knaves.matches.match import RECORD_FORMAT
from knaves.matches.reading import Reading
from knaves.matches.replaying import pass_until
from knaves.matches.seat_names import name_pattern
from knaves.matches.text_heading import MAX_TITLE_LINES, why_not_title
from knaves.matches.written import DEAL_FIELDS, RECORD_FIELDS, WrittenDeal, find_table, spell_written_hand
from knaves.matches.written_actions import UNSEEN, Cards, WrittenAction
from knaves.solver.notation import without_comment
from knaves.support.text import ascii_only, plain, printable

# For games that have no tricks to end a line.
ACTIONS_PER_LINE = 8

Fields = dict[str, Any]


def tidy_record(reading: Reading) -> Fields:
    """Adds nothing that the record leaves out, and keeps its writer's own fields. Cards are spelled in English."""
    written, given = reading.written, _by_name(reading.document)
    record: Fields = {"format": RECORD_FORMAT, "game": written.game.name}
    if "table" in given:
        record["table"] = find_table(written.game, given["table"])
    if "rules" in given:
        record["rules"] = {name: written.rules.spelled()[name] for name in map(field_name, given["rules"])}
    start = {
        "names": list(written.names),
        "seed": written.seed,
        "dealer": written.dealer,
        "scores": list(written.scores),
    }
    record |= {name: value for name, value in start.items() if name in given}
    deals = [_tidy_deal(written.game, *pair) for pair in zip(written.deals, given["deals"], strict=True)]
    return record | _own(reading.document, RECORD_FIELDS) | {"deals": deals}


def _by_name(fields: Mapping[str, Any]) -> Fields:
    return {field_name(key): value for key, value in fields.items() if value is not None}


def _own(fields: Mapping[str, Any], known: Sequence[str]) -> Fields:
    return {key: value for key, value in fields.items() if field_name(key) not in known}


def _tidy_deal(game: Game, deal: WrittenDeal, fields: Mapping[str, Any]) -> Fields:
    given = _by_name(fields)
    tidy: Fields = {}
    if "hands" in given:
        tidy["hands"] = [spell_written_hand(hand, game.ranks) for hand in deal.hands]
    if deal.dealer is not None:
        tidy["dealer"] = deal.dealer
    if deal.result is not None:
        tidy["result"] = list(deal.result)
    if "stock" in given:
        tidy["stock"] = _cards(deal.stock)
    if "turned_up" in given:
        tidy["turned_up"] = _cards(deal.stock)[0]
    for trump in deal.trump:
        tidy["trump"] = "none" if trump is None else SUITS[trump]
    if deal.reshuffles:
        tidy["reshuffles"] = list(map(_cards, deal.reshuffles))
    if deal.actions or "hands" in given:
        tidy["actions"] = [_spelled(action, game) for action in deal.actions]
    return tidy | _own(fields, DEAL_FIELDS)


def _spelled(written: WrittenAction, game: Game) -> str:
    detail = spell_written_hand(written.received, game.ranks) if written.received else written.verdict
    action = f"{written.action}:{detail}" if detail else str(written.action)
    return action if written.seat is None else f"{written.seat} {action}"


def _cards(cards: Cards) -> list[str]:
    return [str(card or UNSEEN) for card in cards]


def text_lines(reading: Reading) -> Iterator[str]:
    """A trick to a line."""
    record = tidy_record(reading)
    own = _own(record, RECORD_FIELDS)
    title = _remark(own.get("title"))
    if 0 < len(title) < MAX_TITLE_LINES and all(_can_be_title(line, reading.written.game) for line in title):
        yield from own.pop("title").split("\n")
    # Names that cannot stand in the text go in a comment, and the seats are then written as digits.
    names = record.get("names", [])
    if not all(
        name_pattern(name) and plain(name) == name and name[-1].isalnum() and not _ends_in_table(name, reading)
        for name in names
    ):
        own, names = {"names": record.pop("names")} | own, []
    settings = {name: record[name] for name in ("names", "seed", "dealer", "scores") if name in record}
    words = [_setting(name, value, names) for name, value in (settings | record.get("rules", {})).items()]
    yield from _heading([record["game"], *filter(None, [record.get("table")]), *words], own)
    for deal, ends in zip(record["deals"], _line_ends(reading), strict=True):
        yield ""
        yield from _deal_lines(deal, ends, names)


def _ends_in_table(name: str, reading: Reading) -> bool:
    return ascii_only(name.lower()).split()[-1] in reading.written.rules.tables


def _can_be_title(line: str, game: Game) -> bool:
    said = " ".join(without_comment(line).split())
    return bool(said) and not why_not_title(said, game) and not set(line) & set('#"{[')


def _deal_lines(deal: Fields, ends: set[int], names: Sequence[str]) -> Iterator[str]:
    own, actions = _own(deal, DEAL_FIELDS), deal.get("actions", [])
    if names:
        actions = [names[int(action[0])] + action[1:] if action[1:2] == " " else action for action in actions]
    comments = own.get("comments")
    counts = {str(count) for count in range(1, len(actions) + 1)}
    fit = comments and isinstance(comments, dict) and comments.keys() <= counts and all(map(_remark, comments.values()))
    comments = own.pop("comments") if fit else {}
    order = ("dealer", "result", "trump", "turned_up", "stock")
    settings = [_setting(name, deal[name], names) for name in order if name in deal]
    hands = deal.get("hands", [])
    hands = [(" / " if any("," in hand for hand in hands) else " ").join(hands)] if hands else []
    yield from _heading(["deal", *hands, *settings], own)
    yield from (_setting("reshuffle", stock) for stock in deal.get("reshuffles", ()))
    start = 0
    for end in sorted({*ends, *map(int, comments), len(actions)} - {0}):
        yield from _commented(", ".join(actions[start:end]), _remark(comments.get(str(end))))
        start = end


def _setting(name: str, value: object, names: Sequence[str] = ()) -> str:
    if name == "dealer" and names and isinstance(value, int):
        value = names[value]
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
        ends, tricks_before, taken = set(), 0, played.actions()
        for count, action in enumerate(written.actions):
            pass_until(deal, action.seat, action.action)
            tricks = sum(event.kind == "trick" for event in deal.events)
            if tricks > tricks_before and deal.phase != "call":
                ends.add(count)
                tricks_before = tricks
            deal.take(taken[len(deal.actions())])
        yield ends
