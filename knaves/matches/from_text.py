"""Reads a record written as text into the form that JSON gives. `to_text` writes one.

    Friday at Ann's
    toepen names=Ann,Bob,Cy dealer=Cy scores=3,0,1
    deal T7.J..Q ? ? stock=?,?,?,?
    Ann TS, Bob knock, Cy stay, Ann stay   # a comment

What a person adds is kept: the lines above the game as `title`, comments on the game's line or a deal's as its `note`,
and those after so many actions in its `comments`. A comment such as `#: {"date": "Friday"}` holds any other fields.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from knaves.engine.cards import parse_hand
from knaves.engine.options import MAX_DEALS
from knaves.games.actions import CARD_VERBS
from knaves.matches.card_spellings import ENGLISH, has_dutch_card, needs_dutch
from knaves.matches.match import RECORD_FORMAT
from knaves.matches.seat_names import name_pattern, read_seat
from knaves.matches.text_heading import DEAL_LINE, find_game_line, read_game_line, why_not_title
from knaves.matches.written import MAX_DEAL_ACTIONS, START_FIELDS, Heading, read_heading, split_numbers
from knaves.matches.written_actions import UNSEEN, VERDICTS
from knaves.solver.notation import SEPARATORS, hand_words, split_settings, with_suit_letters, without_comment
from knaves.support.errors import KnavesError, NotationError
from knaves.support.files import split_lines
from knaves.support.jsontext import parse_json
from knaves.support.language import gettext
from knaves.support.text import quoted

MAX_LINES = 500_000
MAX_LINE_LENGTH = 65_536
FIELDS_MARK = ": {"

_VERBS = "|".join(sorted(CARD_VERBS))
_SETTINGS_LINE = re.compile(rf"(?!{_VERBS}|exchange|challenge|call)[a-z_-]{{4,}}\s*=", re.IGNORECASE)
_DETAILS = "|".join(["rank", "suit", "colou?r", *(word for words in VERDICTS.values() for word in words)])
# Spaces inside one action, as in `show KH` and `7H suit`.
_INSIDE_ACTION = re.compile(rf"\s*([:=])\s*|\b({_VERBS}) (?![:=])| (?=(?:{_DETAILS})\b)", re.IGNORECASE)
_CARD = r"(?:(?:10|\w)[\w♠♥♦♣]|[\w♠♥♦♣](?:10|\w))(?![\w.:])"
# The hand that an exchange brought may hold the commas and spaces that otherwise part actions.
_EXCHANGE = re.compile(
    rf"""\bexchange (?: \s*[:=]\s* | \ (?=[^\s,]*\.[^\s,]*\.) )
    (?: "([^"]*)"
      | ( (?:{_CARD}[,\ ]+){{0,3}} (?:{_CARD}|\?(?:,\?){{0,3}}(?!\w))
        | (?:\ ?[♠♥♦♣][\w-]*){{1,4}} | [^\s,]+ ) )""",
    re.IGNORECASE | re.VERBOSE,
)
# Stand-ins that keep a hand or a name in one piece while a line is split into actions. No typed line has them.
_HIDE, _SHOW = str.maketrans(" ,", "\ue000\ue001"), str.maketrans("\ue000\ue001", " ,")
_NAMED = "\ue002"
_SEAT = re.compile(rf"(?:seat)?({_NAMED}?\d)(?:[:.](.*))?", re.IGNORECASE)

Fields = dict[str, Any]


class TextRecord:
    """`document` is the record in JSON's types, and `lines` has the line of each `KnavesError.place`."""

    def __init__(self, text: str) -> None:
        if text.count("\n") > MAX_LINES:
            raise NotationError(
                gettext("the record is too long: the limit is {limit} lines", limit=format(MAX_LINES, ","))
            )
        self.document: Fields = {}
        self.lines: dict[tuple[int, int], int] = {}
        self._deals: list[Fields] = []
        self._seat: tuple[str, int] | None = None  # A seat that waits for its action, with its line.
        self._remarks: dict[tuple[int, str], tuple[Fields, list[str]]] = {}
        lines = split_lines(text)
        self.lines[0, 0], self._game = find_game_line(line[:MAX_LINE_LENGTH] for line in lines)
        for self._number, line in enumerate(lines, start=1):
            with _on_line(self._number):
                if len(line) > MAX_LINE_LENGTH:
                    limit = f"{MAX_LINE_LENGTH:,}"
                    raise NotationError(gettext("the line is too long: the limit is {limit} characters", limit=limit))
                before, _, comment = line.partition("#")
                if before and (said := without_comment(before)):
                    self._read(" ".join(said.split()), before.strip())
                if comment := comment.strip():
                    self._keep(comment)
        self._refuse_stray_seat()
        for (_, name), (fields, remarks) in self._remarks.items():
            fields[name] = "\n".join(filter(None, remarks))
        self.document.setdefault("format", RECORD_FORMAT)
        _set(self.document, "deals", self._deals)

    def _read(self, said: str, as_typed: str) -> None:
        if self._number < self.lines[0, 0]:
            if cause := why_not_title(said, self._game):
                raise NotationError(
                    gettext(
                        "this belongs after the game's line, which is line {number}: {cause}",
                        number=self.lines[0, 0],
                        cause=cause,
                    )
                )
            self._add_remark(self.document, "title", as_typed)
        elif self._number == self.lines[0, 0]:
            _set(self.document, "game", self._game.name)
            self._set_rules(read_game_line(said)[1])
        elif deal := DEAL_LINE.match(said):
            self._start_deal(deal[1])
        elif _SETTINGS_LINE.match(said):
            (self._set_cards if self._deals else self._set_rules)(split_settings(said)[1])
        elif self._deals:
            self._add_actions(said)
        else:
            raise NotationError(
                gettext(
                    "a deal must start before {line}: write deal and then its hands, or a setting as name=value",
                    line=quoted(said),
                )
            )

    def _set_rules(self, settings: list[tuple[str, str]]) -> None:
        for name, value in settings:
            fields = self.document if name in ("format", *START_FIELDS) else self.document.setdefault("rules", {})
            if not isinstance(fields, dict):
                raise NotationError(gettext("{name} is set twice", name="rules"))
            _set(fields, name, split_numbers(value) if name == "scores" else value)

    @cached_property
    def _heading(self) -> Heading:
        with _on_line(self.lines[0, 0]):
            return read_heading({name: value for name, value in self.document.items() if value is not None})

    @cached_property
    def _name_in_actions(self) -> re.Pattern[str] | None:
        patterns = list(filter(None, map(name_pattern, sorted(self._heading.names, key=len, reverse=True))))
        return re.compile(rf"""(?<![^\s,;|/"])(?:{"|".join(patterns)})(?![^\s,;|/".:])""") if patterns else None

    def _start_deal(self, text: str) -> None:
        self._refuse_stray_seat()
        if len(self._deals) == MAX_DEALS:
            raise NotationError(
                gettext("the record has too many deals: the limit is {limit}", limit=format(MAX_DEALS, ","))
            )
        hands, settings = split_settings(text)
        deal = {"hands": _hands(hands, self._heading)} if hands.strip(SEPARATORS) else {}
        self._deals.append(deal | {"actions": []})
        self.lines[len(self._deals), 0] = self._number
        self._set_cards(settings)

    def _set_cards(self, settings: list[tuple[str, str]]) -> None:
        deal = self._deals[-1]
        for name, value in settings:
            cards = value if name in ("trump", "dealer") else with_suit_letters(value)
            if name in ("reshuffle", "reshuffles") and isinstance(deal.setdefault("reshuffles", []), list):
                deal["reshuffles"].append(cards)
            else:
                _set(deal, name, cards)

    def _add_actions(self, said: str) -> None:
        actions, names = self._deals[-1]["actions"], self._heading.names
        if self._name_in_actions:
            said = self._name_in_actions.sub(lambda name: f"{_NAMED}{read_seat(name[0], '', names, len(names))}", said)
        said = _EXCHANGE.sub(lambda found: f"exchange:{(found[1] or found[2] or '').strip().translate(_HIDE)}", said)
        joined = _INSIDE_ACTION.sub(lambda gap: gap[1] or f"{gap[2] or ''}:", said)
        for word in re.findall(f'[^{SEPARATORS}"]+', with_suit_letters(joined)):
            if seat := _SEAT.fullmatch(word):
                self._refuse_stray_seat()
                self._seat = names[int(seat[1][1])] if seat[1][0] == _NAMED else seat[1], self._number
                word = seat[2]
            if word and word.lower() != "seat":
                action = word.translate(_SHOW)
                actions.append(f"{self._seat[0]} {action}" if self._seat else action)
                self.lines[len(self._deals), len(actions)], self._seat = self._number, None
        if len(actions) > MAX_DEAL_ACTIONS:
            limit = f"{MAX_DEAL_ACTIONS:,}"
            raise NotationError(gettext("the deal has too many actions: the limit is {limit}", limit=limit))

    def _refuse_stray_seat(self) -> None:
        if self._seat:
            with _on_line(self._seat[1]):
                raise NotationError(gettext("no action follows the seat {seat}", seat=self._seat[0]))

    def _keep(self, comment: str) -> None:
        fields = self._deals[-1] if self._deals else self.document
        if comment.startswith(FIELDS_MARK):
            for name, value in parse_json(comment[1:], gettext("the comment")).items():
                _set(fields, name, value)
        elif self._deals and fields["actions"]:
            self._add_remark(fields.setdefault("comments", {}), str(len(fields["actions"])), comment)
        else:
            self._add_remark(fields, "note", comment)

    def _add_remark(self, fields: object, name: str, line: str) -> None:
        """The lines are joined at the end, as joining each in turn would take quadratic time."""
        if not isinstance(fields, dict) or not isinstance(before := fields.setdefault(name, ""), str):
            raise NotationError(gettext("this remark clashes with a field that an earlier comment sets"))
        self._remarks.setdefault((id(fields), name), (fields, [before]))[1].append(line)


