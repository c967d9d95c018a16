"""What an episode is, and what it pays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from typing import Self

from knaves.engine._observation import Encoder
from knaves.engine._rules import Engine
from knaves.engine.options import Rules
from knaves.engine.shuffle import derive_seed
from knaves.envs._games import starting_scores
from knaves.games import GAMES, find_game
from knaves.games.game import Game
from knaves.matches.match import Match, whole_number
from knaves.support.errors import IllegalActionError, NotationError
from knaves.support.text import quoted

# "drawn", or a score or a range of scores for each seat. None starts every seat from 0.
StartingScores = str | Sequence[int | range] | None


@dataclass(frozen=True)
class Episode:
    """One deal, which pays as its game's encoder says, or a whole match, which pays its winners 1 and the others -1."""

    name: str
    rules: Rules
    whole_match: bool
    score_ranges: tuple[range, ...] = ()  # Each seat's starting score is drawn from its own. If empty, all are 0.

    @classmethod
    def read(cls, game: str, episode: str, rules: Mapping[str, object] | None, scores: StartingScores = None) -> Self:
        found = find_game(game)
        if not found.parts.encoder:
            raise NotationError(f"{found.title} has no environment")
        if episode not in ("deal", "match"):
            raise NotationError(f"an episode is 'deal' or 'match', not {quoted(episode)}")
        chosen = found.rules.read({} if rules is None else rules)
        chosen = chosen if episode == "match" else replace(chosen, max_deals=1)
        return cls(found.name, chosen, episode == "match", _read_scores(scores, chosen))

    @property
    def game(self) -> Game:
        return GAMES[self.name]

    @property
    def seats(self) -> int:
        return self.rules.seats

    @property
    def engine(self) -> Engine:
        return self.game.engine(self.rules)

    def encoder(self, history: bool = False) -> Encoder:
        return _encoder(self, history)

    def new_match(self, seed: int) -> Match:
        return Match(self.game, self.rules, seed, scores=starting_scores(seed, self.score_ranges))

    def action_name(self, number: object) -> str:
        names = self.engine.actions
        if getattr(number, "shape", None) == ():  # A scalar array or tensor.
            number = number.item()  # type: ignore[attr-defined]
        if not isinstance(number, Integral) or not 0 <= int(number) < len(names):
            raise IllegalActionError(f"an action is a number from 0 to {len(names) - 1}, not {quoted(number)}")
        return str(names[int(number)])

    def returns(self, match: Match | None) -> list[float]:
        return self.encoder().returns(match.deal, self.whole_match) if match and match.winners else [0.0] * self.seats

    def return_sum(self) -> int | None:
        """What the returns add up to, if that is always the same. It never is in a match, which can be won jointly."""
        return None if self.whole_match else self.encoder().deal_sum()

    def return_bounds(self) -> tuple[int, int]:
        return (-1, 1) if self.whole_match else self.encoder().deal_bounds()

    @property
    def forfeit(self) -> float:
        """What an illegal action pays where it ends the episode. No legal play does worse, so a learner never gains."""
        return float(self.return_bounds()[0])


def illegal_loses(illegal: str) -> bool:
    """Reads an environment's option `illegal`."""
    if illegal not in ("raise", "lose"):
        raise NotationError(f"illegal is 'raise' or 'lose', not {quoted(illegal)}")
    return illegal == "lose"


def _read_scores(scores: StartingScores, rules: Rules) -> tuple[range, ...]:
    if scores is None:
        return ()
    if isinstance(scores, str) and scores == "drawn":
        return (rules.usual_scores(),) * rules.seats
    if isinstance(scores, str) or not isinstance(scores, Sequence) or len(scores) != rules.seats:
        raise NotationError(f"scores is 'drawn', or a score or a range for each of {rules.seats} seats")
    ranges = []
    for given in scores:
        if isinstance(given, range) and (not given or given.step != 1):
            raise NotationError(f"a range of starting scores must count up by one, unlike {given}")
        ends = (given[0], given[-1]) if isinstance(given, range) else (given, given)
        lowest, highest = (whole_number(end, "a starting score", rules.score_range()) for end in ends)
        ranges.append(range(lowest, highest + 1))
    return tuple(ranges)


@lru_cache(maxsize=64)
def _encoder(episode: Episode, history: bool) -> Encoder:
    encoder: Encoder = episode.game.load("encoder")(episode.engine, history)
    return encoder


def next_seed(seed: int) -> int:
    """The seed of the next episode. It has 53 bits, so that any JSON reader keeps it exact."""
    return derive_seed(seed, "episode") >> 11
