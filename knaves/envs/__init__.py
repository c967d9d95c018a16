"""Every game as an environment: import `knaves.envs.pettingzoo` or `knaves.envs.openspiel`, each an optional extra.

What the two share is here, and needs neither.
"""

from knaves.envs._actions import action_names
from knaves.envs._observations import observation_layout

__all__ = ["action_names", "observation_layout"]
