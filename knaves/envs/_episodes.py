"""What an episode is, and what it pays."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from typing import Self

from knaves.engine._observation import Encoder
from knaves.engine._rules import Engine
from knaves.engine.options import Rules
from knaves.engine.shuffle import derive_seed
from knaves.games import GAMES, find_game
from knaves.games.game import Game
from knaves.matches.match import Match
from knaves.support.errors import IllegalActionError, NotationError
from knaves.support.text import quoted


@dataclass(frozen=True)
class Episode:
    """One deal, which pays as its game's encoder says, or a whole match, which pays its winners 1 and the others -1."""

    name: str
    rules: Rules
    whole_match: bool

    @classmethod
    def read(cls, game: str, episode: str, rules: Mapping[str, object] | None) -> Self:
        found = find_game(game)
        if not found.parts.encoder:
            raise NotationError(f"{found.title} has no environment")
        if episode not in ("deal", "match"):
            raise NotationError(f"an episode is 'deal' or 'match', not {quoted(episode)}")
        chosen = found.rules.read({} if rules is None else rules)
        return cls(found.name, chosen if episode == "match" else replace(chosen, max_deals=1), episode == "match")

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
        return Match(self.game, self.rules, seed)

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


@lru_cache(maxsize=64)
def _encoder(episode: Episode, history: bool) -> Encoder:
    encoder: Encoder = episode.game.load("encoder")(episode.engine, history)
    return encoder


def next_seed(seed: int) -> int:
    """That of the episode after this one's. It has 53 bits, which any JSON reader keeps exact."""
    return derive_seed(seed, "episode") >> 11
