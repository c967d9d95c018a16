# Normal's model of a player: one who bets on a rough count of the cards, and now and then bluffs or errs.

cdef inline float ramp(float value, float low, float high) noexcept nogil:
    """From 0 at `low` to 1 at `high`."""
    return min(max((value - low) / (high - low), <float>0), <float>1)


cdef inline float unbeaten(const Deal* deal, int card) noexcept nogil:
    """The chance, to the seat to move, that no rival holds a higher card of the suit."""
    cdef uint32_t unseen = unseen_by(deal, deal.to_move)
    cdef int holders = 0, seat, cards = max(count(unseen), 1)
    cdef float chance = 1
    for seat in range(SEATS):
        if seat != deal.to_move and suit_history(&deal.seats[seat], card) < 2:
            holders += HAND_SIZE - deal.tricks - deal.seats[seat].in_trick
    for _ in range(count_above(unseen, card)):
        chance *= 1 - min(<float>holders / cards, <float>1)
    return chance


cdef inline float holds_trick(const Deal* deal) noexcept nogil:
    if deal.best_seat != deal.to_move:
        return 0
    return 1 if next_player(deal) == NOBODY else unbeaten(deal, deal.best_card)


cdef float last_trick_chance(const Deal* deal) noexcept nogil:
    cdef const Seat* player = &deal.seats[deal.to_move]
    cdef int[HAND_SIZE] cards
    cdef int held = sort_hand(deal, unseen_by(deal, deal.to_move), cards)
    if held == 0:
        return holds_trick(deal)
    cdef float best = unbeaten(deal, cards[0])
    if held == 1 and deal.trick_size and not player.in_trick:
        return best * takes_trick(deal, cards[0])
    cdef float lead = holds_trick(deal) if player.in_trick else deal.leader == deal.to_move
    if held > 1:
        lead = unbeaten(deal, cards[1]) * (0.5 + 0.3 * lead)
    return best * (0.2 + 0.8 * lead)


cdef float plain_yes(const Deal* deal) noexcept nogil:
    cdef const Seat* player = &deal.seats[deal.to_move]
    cdef uint32_t number_cards = player.hand & NUMBER_CARDS
    cdef float bar
    if deal.phase == KNOCK:
        bar = min(0.52 + 0.08 * deal.stake, 0.85)
        return (0.02 if deal.stake == 1 else 0.002) + 0.9 * ramp(last_trick_chance(deal), bar - 0.1, bar + 0.1)
    if deal.phase == ANSWER:
        return 0 if deal.stake > player.left else 1 - ramp(last_trick_chance(deal) * deal.stake, 0.55, 1.15)
    if deal.phase == CHALLENGE:
        return 0.05 if player.left == 1 else 0.55 - 0.1 * count(number_cards)
    if not number_cards:
        return 1
    if player.left <= 2 or player.hand & TENS:
        return 0
    return 0.5 if player.jacks else 0.12 if top_rank(number_cards) == 4 else 0.005


cdef void plain_cards(const Deal* deal, Choice* choice) noexcept nogil:
    """Throws the weakest card, but takes the third trick if it can: that trick's winner names the last suit."""
    cdef uint32_t unseen = unseen_by(deal, deal.to_move)
    cdef int place, card, appeal, favourite = 0, greatest = -1
    for place in range(choice.size):
        card = choice.actions[place]
        appeal = 8 * count_above(unseen, card) + 7 - (card & 7) + 64 * (deal.tricks == 2 and takes_trick(deal, card))
        if appeal > greatest:
            favourite, greatest = place, appeal
        choice.chances[place] = 0.02 + 0.04 * count_above(unseen, card)
    choice.chances[favourite] = 1
    normalise(choice)


cdef inline void plain_choice(const Deal* deal, Choice* choice) noexcept nogil:
    if deal.phase == PLAY:
        plain_cards(deal, choice)
    else:
        choice.chances[1] = plain_yes(deal)
        choice.chances[0] = 1 - choice.chances[1]
