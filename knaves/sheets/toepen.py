"""A deal of Toepen from what was said at the table: lost challenges, knocks, folds and the winner."""

from dataclasses import replace
from typing import Any

from knaves.engine.cards import TOEPEN_DECK
from knaves.engine.standing import Layout
from knaves.games.deal import Deal
from knaves.games.toepen._rules import points_if_won
from knaves.sheets.lines import Mark
from knaves.sheets.scorer import DealResult, Scorer
from knaves.support.errors import IllegalActionError
from knaves.support.language import N_, gettext

CHALLENGE, KNOCK, FOLD, WIN, JACK_WIN = "challenge", "knock", "fold", "win", "jack_win"
_SENTENCES = {
    CHALLENGE: N_("{name} loses a challenge."),
    KNOCK: N_("{name} knocks."),
    FOLD: N_("{name} folds."),
    WIN: N_("{name} wins the deal."),
    JACK_WIN: N_("{name} wins the deal with a jack."),
}
_ANSWERING = ("poverty", "answer")


class ToepenScorer(Scorer):
    """Plays the marks on the engine, where everyone who has no mark keeps, passes and stays.

    No card is played. When in the deal a knock came makes no difference to the score, so all come before the first.
    """

    def new_deal(self) -> Deal[Any]:
        rules: Any = self.engine.rules
        engine = self.game.engine(replace(rules, knocking="any_time"))
        return self.game.deal_type(engine, self.standing, self.layout(), 0)

    def layout(self) -> Layout:
        """Every hand, and every four cards of the stock, has a nine or a ten. So each exchange is a bluff."""
        high = [card for card in TOEPEN_DECK if card[0] in "T9"]
        low = [card for card in TOEPEN_DECK if card not in high]
        hands = [(card, *low[3 * place : 3 * place + 3]) for place, card in enumerate(high)]
        seats = len(self.seats)
        return Layout(tuple(hands[:seats]), tuple(card for hand in hands[seats:] for card in hand))

    def score(self) -> DealResult | None:
        for mark in self.marks:
            if mark.kind == CHALLENGE:  # One may be written down late, but it comes before all else.
                self._lose_challenge(self.seat_of(mark))
        while self.deal.phase == "exchange" and not self.deal.outcome:
            self.deal.take("keep")
        self.may_fold = self.deal.phase in _ANSWERING and not self.deal.outcome
        folding: list[int] = []  # They may be named in any order, while the engine asks in turn.
        marks = [mark for mark in self.marks if mark.kind != CHALLENGE]
        for place, mark in enumerate(marks):
            seat = self.seat_of(mark)
            if mark.kind == FOLD:
                self._check_fold(seat, folding)
                folding.append(seat)
                continue
            self._answer(folding)
            self._check_in_match(seat)
            if mark.kind == KNOCK:
                self._knock(seat)
            elif mark.kind in (WIN, JACK_WIN) and place == len(marks) - 1:
                return DealResult(points_if_won(self.deal, seat, mark.kind == JACK_WIN), seat)
            else:
                raise self.unknown_mark()
        self._answer(folding)
        return self._early_result()

    def _early_result(self) -> DealResult | None:
        """For a deal that a fold or a challenge has ended."""
        if not self.deal.outcome:
            return None
        still_in = [seat for seat in self.seats if not self.table(seat)["folded"][seat]]
        return DealResult(self.deal.points, still_in[0] if len(still_in) == 1 else None)

    def table(self, seat: int = 0) -> dict[str, Any]:
        """The stake, who has folded and so on, as a view names them."""
        return self.deal.table(seat)

    def _refusal(self, message: str, seat: int) -> IllegalActionError:
        return IllegalActionError(gettext(message, name=self.names[seat]))

    def _check_in_match(self, seat: int) -> None:
        if self.deal.outcome:
            raise IllegalActionError(gettext("The deal is over by then."))
        if self.table()["out"][seat]:
            raise self._refusal(N_("{name} is out."), seat)

    def _lose_challenge(self, seat: int) -> None:
        self._check_in_match(seat)
        while self.deal.phase == "exchange" and self.deal.to_move != seat:
            self.deal.take("keep")
        if not self.deal.take("exchange"):
            raise IllegalActionError(gettext("The stock has no cards left for an exchange."))
        self.deal.take("challenge")

    def _knock(self, seat: int) -> None:
        table = self.table(seat)
        if table["folded"][seat]:
            raise self._refusal(N_("{name} has folded."), seat)
        if table["last_knocker"] == seat:
            raise self._refusal(N_("{name} knocked last, so another must knock first."), seat)
        if table["no_knock"]:
            raise self._refusal(N_("{name} has too few lives left to knock."), seat)
        while self.deal.to_move != seat:
            self.deal.take("pass")
        self.deal.take("knock")
        self.may_fold = True

    def _check_fold(self, seat: int, folding: list[int]) -> None:
        self._check_in_match(seat)
        table = self.table()
        if table["folded"][seat] or seat in folding:
            raise self._refusal(N_("{name} has folded."), seat)
        if not self.may_fold:
            raise IllegalActionError(gettext("A player folds only after a knock, or when another is poor."))
        if seat == table["last_knocker"]:
            raise self._refusal(N_("{name} knocked, and so cannot fold."), seat)
        if table["last_knocker"] is None and table["poor"][seat]:
            raise self._refusal(N_("{name} is poor, and so cannot fold."), seat)

    def _answer(self, folding: list[int]) -> None:
        while self.deal.phase in _ANSWERING and not self.deal.outcome:
            self.deal.take("fold" if self.deal.to_move in folding else "stay")
        folding.clear()

    def sentence(self, mark: Mark) -> str:
        return gettext(_SENTENCES[mark.kind], name=self.names[self.seat_of(mark)])
