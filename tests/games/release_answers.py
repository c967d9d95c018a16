"""What releases 0.1.0 and 0.2.0 both answer on seeded play, move by move.

It uses the public interface alone. Run by either release's Python, it writes release_answers.json.xz.
"""

import json
import lzma
import random
import zlib
from pathlib import Path

import knaves
from knaves.envs import action_names
from knaves.envs.pettingzoo import env

COMMON = "game seat to_move phase deal_number dealer scores winners hand hand_sizes"
KNAVES = "turned_up trump last leader trick tricks_won jacks_taken points shown subject bound"
TOEPEN = "stake last_knocker folded stock_size exchanger leader next_player trick trick_seats tricks_played no_knock"
KNIGHT = "games_won pile top stock_size fixed_type term"
FIELDS = {"knaves": KNAVES, "knaves13": KNAVES, "toepen": TOEPEN, "knight": KNIGHT, "rush": KNIGHT}
TABLES = [
    ("knaves", {"max_deals": 3}),
    ("knaves", {"max_deals": 4, "indicator_jack": "last_trick", "repeat_no_trump": True, "jacks": "9,0,5,1"}),
    ("knaves13", {"max_deals": 2}),
    ("knaves13", {"target": 3, "max_deals": 3, "indicator_jack": "no_trump", "wrong_call": 2}),
    ("toepen", {}),
    ("toepen", {"lives": 30, "max_deals": 4}),
    ("knight", {"target": 40}),
    ("knight", {"deck": 36, "games": 1, "max_deals": 2}),
    ("rush", {"target": 60}),
    ("rush", {"deck": 48, "max_deals": 5}),
]
CASES = [(game, rules, seed) for game, rules in TABLES for seed in range(3)]
LONGEST = 500
RECORDED = Path(__file__).with_name("release_answers.json.xz")


def answers(game, rules, seed):
    """Plays as `easy` would, but takes any legal action at one decision in five."""
    table = env(game, episode="match", rules=rules)
    table.reset(seed=seed)
    match, names, chance = table.unwrapped.match, action_names(game), random.Random(seed)
    easy, careless = knaves.computer("easy", seed), knaves.computer("random", seed)
    moves, told = [], [0] * len(match.scores)
    for _ in range(LONGEST):
        moves.append(move := {})
        for seat in range(len(told)):
            view = match.view(seat)
            move[f"view {seat}"] = {name: getattr(view, name) for name in f"{COMMON} {FIELDS[game]}".split()}
            events = view.events
            move[f"view {seat}"] |= {"new events": events[told[seat] :], "deal_events": len(view.deal_events)}
            told[seat] = len(events)
        # Observations are too large to keep whole.
        observed = b"".join(part.tobytes() for agent in table.possible_agents for part in table.observe(agent).values())
        move["checksum of the observations"] = zlib.crc32(observed)
        if match.to_move is None:
            break
        view, legal = match.view(match.to_move), match.legal_actions()
        move |= {"legal": legal, "easy": easy.choose(view), "random": careless.choose(view)}
        move["played"] = legal[int(chance.random() * len(legal))] if chance.random() < 0.2 else move["easy"]
        table.step(names.index(move["played"]))
    return json.loads(json.dumps({"action numbers": names, "moves": moves, "record": match.record()}))


if __name__ == "__main__":
    RECORDED.write_bytes(lzma.compress(json.dumps([answers(*case) for case in CASES]).encode()))
