"""What happens in one playout of Knaves, from the decision on. The reasons of advice are made from counts of this."""

from libc.stdint cimport int16_t

from knaves.engine._rules cimport State
from knaves.engine.cards cimport JACK, TWO, holding, rank_of, suit_of
from knaves.engine.log cimport NOBODY
from knaves.engine.tricks cimport Trick, winning_place
from knaves.games.knaves._rules cimport CALL, CALLING, Knaves, knaves_of

# "This trick" is the one in play at the decision. The arrays of four are by suit.
ctypedef struct KnavesOutcome:
    int16_t started
    int16_t trick_winner  # Who wins this trick.
    int16_t trick_card  # The card that wins it.
    int16_t tricks[3]  # By seat, with this trick.
    int16_t jack_taker[4]  # NOBODY if the jack is undealt or was taken before.
    int16_t jack_catcher[4]  # The card that wins the jack's trick.
    int16_t jack_player[4]  # Who plays the jack to this trick, or NOBODY.
    int16_t later_winners[4]  # The ranks of the deciding seat's cards that win later tricks.
    int16_t later_ruffs  # How many of those tricks it wins by trumping.
    int16_t fines  # The points that calls cost it.
    int16_t revoked  # If the decision is whether to call: whether the accused did revoke.


cdef inline void start_outcome(const State* state, KnavesOutcome* outcome) noexcept nogil:
    cdef const Knaves* deal = knaves_of(state)
    cdef int suit
    outcome.started, outcome.trick_winner = True, NOBODY
    for suit in range(4):
        outcome.jack_taker[suit] = outcome.jack_player[suit] = NOBODY
    if state.phase == CALLING:
        outcome.trick_winner = deal.trick_winner
        outcome.trick_card = deal.trick.cards[winning_place(&deal.trick, deal.trump, TWO)]
        outcome.revoked = holding(state.hands[deal.subject], suit_of(deal.trick.cards[0])) != 0


cdef inline void record_trick(const Knaves* deal, int seat, KnavesOutcome* outcome) noexcept nogil:
    """Records the trick that has just been gathered. Its cards stay in the state until the next one is led."""
    cdef Trick trick = deal.trick
    cdef int place, card, best, winner = deal.trick_winner
    cdef bint is_first = outcome.trick_winner == NOBODY
    trick.size = 3
    best = trick.cards[winning_place(&trick, deal.trump, TWO)]
    outcome.tricks[winner] += 1
    for place in range(trick.size):
        card = trick.cards[place]
        if rank_of(card) == JACK:
            outcome.jack_taker[suit_of(card)], outcome.jack_catcher[suit_of(card)] = winner, best
            outcome.jack_player[suit_of(card)] = <int>trick.seats[place] if is_first else NOBODY
    if is_first:
        outcome.trick_winner, outcome.trick_card = winner, best
    elif winner == seat:
        outcome.later_winners[suit_of(best)] |= 1 << rank_of(best)
        outcome.later_ruffs += suit_of(best) != suit_of(trick.cards[0])


cdef inline void record_knaves_step(
    const State* before, int action, const State* after, int seat, KnavesOutcome* outcome
) noexcept nogil:
    cdef const Knaves* deal = knaves_of(after)
    if not outcome.started:
        start_outcome(before, outcome)
    if deal.tricks_won[deal.trick_winner] > knaves_of(before).tricks_won[deal.trick_winner]:
        record_trick(deal, seat, outcome)
    elif action == CALL:
        outcome.fines += before.points[seat] - after.points[seat]
