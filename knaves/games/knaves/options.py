"""The house rules of Knaves."""

from dataclasses import dataclass

from knaves.engine.cards import DEFAULT_JACKS
from knaves.engine.options import Rules, number, one_of, penalties, switch
from knaves.support.language import N_

REVOKE_PENALTY = 3
_TABLE_PENALTIES = N_("revokes can be made and called, and shown cards demanded")


@dataclass(frozen=True)
class KnavesRules(Rules):
    target: int = number(20, 1, 500, N_("the total that ends the match"))
    jacks: tuple[int, ...] = penalties(DEFAULT_JACKS, N_("the penalties for spades, hearts, diamonds and clubs"))
    indicator_jack: str = one_of(
        "aside",
        ("aside", "no_trump", "last_trick"),
        N_("a turned-up jack costs nothing, makes the deal no-trump, or costs the last trick's winner"),
    )
    repeat_no_trump: bool = switch(False, N_("a suit that was trump in the deal before makes the deal no-trump"))
    table_penalties: bool = switch(False, _TABLE_PENALTIES)
    wrong_call: int = number(0, 0, 9, N_("the points that calling a revoke wrongly costs"))

    def usual_scores(self) -> range:
        return range(-(self.target // 2), self.target)


@dataclass(frozen=True)
class Knaves13Rules(KnavesRules):
    table_penalties: bool = switch(True, _TABLE_PENALTIES)
