"""The table of a friend who plays somebody's cards, and the two results side by side."""

from collections.abc import Sequence
from functools import cached_property

from knaves.session.links import Challenge
from knaves.session.live_table import LiveTable
from knaves.support.language import gettext
from knaves.ui.app import App
from knaves.ui.dialogs import Dialog
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.wording import Names, number
from knaves.ui.scene import Block, Button, Grid, Text
from knaves.ui.screens.alone import MatchScreen
from knaves.ui.screens.review import ReviewScreen


class ChallengeScreen(MatchScreen):
    """After a rematch or the challenge's deal, it is a table like any other."""

    def __init__(self, app: App, table: LiveTable) -> None:
        self._challenge = Challenge.unpack(table.model.options.challenge)
        super().__init__(app, table)

    @property
    def _challenger(self) -> str:
        return self._challenge.name or gettext("Your friend")

    def match_started(self) -> None:
        if self.model.options.challenge:
            self.say(gettext("{name} played these cards. Can you do better?", name=self._challenger))

    @cached_property
    def _their_scores(self) -> Sequence[int]:
        challenge = self._challenge
        return challenge.scores or challenge.played().match.deals[challenge.deal_number - 1].scores

    def _is_decided(self) -> bool:
        if not self.model.options.challenge:
            return False
        if self._challenge.is_whole_match:
            return bool(self.model.match.winners)
        return self.model.deal_is_over and self.view.deal_number == self._challenge.deal_number

    def _own_scores(self) -> Sequence[int]:
        return self.model.match.scores if self._challenge.is_whole_match else self.model.deal.scores

    def question(self) -> Question:
        usual = super().question()
        if not self._is_decided():
            return usual
        text = gettext(
            "{scores_are} with these cards: you {own}, {name} {theirs}.",
            scores_are=gettext(self.model.deal.score_title),
            own=number(self._own_scores()[self.seat]),
            name=self._challenger,
            theirs=number(self._their_scores[self.seat]),
        )
        return Question(text, [Button("compare", gettext("Compare"), "B", self._compare), *usual.answers])

    def _compare(self) -> None:
        challenge, seats = self._challenge, self.names.clockwise

        def row(label: str, scores: Sequence[int]) -> list[str]:
            return [label, *(number(scores[seat]) for seat in seats)]

        before = () if challenge.is_whole_match else self.model.deal.standing.scores
        rows = [
            *([row(gettext("Before the deal"), before)] if any(before) else []),
            row(gettext("You"), self._own_scores()),
            row(self._challenger, self._their_scores),
        ]
        header = ["", gettext("These cards"), *(self.names[seat] for seat in seats[1:])]
        blocks: list[Block] = [Grid(rows, header, heading=gettext(self.model.deal.score_title))]
        answers = [Button("close", gettext("Close"), "Escape", lambda: None)]
        if challenge.is_whole_match:
            blocks.append(Text(self._who_won()))
        else:
            answers.insert(0, Button("their_play", gettext("See their play"), "R", self._review_theirs))
        self.app.push(Dialog(self.app, gettext("Both results"), blocks, answers))

    def _who_won(self) -> str:
        name = self._challenger
        match self.seat in self.model.match.winners, self.seat in self._challenge.winners:
            case True, True:
                return gettext("You both won the match.")
            case True, False:
                return gettext("You won the match, and {name} did not.", name=name)
            case False, True:
                return gettext("{name} won the match, and you did not.", name=name)
        return gettext("Neither of you won the match.")

    def _review_theirs(self) -> None:
        challenge = self._challenge
        given = [self._challenger if seat == self.seat else self.names[seat] for seat in range(self.names.seats)]
        names = Names(self.seat, self.names.seats, given, onlooker=True)
        self.app.push(ReviewScreen(self.app, challenge.played(), challenge.deal_number, names))
