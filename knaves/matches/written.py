"""What a record says, checked but not yet played."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from knaves.engine.card_words import suit_name
from knaves.engine.cards import Card, in_order, parse_card, parse_cards, parse_hand, parse_trump, spell_hand
from knaves.engine.fields import check_format, field_name, read_fields
from knaves.engine.options import MAX_DEALS, Rules
from knaves.games import GAMES, find_game
from knaves.games.deal import missing_from_deck
from knaves.games.game import Game
from knaves.games.knaves import KnavesRules
from knaves.matches.card_spellings import (
    ENGLISH,
    Spelling,
    find_spelling,
    has_dutch_card,
    needs_dutch,
    suit_first_cards,
)
from knaves.matches.match import RECORD_FORMAT, checked_seed
from knaves.matches.seat_names import read_names, read_seat, seat_name
from knaves.matches.written_actions import UNSEEN, ActionReader, Cards, WrittenAction, placed
from knaves.support.errors import KnavesError, NotationError
from knaves.support.files import errors_in
from knaves.support.language import gettext, ngettext
from knaves.support.numbers import find_number, read_number
from knaves.support.text import ascii_only, listed, plain, quoted

# Both are past anything that the rules let a deal reach.
MAX_DEAL_ACTIONS = 2_500
MAX_RESHUFFLES = 2_500
MAX_RESULT = 10_000
START_FIELDS = ("table", "names", "cards", "seed", "dealer", "scores")
RECORD_FIELDS = ("format", "game", "deals", "rules", *START_FIELDS)
DEAL_FIELDS = ("hands", "stock", "actions", "reshuffles", "turned_up", "trump", "result", "dealer")
# A hand with dots may not have a ?, which would seem to stand for the cards of one suit only.
_HAS_UNSEEN = re.compile(r"\A(?:[^.]*\?[^.]*|\?[?.\s]*)\Z")
# In English this is the king of hearts with its suit first, and in Dutch the king of clubs.
_AMBIGUOUS_KING = "HK"


@dataclass(frozen=True, kw_only=True)
class WrittenDeal:
    hands: tuple[Cards, ...]
    stock: Cards = ()  # Its top cards only.
    reshuffles: tuple[Cards, ...] = ()  # The top cards of each.
    trump: tuple[int | None, ...] = ()  # Empty if it is not given. Otherwise the suit, or None for no trump.
    actions: Sequence[WrittenAction] = ()
    result: tuple[int, ...] | None = None  # What the deal added to each score.
    dealer: int | None = None

    @cached_property
    def is_fitted(self) -> bool:
        """Whether its unseen cards are chosen to fit the actions. Otherwise those left out keep the seed's order."""
        is_remembered = any(
            action.received or action.action[0] == UNSEEN or (action.verdict and action.action == "challenge")
            for action in self.actions
        )
        return is_remembered or self.result is not None or not all(map(all, self.shuffles))

    @property
    def shuffles(self) -> list[Cards]:
        """What is written of each shuffle. The first has each hand in turn, and then the stock."""
        return [(*(card for hand in self.hands for card in hand), *self.stock), *self.reshuffles]

    @property
    def was_played(self) -> bool:
        return bool(self.actions) or self.result is not None


class Heading(NamedTuple):
    """What must be known of a record before its deals can be read."""

    game: Game
    rules: Rules
    names: tuple[str, ...]  # Empty if the record gives none.
    spelling: Spelling


