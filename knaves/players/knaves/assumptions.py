"""What the search assumes in Knaves. With table penalties a discard proves no void, but it is nearly always honest."""

from collections.abc import Sequence

from knaves.engine._sampler import Sampler
from knaves.engine.cards import SUIT_MASKS
from knaves.engine.evidence import Quota, Shuffle
from knaves.games.knaves import KnavesView
from knaves.games.knaves.evidence import read_knowledge
from knaves.players.knaves.penalties import break_even, plain_demand
from knaves.players.knaves.revoke_odds import UnseenCards, Void, suspicion
from knaves.players.settings import Assumptions
from knaves.support.errors import KnavesError

# The policy has not learned calls or demands, so the choice of a rule of thumb gets this much as its prior.
RULE_OF_THUMB = 0.08


def assumptions(view: KnavesView, evidence: Sequence[Shuffle]) -> Assumptions:
    """Takes every discard to show a void, with two exceptions.

    If the cards prove that somebody has revoked, the likeliest such voids are dropped. And when the seat may call, the
    discard in question is a revoke in a share of the worlds.
    """
    if not view.rules.table_penalties:
        return Assumptions(Sampler(evidence))
    known = read_knowledge(view)
    voids = {Void(seat, suit) for seat in range(len(known.voids)) for suit in SUIT_MASKS if known.voids[seat] & suit}
    voids -= UnseenCards(view, known).likeliest_revokes()
    trusting = _with_voids(view, evidence[0], voids) or Sampler(evidence)
    if view.phase != "call" or view.subject is None:
        return Assumptions(trusting, corrections={plain_demand(view): RULE_OF_THUMB} if view.phase == "demand" else {})
    doubted = Void(view.subject, SUIT_MASKS[view.trick[0].suit])
    quota = Quota(_hand(view, view.subject), doubted.suit & known.out, 1, len(view.deal_events[1].cards))
    revoking = _with_voids(view, evidence[0]._replace(quotas=[*evidence[0].quotas, quota]), voids - {doubted})
    chance = suspicion(view, known)
    return Assumptions(
        trusting, revoking, chance, corrections={"call" if chance > break_even(view) else "pass": RULE_OF_THUMB}
    )


def _hand(view: KnavesView, seat: int) -> range:
    size = len(view.deal_events[1].cards)
    return range(seat * size, (seat + 1) * size)


def _with_voids(view: KnavesView, shuffle: Shuffle, voids: set[Void]) -> Sampler | None:
    """A sampler whose deals keep to these voids, or None if no deal can."""
    allowed = list(shuffle.allowed)
    for seat, suit in voids:
        for place in _hand(view, seat):
            allowed[place] &= ~suit if allowed[place].bit_count() > 1 else -1
    try:
        return Sampler([shuffle._replace(allowed=allowed)])
    except KnavesError:
        return None
