"""Entering a deal of A Knight: who went out, and the cards that the other has left."""

from dataclasses import replace

from knaves.engine.card_words import find_typed_card, rank_text
from knaves.engine.cards import RANKS
from knaves.sheets.knight import CARD_LEFT, COUNTED, OUT, KnightScorer
from knaves.sheets.lines import Mark
from knaves.support.language import gettext, ngettext
from knaves.ui.scene import Button, Fact, ScorePanel
from knaves.ui.sheets.pad import ScorePad


class KnightPad(ScorePad[KnightScorer]):
    def question(self) -> str:
        if self.scorer.winner is None:
            return gettext("Who goes out in deal {number}?", number=self.scorer.standing.deal_number)
        return gettext("Which cards does {name} have left?", name=self.names[self.scorer.loser])

    def facts(self) -> list[Fact]:
        return [Fact(gettext("Target"), str(self.scorer.deal.rules.target), id="target")]

    def _games(self, won: int) -> list[str]:
        return [ngettext("{count} game", "{count} games", won)] if won else []

    def panel(self, seat: int, score: int) -> ScorePanel:
        scorer, panel = self.scorer, super().panel(seat, score)
        panel = replace(panel, badges=[*self._games(scorer.standing.games_won[seat]), *panel.badges])
        if scorer.winner is None:
            return replace(panel, choose=Button(f"out:{seat}", gettext("goes out"), "", self.marking(Mark(OUT, seat))))
        if seat == scorer.winner:
            return replace(panel, note=f"+{scorer.points}", marked=True)
        return replace(panel, note=scorer.cards_text)

    def final_panel(self, seat: int, score: int, games_won: int) -> ScorePanel:
        return replace(super().final_panel(seat, score, games_won), badges=self._games(games_won))

    def keypad(self) -> list[Button]:
        if self.scorer.winner is None:
            return []
        ranks = sorted({card.rank for card in self.scorer.deal.rules.cards()})
        marks = {RANKS[rank]: Mark(CARD_LEFT, None, rank) for rank in ranks}
        return [
            Button(
                f"rank:{rank}",
                rank_text(rank),
                "T" if rank == "T" else rank_text(rank),
                self.marking(mark),
                enabled=self.scorer.allows(mark),
            )
            for rank, mark in marks.items()
        ]

    def answers(self) -> list[Button]:
        scorer = self.scorer
        if scorer.winner is None:
            return [
                Button(
                    f"player:{seat}",
                    self.names[seat],
                    str(seat + 1),
                    self.marking(Mark(OUT, seat)),
                    hidden=self.app.on_page,
                )
                for seat in scorer.seats
            ]
        points = ngettext("{count} point", "{count} points", scorer.points)
        return [Button("done", gettext("Done"), "Enter", self.marking(Mark(COUNTED)), detail=points)]

    def typed(self, line: str) -> bool:
        """Several cards at once, with or without their suits: `K Q Q 10`."""
        by_text = {rank_text(rank): place for place, rank in enumerate(RANKS)} | {"T": RANKS.index("T")}
        words = line.upper().replace(",", " ").split()
        ranks = [card.rank if (card := find_typed_card(word)) else by_text.get(word) for word in words]
        if self.scorer.winner is None or None in ranks or not ranks:
            return False
        self.marking(*(Mark(CARD_LEFT, None, rank) for rank in ranks if rank is not None))()
        return True
