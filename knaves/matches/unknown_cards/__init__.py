"""Cards that a record does not give: filling them in, and keeping the filling apart from what is known.

The engine needs every card, so a record is first completed with cards that fit:

    seed_order     a deal with no `?`, whose left-out stock follows in the seed's order
    deal_sampler   cards that fit the written ones and some events, all equally likely
    deal_search    a way through one deal's actions, trying each outcome that unseen cards decide
    record_search  the same through all the deals
    refusals       why no deal fits an action

The filling is then never shown as fact:

    uncertainty    what stays open in a deal, and how to deal it afresh
    known          what may be said of any moment of a deal. Every command and screen goes through it.
    gaps           what a record lacks, in words
"""
