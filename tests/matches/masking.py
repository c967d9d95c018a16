"""Records of random play, as somebody who saw only part of it would write them."""

import random

import knaves
from knaves.engine.cards import CARDS, parse_hand
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS

CAFE = {"players": 4, "elimination": True, "poverty": True, "knocking": "own_turn", "laundry": "seven", "lives": 4}
TABLES = [
    ("knaves", {}),
    ("knaves", {"table_penalties": True, "indicator_jack": "no_trump", "repeat_no_trump": True}),
    ("knaves13", {"wrong_call": 1, "indicator_jack": "last_trick"}),
    ("toepen", {}),
    ("toepen", CAFE),
    ("toepen", {"players": 2, "laundry": "seven", "jack_finish": "double"}),
    ("toepen", {"players": 8, "elimination": True, "lives": 3, "jack_finish": "life_back"}),
    ("knight", {"deck": 36}),
    ("knight", {}),
    ("rush", {}),
]


def played(game, rules, seed, most=250):
    """Cut off at random. Cards are shown, revoked and forgotten now and then, and every signal is given."""
    chance, match = random.Random(seed), knaves.new_match(game, seed, rules)
    sensible = knaves.computer("random", seed)
    for _ in range(chance.randrange(most)):
        if match.to_move is None:
            break
        legal = match.legal_actions()
        wild = chance.choice(legal) if chance.random() < 0.1 else None
        match.play("signal" if "signal" in legal else wild or sensible.choose(match.view(match.to_move)))
    return match


def _cards_seen(deal, seat):
    """For each shuffle, the cards that the seat received from it, or that came from it face up."""
    seen = [set()]
    for event in deal.events:
        if event.kind == "reshuffle":
            seen.append(set())
        elif event.kind in ("turn_up", "open", "verdict") or (event.private and event.seat == seat):
            is_drawn = event.kind != "open" or event.cards[0] in deal.layout.shuffles[len(seen) - 1]
            seen[-1].update(event.cards if is_drawn else ())
    return seen


def masked(match, seat, *, with_seats, face_up=True):
    """With a seat of None, no hand is given. Without `face_up`, no card at all is."""
    record = match.record()
    for written, deal in zip(record["deals"], match.deals, strict=True):
        seen = _cards_seen(deal, seat) if face_up else [set()] * 99
        written["hands"] = [hand if seen[0] >= set(parse_hand(hand)) else "?" for hand in written["hands"]]
        for cards, known in zip([written["stock"], *written.get("reshuffles", [])], seen, strict=False):
            cards[:] = [card if card in known else "?" for card in cards]
        if with_seats:
            events = [event for event in deal.events if event.action]
            # A signal's place among the passes is kept by writing the action before it.
            spoken = [
                event
                for event, following in zip(events, [*events[1:], None], strict=False)
                if event.action not in UNSPOKEN_ACTIONS or following is None or following.action[0].islower()
            ]
            written["actions"] = [f"{event.seat} {event.action}" for event in spoken]
    return record


def remembered(match, seat, chance, *, forgetting=0.1):
    """As `masked`, with some cards forgotten, some outcomes noted, and some deals cut short by their result."""
    record = masked(match, seat, with_seats=True)
    for written, deal, following in zip(record["deals"], match.deals, [*match.deals[1:], None], strict=True):
        verdicts = iter([event.text for event in deal.events if event.kind == "verdict"])
        actions, forgotten = [], 0
        for mover, action in map(str.split, written["actions"]):
            if action in ("challenge", "call"):
                verdict = next(verdicts)
                action += f":{verdict}" * (action == "call" or chance.random() < 0.6)
            elif action in CARDS and not match.game.reshuffles and forgotten < 4 and chance.random() < forgetting:
                is_taken_back = any(event.kind in ("correct", "take_back") for event in deal.events)
                action, forgotten = action if is_taken_back else chance.choice(["?", f"?{action[1]}"]), forgotten + 1
            actions.append(f"{mover} {action}")
        written["actions"] = actions
        if deal.outcome and chance.random() < 0.8:
            written["result"] = list(deal.points)
            if chance.random() < 0.5:
                del actions[chance.randrange(len(actions)) * chance.randrange(2) :]
                written.pop("reshuffles", None)
        if following and chance.random() < 0.5:
            record["deals"][deal.standing.deal_number]["dealer"] = following.standing.dealer
    return record
