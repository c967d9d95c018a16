"""Play, learn and analyse the card games Knaves, Toepen and A Knight.

The names in `__all__` and the modules in `knaves.envs` are the public interface. All else may change.
"""

from knaves.errors import IllegalActionError, KnavesError, NotationError

__version__ = "0.1.0"
__all__ = ["IllegalActionError", "KnavesError", "NotationError"]
