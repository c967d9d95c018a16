"""Reading a position as people type it. `str(position)` writes one."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from knaves.engine._hands import cards_of
from knaves.engine.card_words import suit_name
from knaves.engine.cards import (
    DEFAULT_JACKS,
    SUIT_MASKS,
    SYMBOL_AND_RANKS,
    TOEPEN_CODES,
    Card,
    mask_of,
    parse_cards,
    parse_hand,
    parse_jacks,
    parse_trump,
)
from knaves.engine.fields import field_name
from knaves.solver._notation import MAX_CARDS, MAX_LAST, read_plain
from knaves.solver.position import Position
from knaves.support.errors import NotationError
from knaves.support.files import MAX_LINE_LENGTH
from knaves.support.language import gettext, ngettext
from knaves.support.numbers import read_number
from knaves.support.text import listed, plain, quoted

POSITION_GAMES = {"knaves": "knaves", "knaves13": "knaves", "toepen": "toepen"}
SETTINGS = ("trump", "leader", "trick", "hero", "jacks", "last")
SEPARATORS = " \t,;|/"
_SETTING = re.compile(r"\b([A-Za-z_]+|(?<![\w.-])(?:[A-Za-z]+-)+[A-Za-z]+)\s*=")
# The user's own label: one word, or any text in quotes. Spreadsheets double the quotes, and word processors curl them.
_ID = re.compile(
    r"""(?<![^\s,;|])id\s*=(?:\s+(?!\w+\s*=|\#))?
    (?: (?:""(?P<doubled>[^"]+)""|["\u201c\u201e](?P<double>[^"\u201c\u201d]*)["\u201c\u201d]
          |['\u2018](?P<single>[^\n]*?)['\u2019]) (?![^\s,;"\#])
      | (?P<word>(?:[^\s\#]|\#(?=\S))*) )""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e"
_SUIT_NAME = re.compile(r"(?: ?of | |-)?(spade|heart|diamond|club)s?", re.IGNORECASE)


def _find_id(line: str) -> re.Match[str] | None:
    found = _ID.search(line, 0, MAX_LINE_LENGTH)
    return found if found and "#" not in line[: found.start()] else None


def split_comment(line: str) -> tuple[str, str, str]:
    """As `line.partition("#")`, except that a # inside an id starts no comment.

    >>> split_comment('toepen T... 9... 8... id="Board #3" # hard')
    ('toepen T... 9... 8... id="Board #3" ', '#', ' hard')
    """
    start = found.end() if "#" in line and (found := _find_id(line)) else 0
    rest, mark, comment = line[start:].partition("#")
    return line[:start] + rest, mark, comment


def without_comment(line: str) -> str:
    """What a line of a file says. It is empty for a blank line, a comment or a spreadsheet's empty row."""
    return plain(split_comment(line)[0]).strip().strip(SEPARATORS + _QUOTES)


def split_id(line: str) -> tuple[str, str | None]:
    """The line without its `id=` setting, and that setting as it was typed."""
    if not isinstance(line, str) or len(line) > MAX_LINE_LENGTH or not (found := _find_id(line)):
        return line, None
    label = found[found.lastgroup or "word"]
    if found.lastgroup == "word":
        label = label.rstrip(",;")
        if line.lstrip().startswith('"'):  # A spreadsheet has put the whole line in quotes.
            label = label.removesuffix('"')
    return line[: found.start()].rstrip() + line[found.end() :], label


def with_id_blanked(line: str) -> str:
    """The line with spaces in place of its id, so that nothing in an id is taken for a setting."""
    found = _find_id(line)
    return line[: found.start()] + " " * len(found[0]) + line[found.end() :] if found else line


def position_part(line: str) -> str:
    """The line up to its comment. In `id=Board #3 hero=1` no comment was meant, so such a line is refused."""
    said, _, comment = split_comment(line)
    if "=" in comment and (found := _find_id(line)) and found.lastgroup == "word":
        goes_on = comment[0].isdigit() and "=" not in said[found.end() :]
        hidden = [name for name, _ in split_settings(comment[:MAX_LINE_LENGTH])[1] if name in SETTINGS]
        if hidden and (goes_on or found["word"].startswith(tuple(_QUOTES))):
            raise NotationError(
                gettext(
                    'the # after the id starts a comment, which would hide {setting}: write the id as id="Board #3"',
                    setting=hidden[0],
                )
            )
    return said.strip()


def parse_position(text: str) -> Position:
    found = read_plain(text)
    return found[0] if found else parse_typed(text)


def parse_typed(text: str) -> Position:
    """The slow reader, which takes every spelling and says what is wrong with a bad position."""
    if not isinstance(text, str):
        raise NotationError(gettext("a position is a line of text, not {text}", text=quoted(text)))
    if len(text) > MAX_LINE_LENGTH:
        raise NotationError(
            gettext("the position is too long: the limit is {limit} characters", limit=format(MAX_LINE_LENGTH, ","))
        )
    said = without_comment(split_id(" ".join(map(position_part, text.split("\n"))))[0])
    opening, pairs = split_settings(" ".join(said.split()))
    game, hands_text = _game_and_rest(opening)
    settings = _settings(pairs)
    leader = read_number(settings.get("leader", 0), "leader", range(3))
    trick = tuple(parse_cards(with_suit_letters(settings.get("trick", ""))))
    if len(trick) > 2:
        raise NotationError(gettext("the trick has {count} cards: an unfinished one has at most 2", count=len(trick)))
    sizes = [-((seat - leader) % 3 < len(trick)) for seat in range(3)]
    hands = _hands(hands_text, sizes)
    _check_cards(game, hands, trick)
    position = Position(
        game,
        tuple(map(mask_of, hands)),
        _trump(game, settings.get("trump")),
        leader,
        trick,
        read_number(settings.get("hero", (leader + len(trick)) % 3), "hero", range(3)),
        parse_jacks(settings["jacks"]) if "jacks" in settings else DEFAULT_JACKS,
        read_number(settings.get("last", 0), "last", range(-MAX_LAST, MAX_LAST + 1)),
    )
    _check_sizes(position, sizes)
    _check_following(position)
    if game == "toepen" and (position.jacks != DEFAULT_JACKS or position.last):
        raise NotationError(gettext("jacks and last are settings of Knaves, not of Toepen"))
    return position


def _game_and_rest(opening: str) -> tuple[str, str]:
    first, *rest = re.split(r"[ ,;:|]", opening, maxsplit=1)
    if first.lower() in POSITION_GAMES:
        return POSITION_GAMES[first.lower()], "".join(rest).strip(SEPARATORS)
    if not first:
        raise NotationError(
            gettext("a position starts with its game and hands, such as knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H")
        )
    if "." in opening:
        raise NotationError(
            gettext("a position starts with its game, knaves or toepen, not {first}", first=quoted(first))
        )
    raise NotationError(
        gettext(
            "a position starts with its game, knaves or toepen, not {first} (put # before a title)", first=quoted(first)
        )
    )


def split_settings(text: str) -> tuple[str, list[tuple[str, str]]]:
    """What comes before the first `name=value`, and each name and value."""
    opening, *parts = _SETTING.split(text)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return opening, [(field_name(name), value.strip(SEPARATORS + "\"'")) for name, value in pairs]


def _settings(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    settings = {}
    for written, value in pairs:
        name = written.replace("trumps", "trump")
        if name not in (*SETTINGS, "id"):
            raise NotationError(
                gettext(
                    "{written} is not a setting: they are {choices}",
                    written=quoted(written),
                    choices=listed([*SETTINGS, "id"]),
                )
            )
        if name in settings or name == "id":
            raise NotationError(gettext("{name} is set twice", name=name))
        settings[name] = value
    return settings


def _trump(game: str, text: str | None) -> int | None:
    if text is None and game == "knaves":
        raise NotationError(gettext("the trump is missing: add trump=S, H, D, C or none"))
    trump = None if text is None else parse_trump(text)
    if game == "toepen" and trump is not None:
        raise NotationError(gettext("Toepen has no trump"))
    return trump


def with_suit_letters(text: str) -> str:
    return _SUIT_NAME.sub(lambda name: name[1][0], text)


def hand_words(text: str, count: int) -> list[str]:
    """Splits the text into `count` hands if its separators allow that, and otherwise into words."""
    text = with_suit_letters(text)
    words = re.split(r"\s*[;|/]\s*", text)
    if len(words) != count:
        words = [word.strip(",") for word in re.sub(r" ?, ?(?![^ ,]*\.)", ",", text).split()]
    if len(words) != count and text.count(".") + 3 * text.count("?") == 3 * count:
        words = re.findall("[^ ,]+", text)
    return words


def _hands(text: str, sizes: Sequence[int]) -> list[list[Card]]:
    """The three hands. `sizes` is -1 for a seat that has played to the trick, which helps to place stray spaces."""
    words = hand_words(text, 3)
    if len(words) == 3:
        return [parse_hand(word) for word in words]
    readings = [
        hands
        for hands in _readings(words)
        if len({len(hand) - size for hand, size in zip(hands, sizes, strict=True)}) == 1
    ]
    if len(words) < 3:
        raise NotationError(gettext("a position has three hands, not {count}", count=len(words)))
    if not readings or any(hands != readings[0] for hands in readings):
        raise NotationError(
            gettext(
                "{word} is one word too many: write three hands without spaces, then settings such as leader=0",
                word=quoted(words[3]),
            )
        )
    return readings[0]


def _readings(words: Sequence[str]) -> Iterator[list[list[Card]]]:
    """Every way to take the words as three hands that each show all four suits."""
    marks = [0]
    for word in words:
        marks.append(marks[-1] + word.count(".") + len(SYMBOL_AND_RANKS.findall(word)))
    if marks[-1] not in (9, 12) or len(words) > 4 * MAX_CARDS:
        return
    for first, second in combinations(range(1, len(words)), 2):
        if 3 * marks[first] == marks[-1] and marks[second] == 2 * marks[first]:
            try:
                yield [parse_hand("".join(part)) for part in (words[:first], words[first:second], words[second:])]
            except NotationError:
                continue


def _check_cards(game: str, hands: Sequence[Sequence[Card]], trick: Sequence[Card]) -> None:
    places: dict[Card, str] = {}
    for place, cards in zip(
        [*(gettext("seat {seat}'s hand", seat=seat) for seat in range(3)), gettext("the trick")],
        (*hands, trick),
        strict=True,
    ):
        for card in cards:
            if card in places:
                if places[card] == place:
                    raise NotationError(gettext("{card} appears twice, in {place}", card=card, place=place))
                raise NotationError(
                    gettext(
                        "{card} appears twice, in {place} and in {other}", card=card, place=places[card], other=place
                    )
                )
            if game == "toepen" and card not in TOEPEN_CODES:
                raise NotationError(gettext("{card} is not in Toepen's deck, which has no twos to sixes", card=card))
            places[card] = place


def _check_sizes(position: Position, sizes: Sequence[int]) -> None:
    counts = [hand.bit_count() for hand in position.hands]
    if max(counts) > MAX_CARDS:
        raise NotationError(
            gettext("a hand has {count} cards, and may have at most {limit}", count=max(counts), limit=MAX_CARDS)
        )
    if any(count != position.size + size for count, size in zip(counts, sizes, strict=True)):
        if not position.trick:
            raise NotationError(gettext("hands of unequal size: they have {sizes} cards", sizes=listed(counts)))
        played = [(position.leader + place) % 3 for place in range(len(position.trick))]
        raise NotationError(
            ngettext(
                "the hand sizes ({sizes}) do not fit the trick: "
                "seat {seats} played to it, and must have one card fewer",
                "the hand sizes ({sizes}) do not fit the trick: "
                "seats {seats} played to it, and must have one card fewer",
                len(played),
                sizes=listed(counts),
                seats=listed(played),
            )
        )
    if not position.size:
        raise NotationError(gettext("the hands are empty: there is nothing left to play"))


def _check_following(position: Position) -> None:
    if len(position.trick) < 2:
        return
    led, second = position.trick
    seat = (position.leader + 1) % 3
    if second.suit != led.suit and (held := position.hands[seat] & SUIT_MASKS[led.suit]):
        raise NotationError(
            gettext(
                "the hands contradict the trick: seat {seat} played {second} but holds {card}, and must follow {suit}",
                seat=seat,
                second=second,
                card=cards_of(held)[0],
                suit=suit_name(led.suit),
            )
        )
