"""The players in the seats that a learner does not play, where they choose from views, through Python."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from knaves.arena.bots import PlayerError
from knaves.arena.entrants import LocalPlayer, SeatedPlayer, find_entrant
from knaves.arena.opponents import Opponent, Source
from knaves.arena.playing import play_chosen
from knaves.matches.match import Match
from knaves.support.errors import KnavesError
from knaves.support.text import quoted


def read_source(given: object) -> Source:
    if isinstance(given, str):
        return find_entrant(given)
    if isinstance(given, type) or not callable(getattr(given, "choose", None)):
        raise KnavesError(
            f"an opponent is a level, module:name, exec:COMMAND or an object with choose(view), not {quoted(given)}"
        )
    return LocalPlayer(given)


@contextmanager
def closed_on_error(opponents: Sequence[Opponent | None]) -> Iterator[None]:
    """After a fault or Ctrl+C, a bot's process may be dead or in the middle of an answer, so it is not used again."""
    try:
        yield
    except BaseException:
        for opponent in filter(None, opponents):
            opponent.close()
        raise


class OpposedMatch:
    """A match in which `opponents` take their seats' turns. The seats that have None are the learner's."""

    def __init__(self, match: Match, opponents: Sequence[Opponent | None]) -> None:
        self.match, self._opponents = match, opponents
        self._players: dict[int, tuple[Opponent, SeatedPlayer]] = {}
        for seat, opponent in enumerate(opponents):
            if opponent:
                with self._blaming(seat):
                    self._players[seat] = opponent, opponent.new_player(match.seed)

    def play_opponents(self) -> list[str]:
        """Plays until it is the learner's turn or the match is over, and returns the actions that were taken."""
        match, taken = self.match, []
        while (seat := match.to_move) in self._players:
            assert seat is not None
            deal, known = match.deal, len(match.deal.events)
            with self._blaming(seat):
                play_chosen(match, self._players[seat][1].timed_choice(match.view(seat))[0])
            # The event has the action's own spelling, which a bot's answer need not be.
            taken.append(next(event.action for event in deal.events[known:] if event.action))
        if match.to_move is None:
            self.release()
        return taken

    def release(self) -> None:
        """Drops the players. If the match is over, those that asked are told its result."""
        while self._players:
            seat, (opponent, player) = self._players.popitem()
            with self._blaming(seat):
                opponent.release(player, self.match.view(seat))

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        try:
            yield
        except PlayerError as error:
            opponent = self._opponents[seat]
            raise KnavesError(f"the opponent {opponent and opponent.name} in seat {seat} {error}") from None