@dataclass(frozen=True, kw_only=True)
class WrittenRecord:
    game: Game
    rules: Rules
    names: tuple[str, ...]
    seed: int
    dealer: int | None
    scores: tuple[int, ...]
    deals: tuple[WrittenDeal, ...]

    @property
    def has_trump(self) -> bool:
        return isinstance(self.rules, KnavesRules)

    @property
    def trump_carries_over(self) -> bool:
        """Whether a deal's trump can depend on the trump of the deal before."""
        return isinstance(self.rules, KnavesRules) and self.rules.repeat_no_trump

    @cached_property
    def last_played(self) -> int:
        """The number of the last deal that has an action or a result, or 0."""
        return max((number for number, deal in enumerate(self.deals, start=1) if deal.was_played), default=0)

    def deal(self, number: int) -> WrittenDeal:
        """Counted from 1. Nothing is known of a deal after the last that is listed."""
        if number <= len(self.deals):
            return self.deals[number - 1]
        return WrittenDeal(hands=((None,) * self.game.hand_size,) * self.rules.seats)

    def dealer_of(self, number: int) -> int | None:
        """As it is written."""
        return self.dealer if number == 1 else self.deal(number).dealer

    def name(self, seat: int) -> str:
        return seat_name(self.names, seat)


def spell_written_hand(hand: Cards, ranks: str) -> str:
    """`AJ.K..2`, or with unseen cards `AS,KH,?`."""
    seen = list(filter(None, hand))
    return spell_hand(seen, ranks) if all(hand) else ",".join([*in_order(seen, ranks), UNSEEN])


@contextmanager
def in_deal(number: int) -> Iterator[None]:
    """Names the deal in any error that does not name one yet."""
    try:
        yield
    except KnavesError as error:
        raise in_its_deal(error, number) from None


def in_its_deal(error: KnavesError, number: int) -> KnavesError:
    if not error.place[0]:
        error.cause = str(error)
        error.args, error.place = (gettext("deal {number}: {cause}", number=number, cause=error),), (number, 0)
    return error


def read_written(record: object) -> WrittenRecord:
    check_format(record, gettext("the record"), RECORD_FORMAT)
    if isinstance(record, Mapping) and "studies" in record:
        raise NotationError(gettext("this is a pack of studies, not a record: knaves verify reads it"))
    homes = _rule_homes(record) | dict.fromkeys(DEAL_FIELDS, gettext("a deal, inside 'deals'"))
    fields = read_fields(
        _without_players_note(record), gettext("the record"), RECORD_FIELDS[:3], RECORD_FIELDS[3:], homes
    )
    game, rules, names, _ = heading = read_heading(fields)
    seats = rules.seats
    seed = fields.get("seed", 0)
    seed = checked_seed(seed if find_number(seed) is None else find_number(seed))
    dealer = read_seat(fields["dealer"], gettext("the dealer"), names, seats) if "dealer" in fields else None
    scores = _list(fields.get("scores", [0] * seats), "scores")
    if len(scores) != seats:
        raise NotationError(
            ngettext(
                "the record has {count} score for {seats} players",
                "the record has {count} scores for {seats} players",
                len(scores),
                seats=seats,
            )
        )
    scores = tuple(read_number(score, gettext("a starting score"), rules.score_range()) for score in scores)
    deals = _DealReader(heading, _rule_homes(record)).read_all(_list(fields["deals"], "deals"))
    if deals and deals[0].dealer is not None:
        if dealer not in (None, deals[0].dealer):
            raise in_its_deal(NotationError(gettext("its dealer is not the one on the game's line")), 1)
        dealer = deals[0].dealer
    return WrittenRecord(game=game, rules=rules, names=names, seed=seed, dealer=dealer, scores=scores, deals=deals)


def read_heading(fields: Mapping[str, Any]) -> Heading:
    """The rules start from a named table's. The number of names changes those, and the `rules` change both."""
    game, given = find_game(fields["game"]), fields.get("rules", {})
    names = read_names(fields["names"]) if "names" in fields else ()
    game.rules.read(given)
    options = dict(game.rules.tables[find_table(game, fields["table"])]) if "table" in fields else {}
    if names and game.rules.seats_option:
        options[game.rules.seats_option] = len(names)
    rules = game.rules.read(options | {field_name(name): value for name, value in given.items()})
    if "names" in fields and len(names) != rules.seats:
        raise NotationError(
            ngettext(
                "the record has {count} name for {seats} players",
                "the record has {count} names for {seats} players",
                len(names),
                seats=rules.seats,
            )
        )
    return Heading(game, rules, names, find_spelling(fields.get("cards", "english")))


