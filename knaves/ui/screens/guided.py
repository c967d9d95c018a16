"""The table of a guided first deal."""

from dataclasses import replace
from functools import partial

from knaves.engine.cards import Card
from knaves.session.first_deals import Cue
from knaves.session.guided import GuidedDeal
from knaves.ui.app import App
from knaves.ui.presenters.wording import sentence, with_symbols
from knaves.ui.scene import Button, Scene, Tone
from knaves.ui.screens.match import MatchScreen
from knaves.ui.screens.practice import on_one_line, start_practice

# A match's tools for starting again would deal other cards, and nothing may be done for the person.
_DROPPED_KEYS = ("A", "N", "O", "U")


class GuidedScreen(MatchScreen):
    """Only the action that is asked for is taken, for as long as the script lasts."""

    session: GuidedDeal

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app, GuidedDeal(app.storage, game))
        self.say("")

    @property
    def _cue(self) -> Cue | None:
        """The person's, once it is due."""
        return self.session.cue if self.session.view.to_move == self.session.seat else None

    def _instruction(self, cue: Cue) -> str:
        return sentence(self.presenter.advice(cue.action))

    def is_on(self, setting: str) -> bool:
        return False

    def refusal(self, card: Card) -> str:
        cue = self._cue
        if self.session.cue and not cue:
            return "Wait for your turn."
        aside = cue and not cue.action.startswith(card) and f"Not this time. {self._instruction(cue)}"
        return super().refusal(card) or aside or ""

    def act(self, *actions: str) -> None:
        if (cue := self._cue) and actions != (cue.action,):
            self.further = None
            self.refuse(f"Not this time. {self._instruction(cue)}")
        elif self.session.cue and not cue:
            self.refuse("Wait for your turn.")
        else:
            super().act(*actions)

    def toggle_wish(self, action: str) -> None:
        self.act(action)

    def hint(self) -> None:
        if cue := self._cue:
            self.say(self._instruction(cue), Tone.GOOD)
        else:
            super().hint()

    def schedule(self) -> None:
        if self._cue:
            self.cancel_jobs()
        else:
            super().schedule()

    def scene(self) -> Scene:
        scene, session, cue = super().scene(), self.session, self._cue
        question, answers, note = scene.question, scene.answers, ""
        if session.match.winners:
            practise = Button("practise", "Play a practice match", "C", self._practise, "practice")
            question, note = "The guided deal is over.", session.guide.ending
            answers = [practise, *(answer for answer in answers if answer.key == "X")]
        elif cue:
            question, note = f"{question * bool(self.further)} {self._instruction(cue)}{self._how()}".strip(), cue.text
        elif session.cue:
            question, answers = "", ()
        elif self.presenter.my_turn and session.has_just_ended:
            note = session.guide.on_your_own
        if note and not (self.message or self.further):
            scene = replace(scene, message=with_symbols(note), tone=Tone.GOOD)
        kept = partial(filter, lambda button: button.key not in _DROPPED_KEYS)
        return replace(
            scene,
            title=f"{session.match.game.title} · a guided deal",
            question=question,
            answers=answers if self.further else list(kept(answers)),
            tools=on_one_line(kept(scene.tools)),
        )

    def _how(self) -> str:
        """For the first card of the deal."""
        has_played = any(event.kind == "play" for event in self.session.view.deal_events)
        if has_played or self.further or not self.selected:
            return ""
        return " Type it." if self.plain else " Choose it twice, or use Play card (P)."

    def _practise(self) -> None:
        self.app.replace(start_practice(self.app, self.session.match.game.name))
