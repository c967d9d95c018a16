"""A study's table after some cards have been played, with all three hands face up."""

from collections.abc import Sequence
from dataclasses import dataclass

from knaves.engine.card_words import card_text
from knaves.engine.cards import DEFAULT_JACKS, JACK
from knaves.solver.position import Position
from knaves.studies.play import PlayedCard, net
from knaves.support.language import N_, gettext
from knaves.ui.presenters.tricks import (
    Trick,
    jacks_fact,
    toepen_order,
    trick_cards,
    trick_heading,
    trick_sum,
    trump_fact,
    won_caption,
    won_line,
)
from knaves.ui.presenters.wording import Names, cards_text, signed
from knaves.ui.scene import Cards, Fact, Hand, SeatPanel, Tabletop, Text, Tone
from knaves.ui.stages.study import study_staging


@dataclass(frozen=True)
class StudyTable:
    start: Position
    target: int
    steps: Sequence[PlayedCard]

    @property
    def names(self) -> Names:
        return Names(self.start.hero)

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.start

    @property
    def scores_tricks(self) -> bool:
        return self.start.game == "knaves"

    @property
    def aim(self) -> str:
        return (
            gettext("net at least {target}", target=signed(self.target))
            if self.scores_tricks
            else gettext("take the last trick")
        )

    def facts(self) -> list[Fact]:
        start = self.start
        if not self.scores_tricks:
            return [Fact(gettext("Target"), gettext("the last trick"), Tone.STRONG, "target"), toepen_order()]
        facts = [
            trump_fact(start.trump),
            Fact(gettext("Target"), signed(self.target), Tone.STRONG, "target"),
            Fact(gettext("Net"), signed(net(self.steps)), id="net"),
        ]
        if start.jacks != DEFAULT_JACKS:
            facts.append(jacks_fact(start.jacks))
        return [*facts, Fact(gettext("Last trick"), signed(start.last), id="last_trick")] if start.last else facts

    def table(self, hand: Hand, notes: Sequence[Text] = ()) -> Tabletop:
        log = [line for step in self.steps for line in self.lines(step)]
        seats = self.names.clockwise
        staging = study_staging(self.start, self.steps, seats)
        return Tabletop(list(map(self._seat, seats)), self._centre(), hand, log, notes, staging=staging)

    def lines(self, step: PlayedCard) -> list[str]:
        played = self.names.say(
            step.seat, N_("You play {card}."), N_("{name} plays {card}."), card=card_text(step.card)
        )
        if step.winner is None:
            return [played]
        return [played, won_line(self.names, step.winner, step.trick, self._sum(step))]

    def last_trick(self) -> Cards | None:
        for step in reversed(self.steps):
            if step.winner is not None:
                trick = Trick.led_by(step.before.leader, step.trick, step.winner)
                caption = won_caption(self.names, step.winner, self._sum(step))
                return trick_cards(trick, self.names, caption, self._heading(step.before))
        return None

    def trick_number(self, position: Position) -> int:
        return self.start.size - position.size + 1

    def _heading(self, position: Position) -> str:
        return trick_heading(self.trick_number(position), self.start.size)

    def _centre(self) -> Cards:
        position = self.position
        gathered = None if position.trick else self.last_trick()
        trick = Trick.led_by(position.leader, position.trick)
        return gathered or trick_cards(trick, self.names, heading=self._heading(position))

    def _sum(self, step: PlayedCard) -> str:
        if not self.scores_tricks or step.winner is None:
            return ""
        _, worth = step.before._replace(hero=step.winner).after(step.card)
        return trick_sum(step.trick, self.start.jacks, worth)

    def _seat(self, seat: int) -> SeatPanel:
        position = self.position
        won = [step for step in self.steps if step.winner == seat]
        facts = [Fact(gettext("Tricks"), str(len(won)), id="tricks")]
        if self.scores_tricks:
            jacks = [card for step in won for card in step.trick if card.rank == JACK]
            facts.append(Fact(gettext("Jacks"), cards_text(jacks) or gettext("none"), id="jacks"))
        to_move = bool(position.size) and seat == position.to_move
        return SeatPanel(
            self.names[seat],
            facts,
            to_move=to_move,
            cards=None if seat == position.hero else position.hand(seat),
            is_you=self.names.is_you(seat),
        )
