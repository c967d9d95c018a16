"""Says why an action is good, in words that the view shows to be true."""

from knaves.cards import JACK, SUIT_MASKS, SUIT_NAMES, Card, mask_of
from knaves.games.knaves import KnavesView
from knaves.games.table_penalties import REVOKE_PENALTY
from knaves.players.base import fair_actions
from knaves.players.knaves.easy import feared_leader, penalty_of, winning_place
from knaves.players.knaves.knowledge import Knowledge
from knaves.players.knaves.penalties import suspicion
from knaves.position import trick_penalty
from knaves.text import counted


def reason_for_card(view: KnavesView, known: Knowledge, card: Card) -> str:
    if view.bound is not None:
        return "It was demanded, so you must play it."
    if len(fair_actions(view)) == 1:
        return "It is your last card." if len(view.hand) == 1 else "It is your only card of the suit led."
    if not view.trick:
        return _leading(view, known, card)
    place = winning_place((*view.trick, card), view.trump)
    return _taking(view, card) if place == len(view.trick) else _losing(view, card, (view.leader + place) % 3)


def reason_for_answer(view: KnavesView, known: Knowledge, action: str) -> str:
    """For the phases other than `play`."""
    if view.phase == "demand":
        if action == "pass":
            return "No demand did better when the deal was played out."
        return "Forcing it out did best when the deal was played out."
    if view.phase == "correct":
        if action == "stand":
            return "You did not revoke, so there is nothing to correct."
        return f"Correcting is free; a revoke that is called costs {REVOKE_PENALTY}."
    return _calling(view, suspicion(view, known), action == "call")


def _calling(view: KnavesView, chance: float, calls: bool) -> str:
    cost = view.rules.wrong_call
    if chance in (0, 1):
        return "The cards seen prove a revoke." if chance else "The cards seen rule out a revoke."
    if calls:
        return "A revoke is likely enough to risk it." if cost else "It may be a revoke, and a wrong call is free."
    return f"It is too unsure: a wrong call costs {counted(cost, 'point')}." if cost else "A revoke is very unlikely."


def _leading(view: KnavesView, known: Knowledge, card: Card) -> str:
    out = known.out & SUIT_MASKS[card.suit]
    higher, suit = out >> card.code, SUIT_NAMES[card.suit]
    jack_is_out = out >> 16 * card.suit + JACK & 1 and view.rules.jacks[card.suit]
    if penalty_of(view, card):
        return "A higher card is out, and may have to take your jack." if higher else "It gets your jack over with."
    if not out:
        return (
            f"Nobody else has {suit}, so only a trump can beat it."
            if _can_be_trumped(view, known, card)
            else ("Nothing can beat it.")
        )
    if jack_is_out and card.rank < JACK:
        return f"It stays under the jack of {suit}, which is still out."
    if card.suit == view.trump:
        return "It may draw trumps, and keeps your other cards." if higher else "No higher trump is out, so it wins."
    if not higher:
        return f"No higher card of {suit} is out."
    if (mask_of(view.hand) & SUIT_MASKS[card.suit]).bit_count() == 1:
        return f"It empties your {suit}, so that you need not follow them."
    return (
        "It may hand the lead to a rival, and risks little."
        if _is_low(card, out)
        else ("It did best when the deal was played out.")
    )


def _can_be_trumped(view: KnavesView, known: Knowledge, card: Card) -> bool:
    return view.trump is not None and card.suit != view.trump and bool(known.out & SUIT_MASKS[view.trump])


def _is_low(card: Card, out: int) -> bool:
    return 2 * (out >> card.code).bit_count() > out.bit_count()


def _taking(view: KnavesView, card: Card) -> str:
    penalty = trick_penalty((*view.trick, card), view.rules.jacks)
    verb = "trumps" if card.suit != view.trick[0].suit else "takes"
    if not penalty:
        if len(view.trick) == 2:
            return f"It {verb} a trick that costs nothing."
        return "It beats the card led, and may win the trick."
    if all(winning_place((*view.trick, own), view.trump) == len(view.trick) for own in _choices(view)):
        return "You cannot duck, and this card did best in playouts."
    if penalty_of(view, card):
        return "Playing your jack now did better than keeping it."
    return "Going over the jack did better than ducking it."


def _losing(view: KnavesView, card: Card, winner: int) -> str:
    if penalty_of(view, card):
        aimed = len(view.trick) == 2 and winner == feared_leader(view)
        return "It drops your jack on the leader." if aimed else "It sheds your jack on a trick that you lose."
    if trick_penalty(view.trick, view.rules.jacks):
        return "It leaves the jack in this trick to a rival."
    if any(winning_place((*view.trick, own), view.trump) == len(view.trick) for own in _choices(view)):
        return "Ducking did better than trying for this trick."
    return "You cannot win this trick, and can best spare this card."


def _choices(view: KnavesView) -> list[Card]:
    fair = fair_actions(view)
    return [card for card in view.hand if card in fair]
