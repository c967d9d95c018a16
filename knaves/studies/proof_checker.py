"""Checks a proof by the plain trick rules of `knaves.engine.naive`. It needs no compiled code and searches nothing.

A proof has a `position`, its `target`, and two plans, each giving one side's card in every position that the other
side can bring about. The hero's `strategy` must net at least the target, and the `defence` allow no more.
A plan names positions instead of linking them, and every card played shrinks a hand, so no proof can be circular.
"""

from typing import NamedTuple

from knaves.engine.cards import DEFAULT_JACKS
from knaves.engine.fields import check_format, field_name, read_fields
from knaves.engine.naive import State, TrickRules, read_position
from knaves.support.errors import NotationError
from knaves.support.numbers import find_number
from knaves.support.text import quoted

PROOF_FORMAT = 1
MAX_PROOF_POSITIONS = 200_000


class Flaw(Exception):
    """Why a well-formed proof proves nothing."""


class Proof(NamedTuple):
    position: str
    target: int
    strategy: dict[str, object]
    defence: dict[str, object]


def read_proof(data: object) -> Proof:
    if not isinstance(data, dict) or "format" not in map(field_name, data) or "studies" in data or "deals" in data:
        raise NotationError("this is not a proof: knaves verify --proofs DIR writes them")
    check_format(data, "the proof", PROOF_FORMAT)
    fields = read_fields(data, "the proof", ("format", *Proof._fields), ())
    fields["target"] = find_number(fields["target"])
    kinds = {str: "text", int: "a whole number", dict: "an object"}
    for name, kind in zip(Proof._fields, (str, int, dict, dict), strict=True):
        if type(fields[name]) is not kind:
            raise NotationError(f"the proof needs '{name}', as {kinds[kind]}")
    proof = Proof(*(fields[name] for name in Proof._fields))
    if len(proof.strategy) + len(proof.defence) > MAX_PROOF_POSITIONS:
        raise NotationError(f"the proof is too large: the limit is {MAX_PROOF_POSITIONS:,} positions")
    return proof


def check_proof(proof: Proof) -> None:
    """Raises Flaw unless the target is the position's exact value."""
    rules, start = read_position(proof.position)
    _check_start(rules, start)
    if (worst := _Plan("strategy", proof.strategy, rules).result(start)) < proof.target:
        raise Flaw(f"the strategy does not hold: some defence keeps it to {worst}, and the target is {proof.target}")
    if (best := _Plan("defence", proof.defence, rules).result(start)) > proof.target:
        raise Flaw(f"the defence does not hold: the hero can net {best} against it, and the target is {proof.target}")


def _check_start(rules: TrickRules, start: State) -> None:
    """Refuses a start that could not arise in play, since a proof about it would mean nothing."""
    if not start.legal_cards():
        raise NotationError("the hands are empty: there is nothing left to play")
    if rules.game == "toepen" and (rules.jacks != DEFAULT_JACKS or rules.last):
        raise NotationError("jacks and last are settings of Knaves, not of Toepen")
    if len(start.trick) == 2:
        led, second = start.trick[0][1], start.trick[1]
        if second[1] != led and any(card[1] == led for card in start.hands[(start.leader + 1) % 3]):
            raise NotationError(
                f"the hands contradict the trick: {second} does not follow a suit that its player holds"
            )


class _Plan:
    def __init__(self, name: str, cards: dict[str, object], rules: TrickRules) -> None:
        self.name, self.cards, self.rules = name, cards, rules
        self.for_hero = name == "strategy"
        self.results: dict[str, int] = {}

    def result(self, start: State) -> int:
        """What the hero nets if one side follows the plan and the other does its best against it."""
        result = self._from(start)
        if strays := self.cards.keys() - self.results.keys():
            raise Flaw(f"the {self.name} has a position that its play never reaches: {quoted(min(strays))}")
        return result

    def _from(self, state: State) -> int:
        legal = state.legal_cards()
        if not legal:
            return 0
        if (state.to_move == self.rules.hero) != self.for_hero:
            return (min if self.for_hero else max)(self._after(state, card) for card in legal)
        key = self.rules.spell(state)
        if key not in self.results:
            if key not in self.cards:
                raise Flaw(f"a branch is missing: the {self.name} has no card for {key}")
            if self.cards[key] not in legal:
                raise Flaw(f"the {self.name} plays {quoted(self.cards[key])}, which is not legal, at {key}")
            self.results[key] = self._after(state, str(self.cards[key]))
        return self.results[key]

    def _after(self, state: State, card: str) -> int:
        after, gain = self.rules.play(state, card)
        return gain + self._from(after)
