"""The top of a record written as text: finding the game's line, and telling a title from a misplaced setting."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from knaves.engine.cards import find_card, find_suit
from knaves.engine.fields import field_name, names_the_game
from knaves.games import GAMES, find_game
from knaves.games.game import Game
from knaves.solver.notation import SEPARATORS, split_settings, without_comment
from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import ascii_only, listed, quoted

MAX_TITLE_LINES = 100
DEAL_LINE = re.compile(r"deal(?:\s*\d+\s*:|\s+\d+\s+(?![.o])|\b[\s:]*)(.*)", re.IGNORECASE)
_HANDS = re.compile(r"(?<!\w)\?|\.\S*\.\S*\.|[♠♥♦♣]|\w\w,\w\w,|\bresult\s*=")
_ACTIONS = re.compile(r"\d[ :.]+(?:knock|stay|fold|exchange|challenge|draw|(?:10|[2-9TJQKA])[SHDC♠♥♦♣])(?:$|,| \d)")
# How people say a setting in a line of prose, in English or in Dutch, by the setting's name.
_SETTINGS_IN_PROSE = {
    "scores": r"(?:scores?|standings?|totals?|points|lives lost|(?:tussen)?stand)"
    r"(?:\s*:.{0,80}\d|(?: (?:is|are|was|were))? -?\d+\s*[,;/ -]\s*-?\d)",
    "dealer": r"(?:dealer|deler|gever)(?:\s*:\s*\w|(?: is| was)?(?: seat)? \d\b)|seat \d deal[st]",
    "seed": r"seed\s*:?\s*-?\d",
    "names": r"(?:names|namen)\s*:",
    "cards": r"cards\s*:\s*(?:dutch|english)",
    "stock": r"stock\s*:",
    "lives": r"\d+ (?:lives|levens)\b",
}
_FACE_UP = re.compile(r"\b(trumps?|troef|turned[ _-]up|opening card)(?:\s*:\s*| is | are | )(\S+)")


def read_game_line(said: str) -> tuple[Game, list[tuple[str, str]]]:
    """The game, and the settings on its line. A table's name, such as `cafe`, counts as the setting `table`."""
    opening, settings = split_settings(said)
    with suppress(NotationError):
        return _with_trailing_table(find_game(opening.strip(SEPARATORS + ":")), settings)
    name, _, table = re.sub("[,:()]", " ", opening).strip(SEPARATORS).rpartition(" ")
    game = find_game(name.strip(SEPARATORS))
    if not _is_table(table, game):
        raise NotationError(gettext("{table} is no table of this game", table=quoted(table)))
    return game, [("table", table), *settings]


def _with_trailing_table(game: Game, settings: list[tuple[str, str]]) -> tuple[Game, list[tuple[str, str]]]:
    """In `names=Anna,Bram cafe`, the last word is no part of a name."""
    found = []
    for name, value in settings:
        before, _, last = value.rpartition(" ")
        has_table = before and not before.endswith(",") and _is_table(last, game)
        found += [(name, before), ("table", last)] if has_table else [(name, value)]
    return game, found


def _is_table(word: str, game: Game) -> bool:
    return ascii_only(word.lower()) in game.rules.tables


def find_game_line(lines: Iterable[str]) -> tuple[int, Game]:
    """Its number, and the game. It is the last line that fits, since a title may be a game's name too."""
    found: tuple[int, Game] | None = None
    likely = (0, "")
    said_lines = ((number, without_comment(line)) for number, line in enumerate(lines, start=1))
    for number, said in islice(filter(lambda line: line[1], said_lines), MAX_TITLE_LINES):
        if (found and DEAL_LINE.match(said)) or _starts_deal(said):
            break
        said = " ".join(said.split())
        opening = split_settings(said)[0].strip(SEPARATORS + ":")
        likely = (number, opening) if not likely[0] or field_name(opening).split("_")[0] in GAMES else likely
        with suppress(NotationError):
            found = number, read_game_line(said)[0]
    if found:
        return found
    blanks = {"number": likely[0] or 1, "games": listed(GAMES, "or")}
    if not likely[1]:
        raise NotationError(
            gettext("line {number}: a record is JSON, or text that starts with its game ({games})", **blanks)
        )
    raise NotationError(
        gettext(
            "line {number}: a record is JSON, or text that starts with its game ({games}) "
            "and any settings such as dealer=2, not with {line}",
            line=quoted(likely[1]),
            **blanks,
        )
    )


def _starts_deal(said: str) -> bool:
    deal = DEAL_LINE.match(said)
    return bool(deal and _HANDS.search(deal[1]))


def why_not_title(said: str, game: Game) -> str | None:
    """A line above the game's is passed over as a title, unless it seems to bear on the game."""
    if _starts_deal(said) or _ACTIONS.match(said):
        return gettext("move it there, or put # before it if it is only a title")
    if setting := _setting_in(said, game):
        return gettext("write it there as {setting}=..., or put # before it if it is only a title", setting=setting)
    return None


def _setting_in(said: str, game: Game) -> str | None:
    if named := [name for name, _ in split_settings(said)[1] if names_the_game(name) or name == "names"]:
        return named[0]
    text, options = said.lower(), game.rules.options()
    for name, pattern in _SETTINGS_IN_PROSE.items():
        if re.search(rf"\b(?:{pattern})", text) and (name != "lives" or name in options):
            return name
    for name, option in options.items():
        for found in re.finditer(rf"\b{name.replace('_', '[ _-]')}\s*[: ]\s*([^\s;]+)", text):
            with suppress(NotationError):
                if option.read(found[1].rstrip(",.")) is not None:
                    return name
    for found in _FACE_UP.finditer(text):
        if find_suit(word := found[2].rstrip(",.")) is not None or find_card(word) or word == "none":
            return "trump" if found[1].startswith("tr") else "turned_up"
    table = re.fullmatch(r"(?:(?:table|rules)\s*:\s*)?(\S+)(?: rules| table)?", text)
    return "table" if table and _is_table(table[1], game) else None
