"""A deal of Toepen for Python: why an action is refused, its open-hand position, and what a seat can tell."""

from collections.abc import Sequence

from knaves.engine._rules import Engine
from knaves.engine.cards import JACK
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle
from knaves.engine.standing import Standing
from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.games.toepen._rules import SIGNAL_COUNT, ToepenEngine
from knaves.games.toepen.evidence import toepen_evidence
from knaves.games.toepen.options import ToepenRules
from knaves.games.toepen.turns import ToepenTurns
from knaves.games.toepen.view import ToepenView
from knaves.solver.position import Position
from knaves.support.language import N_, gettext

_WAITING = {
    "exchange": N_("{card} must wait, as the exchanges are not over"),
    "challenge": N_("{card} must wait, as the exchange may still be challenged"),
    "poverty": N_("{card} must wait, as everyone must first answer the poverty"),
    "knock": N_("{card} must wait, as there is first a chance to knock"),
    "answer": N_("{card} must wait, as the knock must first be answered"),
}
_ONLY_AS_ANSWER = N_("{action} is only said in answer to a knock or to poverty")
_OCCASIONS = {
    "keep": N_("{action} is only said when you are offered an exchange"),
    "exchange": N_("{action} is only said before the first trick, in turn, while the stock lasts"),
    "challenge": N_("{action} is only said just after another player's exchange"),
    "knock": N_("{action} is only said when you are offered the chance"),
    "pass": N_("{action} is only said when you may knock or challenge"),
    "stay": _ONLY_AS_ANSWER,
    "fold": _ONLY_AS_ANSWER,
}
_POSITION_SEATS = 3


class ToepenDeal(Deal[ToepenRules]):
    __slots__ = ()
    engine_type = ToepenEngine
    view_type = ToepenView
    turn_rules = ToepenTurns()
    score_title = N_("Lives lost")
    winner_deals = True
    waits = _WAITING
    occasions = _OCCASIONS

    def obstacle(self, seat: int, action: str) -> str:
        if action == "signal":
            if sum(card.rank == JACK for card in self.hand(seat)) >= SIGNAL_COUNT:
                return gettext("you have signalled this hand")
            return gettext("a signal needs three or four jacks")
        return (action == "knock" and self._why_no_knock(seat)) or super().obstacle(seat, action)

    def why_never_asked(self, seat: int, action: str) -> str | None:
        table = self.table(seat)
        if action == "knock":
            return self._why_no_knock(seat)
        if table["folded"][seat]:
            return gettext("you are out") if table["out"][seat] else gettext("you have folded")
        if action in ("exchange", "challenge") and self.phase not in ("exchange", "challenge"):
            return gettext(_OCCASIONS[action], action=action)
        return None

    def _why_no_knock(self, seat: int) -> str | None:
        table = self.table(seat)
        if not table["no_knock"]:
            return None
        if table["out"][seat]:
            return gettext("you may not knock, as you are out")
        if table["folded"][seat]:
            return gettext("you may not knock, as you have folded")
        if seat == table["last_knocker"]:
            return gettext("you may not knock, as you knocked last")
        return gettext(
            "you may not knock, as your {lost} lost and a stake of {stake} would pass {lives} lives",
            lost=self.scores[seat],
            stake=table["stake"] + 1,
            lives=self.rules.lives,
        )

    def why_not_result(self, points: Sequence[int]) -> str | None:
        table, has_begun = self.table(0), bool(self.actions())
        for seat, (before, lost, so_far) in enumerate(zip(self.standing.scores, points, self.points, strict=True)):
            if before + lost < 0:
                return gettext("seat {seat} would have lost fewer than no lives", seat=seat)
            if before >= self.rules.lives:
                if lost > 0:
                    return gettext("seat {seat} is out, and can lose no more lives", seat=seat)
            elif has_begun and table["folded"][seat] and lost != so_far:
                return gettext("seat {seat} left the deal with a loss of {lost}", seat=seat, lost=so_far)
            elif has_begun and lost < so_far - (self.rules.jack_finish == "life_back"):
                return gettext("seat {seat} has already lost {lost} in this deal", seat=seat, lost=so_far)
        return None

    def winner_by_result(self, points: Sequence[int]) -> int | None:
        # Everyone who has not folded loses at least the stake, except the winner.
        folded = self.table(0)["folded"]
        spared = [seat for seat, lost in enumerate(points) if not folded[seat] and lost <= self.points[seat]]
        return spared[0] if len(spared) == 1 else None

    def possible_dealers(self) -> Sequence[int]:
        return [seat for seat, lost in enumerate(self.standing.scores) if lost < self.rules.lives]

    def position(self) -> Position | None:
        table = self.table(0)
        if self.rules.seats != _POSITION_SEATS or table["next_player"] is None or any(table["folded"]):
            return None
        return Position("toepen", self.hands, None, table["leader"], table["trick"], table["next_player"])

    @classmethod
    def opening(cls, view: View) -> Standing:
        lost = list(view.scores)
        for event in view.deal_events:
            if event.seat is not None and event.kind in ("verdict", "fold"):
                lost[event.seat] -= event.values[0] if event.kind == "fold" else 1
        return super().opening(view)._replace(scores=tuple(lost))

    @classmethod
    def evidence(cls, engine: Engine, standing: Standing, events: Sequence[Event], phase: str) -> list[Shuffle]:
        assert isinstance(engine.rules, ToepenRules)
        return [toepen_evidence(engine.rules, standing.scores, events)]
