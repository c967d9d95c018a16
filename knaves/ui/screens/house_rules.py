"""The screen that sets a game's options for the person's new matches."""

from functools import partial

from knaves.engine.options import Option, Rules
from knaves.games import find_game
from knaves.games.game import Game
from knaves.session.tables import changed_rules, every_rule
from knaves.support.errors import KnavesError
from knaves.support.text import quoted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Prompt, back_button
from knaves.ui.presenters.rule_words import rule_words, value_words
from knaves.ui.scene import Button, Page, Row, Scene, Text, Tone

# An option with more values than this is typed in.
MOST_STEPS = 10


def house_rules(app: App, game: Game) -> dict[str, object]:
    """The game's saved options, without any that this release does not know."""
    saved = app.storage.settings.house_rules.get(game.name, {})
    usable = {}
    for name, value in saved.items():
        try:
            game.rules.read({name: value})
        except KnavesError as error:
            app.notify(f"A saved house rule is ignored: {error}")
        else:
            usable[name] = value
    return usable


class HouseRulesScreen(Screen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.game = find_game(game)
        self.defaults = every_rule(self.game.rules())
        self.values = every_rule(self.game.rules.read(house_rules(app, self.game)))

    def scene(self) -> Scene:
        intro = Text("These hold for your new matches. A match under way keeps its own.", Tone.QUIET)
        reset = Button(
            "defaults", "Defaults", "D", partial(self._save, self.game.rules()), enabled=self.values != self.defaults
        )
        page = Page([intro, *self.rows()])
        return Scene(f"House rules: {self.game.title}", page, tools=[reset, back_button(self.app)])

    def rows(self) -> list[Row]:
        return [self.row(name) for name in self.values]

    def row(self, name: str) -> Row:
        option, words = self.game.rules.options()[name], rule_words(self.game, name)
        value, default = (value_words(self.game, name, values[name]) for values in (self.values, self.defaults))
        stepped = 0 < len(option.choices) <= MOST_STEPS
        return Row(
            name,
            words.label,
            partial(self._step, name, option, 1) if stepped else partial(self._ask, name, option),
            value + ("" if value == default else " (changed)"),
            f"{words.effect} Usually: {default}.",
            previous=partial(self._step, name, option, -1) if stepped else None,
        )

    def _step(self, name: str, option: Option, step: int) -> None:
        choices = option.choices
        self._set(name, choices[(choices.index(self.values[name]) + step) % len(choices)])

    def _ask(self, name: str, option: Option) -> None:
        words = rule_words(self.game, name)
        self.app.push(Prompt(self.app, words.label, f"{words.effect} Type {option.allowed}.", partial(self._set, name)))

    def _set(self, name: str, value: object) -> None:
        try:
            rules = self.game.rules.read({**self.values, name: value})
        except KnavesError:
            raise KnavesError(f"It must be {self.game.rules.options()[name].allowed}, not {quoted(value)}.") from None
        self._save(rules)

    def _save(self, rules: Rules) -> None:
        self.values = every_rule(rules)
        self.app.storage.set_house_rules(self.game.name, changed_rules(rules))
