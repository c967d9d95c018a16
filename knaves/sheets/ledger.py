"""Scores a match line by line. The engine decides the totals, who is out, who deals and who has won."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from knaves.engine.options import Rules
from knaves.engine.standing import Standing
from knaves.games.deal import Deal
from knaves.games.game import Game
from knaves.sheets.lines import LARGEST_POINTS, DealLine, Mark, ScoreSheet, SheetMatch
from knaves.sheets.scorer import DealResult, Scorer
from knaves.support.errors import IllegalActionError


@dataclass(frozen=True)
class SheetTable:
    """What stays the same from line to line."""

    game: Game
    rules: Rules
    names: tuple[str, ...]

    @classmethod
    def of(cls, sheet: ScoreSheet) -> "SheetTable":
        return cls(sheet.played_game, sheet.table_rules, sheet.names)

    def scorer(self, standing: Standing, marks: Sequence[Mark] = ()) -> Scorer:
        scorer: Scorer = self.game.load("scorer", Scorer)(self.game, self.rules, standing, self.names, marks)
        return scorer

    def possible_scorer(self, standing: Standing, marks: Sequence[Mark]) -> Scorer | None:
        with suppress(IllegalActionError):
            return self.scorer(standing, marks)
        return None

    def blank_deal(self, standing: Standing) -> Deal[Any]:
        return self.scorer(standing).new_deal()

    def with_dealer(self, standing: Standing, dealer: int | None) -> Standing:
        """A chosen dealer who is out by now is passed over."""
        if dealer is None or dealer not in self.blank_deal(standing).possible_dealers():
            return standing
        return standing._replace(dealer=dealer)


@dataclass(frozen=True)
class ScoredLine:
    """`line` has its points brought up to date. `scorer` is None where the marks do not decide them."""

    line: DealLine
    before: Standing
    after: Standing
    points: tuple[int, ...]
    scorer: Scorer | None

    @property
    def totals(self) -> tuple[int, ...]:
        """The scores that the deal led to, before any new game sets them back to 0."""
        return tuple(map(sum, zip(self.before.scores, self.points, strict=True)))


@dataclass(frozen=True)
class Ledger:
    """A scored match. If an edit has ended it early, its later lines stay in `match` but are not among `lines`."""

    table: SheetTable
    match: SheetMatch
    lines: tuple[ScoredLine, ...]
    standing: Standing  # Before the deal that is being entered, or at the end.

    @property
    def winners(self) -> tuple[int, ...]:
        return self.standing.winners


def score_match(table: SheetTable, match: SheetMatch) -> Ledger:
    seats = table.rules.seats
    dealer = (-1 if table.game.first_dealer is None else table.game.first_dealer) % seats
    standing, scored = Standing(1, dealer, match.scores or (0,) * seats, (0,) * seats), []
    for line in match.lines:
        if standing.winners:
            break
        scored.append(_score_line(table, standing, line))
        standing = scored[-1].after
    current = match.current
    if not standing.winners:
        standing = table.with_dealer(standing, current.dealer)
        while current.marks and not _is_open(table.possible_scorer(standing, current.marks)):
            current = replace(current, marks=current.marks[:-1])
    lines = (*(each.line for each in scored), *match.lines[len(scored) :])
    return Ledger(
        table, replace(match, lines=lines, current=current, winners=standing.winners), tuple(scored), standing
    )


def _is_open(scorer: Scorer | None) -> bool:
    return scorer is not None and scorer.result is None


@lru_cache(maxsize=4096)
def _score_line(table: SheetTable, standing: Standing, line: DealLine) -> ScoredLine:
    standing = table.with_dealer(standing, line.dealer)
    deal = table.blank_deal(standing)
    scorer = None if line.by_hand else table.possible_scorer(standing, line.marks)
    if scorer and scorer.result:
        correction = line.correction or [0] * len(table.names)
        points, winner = tuple(map(sum, zip(scorer.result.points, correction, strict=True))), scorer.result.winner
        line = replace(line, points=tuple(max(-LARGEST_POINTS, min(each, LARGEST_POINTS)) for each in points))
    else:
        scorer, winner = None, None
    result = DealResult(_possible_points(deal, line.points or ()), winner)
    deal.settle(result.points, deal.winner_by_result(result.points) if winner is None else winner)
    assert deal.outcome is not None
    return ScoredLine(line, standing, deal.outcome, result.points, scorer)


def _possible_points(deal: Deal[Any], points: Sequence[int]) -> tuple[int, ...]:
    """After an edit above, a line may charge somebody who is out, or take a score below 0. That part is left out."""

    def possible(seat: int, own: int) -> int:
        alone = [own * (other == seat) for other in range(len(points))]
        return own if deal.why_not_result(alone) is None else min(0, max(own, -deal.standing.scores[seat]))

    return tuple(possible(seat, own) for seat, own in enumerate(points))
