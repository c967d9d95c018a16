# Learns a best response: how seat 0 wins most matches against fixed rivals.

from knaves.engine._deal cimport LoggedDeal


cdef class BestResponse(ActorCritic):
    """Its forecast learns from its own results, so what it maximises is its true chance of winning."""

    def play(self, TrainingTable table, int deals, Network rivals):
        cdef int action
        with nogil:
            for _ in range(deals):
                table.deal(&self.random)
                self._begin(table)
                while table.node.state.to_move != NOBODY:
                    if table.node.state.to_move == 0:
                        action = self._decide(table)
                    else:
                        action = table.sample(rivals, 1, &self.random)
                    table.model.step(&table.node, action, &self.random)
                self._learn(table, 1)

    def play_against(self, TrainingTable table, match, rival):
        """Plays a match's present deal from its start, with a Python player in the other seats."""
        cdef LoggedDeal deal = match.deal
        engine = table.model.engine
        table.node.state = deal.state
        table.forget(deal.state.standing.deal_number == 1)
        self._begin(table)
        while (mover := deal.to_move) is not None:
            action = engine.actions[self._decide(table)] if mover == 0 else rival.choose(match.view(mover))
            table.model.remember(&table.node, engine.action_numbers[action])
            match.play(action)
            table.node.state = deal.state
        self._learn(table, 1)


def match_winners(TrainingTable table, Network challenger, double sharpness, Network policy, uint64_t seed):
    """Plays a match with the challenger in seat 0 and the policy in the others. Returns the winners as a bit set."""
    cdef Random random = Random(seed)
    cdef int action
    table.node.state.standing.winners = 1
    with nogil:
        while True:
            table.deal(&random)
            while table.node.state.to_move != NOBODY:
                if table.node.state.to_move == 0:
                    action = table.sample(challenger, sharpness, &random)
                else:
                    action = table.sample(policy, 1, &random)
                table.model.step(&table.node, action, &random)
            if table.node.state.standing.winners:
                break
    return table.node.state.standing.winners