class _OnLine(NotationError):
    """An error that names its line."""


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except _OnLine:
        raise
    except KnavesError as error:
        raise _OnLine(gettext("line {number}: {cause}", number=number, cause=error)) from None


def _set(fields: Fields, name: str, value: object) -> None:
    if name in fields:
        raise NotationError(gettext("{name} is set twice", name=quoted(name)))
    fields[name] = value


def _hands(text: str, heading: Heading) -> list[str]:
    """Where spaces fall inside hands, each hand ends as soon as it is whole."""
    seats, text = heading.rules.seats, text.strip(SEPARATORS)
    words = hand_words(text, seats)
    if len(words) == seats or len(words) > 2 * seats * (heading.game.hand_size + 4):
        return words
    # The number of hands may be wrong, and the error should count them as their writer does.
    between_slashes = re.split(r"\s*[;|/]\s*", text)
    if len(between_slashes) > 1:
        return between_slashes
    hands = [""]
    for word in hand_words(text, 0):
        is_whole = hands[-1].endswith(UNSEEN) or _is_whole(hands[-1], heading)
        if hands[-1] and (
            word == UNSEEN or (is_whole and (hands[-1] == UNSEEN or word.strip("♠♥♦♣") not in ("", "-")))
        ):
            hands.append(word)
        else:
            hands[-1] = f"{hands[-1]} {word}".strip()
    is_clear = len(hands) == seats or all(hand.endswith(UNSEEN) or _is_whole(hand, heading) for hand in hands)
    if not is_clear and heading.spelling is ENGLISH and has_dutch_card(text):
        raise needs_dutch(text)
    return hands if is_clear else hand_words(text, 0)


def _is_whole(hand: str, heading: Heading) -> bool:
    with suppress(NotationError):
        return len(parse_hand(heading.spelling.cards(hand))) == heading.game.hand_size
    return False
