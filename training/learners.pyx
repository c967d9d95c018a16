"""Learners play deals and accumulate their networks' gradients. `learning.py` applies the optimiser's steps."""

include "trained_network.pxi"
include "table.pxi"
include "actor_critic.pxi"
include "opponent_model.pxi"
include "belief.pxi"
include "response.pxi"
include "positions.pxi"
