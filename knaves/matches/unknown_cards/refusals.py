"""Says why no deal fits a record's action, without mentioning any card that the search made up."""

from typing import Any

from knaves.engine.cards import Card, mask_of
from knaves.engine.events import Event
from knaves.games.deal import Deal, card_of, missing_from_deck
from knaves.games.hidden_outcomes import needs_cards
from knaves.matches.replaying import why_not_in_turn, why_not_verdict
from knaves.matches.unknown_cards.deal_search import DealSearch, Fit
from knaves.matches.unknown_cards.seed_order import NO_CARD_FOR_TRUMP, contradiction
from knaves.matches.written import in_its_deal
from knaves.matches.written_actions import WrittenAction, placed
from knaves.support.errors import IllegalActionError, KnavesError, NotationError
from knaves.support.language import gettext


def refusal(search: DealSearch, *, gave_up: bool = False) -> KnavesError:
    """The error for the furthest action that the search reached."""
    number, dead_ends = search.sampler.standing.deal_number, search.dead_ends
    if not dead_ends or dead_ends[0].face_up is not None:
        return in_its_deal(NotationError(_why_no_face_up(search)), number)
    written = search.written.actions[dead_ends[0].taken]
    causes = list(dict.fromkeys(_why_not(search, fit, written) for fit in dead_ends if fit.face_up is None))
    if gave_up:
        cause = gettext("the search for a deal that fits gave up: write the seats, and every card that lay face up")
    elif len(causes) == 1:
        cause = causes[0]
    elif len(causes) == 2:
        first, second = sorted(causes)
        cause = gettext("whatever the unseen cards were, either {cause}, or {other}", cause=first, other=second)
    else:
        cause = gettext("it is not allowed whichever card was turned up or forgotten before it")
    return placed(IllegalActionError(cause), number, dead_ends[0].taken + 1, written.typed)


def _why_no_face_up(search: DealSearch) -> str:
    written, fit = search.written, next(iter(search.dead_ends), None)
    if written.trump and not any(written.stock[:1]):
        return gettext(NO_CARD_FOR_TRUMP)
    if written.trump and (samplers := search.sampler.samplers(())):
        cause = contradiction(written, search.sampler.start(search.sampler.layout(samplers, search.chance)))
    else:
        cause = fit and _reshuffle_problem(search, fit)
    return cause or gettext("no card is left that can have been turned up")


def _reshuffle_problem(search: DealSearch, fit: Fit) -> str | None:
    number = sum(event.kind == "reshuffle" for event in fit.events)
    absent = search.sampler.written_in(number) & ~mask_of(fit.deal.layout.shuffles[number])
    if card := next((card for card in search.record.rules.cards() if card.bit & absent), None):
        return gettext("reshuffle {number} has {card}, which was not in the pile", number=number, card=card)
    return None


def _why_not(search: DealSearch, fit: Fit, written: WrittenAction) -> str:
    deal, card = fit.deal, card_of(written.action)
    if card and card not in search.record.rules.cards():
        return missing_from_deck(card)
    movers = [seat for seat in search.outcomes.movers(deal) if written.seat in (None, seat)]
    if not movers:
        return why_not_in_turn(deal, written, search.record.names) or ""
    seat, name = movers[0], search.record.name(movers[0])
    if written.forgotten:
        if not any(map(card_of, deal.legal)) and not search.record.game.reshuffles:
            return gettext("no card is due")
        return gettext("no card is left that {name} can have played here", name=name)
    if written.action in deal.legal and written.verdict:
        return why_not_verdict(written.verdict)
    if written.action in deal.legal and written.received:
        return _why_not_received(search, fit, written)
    if not needs_cards(written.action) or (written.action not in search.sampler.engine.action_numbers and not card):
        return deal.refusal(seat, written.action)
    if card is None and written.action == "signal" and written.action in search.sampler.engine.action_numbers:
        is_repeated = _has_signalled(fit, seat)
        return (
            gettext("you have signalled this hand")
            if is_repeated
            else gettext("{name} cannot hold three jacks", name=name)
        )
    if card is None:
        is_an_action = written.action in search.sampler.engine.action_numbers
        return deal.obstacle(seat, written.action) if is_an_action else deal.refusal(seat, written.action)
    holding = _holding(search, fit, seat, card)
    if holding is None:
        return _why_not_held(search, fit, seat, card)
    if holding.to_move == seat and written.action not in holding.legal:
        return holding.refusal(seat, written.action)
    if holding.to_move == seat:
        return gettext("{name} must hold a card of the suit led, as no other hand has room for them all", name=name)
    return gettext("{name} cannot have drawn {card} and then played it", name=name, card=card)


def _has_signalled(fit: Fit, seat: int) -> bool:
    own = [event.kind for event in fit.events if event.seat == seat and event.kind in ("signal", "exchange")]
    return own[-1:] == ["signal"]


def _holding(search: DealSearch, fit: Fit, seat: int, card: Card) -> Deal[Any] | None:
    """A deal that fits so far, and in which the seat holds the card."""
    if card.bit & fit.deal.hands[seat]:
        return fit.deal
    kind = "reveal" if search.record.game.reshuffles else "hand"
    deal = search.sampler.deal([*fit.events, Event(kind, seat, cards=(card,))], search.chance)
    return deal if deal and card.bit & deal.hands[seat] else None


def _why_not_held(search: DealSearch, fit: Fit, seat: int, card: Card) -> str:
    record, deal = search.record, fit.deal
    is_forgotten_before = any(written.forgotten for written in search.written.actions[: fit.taken])
    cause = None if is_forgotten_before else search.outcomes.why_not_held(deal, seat, card, record.name)
    others = [other for other in range(record.rules.seats) if other != seat]
    holder = next((other for other in others if card.bit & deal.hands[other]), None)
    if _is_written(search, fit, card) and holder is not None:
        return gettext("{name} holds {card}", name=record.name(holder), card=card)
    if cause:
        return cause
    if all(_is_written(search, fit, held) for held in deal.hand(seat)):
        return gettext("you do not hold {card}", card=card)
    if _is_written(search, fit, card):
        return gettext("{card} is written elsewhere, so {name} cannot hold it", card=card, name=record.name(seat))
    return gettext(
        "{name} cannot hold {card} as well as the cards that earlier actions need", name=record.name(seat), card=card
    )


def _is_written(search: DealSearch, fit: Fit, card: Card) -> bool:
    """Whether the card's place in its latest shuffle is written."""
    shuffles = fit.deal.layout.shuffles[: 1 + sum(event.kind == "reshuffle" for event in fit.events)]
    latest = max(number for number, order in enumerate(shuffles) if card in order)
    received = mask_of(card for event in fit.events if event.kind == "hand" for card in event.cards)
    return bool(card.bit & (search.sampler.written_in(latest) | received))


def _why_not_received(search: DealSearch, fit: Fit, written: WrittenAction) -> str:
    after = fit.deal.copy()
    after.take(written.action)
    hand = after.hands[fit.deal.to_move or 0]
    for card in filter(None, written.received):
        if _is_written(search, fit, card) and not card.bit & hand:
            return gettext("{card} is written elsewhere, so this exchange cannot have brought it", card=card)
    return gettext("the stock is written with other cards for this exchange")
