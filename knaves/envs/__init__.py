"""Every game as an environment: import `knaves.envs.batch`, `gymnasium`, `pettingzoo` or `openspiel`.

Each of those needs its optional extra. The action numbers and observations that they share are here, and need none.
"""

from knaves.envs._observations import action_names, observation_layout, observe

__all__ = ["action_names", "observation_layout", "observe"]
