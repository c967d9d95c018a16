"""What the events of a deal of A Knight or Rush Knight prove about unseen cards.

Each stock, the first and every reshuffled one, holds a known set of cards. A card that a player shows is one that they
had drawn by then. A card that was playable when they could not play is none that they had drawn by then.
"""

from collections.abc import Sequence

from knaves.engine._rules import Engine
from knaves.engine.cards import mask_of
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle
from knaves.games.knight._rules import playable_on


class _Stock:
    """One shuffle. `drawn` has, for each card that has left it, the bit set of cards that it may be."""

    def __init__(self, cards: int) -> None:
        self.size = cards.bit_count()
        self.hidden = cards  # The cards that have not been seen since the shuffle.
        self.drawn: list[int] = []
        self.unseen_places: tuple[list[int], list[int]] = [], []  # For each seat, indexes of `drawn`.

    @property
    def left(self) -> int:
        return self.size - len(self.drawn)

    def draw_seen(self, card: int) -> None:
        self.drawn.append(card & self.hidden)
        self.hidden &= ~card

    def draw_unseen(self, seat: int, count: int) -> None:
        self.unseen_places[seat].extend(range(len(self.drawn), len(self.drawn) + count))
        self.drawn += [self.hidden] * count

    def rule_out(self, seat: int, cards: int) -> None:
        """The seat holds none of these now."""
        if barred := cards & self.hidden:
            for place in self.unseen_places[seat]:
                self.drawn[place] &= ~barred

    def show(self, seat: int, cards: int) -> None:
        """These cards come out of the seat's hand."""
        self.rule_out(1 - seat, cards)
        self.hidden &= ~cards

    def shuffle(self) -> Shuffle:
        return Shuffle(self.drawn + [self.hidden] * self.left)


def _first_stock(engine: Engine, events: Sequence[Event]) -> _Stock:
    """The two hands count as the top of the first stock."""
    seen = {event.seat: event.cards for event in events[: 1 + engine.seats] if event.kind == "hand"}
    stock = _Stock(engine.deck)
    stock.hidden &= ~mask_of(card for hand in seen.values() for card in hand)
    for seat in range(engine.seats):
        if seat in seen:
            stock.drawn += [card.bit for card in seen[seat]]
        else:
            stock.draw_unseen(seat, engine.hand_size)
    return stock


def knight_evidence(engine: Engine, events: Sequence[Event], phase: str) -> list[Shuffle]:
    """After a last `draw`, the `phase` tells whether the card could be played. It is empty if that is not known."""
    stocks = [stock := _first_stock(engine, events)]
    picked_up = [0] * engine.seats
    pile = playable = drawer = drawn = 0
    has_just_drawn = False

    def cannot_play(seat: int) -> None:
        for each in stocks:
            each.rule_out(seat, playable)

    for event, playable_after in zip(events, playable_on(engine, events), strict=True):
        seat, cards = event.seat or 0, mask_of(event.cards)
        if event.action:
            if has_just_drawn and seat != drawer:  # After a draw, the turn stays with a player who can play.
                cannot_play(drawer)
            has_just_drawn = event.kind == "draw"
            drawer = seat if has_just_drawn else 1 - seat
        match event.kind:
            case "draw":
                cannot_play(seat)
            case "play" | "forget" | "reveal":
                pile |= cards if event.kind == "play" else 0
                picked_up[seat] &= ~cards
                for each in stocks:
                    each.show(seat, cards)
            case "open":
                pile = cards
                if stock.left:  # Otherwise the opening card is one that was laid down without a declaration.
                    stock.draw_seen(cards)
            case "received":
                stock.draw_seen(cards)
                drawn += 1
            case "reshuffle":
                drawn += stock.left
                stock.draw_unseen(drawer, stock.left)
                stocks.append(stock := _Stock(pile))
            case "drew":
                stock.draw_unseen(drawer, event.values[0] - drawn)
                drawn = 0
            case "pick_up":
                picked_up[seat] |= cards
        playable = playable_after
    if has_just_drawn and phase not in ("", "drawn"):
        cannot_play(drawer)
    elif has_just_drawn and phase == "drawn" and len(stock.drawn) - 1 in stock.unseen_places[drawer]:
        held_before = picked_up[drawer] | sum(earlier.hidden for earlier in stocks[:-1])
        if not held_before & playable:
            stock.drawn[-1] &= playable
    return [each.shuffle() for each in stocks]
