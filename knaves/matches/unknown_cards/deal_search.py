"""Finds cards for one deal that fit all of its written actions.

The search keeps one deal that fits the actions so far. If that deal does not allow the next action, it samples one that
does. Where unseen cards decide something in the open, it tries each outcome, and backtracks at a dead end.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from knaves.engine._deal import seeded_deal
from knaves.engine._hands import cards_of
from knaves.engine.cards import Card, mask_of
from knaves.engine.events import Event
from knaves.engine.shuffle import derive_seed
from knaves.engine.standing import Standing
from knaves.games.deal import Deal, card_of
from knaves.games.hidden_outcomes import FACE_UP_EVENTS, needs_cards
from knaves.matches.replaying import pass_until
from knaves.matches.unknown_cards.deal_sampler import DealSampler, has_outcomes
from knaves.matches.unknown_cards.seed_order import contradiction
from knaves.matches.written import WrittenRecord
from knaves.matches.written_actions import WrittenAction

# The search gives up after this much work without getting further. A unit is one action tried or one deal sampled.
MAX_WORK = 20_000
_EVENTS_PER_UNIT = 200
_DEAD_ENDS_KEPT = 6
_RECENT_CHOICES = 3


class SearchGaveUp(Exception):
    """The search reached its limit, so it is not known whether any deal fits."""


class Branch(NamedTuple):
    """One way for a deal to go on: either a face-up card is one of `face_up`, or a seat takes an action."""

    face_up: int = 0
    seat: int = 0
    action: str = ""
    verdict: str = ""


class Fit(NamedTuple):
    """A deal that fits the record so far."""

    deal: Deal[Any]
    events: tuple[Event, ...]  # What the record and the chosen branches tell. The deal is only one that fits them.
    taken: int = 0  # How many written actions it has taken.
    face_up: int | None = None  # The index in `events` of a face-up card that must be chosen before the next action.
    branch: Branch = Branch()  # The one that led here.


class DealSearch:
    def __init__(self, record: WrittenRecord, standing: Standing, seed: int) -> None:
        self.record, self.sampler = record, DealSampler(record, standing)
        self.outcomes = self.sampler.outcomes
        self.written = record.deal(standing.deal_number)
        self.chance = Random(derive_seed(seed, "unseen", standing.deal_number))
        # Fits that went no further, of those that took the most actions.
        self.dead_ends: list[Fit] = []
        self.work_limit, self._work = MAX_WORK, 0

    def start(self, deal: Deal[Any] | None = None) -> Fit | None:
        """Before the first action, from this deal or from any that fits."""
        sampler = self.sampler
        fit = self._after(deal or sampler.start(seeded_deal(sampler.engine, sampler.standing, 0)), (), 0)
        if deal or fit.face_up is not None:
            return fit
        sampled = sampler.deal(fit.events, self.chance)
        return fit._replace(deal=sampled) if sampled else None

    def is_complete(self, fit: Fit) -> bool:
        return fit.face_up is None and fit.taken == len(self.written.actions)

    def complete_fits(self, start: Fit) -> Iterator[Fit]:
        """Every way from this fit to the end of the actions. Raises SearchGaveUp at the limit.

        At a dead end the latest choice is often not the one to blame, so any on the best path so far may be revised.
        """
        best: list[Iterator[Fit]] = [iter([start])]
        others: list[Iterator[Fit]] = []
        furthest = 0
        while choices := best or others:
            earliest = max(0, len(best) - _RECENT_CHOICES) if self.chance.getrandbits(1) else 0
            place = self.chance.randrange(earliest, len(best)) if best else -1
            if (fit := next(choices[place], None)) is None:
                del choices[place]
                continue
            fit, path = self._dive(fit)
            if self.is_complete(fit):
                yield fit
            if fit.taken >= furthest:
                furthest, best, path = fit.taken, best[: place + 1] + path, best[place + 1 :]
            others += path

    def _dive(self, fit: Fit) -> tuple[Fit, list[Iterator[Fit]]]:
        """Takes the first branch at every step, and keeps the other branches on the way."""
        path = []
        while not self.is_complete(fit):
            before = self.after_passes(fit)
            branches = self.branches(before)
            fits = self.following(before, branches)
            if (first := next(fits, None)) is None:
                self._note_dead_end(before)
                break
            if len(branches) > 1:
                path.append(fits)
            fit = first
        return fit, path

    def _note_dead_end(self, fit: Fit) -> None:
        furthest = self.dead_ends[0].taken if self.dead_ends else -1
        if fit.taken > furthest:
            self.dead_ends, self._work = [fit], 0
        elif fit.taken == furthest and len(self.dead_ends) < _DEAD_ENDS_KEPT:
            self.dead_ends.append(fit)

    def _spend(self, fit: Fit) -> None:
        self._work += 1 + len(fit.events) // _EVENTS_PER_UNIT
        if self._work > self.work_limit:
            raise SearchGaveUp

    def allow_work(self, units: int) -> None:
        self.work_limit, self._work = units, 0

    def after_passes(self, fit: Fit) -> Fit:
        """With the passes that the writer left out before the next action."""
        if fit.face_up is not None or (written := self.written.actions[fit.taken]).seat is None:
            return fit
        deal = fit.deal.copy()
        pass_until(deal, written.seat, written.action)
        return self._after(deal, fit.events, len(fit.deal.events))._replace(taken=fit.taken)

    def branches(self, fit: Fit) -> list[Branch]:
        """Every way that the next step may have gone, whether or not any cards fit it. Call `after_passes` first."""
        if fit.face_up is not None:
            return self._face_up_branches(fit)
        written, branches = self.written.actions[fit.taken], []
        for seat in self.outcomes.movers(fit.deal):
            if written.seat in (None, seat):
                for action in self._actions(fit, written, seat):
                    verdicts = [written.verdict] if written.verdict else self.outcomes.verdicts(action)
                    branches += [Branch(seat=seat, action=action, verdict=verdict) for verdict in verdicts]
        return branches

    def _actions(self, fit: Fit, written: WrittenAction, seat: int) -> Sequence[str]:
        if not written.forgotten:
            return [written.action]
        later = [(each.seat, card) for each in self.written.actions[fit.taken :] if (card := card_of(each.action))]
        cards = self._shuffled(written.forgotten & self.sampler.engine.deck, fit)
        if not self.record.game.reshuffles:
            held, needed = sum(fit.deal.hands), mask_of(card for _, card in later)
            gone = mask_of(event.cards[0] for event in fit.events if event.kind == "play") & ~held
            cards = [card for card in cards if not card.bit & (gone | needed)]
        return self.outcomes.ways_to_play(fit.deal, cards, mask_of(card for owner, card in later if owner == seat))

    def _face_up_branches(self, fit: Fit) -> list[Branch]:
        shuffle = sum(event.kind == "reshuffle" for event in fit.events)
        order = fit.deal.layout.shuffles[shuffle]
        card = next(event for event in reversed(fit.deal.events) if event.kind in FACE_UP_EVENTS).cards[0]
        if written := self.sampler.written_at(shuffle, order.index(card)):
            return [Branch(face_up=written.bit)]
        cards = self._shuffled(mask_of(order) & ~self.sampler.written_in(shuffle), fit)
        return [Branch(face_up=alike) for alike in dict.fromkeys(map(self.outcomes.alike_when_face_up, cards))]

    def _shuffled(self, cards: int, fit: Fit) -> list[Card]:
        """In a random order, except that those which the record plays soonest come last: a hand needs them."""
        order = list(cards_of(cards))
        self.chance.shuffle(order)
        to_come = self.written.actions[fit.taken :]
        played_at = {card_of(written.action): index for index, written in reversed(list(enumerate(to_come)))}
        return sorted(order, key=lambda card: -played_at.get(card, len(to_come)))

    def following(self, fit: Fit, branches: Sequence[Branch]) -> Iterator[Fit]:
        """A fit for each branch that any cards allow. Actions that the current deal allows come first."""
        untried = []
        self._spend(fit)
        for branch in branches:
            if found := self.follow(fit, branch):
                yield found
            elif fit.face_up is None:
                untried.append(branch)
            elif found := self._resample(fit, branch):
                yield found
        for branch in untried:
            if found := self._resample(fit, branch):
                yield found

    def follow(self, fit: Fit, branch: Branch) -> Fit | None:
        """Takes the branch with the fit's own cards, if they allow it."""
        if fit.face_up is not None:
            found = fit._replace(events=_with_face_up(fit, branch), face_up=None, branch=branch)
            is_allowed = has_outcomes(fit.deal, found.events) and self.sampler.agrees_with_writing(fit.deal)
            return found if is_allowed and not contradiction(self.written, fit.deal) else None
        if fit.deal.to_move != branch.seat or branch.action not in fit.deal.legal:
            return None
        deal = fit.deal.copy()
        deal.take(branch.action)
        found = self._after_action(fit, branch, deal)
        is_received = not mask_of(self._received(fit)) & ~deal.hands[branch.seat]
        return found if is_received and (not branch.verdict or has_outcomes(deal, found.events)) else None

    def _resample(self, fit: Fit, branch: Branch) -> Fit | None:
        """Takes the branch with other cards, if any allow it."""
        self._spend(fit)
        if fit.face_up is not None:
            deal = self.sampler.deal(_with_face_up(fit, branch), self.chance)
            return self.follow(fit._replace(deal=deal), branch) if deal else None
        supposed = self.supposed(fit, branch)
        deal = self.sampler.deal([*fit.events, *supposed], self.chance) if supposed else None
        return self._after_action(fit, branch, deal) if deal else None

    def supposed(self, fit: Fit, branch: Branch) -> Sequence[Event]:
        """The events that taking an action would add. There are none if other cards cannot make it legal."""
        engine, card = self.sampler.engine, card_of(branch.action)
        if branch.action not in engine.action_numbers or (card and not card.bit & engine.deck):
            return ()
        if not needs_cards(branch.action) and branch.action not in fit.deal.legal:
            return ()
        events = self.outcomes.supposing(fit.deal, branch.seat, branch.action, branch.verdict)
        return events and [*events, *self._hand_received(fit, branch)]

    def _received(self, fit: Fit) -> tuple[Card, ...]:
        return tuple(filter(None, self.written.actions[fit.taken].received))

    def _hand_received(self, fit: Fit, branch: Branch) -> list[Event]:
        return [Event("hand", branch.seat, cards=cards)] if (cards := self._received(fit)) else []

    def _after_action(self, fit: Fit, branch: Branch, deal: Deal[Any]) -> Fit:
        start = next(index for index in reversed(range(len(deal.events))) if deal.events[index].action)
        found = self._after(deal, fit.events, start, branch.verdict)
        events = (*found.events, *self._hand_received(fit, branch))
        return found._replace(events=events, taken=fit.taken + 1, branch=branch)

    def _after(self, deal: Deal[Any], before: tuple[Event, ...], start: int, verdict: str = "") -> Fit:
        """Adds the deal's events from `start` on, as a record tells them."""
        events, face_up, new = list(before), None, deal.events[start:]
        is_reshuffled = any(event.kind == "reshuffle" for event in new)
        for event in new:
            if event.kind in FACE_UP_EVENTS and event.cards == new[0].cards and not is_reshuffled:
                events.append(event)  # The card that was just laid down stays, as there is no stock to turn one from.
            elif event.kind in FACE_UP_EVENTS:
                face_up = len(events)
                events.append(Event(event.kind))
            else:
                told = self.outcomes.as_recorded(event)
                events += [each._replace(text=verdict) for each in told] if event.kind == "verdict" else told
        return Fit(deal, tuple(events), face_up=face_up)

    def walk(self, deal: Deal[Any], actions: Sequence[str] = ()) -> list[Fit] | None:
        """Every step of a newly dealt deal through the record, if its cards allow them all.

        A forgotten card is the one that `actions` have at that point, or else any that can be played.
        """
        path = [self._after(deal, (), 0)]
        while not self.is_complete(fit := path[-1]):
            before = self.after_passes(fit)
            branches = self.branches(before)
            if actions and fit.face_up is None and self.written.actions[fit.taken].forgotten:
                wanted = actions[len(before.deal.actions())]
                branches = [branch for branch in branches if branch.action == wanted]
            if not (found := next(filter(None, (self.follow(before, branch) for branch in branches)), None)):
                return None
            path.append(found)
        return path


def _with_face_up(fit: Fit, branch: Branch) -> tuple[Event, ...]:
    assert fit.face_up is not None
    chosen = fit.events[fit.face_up]._replace(cards=cards_of(branch.face_up))
    return (*fit.events[: fit.face_up], chosen, *fit.events[fit.face_up + 1 :])
