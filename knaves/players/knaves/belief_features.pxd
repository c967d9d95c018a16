"""What the play so far tells of one rival's hand in Knaves, as features for `belief.pxd`."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from knaves.engine._rules cimport State, left_of
from knaves.engine.bits cimport bit, count, lowest
from knaves.engine.cards cimport JACK, CardSet, holding, rank_of, suit_of
from knaves.engine.tricks cimport NO_SUIT, beats, suit_mask
from knaves.games.knaves._rules cimport Knaves, knaves_of
from knaves.players._model cimport RowCounts
from knaves.players._network cimport (
    RowWriter,
    Features,
    bagged,
    clipped,
    crossed,
    crossed3,
    writer_for,
    finished,
    next_group,
    next_option,
)
from knaves.players.holdings cimport above, length, under
from knaves.players.belief cimport LENGTHS


cdef enum:
    MOST_CARDS = 10  # Only this many cards of a suit become features. Later ones tell little.
    MANNERS = 7  # A lead; following second or third, each over or under the best card; a discard; a ruff.
    DISCARD = 5
    OCCASIONS = 2 * MANNERS * 4 * 2
    RELATIONS = 8

# A card that a rival played.
ctypedef struct PlayedCard:
    int occasion  # Encodes which rival, the manner, which jack was at stake, and whether the card was a trump.
    int circumstances  # Encodes which rival, the manner, how high the card was, and how late in the deal.
    int rank
    int best  # The rank that was winning the trick, or 13 if no card of this suit could win.
    int live  # The suit's cards that had not been played yet.

# Counts of one rival's play.
ctypedef struct PlayCounts:
    int leads[5]  # By suit, and then the total.
    int discards[5]
    int kept_jack[4]  # How often it could have dropped the jack on another player, and did not.
    int declined_ruffs

ctypedef struct RivalPlay:
    PlayedCard of_suit[4][MOST_CARDS]
    int sizes[4]
    PlayCounts counts[2]  # First the rival whose hand is being guessed, then the other.


cdef inline void count_play(PlayCounts* counts, int card, int manner, int best, int led, int trump) noexcept nogil:
    cdef int suit
    if not manner:
        counts.leads[suit_of(card)] += 1
        counts.leads[4] += 1
    elif manner == DISCARD:
        counts.discards[suit_of(card)] += 1
        counts.discards[4] += 1
        counts.declined_ruffs += trump != NO_SUIT and suit_of(best) != trump
    for suit in range(4 if manner and rank_of(card) != JACK else 0):
        if (suit == led or manner >= DISCARD) and not beats(16 * suit + JACK, best, trump):
            counts.kept_jack[suit] += 1


cdef inline void collect_play(
    const State* state, const uint8_t* cards, CardSet costly, int rival, RivalPlay* play
) noexcept nogil:
    """Goes through the cards played, and skips any that was taken back."""
    cdef const Knaves* deal = knaves_of(state)
    cdef CardSet gone = bit(deal.turned_up), in_trick = 0
    cdef CardSet played[2]
    cdef int index, card, suit, manner, stake, live, who, best = 0, led = 0, other = 3 - rival - state.to_move
    cdef bint takes
    memset(play, 0, sizeof(RivalPlay))
    played[0], played[1] = deal.played[rival], deal.played[other]
    for index in range(deal.trick.size):
        if deal.trick.seats[index] != state.to_move:
            played[deal.trick.seats[index] == other] |= bit(deal.trick.cards[index])
    for index in range(3 * (deal.tricks_won[0] + deal.tricks_won[1] + deal.tricks_won[2]) + deal.trick.size):
        card, suit = cards[index], suit_of(cards[index])
        if index % 3 == 0:
            best, led, in_trick = card, suit, 0
        takes = beats(card, best, deal.trump)
        if (played[0] | played[1]) & bit(card):
            who, live = played[1] >> card & 1, holding(~gone, suit)
            manner = 0 if index % 3 == 0 else 2 * (index % 3) - takes if suit == led else DISCARD + takes
            stake = 3 if costly & bit(card) else 2 if costly & in_trick else holding(costly, suit) & live != 0
            count_play(&play.counts[who], card, manner, best, led, deal.trump)
            if play.sizes[suit] < MOST_CARDS:
                play.of_suit[suit][play.sizes[suit]] = PlayedCard(
                    ((who * MANNERS + manner) * 4 + stake) * 2 + (suit == deal.trump),
                    ((who * MANNERS + manner) * 7 + clipped(above(live, rank_of(card)), 13) // 2) * 3 + index // 18,
                    rank_of(card),
                    rank_of(best) if suit_of(best) == suit and manner else 13,
                    live,
                )
                play.sizes[suit] += 1
        best, gone, in_trick = card if takes else best, gone | bit(card), in_trick | bit(card)


cdef inline int relation(const PlayedCard* played_card, int rank) noexcept nogil:
    """How a card compares with the one that was played: on which side, how near, and whether it wins too."""
    cdef int between = abs(under(played_card.live, rank) - under(played_card.live, played_card.rank)) - 1
    if between and rank > played_card.best and (rank < played_card.rank or played_card.rank < played_card.best):
        return 6 + (rank > played_card.rank)
    return 3 * (rank > played_card.rank) + (between > 0) + (between > 2)


cdef inline void encode_suit(
    const State* state, const RivalPlay* play, int suit, CardSet jacks, CardSet unseen, int rival, RowWriter* writer
) noexcept nogil:
    cdef const Knaves* deal = knaves_of(state)
    cdef const PlayCounts* counts
    cdef int index, other = 3 - rival - state.to_move
    cdef bint is_trump = suit == deal.trump, has_jack = jacks & suit_mask(suit) != 0
    crossed3(writer, is_trump, 2, length(holding(state.hands[state.to_move], suit)), 7,
             length(holding(unseen, suit)), 12)
    crossed3(writer, is_trump, 2, deal.voids[rival] >> suit & 1, 2, deal.voids[other] >> suit & 1, 2)
    for index in range(2):
        counts = &play.counts[index]
        crossed3(writer, is_trump, 2, counts.leads[4], 6, counts.leads[suit], 3)
        crossed3(writer, is_trump, 2, counts.discards[4], 4, counts.discards[suit], 3)
        crossed(writer, 1 + counts.kept_jack[suit] if has_jack else 0, 4,
                1 + counts.declined_ruffs if is_trump else 0, 5)
    for index in range(play.sizes[suit]):
        bagged(writer, play.of_suit[suit][index].occasion)
        bagged(writer, OCCASIONS + play.of_suit[suit][index].circumstances)
    writer.next_row += OCCASIONS + 2 * MANNERS * 7 * 3


cdef inline RowCounts encode_rival_hand(
    const State* state, const uint8_t* cards, CardSet costly, CardSet unseen, int rival, Features* out
) noexcept nogil:
    """`cards` are the cards played so far, in order. `costly` are the jacks that have a penalty."""
    cdef const Knaves* deal = knaves_of(state)
    cdef RivalPlay play
    cdef const PlayedCard* played_card
    cdef RowWriter writer = writer_for(&out.table, 0)
    cdef RowCounts counts = RowCounts(0, 0)
    cdef CardSet waiting = unseen
    cdef int index, suit, rank, first_row, held = count(state.hands[rival])
    cdef bint is_jack
    collect_play(state, cards, costly, rival, &play)
    out.group_count = out.option_count = 0
    crossed(&writer, held, 18, count(unseen) > 2 * held + 2, 2)
    crossed3(&writer, rival == left_of(state.to_move, 3), 2, deal.trick.size, 3, deal.trump == NO_SUIT, 2)
    first_row = finished(&writer)
    for suit in range(4):
        writer = next_group(out, first_row)
        encode_suit(state, &play, suit, costly & unseen, unseen, rival, &writer)
        counts.wide_rows = finished(&writer)
    for index in range(4 * LENGTHS):
        writer = next_option(out, index // LENGTHS, 0)
        crossed(&writer, index % LENGTHS, LENGTHS, length(holding(unseen, index // LENGTHS)), 12)
        first_row = finished(&writer)
    while waiting:
        suit, rank = suit_of(lowest(waiting)), rank_of(lowest(waiting))
        is_jack = costly & bit(lowest(waiting)) != 0
        writer = next_option(out, suit, first_row)
        crossed3(&writer, suit == deal.trump, 2, rank, 13, costly & unseen & suit_mask(suit) != 0, 2)
        crossed(&writer, above(holding(unseen, suit), rank), 7, under(holding(unseen, suit), rank), 7)
        crossed3(&writer, is_jack, 2, play.counts[0].kept_jack[suit], 3, play.counts[1].kept_jack[suit], 3)
        for index in range(play.sizes[suit]):
            played_card = &play.of_suit[suit][index]
            bagged(&writer, (played_card.occasion * RELATIONS + relation(played_card, rank)) * 2 + is_jack)
        counts.option_rows = finished(&writer) + OCCASIONS * RELATIONS * 2
        waiting &= waiting - 1
    return counts
