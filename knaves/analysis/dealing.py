"""Random positions that meet conditions, each as likely as any other.

No deal is ever thrown away. The deals are counted by how each suit splits among the three hands, and a split is drawn
in proportion to its count, so conditions that few deals meet take no longer than any others.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, islice, product
from math import comb
from random import Random
from typing import Any, NamedTuple

from knaves.engine.cards import SUIT_NAMES, TEN, Card, find_suit, mask_of, parse_hand, parse_trump
from knaves.engine.shuffle import derive_seed
from knaves.games import find_game
from knaves.matches.match import checked_seed
from knaves.solver.notation import POSITION_GAMES, with_suit_letters
from knaves.solver.position import Position
from knaves.support.errors import KnavesError, NotationError
from knaves.support.numbers import read_number
from knaves.support.text import counted, listed, plain, quoted

MAX_COUNT = 10**12
SEATS = range(3)
SUIT_LENGTHS = range(14)
# A share says how many cards each of the three seats gets. It is packed into one number, with a digit in this base for
# each seat, so that adding two shares adds their counts.
_BASE = 64

Conditions = Mapping[Any, Any] | Iterable[str] | str | None
# For each possible share of some cards, the number of ways to deal it.
Shares = dict[int, int]


class _Suit(NamedTuple):
    """The cards of a suit that nobody is said to hold. Where a hand has an `x` in it, the low ones are kept apart."""

    free: list[Card]
    shares: Shares  # Of `free` and `low` together.
    low: list[Card]
    split_low: Callable[[int], "_Splits"]  # From a share of the suit to its parts in `low` and in `free`.


class _Holding(NamedTuple):
    """What a seat is said to hold: named cards, and by suit how many more must be below the ten."""

    cards: set[Card]
    low: list[int]


def deal(
    game: str = "knaves",
    count: int = 1,
    *,
    cards: int | None = None,
    seed: int | None = None,
    trump: str | None = None,
    holds: Conditions = None,
    length: Conditions = None,
    turned_up: bool = False,
) -> list[str]:
    """Position lines of `knaves`, `knaves13` or `toepen`, drawn uniformly from those that meet the conditions.

    >>> lines = deal("knaves", count=3, cards=5, seed=1, trump="H", holds={0: "JH"}, length={"1:S": (4, 5)})
    >>> len(lines), all("trump=H" in line and "J" in line.split(".")[1] for line in lines)
    (3, True)

    `cards` is the size of a hand, by default the game's. `holds` and `length` may also be lists of what the command
    takes, such as `["0=JH"]` and `["1:S=4-5"]`. In Knaves, an `x` in `holds` is any card below the ten. With
    `turned_up`, the trump is that of a card left undealt, as at the
    table. The same seed gives the same lines, and a larger count only adds to them.
    """
    dealer = Dealer(game, cards, trump, holds, length, turned_up)
    return list(dealer.lines(count, checked_seed(seed)))


class Dealer:
    """Deals positions that meet the conditions, and refuses conditions that nothing fits."""

    def __init__(
        self, game: str, cards: object, trump: object, holds: Conditions, length: Conditions, turned_up: bool
    ) -> None:
        found = find_game(game)
        if found.name not in POSITION_GAMES:
            raise KnavesError(f"{found.title} has no open-hand positions: {listed(POSITION_GAMES)} have")
        self._game, self._turned_up = POSITION_GAMES[found.name], turned_up
        deck = found.rules().cards()
        size = found.hand_size if cards is None else read_number(cards, "cards", range(1, found.hand_size + 1))
        self._trumps = self._read_trumps(trump)
        holdings = _read_holds(holds, deck, size)
        self._held, self._low = [holding.cards for holding in holdings], [holding.low for holding in holdings]
        if self._game == "toepen" and any(map(any, self._low)):
            raise NotationError("x stands for a card below the ten in Knaves: in Toepen, name the card or use --length")
        lengths = _read_lengths(length)
        self._suits = [self._suit(suit, deck, lengths, size) for suit in range(4)]
        room = sum((size - len(self._held[seat])) * _BASE**seat for seat in SEATS)
        first, second = (_together(self._suits[suit].shares, self._suits[suit + 1].shares) for suit in (0, 2))
        self._room, self._halves = room, _Splits(first, second, room)
        if not self._halves.totals:
            raise KnavesError(f"no deal fits: the conditions do not allow three hands of {counted(size, 'card')}")
        self._splits = lru_cache(maxsize=2048)(self._split_half)

    def _read_trumps(self, trump: object) -> Sequence[int | None]:
        suit = None if trump is None else parse_trump(trump)
        if self._game == "toepen":
            if suit is not None or self._turned_up:
                raise KnavesError("Toepen has no trump")
            return (None,)
        if self._turned_up and trump is not None and suit is None:
            raise KnavesError("a turned-up card makes its suit trump, so the trump cannot be none")
        return range(4) if trump is None else (suit,)

    def _suit(self, suit: int, deck: Sequence[Card], lengths: Mapping[tuple[int, int], range], size: int) -> _Suit:
        free = [card for card in deck if card.suit == suit and not any(card in held for held in self._held)]
        choices = []
        for seat in SEATS:
            held = sum(card.suit == suit for card in self._held[seat])
            room = min(len(free), size - len(self._held[seat]))
            choices.append([more for more in range(room + 1) if held + more in lengths.get((seat, suit), SUIT_LENGTHS)])
            if not choices[-1]:
                raise KnavesError(f"no deal fits: seat {seat} cannot have that length in {SUIT_NAMES[suit]}")
        wanted = [counts[suit] for counts in self._low]
        low = [card for card in free if card.rank < TEN] if any(wanted) else []
        if sum(wanted) > len(low):
            raise KnavesError(f"no deal fits: there are too few {SUIT_NAMES[suit]} below the ten")
        shares, rest = _ways(len(free), choices), [card for card in free if card not in low]
        low_shares = _ways(len(low), [range(least, len(low) + 1) for least in wanted])
        rest_shares = _ways(len(rest), [range(len(rest) + 1)] * len(SEATS)) if low else {}
        if low:
            shares = {share: ways for share, ways in _together(low_shares, rest_shares).items() if share in shares}
        if self._turned_up and self._trumps == (suit,):
            # Any undealt card of the suit may be the one that is turned up.
            left = {share: len(free) - sum(share // _BASE**seat % _BASE for seat in SEATS) for share in shares}
            shares = {share: ways * left[share] for share, ways in shares.items() if left[share]}
        if not shares:
            raise KnavesError(f"no deal fits: there are too few {SUIT_NAMES[suit]}")
        return _Suit(rest, shares, low, cache(lambda share: _Splits(low_shares, rest_shares, share)))

    def _split_half(self, suit: int, share: int) -> "_Splits":
        return _Splits(self._suits[suit].shares, self._suits[suit + 1].shares, share)

    def lines(self, count: object, seed: int) -> Iterator[str]:
        random = Random(derive_seed(seed, "positions"))
        return (str(self._position(random)) for _ in range(read_number(count, "the count", range(MAX_COUNT + 1))))

    def _position(self, random: Random) -> Position:
        first, second = self._halves.draw(random)
        shares = (*self._splits(0, first).draw(random), *self._splits(2, second).draw(random))
        hands = [mask_of(held) for held in self._held]
        undealt: list[Card] = []
        for suit, share in zip(self._suits, shares, strict=True):
            parts = suit.split_low(share).draw(random) if suit.low else (0, share)
            for group, part in zip((suit.low, suit.free), parts, strict=True):
                cards = iter(random.sample(group, len(group)))
                for seat in SEATS:
                    hands[seat] |= mask_of(islice(cards, part // _BASE**seat % _BASE))
                undealt += cards
        trumps = [card.suit for card in undealt] if self._turned_up and len(self._trumps) > 1 else self._trumps
        return Position(self._game, tuple(hands), random.choice(trumps))


class _Splits:
    """The ways to make up a share from one of each of two groups of cards."""

    def __init__(self, first: Shares, second: Shares, whole: int) -> None:
        self._whole = whole
        self._parts = [share for share in first if whole - share in second]
        self.totals = list(accumulate([first[share] * second[whole - share] for share in self._parts]))

    def draw(self, random: Random) -> tuple[int, int]:
        part = self._parts[bisect(self.totals, random.randrange(self.totals[-1]))]
        return part, self._whole - part


def _ways(cards: int, counts: Sequence[Iterable[int]]) -> Shares:
    """The shares of so many cards in which each seat gets one of its `counts`. Any other cards stay undealt."""
    return {
        first + _BASE * (second + _BASE * third): comb(cards, first)
        * comb(cards - first, second)
        * comb(cards - first - second, third)
        for first, second, third in product(*counts)
        if first + second + third <= cards
    }


def _together(first: Shares, second: Shares) -> Shares:
    both: Shares = {}
    for share, ways in first.items():
        for other, other_ways in second.items():
            both[share + other] = both.get(share + other, 0) + ways * other_ways
    return both


def _pairs(conditions: Conditions, form: str) -> Iterator[tuple[Any, Any]]:
    if isinstance(conditions, Mapping):
        yield from conditions.items()
        return
    for condition in (
        conditions if isinstance(conditions, list | tuple | set) else [conditions] * (conditions is not None)
    ):
        if not isinstance(condition, str) or "=" not in condition:
            raise NotationError(f"write {form}, not {quoted(condition)}")
        subject, _, value = condition.partition("=")
        yield subject, value


def _read_holds(holds: Conditions, deck: Sequence[Card], size: int) -> list[_Holding]:
    holdings = [_Holding(set(), [0] * 4) for _ in SEATS]
    for seat, cards in _pairs(holds, "SEAT=CARDS, such as 0=JH,AS"):
        text = ",".join(map(str, cards)) if isinstance(cards, list | tuple | set | frozenset) else str(cards)
        _add_cards(holdings[read_number(seat, "the seat", SEATS)], with_suit_letters(plain(text)))
    for card, owners in Counter(card for holding in holdings for card in sorted(holding.cards)).items():
        if owners > 1 or card not in deck:
            raise KnavesError(f"no deal fits: {card} is {'in two hands' if owners > 1 else 'not in the deck'}")
    for seat, holding in enumerate(holdings):
        if (count := len(holding.cards) + sum(holding.low)) > size:
            raise KnavesError(f"no deal fits: seat {seat} is to hold {count} cards, and a hand has {size}")
    return holdings


def _add_cards(holding: _Holding, text: str) -> None:
    """Reads the hand twice, with each x as a two and then as a three. The cards that differ are the x's."""
    as_twos, as_threes = (re.sub("[xX×]", rank, text) for rank in "23")
    try:
        readings = list(zip(parse_hand(as_twos), parse_hand(as_threes), strict=True))
    except NotationError as error:
        raise error if as_twos == text else NotationError(f"in {quoted(text)}, with 2 for x: {error}") from None
    for card, other in readings:
        if card == other:
            holding.cards.add(card)
        else:
            holding.low[card.suit] += 1


