"""Entering a deal of Toepen: tap who knocks, who folds and who wins."""

from functools import partial

from knaves.sheets.lines import Mark
from knaves.sheets.toepen import CHALLENGE, FOLD, JACK_WIN, KNOCK, WIN, ToepenScorer
from knaves.support.language import gettext, pgettext
from knaves.ui.scene import Button, Fact, Lives, ScorePanel, Tone
from knaves.ui.sheets.pad import ScorePad, choose_player


class ToepenPad(ScorePad[ToepenScorer]):
    def score_heading(self) -> str:
        return gettext("Lives lost")

    def question(self) -> str:
        return gettext("Who wins deal {number}?", number=self.scorer.standing.deal_number)

    def facts(self) -> list[Fact]:
        stake = self.scorer.table()["stake"]
        return [Fact(gettext("Stake"), str(stake), Tone.STRONG if stake == 1 else Tone.BAD, "stake")]

    def _lives(self, lost: int) -> Lives:
        limit = self.scorer.deal.rules.lives
        return Lives(lost, limit, Tone.BAD if lost >= limit - 1 else Tone.PLAIN)

    def panel(self, seat: int, score: int) -> ScorePanel:
        table, lost = self.scorer.table(), self.scorer.deal.scores[seat]
        is_out, has_folded = table["out"][seat], table["folded"][seat]
        states = {
            gettext("dealer"): seat == self.scorer.standing.dealer,
            gettext("knocked"): seat == table["last_knocker"],
            gettext("poor"): table["poor"][seat] and not has_folded,
            gettext("folded"): has_folded and not is_out,
            gettext("out"): is_out,
        }

        def button(kind: str, label: str, id: str = "") -> Button:
            mark = Mark(kind, seat)
            return Button(f"{id or kind}:{seat}", label, "", self.marking(mark), enabled=self.scorer.allows(mark))

        if has_folded:
            buttons = [] if is_out else [button(WIN, gettext("Folded card wins"), "folded_win")]
        else:
            buttons = [button(KNOCK, pgettext("a player", "Knock")), button(FOLD, pgettext("a player", "Fold"))]
        badges = [label for label, holds in states.items() if holds]
        choose = None if has_folded else button(WIN, pgettext("a player", "wins"))
        return ScorePanel(
            self.names[seat],
            str(lost),
            badges=badges,
            lives=self._lives(lost),
            idle=has_folded,
            choose=choose,
            buttons=buttons,
        )

    def final_panel(self, seat: int, score: int, games_won: int) -> ScorePanel:
        return ScorePanel(self.names[seat], str(score), lives=self._lives(score))

    def _choosing(self, kind: str, label: str, key: str, question: str, word: str = "", hidden: bool = False) -> Button:
        """A button that asks who did it. If nobody can have, it says why not."""
        seats = [seat for seat in self.scorer.seats if self.scorer.allows(Mark(kind, seat))]
        if seats:
            ask = partial(
                choose_player,
                self.app,
                label,
                question,
                self.names,
                seats,
                lambda seat: self.marking(Mark(kind, seat))(),
            )
            return Button(kind, label, key, ask, word, hidden=hidden)
        return Button(
            kind, label, key, self.marking(Mark(kind, self.scorer.standing.dealer)), word, enabled=False, hidden=hidden
        )

    def answers(self) -> list[Button]:
        on_panels = self.app.on_page
        winners = [
            Button(f"winner:{seat}", self.names[seat], str(seat + 1), self.marking(Mark(WIN, seat)), hidden=on_panels)
            for seat in self.scorer.seats
            if self.scorer.allows(Mark(WIN, seat))
        ]
        jack = self._choosing(
            JACK_WIN, gettext("Jack wins"), "J", gettext("Who wins with a jack?"), pgettext("typed", "jack")
        )
        challenge = self._choosing(
            CHALLENGE,
            gettext("Challenge"),
            "C",
            gettext("Who loses a life by a challenge?"),
            pgettext("typed", "challenge"),
        )
        return [
            *winners,
            self._choosing(KNOCK, gettext("Knock"), "K", gettext("Who knocks?"), hidden=on_panels),
            self._choosing(FOLD, gettext("Fold"), "F", gettext("Who folds?"), hidden=on_panels),
            *[jack] * (self.scorer.deal.rules.jack_finish != "plain"),
            *[challenge] * challenge.enabled,
        ]

    def typed(self, line: str) -> bool:
        """A name with a verb before or after it: `knock Anna`, `Bram folds`."""
        verbs = {
            gettext("Knock").casefold(): KNOCK,
            gettext("Fold").casefold(): FOLD,
            pgettext("typed", "win"): WIN,
            pgettext("typed", "jack"): JACK_WIN,
            pgettext("typed", "challenge"): CHALLENGE,
        }
        seats = {str(seat + 1): seat for seat in self.scorer.seats}
        seats |= {name.casefold(): seat for seat, name in enumerate(self.names)}
        words = line.casefold().split()
        for said, name in ((words[:1], words[1:]), (words[-1:], words[:-1]), ([pgettext("typed", "win")], words)):
            kind = next((kind for verb, kind in verbs.items() if "".join(said).startswith(verb)), None)
            if kind and (seat := seats.get(" ".join(name))) is not None:
                self.marking(Mark(kind, seat))()
                return True
        return False
