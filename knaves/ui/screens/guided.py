"""The table of a guided first deal."""

from dataclasses import replace

from knaves.engine.card_words import with_symbols
from knaves.engine.cards import Card
from knaves.games import GAMES
from knaves.games.deal import card_of
from knaves.matches.records import load_match
from knaves.session.first_deals import Cue, FirstDeal
from knaves.session.guided import GuideProgress
from knaves.session.options import TableOptions
from knaves.session.script import actions_done
from knaves.session.seating import seat_players
from knaves.session.table import Table
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App
from knaves.ui.presenters.wording import capitalised
from knaves.ui.scene import Button, Scene, Tone
from knaves.ui.screens.alone import MatchScreen
from knaves.ui.screens.match import start_practice
from knaves.ui.screens.own_table import play_on, set_table
from knaves.ui.screens.practice import on_one_line

# Starting again would deal other cards, and nothing may be done for the person.
_DROPPED_BUTTONS = ("restart", "new_match", "undo", "auto_pass", "auto_declare")


class GuidedScreen(MatchScreen):
    """For as long as the script lasts, only the action that it asks for is taken."""

    def __init__(self, app: App, game: str) -> None:
        self.guide: FirstDeal = GAMES[game].load("guided_deal")
        match = load_match(f"{game} max_deals=1\ndeal {self.guide.cards}")
        players = seat_players(match, 0, ["easy"], app.storage.settings.name)
        model = Table.start(match, players, TableOptions(takes_defaults=False), self.guide.script)
        super().__init__(app, set_table(app, model, GuideProgress(app.storage)))

    @property
    def address(self) -> str:
        return f"/learn/{self.match.game.name}"

    @property
    def next_cue(self) -> Cue | None:
        """The script's next action, whoever's it is."""
        script = self.guide.script
        return next(iter(script[actions_done(script, self.view.deal_events) :]), None)

    @property
    def _own_cue(self) -> Cue | None:
        return self.next_cue if self.is_asked else None

    @property
    def _script_has_just_ended(self) -> bool:
        own = sum(event.seat == self.seat for event in self.view.deal_events if event.action)
        return own == sum(cue.seat == self.seat for cue in self.guide.script)

    def _instruction(self, cue: Cue) -> str:
        return capitalised(self.presenter.advice(cue.action)) + "."

    def _not_this_time(self, cue: Cue) -> str:
        return gettext("Not this time. {instruction}", instruction=self._instruction(cue))

    def match_started(self) -> None:
        pass

    def schedule(self) -> None:
        play_on(self.app, self.table)

    def is_on(self, setting: str) -> bool:
        return False

    def _lay_out(self) -> None:
        """The card that the script asks for starts out chosen. Other legal cards still look playable."""
        super()._lay_out()
        if (cue := self._own_cue) and (card := card_of(cue.action)):
            self.chooser.select(card)

    def play(self, card: Card) -> None:
        if (cue := self._own_cue) and (wanted := card_of(cue.action)) != card:
            self.refuse(self._not_this_time(cue))
            if wanted:
                self.chooser.select(wanted)
        else:
            super().play(card)

    def act(self, *actions: str) -> None:
        if (cue := self._own_cue) and actions != (cue.action,):
            self.further = None
            self.refuse(self._not_this_time(cue))
        elif not self.is_asked:
            self.refuse(gettext("Wait for your turn."))
        else:
            super().act(*actions)

    def toggle_premove(self, action: str) -> None:
        self.act(action)

    def hint(self) -> None:
        if cue := self._own_cue:
            self.say(self._instruction(cue), Tone.GOOD)
        else:
            super().hint()

    def title(self) -> str:
        return gettext("{game} · a guided deal", game=gettext(self.match.game.title))

    def scene(self) -> Scene:
        scene, cue = self.table_scene(self.question(), self.tools()), self._own_cue
        question, answers, note = scene.question, scene.answers, ""
        if self.match.winners:
            label, word = gettext("Play a practice match"), pgettext("typed", "practice")
            question, note = gettext("The guided deal is over."), self.guide.ending
            leave = [answer for answer in answers if answer.id == "leave"]
            answers = [Button("practise", label, "C", self._practise, word), *leave]
        elif cue:
            sentences = [question if self.further else "", self._instruction(cue), self._how_to_play()]
            question, note = " ".join(filter(None, sentences)), cue.text
        elif self.next_cue:
            question, answers = "", ()
        elif self.is_asked and self._script_has_just_ended:
            note = self.guide.on_your_own
        if note and self.message and cue:  # The lesson stays in view, so a refusal or a hint goes with the question.
            instruction = self._instruction(cue)
            question = self.message if instruction in self.message else f"{self.message} {instruction}"
        if note and (cue or not self.message):
            scene = replace(scene, message=with_symbols(gettext(note)), tone=Tone.GOOD)
        return replace(
            scene,
            question=question,
            answers=[answer for answer in answers if answer.id not in _DROPPED_BUTTONS],
            tools=on_one_line(tool for tool in scene.tools if tool.id not in _DROPPED_BUTTONS),
        )

    def _how_to_play(self) -> str:
        """Said only for the first card of the deal."""
        has_played = any(event.kind == "play" for event in self.view.deal_events)
        if has_played or self.further or not self.selected:
            return ""
        return gettext("Type it.") if self.plain else gettext("Choose it twice, or use Play card.")

    def _practise(self) -> None:
        self.app.replace(start_practice(self.app, self.match.game.name))
