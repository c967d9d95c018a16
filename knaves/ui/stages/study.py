"""The stage of a study, which has a position and the cards played since, but no match."""

from collections.abc import Sequence

from knaves.engine.cards import JACK
from knaves.games import GAMES
from knaves.solver.position import Position
from knaves.studies.play import PlayedCard
from knaves.ui.staging import CueKind, StageCue, Staging, Tally


def study_staging(start: Position, steps: Sequence[PlayedCard], seats: Sequence[int]) -> Staging:
    """`seats` are in the order of the scene's."""

    def tally(seat: int) -> Tally:
        won = [step for step in steps if step.winner == seat]
        jacks = [card for step in won for card in step.trick if card.rank == JACK and start.game == "knaves"]
        return Tally(tricks=len(won), taken=jacks)

    cues = [StageCue(count, CueKind.PLAY, seats.index(step.seat)) for count, step in enumerate(steps)]
    tallies = list(map(tally, seats))
    return Staging(GAMES[start.game].setting, tallies=tallies, pictured=("tricks", "jacks"), cues=cues[-1:])
