"""A deal of a record, action by action, and what may be said of each moment of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from knaves.engine.cards import CARDS, Card
from knaves.games.deal import Deal
from knaves.games.knaves import KnavesDeal
from knaves.games.knight import KnightDeal
from knaves.matches.match import Match
from knaves.matches.records import Reading, read_record
from knaves.solver.position import Position
from knaves.support.language import N_, gettext

NO_TRICKS = N_("open-hand values need tricks, and this game has none")


def as_reading(source: Match | Reading) -> Reading:
    """A snapshot of a match, which may then be played on without changing it."""
    return read_record(source.record()) if isinstance(source, Match) else source


class DealStep(NamedTuple):
    """An action of any seat, as far as the record gives it. `number` and `trick` count from 1."""

    number: int
    trick: int
    seat: int | None  # None if it is not known.
    action: str  # `?` or `?H` for a forgotten card.
    deal: Deal[Any]  # As it stood just before. Its unseen cards are made up: ask `Reading.known` about it.
    filled_action: str  # The action that the filled deal takes.

    @property
    def card(self) -> Card | None:
        """The card played, with or without a declaration."""
        return CARDS.get(self.action[:2])

    @property
    def plays_card(self) -> bool:
        """Whether the action plays a card, even one that is forgotten."""
        return self.filled_action[:2] in CARDS

    def after(self) -> Deal[Any]:
        deal = self.deal.copy()
        deal.take(self.filled_action)
        return deal


def dealt_again(match: Match, played: Deal[Any]) -> Deal[Any]:
    """A deal of the match before its first action."""
    return match.game.start_deal(played.rules, played.standing, played.layout, played.seed)


def steps_of(reading: Reading, played: Deal[Any]) -> Iterator[DealStep]:
    deal, known = dealt_again(reading.match, played), reading.known(played)
    for number, action in enumerate(played.actions(), start=1):
        trick = sum(event.kind == "trick" for event in deal.events) + (deal.phase != "call")
        told = known.action(number)
        yield DealStep(number, trick, told.seat, told.action, deal.copy(), filled_action=action)
        deal.take(action)


def match_before(match: Match, deal_number: int, actions: int) -> Match:
    """The match as it stood after this many actions of that deal."""
    record = match.record()
    *earlier, deal = record["deals"][:deal_number]
    cut = {**deal, "actions": deal["actions"][:actions], "result": None}
    return read_record({**record, "deals": [*earlier, cut]}).match


def open_position(reading: Reading, deal: Deal[Any]) -> tuple[Position | None, str | None]:
    """The position before the next card, if there is one, and why that card can have no value, if it cannot."""
    if isinstance(deal, KnightDeal):
        return None, NO_TRICKS
    known = reading.known(deal)
    if unseen := known.why_no_position():
        return None, unseen
    position = known.position()
    if not isinstance(deal, KnavesDeal):
        return position, None if position else gettext("after a fold")
    if deal.table(deal.to_move or 0)["bound"]:
        return position, gettext("under a demand")
    return position, None if position else gettext("after a revoke")
