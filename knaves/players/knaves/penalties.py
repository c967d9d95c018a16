"""How `easy` decides in Knaves, including the calls, demands, corrections and slips that table penalties bring."""

from dataclasses import replace

from knaves.engine.cards import CARDS, SUIT_COLOURS, Card
from knaves.games.knaves import REVOKE_PENALTY, KnavesView
from knaves.games.knaves.evidence import Knowledge, read_knowledge
from knaves.players.base import chance
from knaves.players.knaves.easy import CardScorer, fair_actions, feared_leader, winning_place
from knaves.players.knaves.revoke_odds import suspicion
from knaves.solver.position import trick_penalty

# `easy` calls only if a revoke is at least this likely, even when a wrong call is free.
SUSPICION = 0.25
# How often `easy` slips, in percent of its turns, and how often it then notices a revoke in time.
REVOKES, SHOWS, CORRECTS = 2, 1, 50


def easy_action(view: KnavesView, seed: int) -> str:
    known = read_knowledge(view)
    match view.phase:
        case "play":
            if view.rules.table_penalties and (slipped := slip(view, seed)):
                return slipped
            return CardScorer(view, known, feared_leader(view)).best([CARDS[action] for action in fair_actions(view)])
        case "demand":
            return plain_demand(view)
        case "call":
            return "call" if suspicion(view, known) >= max(SUSPICION, break_even(view)) else "pass"
        case _:
            return f"correct:{correction(view, known)}" if chance(seed, "correct", CORRECTS) else "stand"


def break_even(view: KnavesView) -> float:
    """The chance of a revoke at which a call pays. A point off one of two rivals is worth half a point of one's own."""
    return view.rules.wrong_call / (view.rules.wrong_call + REVOKE_PENALTY / 2)


def plain_demand(view: KnavesView) -> str:
    """Demands the first shown card that plainly helps, or else passes."""
    return next((f"demand:{card}" for card in view.shown[view.subject or 0] if plainly_helps(view, card)), "pass")


def correction(view: KnavesView, known: Knowledge) -> Card:
    """The card to put in place of the seat's own revoke."""
    earlier = replace(view, trick=view.trick[: (view.seat - view.leader) % 3])
    cards = [card for card in view.hand if card.suit == view.trick[0].suit]
    return CardScorer(earlier, known, feared_leader(view)).best(cards)


def plainly_helps(view: KnavesView, card: Card) -> bool:
    """Whether the card, if demanded, keeps a good trick for the seat, or puts a jack where it need not take it."""
    trick = (*view.trick, card)
    place = winning_place(trick, view.trump)
    worth = 1 - trick_penalty(trick, view.rules.jacks)
    if (view.leader + place) % 3 == view.seat:
        return worth > 0
    if (view.seat - view.leader) % 3 < len(view.trick):
        return worth < 0
    replies = [own for own in view.hand if own.suit == trick[0].suit] or view.hand
    return worth < 0 and any(winning_place((*trick, own), view.trump) == place for own in replies)


def slip(view: KnavesView, seed: int) -> str | None:
    """Occasionally a revoke, by a card of the same colour if possible, or a card shown by accident. Otherwise None."""
    if view.trick and chance(seed, "revoke", REVOKES) and any(card.suit == view.trick[0].suit for card in view.hand):
        wrong = [card for card in view.hand if card.suit != view.trick[0].suit]
        alike = [card for card in wrong if SUIT_COLOURS[card.suit] == SUIT_COLOURS[view.trick[0].suit]]
        return min(alike or wrong, key=lambda card: card.rank, default=None)
    shows = view.legal[len(view.hand) :]
    return shows[seed % len(shows)] if shows and chance(seed, "show", SHOWS) else None
