"""Entering a deal of Knaves: each player's tricks, and then who took each jack."""

from dataclasses import replace
from functools import partial

from knaves.engine.card_words import card_text
from knaves.sheets.knaves import JACK, LAST_TRICK, REVOKE, TRICKS, TURNED_UP, UNDEALT, WRONG_CALL, KnavesScorer
from knaves.sheets.lines import Mark
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext, pgettext
from knaves.support.numbers import find_number
from knaves.support.text import listed
from knaves.ui.dialogs import Prompt
from knaves.ui.presenters.wording import cards_text
from knaves.ui.scene import Button, Fact, ScorePanel
from knaves.ui.sheets.pad import ScorePad, choose_player, typed_numbers


class KnavesPad(ScorePad[KnavesScorer]):
    _chosen: int | None = None  # The player whose tricks are being put right.

    def _asked(self) -> int | None:
        """Whose tricks the keypad takes."""
        missing = (seat for seat in self.scorer.seats if seat not in self.scorer.tricks)
        return next(missing, None) if self._chosen is None else self._chosen

    def question(self) -> str:
        scorer, seat = self.scorer, self._asked()
        if scorer.tricks_add_up:
            jack = scorer.next_jack
            return gettext("Who took {card}?", card=card_text(jack)) if jack else gettext("Who took the last trick?")
        if not self.app.on_page:
            return gettext("How many tricks did {names} take?", names=listed(self.names))
        if seat is None:
            return gettext("Whose tricks are wrong?")
        return gettext("How many tricks did {name} take?", name=self.names[seat])

    def problem(self) -> str:
        tricks = self.scorer.tricks
        return self._miscount(sum(tricks.values())) if len(tricks) == len(self.names) else ""

    def _miscount(self, count: int) -> str:
        if count == (total := self.scorer.game.hand_size):
            return ""
        return gettext("The tricks add up to {count}, but a deal has {total}.", count=count, total=total)

    def facts(self) -> list[Fact]:
        return [Fact(gettext("Target"), str(self.scorer.deal.rules.target), id="target")]

    def _taking(self, seat: int) -> Mark:
        jack = self.scorer.next_jack
        return Mark(JACK, seat, jack.suit) if jack else Mark(LAST_TRICK, seat)

    def _choose(self, seat: int) -> None:
        self._chosen = seat

    def panel(self, seat: int, score: int) -> ScorePanel:
        scorer, note = self.scorer, ""
        if seat in scorer.tricks:
            tricks = ngettext("{count} trick", "{count} tricks", scorer.tricks[seat])
            note = f"{tricks} {cards_text(scorer.jacks_of(seat))}".strip()
        if scorer.tricks_add_up:
            mark = self._taking(seat)
            label = gettext("took {card}", card=card_text(scorer.next_jack)) if scorer.next_jack else gettext("took it")
            choose = Button(f"taker:{seat}", label, "", self.marking(mark), enabled=scorer.allows(mark))
            return replace(super().panel(seat, score), note=note, choose=choose)
        choose = Button(f"tricks_of:{seat}", pgettext("a player's", "tricks"), "", partial(self._choose, seat))
        return replace(super().panel(seat, score), note=note, choose=choose, marked=seat == self._asked())

    def keypad(self) -> list[Button]:
        if self.scorer.tricks_add_up or (seat := self._asked()) is None:
            return []
        counts = range(self.scorer.game.hand_size + 1)
        return [Button(f"tricks:{count}", str(count), "", self.marking(Mark(TRICKS, seat, count))) for count in counts]

    def answers(self) -> list[Button]:
        scorer, on_page = self.scorer, self.app.on_page
        if not scorer.tricks_add_up:
            answers = [
                Button(
                    "tricks",
                    gettext("Type the tricks"),
                    "T",
                    self._ask_tricks,
                    pgettext("typed", "tricks"),
                    ("Enter",),
                    hidden=on_page,
                )
            ]
        else:
            answers = [
                Button(
                    f"player:{seat}", self.names[seat], str(seat + 1), self.marking(self._taking(seat)), hidden=on_page
                )
                for seat in scorer.seats
            ]
            if jack := scorer.next_jack:
                for kind, label, key in ((TURNED_UP, gettext("Turned up"), "T"), (UNDEALT, gettext("Not dealt"), "N")):
                    mark = Mark(kind, None, jack.suit)
                    answers += [Button(kind, label, key, self.marking(mark))] * scorer.allows(mark)
        if scorer.deal.rules.table_penalties:
            answers.append(self._penalty(REVOKE, gettext("Revoke"), "R", gettext("Who was caught revoking?")))
            if scorer.deal.rules.wrong_call:
                answers.append(self._penalty(WRONG_CALL, gettext("Wrong call"), "W", gettext("Who called wrongly?")))
        return answers

    def _penalty(self, kind: str, label: str, key: str, question: str) -> Button:
        ask = partial(
            choose_player,
            self.app,
            label,
            question,
            self.names,
            self.scorer.seats,
            lambda seat: self.marking(Mark(kind, seat))(),
        )
        return Button(kind, label, key, ask)

    def _ask_tricks(self) -> None:
        question = gettext("Type the tricks of {names}, with spaces between them.", names=listed(self.names))
        self.app.push(Prompt(self.app, gettext("Tricks"), question, self._take_tricks))

    def _take_tricks(self, text: str) -> None:
        counts = typed_numbers(text)
        if len(counts) != len(self.names):
            raise KnavesError(gettext("Give a number each for {names}.", names=listed(self.names)))
        if problem := self._miscount(sum(counts)):
            raise KnavesError(problem)
        self.add(*(Mark(TRICKS, seat, count) for seat, count in enumerate(counts)))

    def typed(self, line: str) -> bool:
        """All the tricks at once: `6 5 6`."""
        if self.scorer.tricks_add_up or find_number(line.replace(",", " ").strip().partition(" ")[0]) is None:
            return False
        self.attempt(partial(self._take_tricks, line))
        return True
