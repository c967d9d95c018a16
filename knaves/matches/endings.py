"""Ends a record's deal: by its written result, or with the passes that lead to the next deal."""

from collections.abc import Sequence
from typing import Any

from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS
from knaves.matches.replaying import after_all_passes
from knaves.matches.written import WrittenRecord, in_its_deal
from knaves.matches.written_actions import placed
from knaves.support.errors import IllegalActionError, KnavesError
from knaves.support.language import gettext

# How many continuations are tried, after a deal's last card, for one that gives the written result.
_MAX_CONTINUATIONS = 2_000


def concluded(record: WrittenRecord, deal: Deal[Any]) -> Deal[Any]:
    """A deal after its written actions, ended if the record goes on or gives its result. Raises if that cannot be."""
    number = deal.standing.deal_number
    if (result := record.deal(number).result) is not None:
        deal = _with_result(deal, result)
    elif number < record.last_played and not deal.outcome:
        deal = after_all_passes(deal)
    if number < record.last_played and not deal.outcome:
        cause = gettext("deal {number} is not finished: write the rest of it, or its result=", number=number)
        raise _at_next_played(record, number, cause)
    if number < record.last_played and deal.outcome and deal.outcome.winners:
        raise _at_next_played(record, number, gettext("the match is already over"))
    dealer = record.dealer_of(number + 1)
    is_open = deal.winner_deals and deal.was_cut_short
    if deal.outcome and not (deal.outcome.winners or is_open) and dealer not in (None, deal.outcome.dealer):
        cause = gettext(
            "after the deal before, it is the turn of {name} to deal", name=record.name(deal.outcome.dealer)
        )
        raise in_its_deal(IllegalActionError(cause), number + 1)
    return deal


def cut_short(deal: Deal[Any], result: Sequence[int]) -> Deal[Any]:
    """A copy that ends at once, with this result."""
    ended = deal.copy()
    ended.settle(result, deal.winner if deal.outcome else deal.winner_by_result(result))
    return ended


def _with_result(deal: Deal[Any], result: tuple[int, ...]) -> Deal[Any]:
    ahead = after_all_passes(deal)
    if ahead.outcome and ahead.points == result:
        return ahead
    if ahead.outcome and not _can_end_with(deal, result):
        cause = gettext("the actions give the result {result}", result=",".join(map(str, ahead.points)))
    elif not (cause := deal.why_not_result(result) or ""):
        return cut_short(deal, result)
    error = IllegalActionError(gettext("the result cannot be as written: {cause}", cause=cause))
    raise in_its_deal(error, deal.standing.deal_number)


def _can_end_with(deal: Deal[Any], result: tuple[int, ...]) -> bool:
    """After the last card there may still be a knock or a call that the record breaks off before."""
    to_try = [deal]
    for _ in range(_MAX_CONTINUATIONS):
        if not to_try:
            return False
        deal = to_try.pop()
        if deal.outcome and deal.points == result:
            return True
        if not deal.why_not_result(result):
            for action in sorted(deal.legal, key=lambda action: action in UNSPOKEN_ACTIONS):
                to_try.append(deal.copy())
                to_try[-1].take(action)
    return True


def _at_next_played(record: WrittenRecord, number: int, cause: str) -> KnavesError:
    later = next(later for later in range(number + 1, record.last_played + 1) if record.deal(later).was_played)
    error, actions = IllegalActionError(cause), record.deal(later).actions
    return placed(error, later, 1, actions[0].typed) if actions else in_its_deal(error, later)
