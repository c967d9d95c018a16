"""What a record says, checked but not yet played."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from knaves.engine.cards import SUIT_NAMES, Card, in_order, parse_card, parse_cards, parse_hand, parse_trump, spell_hand
from knaves.engine.fields import check_format, field_name, read_fields
from knaves.engine.options import MAX_DEALS, Rules
from knaves.games import GAMES, find_game
from knaves.games.game import Game
from knaves.games.knaves import KnavesRules
from knaves.matches.match import RECORD_FORMAT, checked_seed
from knaves.support.errors import KnavesError, NotationError
from knaves.support.files import errors_in
from knaves.support.numbers import find_number, read_number
from knaves.support.text import counted, plain, quoted

# Both are past anything that the rules let a deal reach.
MAX_DEAL_ACTIONS = 2_500
MAX_RESHUFFLES = 2_500
UNSEEN = "?"
START_FIELDS = ("seed", "dealer", "scores")
RECORD_FIELDS = ("format", "game", "deals", "rules", *START_FIELDS)
DEAL_FIELDS = ("stock", "actions", "reshuffles", "turned_up", "trump")
# In a hand with dots, a ? would seem to speak of one suit only.
_HAS_UNSEEN = re.compile(r"\A(?:[^.]*\?[^.]*|\?[?.\s]*)\Z")
_RULE_HOMES = {name: "'rules'" for game in GAMES.values() for name in game.rules.options()}
_RECORD_HOMES = _RULE_HOMES | dict.fromkeys(("hands", *DEAL_FIELDS), "a deal, inside 'deals'")
_DEAL_HOMES = _RULE_HOMES | dict.fromkeys(("rules", *START_FIELDS), "the record itself, where it is the first deal's")

# None stands for a card that was not seen.
Cards = tuple[Card | None, ...]


class WrittenDeal(NamedTuple):
    """`stock` and each reshuffle are the top cards only. `trump` has the suit, or None for no trump, if it is given."""

    hands: tuple[Cards, ...]
    stock: Cards
    reshuffles: tuple[Cards, ...]
    trump: tuple[int | None, ...]
    actions: Sequence[object]

    @property
    def has_unseen(self) -> bool:
        return not all(map(all, (*self.hands, self.stock, *self.reshuffles)))


class WrittenRecord(NamedTuple):
    game: Game
    rules: Rules
    seed: int
    dealer: int | None
    scores: tuple[int, ...]
    deals: tuple[WrittenDeal, ...]

    @property
    def has_trump(self) -> bool:
        return isinstance(self.rules, KnavesRules)


def spell_written_hand(hand: Cards, ranks: str) -> str:
    """`AJ.K..2`, or with unseen cards `AS,KH,?`."""
    seen = list(filter(None, hand))
    return spell_hand(seen, ranks) if all(hand) else ",".join([*in_order(seen, ranks), UNSEEN])


@contextmanager
def in_deal(number: int) -> Iterator[None]:
    """Names the deal in any error."""
    try:
        with errors_in(f"deal {number}"):
            yield
    except KnavesError as error:
        error.place = (number, 0)
        raise


def read_written(record: object) -> WrittenRecord:
    check_format(record, "the record", RECORD_FORMAT)
    if isinstance(record, Mapping) and "studies" in record:
        raise NotationError("this is a pack of studies, not a record: knaves verify reads it")
    fields = read_fields(_without_names(record), "the record", RECORD_FIELDS[:3], RECORD_FIELDS[3:], _RECORD_HOMES)
    game = find_game(fields["game"])
    rules = game.rules.read(fields.get("rules", {}))
    seats = rules.seats
    seed = fields.get("seed", 0)
    seed = checked_seed(seed if find_number(seed) is None else find_number(seed))
    dealer = read_number(fields["dealer"], "the dealer", range(seats)) if "dealer" in fields else None
    scores = _list(fields.get("scores", [0] * seats), "scores")
    if len(scores) != seats:
        raise NotationError(f"the record has {counted(len(scores), 'score')} for {seats} players")
    scores = tuple(read_number(score, "a starting score", rules.score_range()) for score in scores)
    deals = _list(fields["deals"], "deals")
    if len(deals) > MAX_DEALS:
        raise NotationError(f"the record has {len(deals):,} deals, and the limit is {MAX_DEALS:,}")
    reader = _DealReader(game, rules)
    return WrittenRecord(game, rules, seed, dealer, scores, tuple(map(reader.read, deals, range(1, len(deals) + 1))))


def _without_names(record: object) -> object:
    """`players` is a rule when it is a number, and a note when it says who played."""
    if isinstance(record, Mapping):
        return {
            key: item for key, item in record.items() if field_name(key) != "players" or find_number(item) is not None
        }
    return record


def _list(value: object, name: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise NotationError(f"'{name}' must be a list, not {quoted(value)}")
    return value


def _word(item: object) -> str:
    return item.strip() if isinstance(item, str) else quoted(item)


def _refuse_repeats(written: Iterable[Card | None], where: str) -> None:
    cards = list(filter(None, written))
    if len(set(cards)) < len(cards):
        raise NotationError(f"{Counter(cards).most_common(1)[0][0]} appears twice in {where}")


class _DealReader:
    def __init__(self, game: Game, rules: Rules) -> None:
        self._game = game
        self._seats = rules.seats
        self._deck = frozenset(rules.cards())
        self._has_trump = isinstance(rules, KnavesRules)

    def read(self, deal: object, number: int) -> WrittenDeal:
        with in_deal(number):
            fields = read_fields(deal, "the deal", ("hands",), DEAL_FIELDS, _DEAL_HOMES)
            actions = _list(fields.get("actions", []), "actions")
            if len(actions) > MAX_DEAL_ACTIONS:
                raise NotationError(f"there are {len(actions):,} actions, and the limit is {MAX_DEAL_ACTIONS:,}")
            hands, stock = self._hands(_list(fields["hands"], "hands")), self._stock(fields)
            _refuse_repeats([card for cards in (*hands, stock) for card in cards], "the hands and the stock")
            for seat, hand in enumerate(hands):
                if len(hand) != (size := self._game.hand_size):
                    raise NotationError(f"the hand of seat {seat} has {counted(len(hand), 'card')}, not {size}")
            if len(stock) > (size := len(self._deck) - self._seats * self._game.hand_size):
                raise NotationError(f"the stock has {counted(len(stock), 'card')}, and only {size} can be undealt")
            reshuffles = self._reshuffles(_list(fields.get("reshuffles", []), "reshuffles"))
            return WrittenDeal(hands, stock, reshuffles, self._trump(fields, stock), actions)

    def _cards(self, value: object, name: str, parse: Callable[[str], list[Card]] = parse_cards) -> Cards:
        """A list of cards, or one text for `parse`."""
        with errors_in(name):
            if not isinstance(value, str | list | tuple):
                raise NotationError(f"{quoted(value)} is neither text nor a list of cards")
            if len(value) > 10 * len(self._deck):
                raise NotationError("it is far longer than the deck")
            cards: Sequence[Card | None]
            if isinstance(value, str) and not _HAS_UNSEEN.search(plain(value)):
                cards = parse(value)
            else:
                words = re.findall(r"\?|[^,\s?]+", plain(value)) if isinstance(value, str) else map(_word, value)
                cards = [None if word == UNSEEN else parse_card(word) for word in words if word != "."]
            if strangers := [card for card in cards if card and card not in self._deck]:
                raise NotationError(f"{strangers[0]} is not in this game's deck")
        return tuple(cards)

    def _hands(self, hands: Sequence[object]) -> tuple[Cards, ...]:
        if len(hands) != self._seats:
            raise NotationError(f"there must be {self._seats} hands, not {len(hands)}")
        return tuple(self._hand(hand, seat) for seat, hand in enumerate(hands))

    def _hand(self, written: object, seat: int) -> Cards:
        """One `?` stands for all the rest."""
        hand, size = self._cards(written, f"the hand of seat {seat}", parse_hand), self._game.hand_size
        return hand if all(hand) or len(hand) > size else (*hand, *[None] * (size - len(hand)))

    def _stock(self, fields: Mapping[str, object]) -> Cards:
        stock = self._cards(fields.get("stock", []), "the stock")
        if "turned_up" not in fields:
            return stock
        if not (self._has_trump or self._game.reshuffles):
            raise NotationError(f"{self._game.title} has no turned-up card")
        turned_up = self._cards([fields["turned_up"]], "turned_up")
        if not turned_up[0]:
            return stock or turned_up
        if stock[:1] not in ((), (None,), turned_up):
            raise NotationError(f"{turned_up[0]} is turned up, so the stock must start with it, not with {stock[0]}")
        return (*turned_up, *stock[1:])

    def _trump(self, fields: Mapping[str, object], stock: Cards) -> tuple[int | None, ...]:
        if "trump" not in fields:
            return ()
        trump = parse_trump(fields["trump"])
        if trump is not None and not self._has_trump:
            raise NotationError(f"{self._game.title} has no trump")
        if trump is not None and stock and stock[0] and stock[0].suit != trump:
            raise NotationError(f"the trump is given as {SUIT_NAMES[trump]}, but {stock[0]} is turned up")
        return (trump,)

    def _reshuffles(self, written: Sequence[object]) -> tuple[Cards, ...]:
        if written and not self._game.reshuffles:
            raise NotationError(f"{self._game.title} has no reshuffles")
        if len(written) > MAX_RESHUFFLES:
            raise NotationError(f"there are {len(written):,} reshuffles, and the limit is {MAX_RESHUFFLES:,}")
        stocks = []
        for count, cards in enumerate(written, start=1):
            stocks.append(self._cards(cards, f"reshuffle {count}"))
            if len(stocks[-1]) > len(self._deck):
                raise NotationError(f"reshuffle {count} is longer than the deck")
            _refuse_repeats(stocks[-1], f"reshuffle {count}")
        return tuple(stocks)
