"""A deal with no `?`. The cards left out of its stock follow in the seed's order, which never changes."""

from collections.abc import Iterator
from typing import Any

from knaves.engine.card_words import suit_name
from knaves.engine.cards import JACK, Card, mask_of
from knaves.engine.events import Event
from knaves.engine.shuffle import shuffled
from knaves.engine.standing import Layout
from knaves.games.deal import Deal
from knaves.matches.written import WrittenDeal, WrittenRecord
from knaves.matches.written_actions import Cards
from knaves.support.errors import NotationError
from knaves.support.language import N_, gettext, ngettext
from knaves.support.text import listed

NO_CARD_FOR_TRUMP = N_("the trump cannot be as given: no card that would make it so is left to be turned up")


def seeded_layout(record: WrittenRecord, number: int) -> Layout:
    deal = record.deal(number)
    seen = set(deal.shuffles[0])
    rest = shuffled([card for card in record.rules.cards() if card not in seen], record.seed, "stock", number)
    if not deal.stock and deal.trump not in ((), (None,)):
        trumps = [card for card in rest if (card.suit,) == deal.trump]
        if not trumps:
            raise NotationError(gettext(NO_CARD_FOR_TRUMP))
        # The writer would have noted a turned-up jack, so another card is preferred.
        turned_up = min(trumps, key=lambda card: card.rank == JACK)
        rest.sort(key=lambda card: card != turned_up)
    return Layout(tuple(map(_seen, deal.hands)), (*_seen(deal.stock), *rest), tuple(map(_seen, deal.reshuffles)))


def _seen(cards: Cards) -> tuple[Card, ...]:
    return tuple(filter(None, cards))


def contradiction(written: WrittenDeal, deal: Deal[Any]) -> str | None:
    """How the written trump or reshuffles differ from what play has made them, if they do."""
    reshuffles = sum(event.kind == "reshuffle" for event in deal.events) if written.reshuffles else 0
    made_stocks = deal.layout.reshuffles[:reshuffles]
    for count, (cards, made) in enumerate(zip(written.reshuffles, made_stocks, strict=False), start=1):
        if absent := [card for card in _seen(cards) if card not in made]:
            return gettext("reshuffle {number} has {card}, which was not in the pile", number=count, card=absent[0])
    turn_up = _turn_up(deal) if written.trump else None
    if turn_up is None or (turn_up.values or (None,)) == written.trump:
        return None
    if not turn_up.values:
        return gettext("with {card} turned up there is no trump, not as the deal says", card=turn_up.cards[0])
    return gettext(
        "with {card} turned up {suit} are trump, not as the deal says",
        card=turn_up.cards[0],
        suit=suit_name(turn_up.values[0]),
    )


def _turn_up(deal: Deal[Any]) -> Event | None:
    return next((event for event in deal.events if event.kind == "turn_up"), None)


def left_out(written: WrittenDeal, layout: Layout) -> list[int]:
    """For each shuffle, the bit set of cards that are not written. A single one follows from the rest."""
    given = [*written.shuffles, *[()] * len(layout.reshuffles)]
    rests = [set(order).difference(cards) for order, cards in zip(layout.shuffles, given, strict=False)]
    return [mask_of(rest) if len(rest) > 1 else 0 for rest in rests]


def seed_choices(record: WrittenRecord, deal: Deal[Any]) -> Iterator[str]:
    """In words, each left-out card that has come into play."""
    number = deal.standing.deal_number
    written = record.deal(number)
    shuffles = iter(left_out(written, deal.layout))
    chosen, opened = next(shuffles), []
    drawn: dict[int, list[Card]] = {}
    for event in deal.events:
        if event.kind == "reshuffle":
            chosen = next(shuffles, 0)
        elif chosen and (cards := [card for card in event.cards if card.bit & chosen]):
            if event.kind == "turn_up":
                yield _turned_up(number, event, has_trump=bool(written.trump))
            elif event.kind == "open":
                opened += cards
            elif event.kind in ("hand", "received") and event.seat is not None:
                drawn.setdefault(event.seat, []).extend(cards)
            chosen &= ~mask_of(cards)
    if opened:
        yield ngettext(
            "in deal {number} the opening card, {cards}",
            "in deal {number} the opening cards, {cards}",
            len(opened),
            number=number,
            cards=listed(opened),
        )
    for seat, cards in drawn.items():
        yield gettext(
            "in deal {number} what {name} took from the stock, {cards}",
            number=number,
            name=record.name(seat),
            cards=" ".join(cards),
        )


def _turned_up(number: int, event: Event, *, has_trump: bool) -> str:
    card = event.cards[0]
    if has_trump:
        return gettext("in deal {number} the turned-up card, {card}", number=number, card=card)
    if not event.values:
        return gettext("in deal {number} the turned-up card, {card}, so there is no trump", number=number, card=card)
    return gettext(
        "in deal {number} the turned-up card, {card}, so {suit} are trump",
        number=number,
        card=card,
        suit=suit_name(event.values[0]),
    )
