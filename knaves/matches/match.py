"""A match: one deal after another, until somebody has won."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any, ClassVar

from knaves.engine._deal import seeded_deal
from knaves.engine.cards import spell_hand
from knaves.engine.events import Event
from knaves.engine.history import History
from knaves.engine.options import Rules
from knaves.engine.shuffle import derive_seed
from knaves.engine.standing import Layout, Standing
from knaves.engine.view import View
from knaves.games import find_game
from knaves.games.actions import parse_action
from knaves.games.deal import Deal, card_of
from knaves.games.game import Game
from knaves.matches._turns import Turns
from knaves.support.errors import IllegalActionError, NotationError
from knaves.support.language import gettext
from knaves.support.text import quoted

RECORD_FORMAT = 1
SEED_BITS = 256


def whole_number(value: object, name: str, allowed: range) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) not in allowed:
        raise NotationError(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {quoted(value)}")
    return int(value)


def checked_seed(seed: object) -> int:
    """The seed as an int, or a fresh one for None."""
    if seed is None:
        # 53 bits is the most that every JSON reader keeps exactly.
        return secrets.randbits(53)
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed).bit_length() > SEED_BITS:
        raise NotationError(f"the seed must be a whole number of at most {SEED_BITS} bits, not {quoted(seed)}")
    return int(seed)


def first_dealer(game: Game, rules: Rules, seed: int) -> int:
    return (derive_seed(seed, "dealer") if game.first_dealer is None else game.first_dealer) % rules.seats


class Match(Turns):
    """A match of any game. Make one with `new_match` or `load_match`.

    `layouts` are the cards of the first deals; the seed deals the rest. `deal` is the deal in play, or at the end
    the last one, and `past_deals` are those before it, which never change again.

    >>> match = new_match("toepen", seed=7)
    >>> match.to_move, match.legal_actions()
    (0, ('keep', 'exchange'))
    >>> match.play("keep")
    >>> match.record()["deals"][0]["actions"]
    ['keep']
    """

    sampler: ClassVar[Callable[[View, int | None], "Match"]]  # Set by the package, to avoid a circular import.
    names: tuple[str, ...] = ()  # The seats' names, if a record gave them.
    # Set by `load_match`. It gives a view's `as_recorded`.
    recorded_view: Callable[[Deal[Any], int], View | str | None] | None = None

    def __init__(
        self,
        game: Game,
        rules: Rules,
        seed: int,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        layouts: Sequence[Layout] = (),
    ) -> None:
        seats = rules.seats
        if dealer is None:
            dealer = first_dealer(game, rules, seed)
        self.game = game
        self.rules = rules
        self.seats = seats
        self.seed = seed
        self.layouts = tuple(layouts)
        self.past_deals: History[Deal[Any]] = History()
        self._past_events: tuple[History[tuple[Event, ...]], ...] = (History(),) * seats
        nothing = (0,) * seats
        self.deal = self._start_deal(Standing(1, dealer, tuple(scores or nothing), nothing))

    @property
    def scores(self) -> tuple[int, ...]:
        """Totals of finished deals in Knaves, lives lost in Toepen, the current game's points in A Knight."""
        return self.deal.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the end."""
        return self.deal.outcome.winners if self.deal.outcome else ()

    @property
    def deals(self) -> tuple[Deal[Any], ...]:
        """Every deal so far, the one in play last."""
        return (*self.past_deals, self.deal)

    def _take_typed(self, typed: object) -> None:
        """The slow path of `play`: reads a loosely typed action, or says why it is refused."""
        deal = self.deal
        if (seat := deal.to_move) is None:
            raise IllegalActionError(f"{quoted(typed)} cannot be played: the match is over")
        action = parse_action(typed)
        if not deal.take(action):
            raise IllegalActionError(
                gettext(
                    "seat {seat} cannot play {action}: {cause}",
                    seat=seat,
                    action=action,
                    cause=deal.refusal(seat, action),
                )
            )

    def go_on(self) -> None:
        """Starts the next deal, if `deal` has ended and the match has not."""
        deal = self.deal
        if deal.outcome and not deal.outcome.winners:
            self.past_deals = self.past_deals.then(deal)
            self._past_events = tuple([past.then(deal.seen_by(seat)) for seat, past in enumerate(self._past_events)])
            self.deal = self._start_deal(deal.outcome)

    def view(self, seat: int) -> View:
        """All that the seat knows."""
        if type(seat) is not int or not 0 <= seat < self.seats:
            seat = whole_number(seat, "the seat", range(self.seats))
        view = self.view_of(self.deal, seat)
        if self.recorded_view:
            view.__dict__["as_recorded"] = self.recorded_view(self.deal, seat)
        return view

    def view_of(self, deal: Deal[Any], seat: int) -> View:
        """The seat's view of the deal in play, or of a past deal as it ended."""
        past_events = self._past_events[seat].first(deal.standing.deal_number - 1)
        # Bypasses the frozen dataclass's __init__, which would take most of this method's time.
        view = object.__new__(deal.view_type)
        view.__dict__.update(deal.table(seat), game=self.game.name, past_events=past_events, sampler=Match.sampler)
        return view

    def copy(self) -> "Match":
        """An independent match with the same future deals."""
        twin = type(self).__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.deal = self.deal.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    def record(self) -> dict[str, Any]:
        """The whole match as JSON's types, with every rule and every card."""
        deals = self.deals
        to_come = () if self.winners else self.layouts[len(deals) :]
        played = [self.deal_record(deal) for deal in deals]
        for before, deal, entry in zip(deals, deals[1:], played[1:], strict=False):
            if before.was_cut_short:
                entry["dealer"] = deal.standing.dealer
        return {
            "format": RECORD_FORMAT,
            "game": self.game.name,
            **({"names": list(self.names)} if self.names else {}),
            "rules": self.rules.spelled(),
            "seed": self.seed,
            "dealer": deals[0].standing.dealer,
            "scores": list(deals[0].standing.scores),
            "deals": played + [self._deal_record(layout, []) for layout in to_come],
        }

    def deal_record(self, deal: Deal[Any]) -> dict[str, Any]:
        """One entry of the record's `deals`."""
        actions = deal.actions()
        if not deal.was_cut_short:
            return self._deal_record(deal.layout, actions)
        replayed = self.game.start_deal(self.rules, deal.standing, deal.layout, deal.seed)
        if all(map(replayed.take, actions)) and replayed.outcome:
            # The unseen cards were filled in without giving the written result, so they must not play to the end.
            del actions[max(index for index, action in enumerate(actions) if card_of(action)) :]
        return self._deal_record(deal.layout, actions) | {"result": list(deal.points)}

    def _deal_record(self, layout: Layout, actions: list[str]) -> dict[str, Any]:
        cards: dict[str, Any] = {
            "hands": [spell_hand(hand, self.game.ranks) for hand in layout.hands],
            "stock": list(map(str, layout.stock)),
        }
        if layout.reshuffles:
            cards["reshuffles"] = [list(map(str, stock)) for stock in layout.reshuffles]
        return {**cards, "actions": actions}

    def _start_deal(self, standing: Standing) -> Deal[Any]:
        number, engine = standing.deal_number, self.game.engine(self.rules)
        layout = self.layouts[number - 1] if number <= len(self.layouts) else seeded_deal(engine, standing, self.seed)
        return self.game.deal_type(engine, standing, layout, self.seed)

    def __repr__(self) -> str:
        state = f"won by {list(self.winners)}" if self.winners else f"seat {self.to_move} to move"
        return f"<{self.game.name} match, deal {self.deal.standing.deal_number}, scores {list(self.scores)}, {state}>"


def new_match(game: str = "knaves", seed: int | None = None, rules: Mapping[str, object] | None = None) -> Match:
    """A match of `knaves`, `knaves13`, `toepen`, `knight` or `rush`. The same seed gives the same cards.

    >>> new_match("toepen", seed=7, rules={"players": 4, "lives": 5})
    <toepen match, deal 1, scores [0, 0, 0, 0], seat 0 to move>
    """
    found = find_game(game)
    return Match(found, found.rules() if rules is None else found.rules.read(rules), checked_seed(seed))