def find_table(game: Game, value: object) -> str:
    """The name of one of the game's sets of house rules."""
    if (name := ascii_only(field_name(value))) in game.rules.tables:
        return name
    if not game.rules.tables:
        raise NotationError(gettext("{game} has no tables to choose from", game=gettext(game.title)))
    raise NotationError(
        gettext(
            "the table must be {choices}, not {value}", choices=listed(game.rules.tables, "or"), value=quoted(value)
        )
    )


def _rule_homes(record: object) -> dict[str, str]:
    """Where a house rule belongs, for the message when it is written anywhere else."""
    name = record.get("game") if isinstance(record, Mapping) else None
    games = [GAMES[name]] if isinstance(name, str) and name in GAMES else GAMES.values()
    return {option: "'rules'" for game in games for option in game.rules.options()}


def _without_players_note(record: object) -> object:
    """`players` is a rule when it is a number, and the writer's own note when it says who played."""
    if isinstance(record, Mapping):
        return {
            key: item for key, item in record.items() if field_name(key) != "players" or find_number(item) is not None
        }
    return record


def _list(value: object, name: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise NotationError(gettext("'{name}' must be a list, not {value}", name=name, value=quoted(value)))
    return value


def _limited(value: object, name: str, limit: int) -> Sequence[Any]:
    if len(items := _list(value, name)) > limit:
        raise NotationError(
            gettext(
                "there are {count} {name}, and the limit is {limit}",
                count=format(len(items), ","),
                name=name,
                limit=format(limit, ","),
            )
        )
    return items


def _refuse_repeats(written: Iterable[Card | None], where: str) -> None:
    cards = list(filter(None, written))
    if len(set(cards)) < len(cards):
        card = Counter(cards).most_common(1)[0][0]
        raise NotationError(gettext("{card} appears twice in {where}", card=card, where=where))


class _DealReader:
    def __init__(self, heading: Heading, rule_homes: Mapping[str, str]) -> None:
        self._game, self._rules, self._names, self._spelling = heading
        self._seats = self._rules.seats
        self._deck = frozenset(self._rules.cards())
        self._has_trump = isinstance(self._rules, KnavesRules)
        at_the_top = gettext("the record itself, and not in a deal")
        self._homes = {**rule_homes, **dict.fromkeys(("rules", *START_FIELDS), at_the_top)}
        self._action_reader = ActionReader(self._names, self._seats, self._spelling)
        self._known_actions: dict[str, WrittenAction] = {}
        self._place = (0, 0)
        self._suit_first: dict[str, tuple[int, int]] = {}  # Each card written that way, with its first place.

    def read_all(self, deals: Sequence[object]) -> tuple[WrittenDeal, ...]:
        read = tuple(self._read(deal, number) for number, deal in enumerate(_limited(deals, "deals", MAX_DEALS), 1))
        # Someone who puts the suit first in other cards too is writing English.
        if self._suit_first.keys() == {_AMBIGUOUS_KING}:
            error = NotationError(
                gettext("HK may be either of two kings: write KH for hearts, or add cards=dutch for the king of clubs")
            )
            place = self._suit_first[_AMBIGUOUS_KING]
            in_its_deal(error, place[0]).place = place
            raise error
        return read

    def _read(self, deal: object, number: int) -> WrittenDeal:
        with in_deal(number):
            self._place = number, 0
            has_result = isinstance(deal, Mapping) and any(
                field_name(key) == "result" and value is not None for key, value in deal.items()
            )
            fields = read_fields(
                deal, gettext("the deal"), ("result" if has_result else "hands",), DEAL_FIELDS, self._homes
            )
            actions = _limited(fields.get("actions", []), "actions", MAX_DEAL_ACTIONS)
            hands = self._hands(_list(fields.get("hands", [UNSEEN] * self._seats), "hands"))
            stock = self._stock(fields)
            _refuse_repeats([card for cards in (*hands, stock) for card in cards], gettext("the hands and the stock"))
            if len(stock) > (size := len(self._deck) - self._seats * self._game.hand_size):
                raise NotationError(
                    gettext("the stock is too long at {count}: only {size} can be undealt", count=len(stock), size=size)
                )
            dealer = fields.get("dealer")
            return WrittenDeal(
                hands=hands,
                stock=stock,
                reshuffles=self._reshuffles(_limited(fields.get("reshuffles", []), "reshuffles", MAX_RESHUFFLES)),
                trump=self._trump(fields, stock),
                result=self._result(fields["result"]) if "result" in fields else None,
                dealer=None if dealer is None else read_seat(dealer, gettext("the dealer"), self._names, self._seats),
                actions=self._actions(actions, number),
            )

    def _actions(self, typed_actions: Sequence[object], number: int) -> list[WrittenAction]:
        actions: list[WrittenAction] = []
        for typed in typed_actions:
            action = self._known_actions.get(typed) if isinstance(typed, str) else None
            if action is None:
                self._place = number, len(actions) + 1
                try:
                    action = self._known_actions[str(typed)] = self._action(typed)
                except KnavesError as error:
                    raise placed(error, *self._place, typed) from None
            actions.append(action)
        return actions

    def _action(self, typed: object) -> WrittenAction:
        action, received = self._action_reader.read(typed)
        if received:
            hand = self._hand(received, gettext("the hand received"))
            _refuse_repeats(hand, gettext("the hand received"))
            return action._replace(received=hand)
        self._note_suit_first(str(typed) if action.seat is None else str(typed).replace(".", " ").split(None, 1)[-1])
        return action

    def _note_suit_first(self, text: str) -> None:
        if self._spelling is ENGLISH:
            for word in suit_first_cards(text):
                self._suit_first.setdefault(word, self._place)

    def _cards(self, value: object, name: str, parse: Callable[[str], list[Card]] = parse_cards) -> Cards:
        """A list of cards, or one text for `parse`."""
        is_listed = isinstance(value, list) and all(isinstance(card, str) and card in self._deck for card in value)
        if is_listed and isinstance(value, list) and self._spelling is ENGLISH:
            return tuple(map(parse_card, value))  # As we write them, which is by far the most common case.
        with errors_in(name):
            if not isinstance(value, str | list | tuple):
                raise NotationError(gettext("{value} is neither text nor a list of cards", value=quoted(value)))
            if len(value) > 10 * len(self._deck):
                raise NotationError(gettext("it is far longer than the deck"))
            if isinstance(value, str) and not _HAS_UNSEEN.search(plain(value)):
                cards: Sequence[Card | None] = self._parsed(value, parse)
            else:
                words = re.findall(r"\?|[^,\s?]+", plain(value)) if isinstance(value, str) else value
                texts = [word.strip() if isinstance(word, str) else quoted(word) for word in words if word != "."]
                cards = [None if text == UNSEEN else self._parsed(text, _one_card)[0] for text in texts]
            if strangers := [card for card in cards if card and card not in self._deck]:
                raise NotationError(missing_from_deck(strangers[0]))
        return tuple(cards)

    def _parsed(self, text: str, parse: Callable[[str], list[Card]]) -> list[Card]:
        self._note_suit_first(text)
        try:
            return parse(self._spelling.cards(text))
        except NotationError:
            if self._spelling is ENGLISH and has_dutch_card(text):
                raise needs_dutch(text) from None
            raise

    def _hands(self, hands: Sequence[object]) -> tuple[Cards, ...]:
        if len(hands) == self._seats:
            names = (gettext("the hand of {name}", name=seat_name(self._names, seat)) for seat in range(self._seats))
            return tuple(map(self._hand, hands, names))
        option = self._rules.seats_option
        if option and len(hands) in self._rules.options()[option].choices and not self._names:
            raise NotationError(
                gettext(
                    "there must be {seats} hands, not {count}: for that many players, add the rule {option}={count}",
                    seats=self._seats,
                    count=len(hands),
                    option=option,
                )
            )
        raise NotationError(gettext("there must be {seats} hands, not {count}", seats=self._seats, count=len(hands)))

    def _hand(self, written: object, name: str) -> Cards:
        """One `?` stands for all the rest."""
        hand, size = self._cards(written, name, parse_hand), self._game.hand_size
        if len(hand) == size or (len(hand) < size and not all(hand)):
            return (*hand, *[None] * (size - len(hand)))
        if self._spelling is ENGLISH and isinstance(written, str) and has_dutch_card(written):
            with errors_in(name):
                raise needs_dutch(written)  # An H that was meant as a king has been read as the label of hearts.
        raise NotationError(
            ngettext(
                "{hand} has {count} card, not {size}",
                "{hand} has {count} cards, not {size}",
                len(hand),
                hand=name,
                size=size,
            )
        )

    def _stock(self, fields: Mapping[str, object]) -> Cards:
        stock = self._cards(fields.get("stock", []), gettext("the stock"))
        if "turned_up" not in fields:
            return stock
        if not (self._has_trump or self._game.reshuffles):
            raise NotationError(gettext("{game} has no turned-up card", game=gettext(self._game.title)))
        turned_up = self._cards([fields["turned_up"]], "turned_up")
        if not any(turned_up):
            return stock or (None,)
        if stock[:1] not in ((), (None,), turned_up):
            raise NotationError(
                gettext(
                    "{card} is turned up, so the stock must start with it, not with {other}",
                    card=turned_up[0],
                    other=stock[0],
                )
            )
        return (*turned_up, *stock[1:])

    def _trump(self, fields: Mapping[str, object], stock: Cards) -> tuple[int | None, ...]:
        if "trump" not in fields:
            return ()
        typed = fields["trump"]
        if isinstance(typed, str) and self._spelling is ENGLISH and typed.upper() in ("R", "K"):
            raise needs_dutch(typed)
        trump = parse_trump(self._spelling.suit(typed) if isinstance(typed, str) else typed)
        if trump is not None and not self._has_trump:
            raise NotationError(gettext("{game} has no trump", game=gettext(self._game.title)))
        if trump is not None and stock and stock[0] and stock[0].suit != trump:
            raise NotationError(
                gettext("the trump is given as {suit}, but {card} is turned up", suit=suit_name(trump), card=stock[0])
            )
        return (trump,)

    def _reshuffles(self, written: Sequence[object]) -> tuple[Cards, ...]:
        if written and not self._game.reshuffles:
            raise NotationError(gettext("{game} has no reshuffles", game=gettext(self._game.title)))
        stocks = []
        for count, cards in enumerate(written, start=1):
            name = gettext("reshuffle {number}", number=count)
            stocks.append(self._cards(cards, name))
            if len(stocks[-1]) > len(self._deck):
                raise NotationError(gettext("reshuffle {number} is longer than the deck", number=count))
            _refuse_repeats(stocks[-1], name)
        return tuple(stocks)

    def _result(self, value: object) -> tuple[int, ...]:
        points = _list(split_numbers(value) if isinstance(value, str) else value, "result")
        if len(points) != self._seats:
            raise NotationError(
                gettext(
                    "a result has a number for each of the {seats} players, not {count}",
                    seats=self._seats,
                    count=len(points),
                )
            )
        return tuple(read_number(added, gettext("a result"), range(-MAX_RESULT, MAX_RESULT + 1)) for added in points)


def _one_card(text: str) -> list[Card]:
    return [parse_card(text)]


def split_numbers(text: str) -> list[str]:
    """`3, 0, -1` as three words."""
    return re.split(r"\s*[,;/|]\s*|\s+", text.strip())
