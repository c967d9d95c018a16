"""A Knight and Rush Knight for the search. The weights must be trained again after any change to a feature."""

from libc.math cimport sqrt
from libc.stdint cimport int16_t
from libc.string cimport memset

from knaves.engine._rules cimport Standing, State
from knaves.engine.bits cimport bit, count, lowest
from knaves.engine.cards cimport (
    ACE,
    DECK_SIZE,
    JACK,
    KING,
    QUEEN,
    CardSet,
    card_action,
    holding,
    rank_mask,
    rank_of,
    suit_of,
)
from knaves.engine.log cimport NO_ACTION
from knaves.engine.tricks cimport suit_mask
from knaves.games.knight._rules cimport (
    BY_ANY,
    DRAW,
    FIRST_RANK,
    NO_TERM,
    RED,
    Demand,
    Knight,
    KnightEngine,
    Move,
    demand_after,
    knight_of,
    matching,
    playable,
    points_in,
    points_of,
    same_colour,
)
from knaves.players._model cimport Model, Node, OptionList, RowCounts, add_option, deals_left
from knaves.players._network cimport (
    NO_GROUP,
    RowWriter,
    Features,
    crossed,
    crossed3,
    writer_for,
    exp_negative,
    finished,
    next_group,
    next_option,
)
from knaves.players.holdings cimport length
from knaves.players.knight.outcome cimport KnightOutcome, record_knight_step


cdef enum:
    JACK_OF_SPADES = 9
    USUAL_POINTS = 30  # What a deal's winner typically scores.
    KINDS = 5  # The kinds of card: plain, jack, queen, king and ace.

# The table as the seat to move sees it.
ctypedef struct KnightSeatView:
    CardSet hand
    CardSet theirs  # The rival's hand. Only the critic uses it.
    CardSet known  # The cards that the rival is known to hold.
    CardSet unseen
    CardSet lacked  # The cards that would have fitted when the rival last had to draw.
    int size
    int rival_size
    int older  # How many of the rival's unknown cards it held then, so that they are not in `lacked`.
    int newer  # How many it has drawn since.


cdef inline double staying_ahead(double lead, double variance) noexcept nogil:
    """The chance that a lead survives normal noise of this variance, by a logistic approximation."""
    cdef double odds = exp_negative(1.75 * abs(lead) / sqrt(variance))
    return (1 if lead > 0 else odds) / (1 + odds)


cdef double race_chance(int i_need, int they_need) noexcept nogil:
    """The chance of winning `i_need` even games before the rival wins `they_need`."""
    if not (i_need and they_need):
        return not i_need
    return (race_chance(i_need - 1, they_need) + race_chance(i_need, they_need - 1)) / 2


cdef inline double stuck_chance(const KnightSeatView* view, CardSet allowed) noexcept nogil:
    """The chance that the rival holds none of the allowed cards."""
    cdef CardSet pool = view.unseen & ~view.lacked
    cdef double ways = not view.known & allowed, all_ways = 1
    cdef int place
    for place in range(view.older + view.newer if ways else 0):
        pool = view.unseen if place == view.older else pool
        ways *= max(count(pool & ~allowed) - place, 0)
        all_ways *= max(count(pool) - place, 1)
    return ways / all_ways


cdef inline double hidden_share(const KnightSeatView* view, CardSet cards) noexcept nogil:
    """How many of the unseen among these cards the rival is expected to hold."""
    cdef CardSet suspects = view.unseen & ~view.lacked
    cdef double older = view.older * count(suspects & cards) / <double>max(count(suspects), 1)
    return older + view.newer * (count(view.unseen & cards) - older) / max(count(view.unseen) - view.older, 1)


cdef inline int rival_holds(const KnightSeatView* view, CardSet cards, int steps) noexcept nogil:
    """How many of the cards the rival is expected to hold, times `steps`. It is rounded up, so 0 means surely none."""
    return <int>(steps * (count(view.known & cards) + hidden_share(view, cards)) + 0.99)


