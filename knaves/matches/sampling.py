"""Whole matches that fit what one seat has seen.

Every action is a public event, so only the cards are unknown. The sampler deals some that fit the game's evidence, and
the actions are replayed on them, so a sample is a legal match by construction.
"""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from knaves.engine._sampler import Sampler
from knaves.engine.events import Event, is_cut_short
from knaves.engine.history import History
from knaves.engine.shuffle import derive_seed
from knaves.engine.view import View
from knaves.games import GAMES
from knaves.matches.match import Match, checked_seed
from knaves.support.errors import KnavesError

CACHE_SIZE = 16
# One attempt is enough for a game whose evidence is exact. A game that relies on the default evidence may need many.
MAX_ATTEMPTS = 100_000


class _Past(NamedTuple):
    """A match that has been played up to the start of the deal after `events`."""

    origin: object
    events: History[tuple[Event, ...]]
    match: Match


_pasts: deque[_Past] = deque(maxlen=CACHE_SIZE)


def sample(view: View, seed: int | None = None) -> Match:
    """A match that gives the view's seat an equal view. Equal views and seeds give equal matches."""
    start, sampler = _prepared(view)
    match = start.copy()
    # Derived, so that a sample's future deals are not those of a new match with the same small seed.
    match.seed = derive_seed(checked_seed(seed), "sample") >> 11
    _replay(match, sampler, view.seat, view.deal_events)
    return match


@lru_cache(maxsize=CACHE_SIZE)
def _prepared(view: View) -> tuple[Match, Sampler]:
    match = _before_this_deal(view)
    return match, _sampler(match, view.deal_events, view.phase)


def _sampler(match: Match, events: tuple[Event, ...], phase: str) -> Sampler:
    deal = match.deal
    return Sampler(deal.evidence(deal.engine, deal.standing, events, phase))


def _before_this_deal(view: View) -> Match:
    """Earlier deals cannot matter to future play, so they are completed once, the same way for every seed."""
    past, origin = view.past_events, (view.game, view.rules, view.seat)
    known = [old for old in tuple(_pasts) if old[:2] == (origin, past.first(len(old.events)))]
    match = max(known, key=lambda old: len(old.events)).match.copy() if known else _unplayed(view)
    if missing := past[len(match.past_deals) :]:
        for events in missing:
            _replay(match, _sampler(match, events, "" if is_cut_short(events) else "over"), view.seat, events)
        _pasts.append(_Past(origin, past, match))
    return match


def _unplayed(view: View) -> Match:
    game, first = GAMES[view.game], view.past_events[0] if view.past_events else view.deal_events
    ending = {event.kind: event.values for event in first[-4:]}
    if "deal_over" in ending:
        scores = tuple(total - added for total, added in zip(ending["totals"], ending["deal_over"], strict=True))
    else:
        scores = game.deal_type.opening(view).scores
    return Match(game, view.rules, 0, first[0].seat, scores)


def _replay(match: Match, sampler: Sampler, seat: int, events: tuple[Event, ...]) -> None:
    """Replaces the deal that is about to start with one in which the seat sees exactly these events."""
    game, actions = match.game, [event.action for event in events if event.action]
    # After a deal that a record cut short with its result, anyone may have dealt.
    standing = match.deal.standing._replace(dealer=events[0].seat or 0)
    result = next(event for event in events if event.kind == "deal_over") if is_cut_short(events) else None
    for attempt in range(MAX_ATTEMPTS):
        layout = sampler.layout(match.seats, game.hand_size, derive_seed(match.seed, attempt))
        deal = game.start_deal(match.rules, standing, layout, match.seed)
        is_legal = all(map(deal.take, actions))
        if is_legal and result:
            deal.settle(result.values, result.seat)
        if is_legal and deal.seen_by(seat) == events:
            match.deal = deal
            match.go_on()
            return
    raise KnavesError("no deal fits this view")
