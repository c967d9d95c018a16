"""What happens in one playout of Toepen, from the decision on. The reasons of advice are made from counts of this."""

from libc.stdint cimport int16_t

from knaves.engine._rules cimport State, all_seats
from knaves.engine.bits cimport count, lowest
from knaves.engine.cards cimport DECK_SIZE, action_card, holding, suit_of
from knaves.engine.log cimport NOBODY
from knaves.games.toepen._rules cimport CHALLENGE, EXCHANGE, FOLD, KNOCK, TRICKS, Toepen, toepen_of

ctypedef struct ToepenOutcome:
    int16_t started
    int16_t later_moves  # The cards, knocks and exchanges that follow the decision.
    int16_t deal_winner  # NOBODY if a fold or a challenge ends the match first.
    int16_t trick_winner  # Who wins the trick in play, or NOBODY if it is never finished.
    int16_t last_leader  # Who leads the last trick, or NOBODY if its lead is not in the playout.
    int16_t last_suit  # The suit of that lead.
    int16_t cannot_follow  # Whether a rival makes that lead in a suit that the deciding seat lacks.
    int16_t last_card  # The card that the deciding seat plays to the last trick, or -1.
    int16_t folds  # Whether it folds.
    int16_t rivals_fold  # Whether all its rivals fold before any later move.
    int16_t challenged  # Whether there is a challenge before any later move.
    int16_t loses_challenge  # Whether the deciding seat loses that challenge.
    int16_t lives  # The lives that it loses.
    int16_t rival_lives  # The lives that its rivals lose, all together.


cdef inline void record_toepen_step(
    const State* before, int action, const State* after, int seat, int seats, ToepenOutcome* outcome
) noexcept nogil:
    cdef const Toepen* was = toepen_of(before)
    cdef const Toepen* deal = toepen_of(after)
    cdef int other, mover = before.to_move, still_in = all_seats(seats) & ~deal.folded
    if outcome.started:
        outcome.later_moves += action < DECK_SIZE or action == KNOCK or action == EXCHANGE
    else:
        outcome.started, outcome.last_card = True, -1
        outcome.deal_winner = outcome.trick_winner = outcome.last_leader = NOBODY
    for other in range(seats):
        outcome.rival_lives += after.points[other] - before.points[other] if other != seat else 0
    outcome.lives += after.points[seat] - before.points[seat]
    outcome.folds |= action == FOLD and mover == seat
    if action == CHALLENGE and not outcome.later_moves:
        outcome.challenged, outcome.loses_challenge = True, after.points[seat] > before.points[seat]
    if action < DECK_SIZE and was.tricks_played == TRICKS - 1:
        if mover == seat:
            outcome.last_card = action_card(action)
        if not was.trick.size:
            outcome.last_leader, outcome.last_suit = mover, suit_of(action_card(action))
            outcome.cannot_follow = not holding(before.hands[seat], outcome.last_suit)
    if deal.tricks_played > was.tricks_played and outcome.trick_winner == NOBODY:
        outcome.trick_winner = deal.leader
    if deal.tricks_played == TRICKS:
        outcome.deal_winner = deal.leader
    elif action == FOLD and count(still_in) == 1 and not deal.out >> mover & 1:
        outcome.deal_winner = lowest(still_in)
        outcome.rivals_fold = outcome.deal_winner == seat and not outcome.later_moves