cdef inline int stock_holds(const KnightSeatView* view, CardSet cards, int steps) noexcept nogil:
    """The chance that the next card drawn is one of the cards, times `steps`."""
    cdef int stock_size = count(view.unseen) - view.older - view.newer
    return <int>(steps * (count(view.unseen & cards) - hidden_share(view, cards)) / max(stock_size, 1))


cdef class KnightModel(Model):
    cdef KnightEngine game
    cdef double spread  # The variance of a deal's points in self-play, divided by the square of USUAL_POINTS.

    def __init__(self, KnightEngine engine not None):
        super().__init__(engine, unit=20, tiebreak_weight=0.002, typical_lead=2.0 * USUAL_POINTS / 20)
        self.spread = 0.85 if engine.deck_size == DECK_SIZE else 1.2
        self.game, self.outcome_size = engine, sizeof(KnightOutcome) // sizeof(int16_t)

    cdef inline int _declared(self, const Demand* demand, int card) noexcept nogil:
        """The first action that plays the card with a true declaration. All true ones have the same effect."""
        cdef int kind = 0
        if self.game.rush:
            return card_action(card)
        while not matching(demand, kind) & bit(card):
            kind += 1
        return self.game.first_actions[card] + kind * (BY_ANY if card == JACK_OF_SPADES else 1)

    cdef void options(self, const Node* node, OptionList* options) noexcept nogil:
        cdef const Demand* demand = &knight_of(&node.state).demand
        cdef CardSet cards = node.state.hands[node.state.to_move] & playable(demand), aces = cards & rank_mask(ACE)
        cdef int index, action
        options.size = 0
        # Naming what one cannot follow is often right: it keeps a rival who lacks it drawing.
        for index in range(self.game.term_count if aces else 0):
            add_option(options, self.game.first_actions[lowest(aces)] + self.game.terms[index], 1)
        if not cards:
            add_option(options, DRAW, 1)
        cards ^= aces
        while cards:
            action = self._declared(demand, lowest(cards))
            for index in range(BY_ANY if lowest(cards) == JACK_OF_SPADES and not self.game.rush else 1):
                add_option(options, action + index, 1)
            cards &= cards - 1

    cdef int representative(self, const Node* node, int action) noexcept nogil:
        cdef Move move = self.game.moves[action]
        cdef CardSet aces = node.state.hands[node.state.to_move] & rank_mask(ACE)
        if action == DRAW:
            return action
        if rank_of(move.card) == ACE:
            return action - self.game.first_actions[move.card] + self.game.first_actions[lowest(aces)]
        if action < DECK_SIZE:
            return action if self.game.rush else NO_ACTION
        action = self._declared(&knight_of(&node.state).demand, move.card)
        return action + move.choice if move.card == JACK_OF_SPADES else action

    def blank_outcome(self):
        cdef KnightOutcome blank
        memset(&blank, 0, sizeof(blank))
        return blank

    cdef void record_step(
        self, const State* before, int action, const State* after, int seat, int16_t* outcome
    ) noexcept nogil:
        record_knight_step(before, action, after, seat, <KnightOutcome*>outcome)

    cdef bint looks_absurd(self, const Node* node, int action, bint is_favourite) noexcept nogil:
        """To spend an ace while another card fits."""
        cdef CardSet fitting = node.state.hands[node.state.to_move] & playable(&knight_of(&node.state).demand)
        return not is_favourite and rank_of(self.game.moves[action].card) == ACE and fitting & ~rank_mask(ACE) != 0

    cdef int points(self, const State* state, int seat) noexcept nogil:
        return state.points[seat] - state.points[1 - seat]

    cdef void add_typical_win(self, Standing* standing, int winner) noexcept nogil:
        standing.scores[winner] += USUAL_POINTS

    cdef void forecast(self, const Standing* standing, double* chances) noexcept nogil:
        cdef int target = self.game.target, mine = standing.scores[0], theirs = standing.scores[1]
        cdef int my_games = standing.games_won[0] + (mine >= target)
        cdef int their_games = standing.games_won[1] + (theirs >= target)
        cdef int i_need = self.game.games // 2 + 1 - my_games, they_need = self.game.games // 2 + 1 - their_games
        cdef int deals = deals_left(standing, self.engine.max_deals)
        cdef double lead, game
        if max(mine, theirs) >= target:
            mine = theirs = 0
        lead = ((my_games - their_games) * target + mine - theirs) / <double>USUAL_POINTS
        if not (i_need and they_need):
            chances[0] = not i_need
        elif deals * USUAL_POINTS < 2 * min(i_need * target - mine, they_need * target - theirs):
            chances[0] = staying_ahead(lead, self.spread * deals + 1e-9)
        else:
            game = staying_ahead(
                (mine - theirs) / <double>USUAL_POINTS, 1.5 + self.spread * (2 * target - mine - theirs) / USUAL_POINTS
            )
            chances[0] = game * race_chance(i_need - 1, they_need) + (1 - game) * race_chance(i_need, they_need - 1)
        chances[1] = 1 - chances[0]

    cdef RowCounts encode(
        self, const Node* node, const OptionList* options, bint open_hands, Features* out
    ) noexcept nogil:
        cdef const State* state = &node.state
        cdef KnightSeatView view
        cdef RowWriter writer = writer_for(&out.table, 0)
        cdef RowCounts counts = RowCounts(0, 0)
        cdef Move move
        cdef int index, first_row
        out.group_count = out.option_count = 0
        self._look(state, &view)
        self._encode_table(state, &view, open_hands, &writer)
        first_row = finished(&writer)
        for index in range(4):
            writer = next_group(out, first_row)
            self._encode_suit(&view, index, open_hands, &writer)
            counts.wide_rows = finished(&writer)
        for index in range(options.size):
            move = self.game.moves[options.actions[index]]
            writer = next_option(out, NO_GROUP if rank_of(move.card) == ACE else suit_of(move.card), 0)
            self._encode_move(state, &view, move, open_hands, &writer)
            counts.option_rows = finished(&writer)
        return counts

    cdef inline void _look(self, const State* state, KnightSeatView* view) noexcept nogil:
        cdef const Knight* deal = knight_of(state)
        cdef int rival = 1 - state.to_move
        view.hand, view.theirs = state.hands[state.to_move], state.hands[rival]
        # Cards leave a hand face up, so which deduced cards the rival still holds is public.
        view.known = deal.picked_up[rival] | deal.deduced[rival] & view.theirs
        view.unseen, view.lacked = self.engine.deck & ~(view.hand | deal.piled | view.known), deal.lacked[rival]
        view.size, view.rival_size = count(view.hand), count(view.theirs)
        view.newer = min(<int>deal.drawn_since[rival], view.rival_size - count(view.known))
        view.older = view.rival_size - count(view.known) - view.newer

    cdef inline void _encode_table(
        self, const State* state, const KnightSeatView* view, bint open_hands, RowWriter* writer
    ) noexcept nogil:
        cdef int seat = state.to_move, target = self.game.target
        crossed3(writer, self.game.rush, 2, view.size - 1, 10, view.rival_size - 1, 10)
        crossed(writer, self.engine.deck_size // 16 - 2, 2, knight_of(state).stock_size // 3, 10)
        crossed(writer, view.rival_size - 1, 4, points_in(view.hand) // 10, 12)
        crossed3(writer, count(view.hand & rank_mask(ACE)), 4, count(view.hand & rank_mask(KING)), 4,
                 count(view.hand & rank_mask(QUEEN)), 4)
        crossed3(writer, rival_holds(view, rank_mask(ACE), 2), 5, rival_holds(view, rank_mask(KING), 2), 5,
                 rival_holds(view, rank_mask(QUEEN), 2), 5)
        crossed3(writer, stock_holds(view, rank_mask(ACE), 20), 5, stock_holds(view, rank_mask(KING), 20), 4,
                 stock_holds(view, rank_mask(QUEEN), 20), 4)
        crossed3(writer, view.lacked != 0, 2, view.older, 5, view.newer, 4)
        crossed(writer, (target - state.standing.scores[seat]) // 12, 8,
                (target - state.standing.scores[1 - seat]) // 12, 8)
        crossed(writer, deals_left(&state.standing, self.engine.max_deals) - 1, 3,
                (state.standing.scores[seat] - state.standing.scores[1 - seat] + 50) // 20, 5)
        if open_hands:
            crossed(writer, view.size - 1, 4, points_in(view.theirs) // 10, 12)
            crossed3(writer, count(view.theirs & rank_mask(ACE)), 3, count(view.theirs & rank_mask(KING)), 4,
                     count(view.theirs & rank_mask(QUEEN)), 4)

    cdef inline void _encode_suit(
        self, const KnightSeatView* view, int suit, bint open_hands, RowWriter* writer
    ) noexcept nogil:
        cdef CardSet colour = same_colour(16 * suit) & ~rank_mask(ACE)
        cdef int mine = holding(view.hand & colour, suit), theirs = holding(view.theirs & colour, suit)
        crossed3(writer, self.game.rush, 2, length(mine), 5, mine >> JACK, 8)
        crossed3(writer, suit, 4, mine >> JACK & 1, 2, count(view.hand & colour), 7)
        crossed3(writer, self.game.rush, 2, rival_holds(view, colour, 2), 12, count(view.hand & colour), 7)
        crossed(writer, rival_holds(view, suit_mask(suit) & colour, 2), 7, stock_holds(view, colour, 10), 10)
        crossed3(writer, count(view.hand & colour & rank_mask(KING)), 3,
                 count(view.hand & colour & rank_mask(QUEEN)), 3, count(view.hand & colour), 7)
        crossed(writer, rival_holds(view, colour & rank_mask(KING), 3), 5,
                rival_holds(view, colour & rank_mask(QUEEN), 3), 5)
        if open_hands:
            crossed3(writer, length(theirs), 4, theirs >> JACK, 8, count(view.theirs & colour), 5)

    cdef inline void _encode_move(
        self, const State* state, const KnightSeatView* view, Move move, bint open_hands, RowWriter* writer
    ) noexcept nogil:
        cdef Demand demand = demand_after(&knight_of(state).demand, move, self.game.rush)
        cdef CardSet allowed = playable(&demand), rest = view.hand ^ bit(move.card), plain = ~rank_mask(ACE)
        cdef CardSet followers = rest & allowed & plain, replies = view.theirs & allowed
        cdef int kind = max(rank_of(move.card) - JACK + 1, 0), stuck = <int>(9.99 * sqrt(stuck_chance(view, allowed)))
        cdef int term = 0 if demand.term == NO_TERM else 1 + (demand.term >= RED) + (demand.term >= FIRST_RANK)
        crossed3(writer, kind, KINDS, view.size - 1, 6, view.rival_size - 1, 6)
        crossed3(writer, kind, KINDS, stuck, 10, view.rival_size - 1, 3)
        crossed3(writer, kind, KINDS, count(followers), 5, view.size - 2, 4)
        crossed3(writer, kind, KINDS, count(followers & rank_mask(KING)), 3, count(followers & rank_mask(QUEEN)), 3)
        crossed3(writer, demand.fixed_type if term == 0 else 3 + term, 7, followers != 0, 2, rest & ~plain != 0, 2)
        crossed3(writer, kind == 0, 2, points_of(move.card) - 2, 9, view.rival_size - 1, 3)
        crossed3(writer, count(rest & rank_mask(rank_of(move.card))), 3,
                 count(rest & plain & same_colour(move.card)), 4, kind, KINDS)
        crossed3(writer, 2 * kind + (rest & allowed != 0), 2 * KINDS, stuck // 3, 4, stock_holds(view, allowed, 8), 8)
        crossed3(writer, kind, KINDS, rival_holds(view, allowed & plain, 1), 7, count(followers), 7)
        crossed3(writer, kind, KINDS, view.rival_size - rival_holds(view, allowed, 1), 4,
                 count(rest & ~allowed), 4)
        if open_hands:
            crossed3(writer, kind, KINDS, count(replies & plain) + 1 if replies else 0, 4,
                     (replies & rank_mask(KING) != 0) + 2 * (replies & rank_mask(QUEEN) != 0), 4)
