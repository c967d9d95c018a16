"""What happens in one playout of A Knight, from the decision on. The reasons of advice are made from counts of this."""

from libc.stdint cimport int16_t

from knaves.engine._rules cimport State
from knaves.engine.bits cimport count
from knaves.engine.cards cimport ACE, CardSet, holding, rank_mask
from knaves.engine.log cimport NOBODY
from knaves.games.knight._rules cimport DRAW, knight_of, playable

ctypedef struct KnightOutcome:
    int16_t own_actions  # With the decision itself.
    int16_t rival_actions
    int16_t deal_winner  # NOBODY if the deal reaches its limit of actions.
    int16_t must_draw  # Whether the deciding seat's next action is to draw.
    int16_t rival_must_draw  # Whether the rival's is.
    int16_t cards_drawn  # All that come into the deciding seat's hand.
    int16_t rival_cards_drawn
    int16_t saved_by_ace  # Whether it later has a turn at which only an ace that it now holds can be played.
    int16_t aces  # The suits of the aces that it has held ever since the decision, as bits.
    int16_t left[4]  # By suit, the ranks that it still holds at the end.
    int16_t points_won
    int16_t points_lost


cdef inline int ace_suits(CardSet hand) noexcept nogil:
    cdef int suit, suits = 0
    for suit in range(4):
        suits |= (holding(hand, suit) >> ACE) << suit
    return suits


cdef inline void record_knight_step(
    const State* before, int action, const State* after, int seat, KnightOutcome* outcome
) noexcept nogil:
    cdef int suit, rival = 1 - seat
    cdef CardSet fitting = before.hands[seat] & playable(&knight_of(before).demand)
    if before.to_move == rival:
        outcome.rival_actions += 1
        outcome.rival_must_draw |= outcome.rival_actions == 1 and action == DRAW
    elif outcome.own_actions:
        outcome.own_actions += 1
        outcome.must_draw |= outcome.own_actions == 2 and action == DRAW
        outcome.saved_by_ace |= outcome.aces != 0 and (fitting & ~rank_mask(ACE)) == 0
    else:
        outcome.own_actions, outcome.deal_winner, outcome.aces = 1, NOBODY, ace_suits(before.hands[seat])
    outcome.aces &= ace_suits(after.hands[seat])
    outcome.cards_drawn += count(after.hands[seat] & ~before.hands[seat])
    outcome.rival_cards_drawn += count(after.hands[rival] & ~before.hands[rival])
    if after.to_move == NOBODY:
        outcome.deal_winner = seat if not after.hands[seat] else rival if not after.hands[rival] else NOBODY
        outcome.points_won, outcome.points_lost = after.points[seat], after.points[rival]
        for suit in range(4):
            outcome.left[suit] = holding(after.hands[seat], suit)