def _read_lengths(conditions: Conditions) -> dict[tuple[int, int], range]:
    form = "SEAT:SUIT=LOW-HIGH, such as 0:H=4-6"
    lengths: dict[tuple[int, int], range] = {}
    for subject, span in _pairs(conditions, form):
        parts = subject if isinstance(subject, tuple) else str(subject).split(":")
        if len(parts) != 2 or (suit := find_suit(str(parts[1]))) is None:
            raise NotationError(f"{quoted(subject)} is not a seat and a suit: write {form}")
        key = read_number(parts[0], "the seat", SEATS), suit
        allowed, before = _read_span(span), lengths.get(key, SUIT_LENGTHS)
        lengths[key] = range(max(allowed.start, before.start), min(allowed.stop, before.stop))
    return lengths


def _read_span(span: object) -> range:
    """`4-6`, `5`, `5+` or a pair."""
    if isinstance(span, range):
        return span
    ends = span if isinstance(span, list | tuple) else re.split(r"[-+]|\.\.", plain(str(span)).strip())
    if len(ends) not in (1, 2):
        raise NotationError(f"a suit's length is a number or LOW-HIGH, not {quoted(span)}")
    low = read_number(ends[0], "a suit's length", range(_BASE))
    high = _BASE if ends[-1] == "" else read_number(ends[-1], "a suit's length", range(_BASE))
    if low > high:
        raise NotationError(f"a suit's length runs from low to high, not from {low} to {high}")
    return range(low, high + 1)
