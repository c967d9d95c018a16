"""Plays a record's actions on a deal whose cards are settled, adding the passes that its writer left out."""

from collections.abc import Sequence
from typing import Any

from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS
from knaves.matches.seat_names import seat_name
from knaves.matches.written_actions import WrittenAction
from knaves.support.errors import IllegalActionError
from knaves.support.language import gettext


def unspoken_action(legal: Sequence[str]) -> str | None:
    return next((word for word in UNSPOKEN_ACTIONS if word in legal), None)


def pass_until(deal: Deal[Any], seat: int | None, action: str) -> None:
    """Says each pass, keep or stand that was left out on the way to an action with its seat in front."""
    while seat is not None and (unspoken := unspoken_action(deal.legal)):
        # These two are legal only with certain cards, which may be unseen, so the moment alone must decide.
        is_time = action == "signal" or (action.startswith("correct") and unspoken == "stand")
        if deal.to_move == seat and (is_time or action in deal.legal):
            return
        deal.take(unspoken)


def after_all_passes(deal: Deal[Any]) -> Deal[Any]:
    """A copy in which everyone passes until a card is due or the deal is over."""
    ahead = deal.copy()
    pass_until(ahead, 0, "")
    return ahead


def why_not_in_turn(deal: Deal[Any], written: WrittenAction, names: Sequence[str]) -> str | None:
    """Why the action's seat cannot act now, whatever it holds."""
    seat = written.seat
    if seat is not None and seat != deal.to_move and (reason := deal.why_never_asked(seat, written.action)):
        return reason
    if deal.to_move is None:
        is_last = deal.outcome and deal.outcome.winners
        return gettext("the match is already over") if is_last else gettext("the deal is already over")
    if seat not in (None, deal.to_move):
        return gettext("it is the turn of {name}", name=seat_name(names, deal.to_move))
    return None


def take_written(deal: Deal[Any], written: WrittenAction, names: Sequence[str]) -> None:
    """For an action that names its card. After a refusal, the deal stands where the action was tried."""
    pass_until(deal, written.seat, written.action)
    mover, before = deal.to_move or 0, len(deal.events)
    if written.seat not in (None, mover) or not deal.take(written.action):
        raise IllegalActionError(why_not_in_turn(deal, written, names) or deal.refusal(mover, written.action))
    if written.verdict and deal.events[before + 1].text != written.verdict:
        raise IllegalActionError(why_not_verdict(written.verdict))


def why_not_verdict(verdict: str) -> str:
    return {
        "revoke": gettext("that was no revoke"),
        "wrong": gettext("that was a revoke"),
        "bluff": gettext("the cards that are written make that exchange honest"),
        "honest": gettext("the cards that are written make that exchange a bluff"),
    }[verdict]
