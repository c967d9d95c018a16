"""Action numbers and observations. People train models on these, so they never change between releases."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from knaves.engine._observation import Encoder
from knaves.engine.view import View
from knaves.envs._episodes import Episode
from knaves.matches.match import Match
from knaves.support.errors import KnavesError
from knaves.support.extras import needs_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def action_names(game: str) -> tuple[str, ...]:
    """The spelling of each action number. In every game the first 52 are the cards, from `AS` down to `2C`.

    >>> action_names("toepen")[50:54]
    ('3C', '2C', 'pass', 'keep')
    """
    return tuple(map(str, Episode.read(game, "deal", None).engine.actions))


def observation_layout(
    game: str, rules: Mapping[str, object] | None = None, *, history: bool = False
) -> dict[str, tuple[int, ...]]:
    """The name and shape of each piece of an observation, in the order in which they are laid end to end.

    >>> observation_layout("toepen", {"players": 5})["trick"]
    (5, 52)
    """
    pieces = Episode.read(game, "deal", rules).encoder(bool(history)).pieces
    return {name: piece.shape for name, piece in pieces.items()}


def observe(view: View, *, history: bool = False) -> "NDArray[np.float32]":
    """The observation that the environments give this view's seat, so that a trained model can be a player.

    >>> import knaves
    >>> float(observe(knaves.new_match("toepen", seed=1).view(0))[:52].sum())
    4.0
    """
    if not isinstance(view, View):
        raise KnavesError(f"observe needs a view, such as match.view(0), not a {type(view).__name__}")
    # Every match that gives the seat this view gives it the same observation.
    return observation_of(
        Episode(view.game, view.rules, whole_match=True).encoder(bool(history)), view.sample(0), view.seat
    )


def observation_bounds(encoder: Encoder) -> "tuple[NDArray[np.float32], NDArray[np.float32]]":
    """The lowest and the highest value of each entry."""
    import numpy as np

    bounds = [(piece.lowest, piece.highest) for piece in encoder.pieces.values() for _ in range(piece.size)]
    lowest, highest = np.array(bounds, np.float32).T
    return lowest, highest


def observation_of(encoder: Encoder, match: Match, seat: int) -> "NDArray[np.float32]":
    with needs_extra("batch", "knaves.envs.observe"):
        import numpy as np

    observation = np.empty(encoder.size, np.float32)
    encoder.observe(match.deal, seat, observation)
    return observation
