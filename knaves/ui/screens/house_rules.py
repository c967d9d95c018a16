"""The screen that sets a game's options for the person's new matches."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from knaves.engine.card_words import card_text
from knaves.engine.cards import CARDS, SUITS, parse_jacks
from knaves.engine.options import Option, Rules
from knaves.games import find_game
from knaves.games.game import Game
from knaves.session.tables import changed_rules
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.text import listed, quoted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Prompt, back_button
from knaves.ui.presenters.rule_words import RuleWords, rule_words, value_words
from knaves.ui.scene import Button, Page, Row, Scene, Text, Tone

# An option with more values than this is typed in.
MOST_STEPS = 10
JACK_COSTS = 10  # A jack costs from 0 to 9.


def house_rules(app: App, game: Game) -> dict[str, object]:
    """The game's saved options, without any that this release does not know."""
    saved = app.storage.settings.house_rules.get(game.name, {})
    usable = {}
    for name, value in saved.items():
        try:
            game.rules.read({name: value})
        except KnavesError as error:
            app.notify(gettext("A saved house rule is ignored: {problem}", problem=error))
        else:
            usable[name] = value
    return usable


def _rule_row(id: str, words: RuleWords, value: str, default: str, step: Callable[[int], object]) -> Row:
    shown = value if value == default else gettext("{value} (changed)", value=value)
    usually = gettext("Usually: {value}.", value=default)
    return Row(id, words.label, partial(step, 1), shown, f"{words.effect} {usually}", previous=partial(step, -1))


def _allowed(option: Option) -> str:
    """What may be typed. The option's own description is in English, for programs."""
    choices = option.choices
    if choices and isinstance(first := choices[0], int) and choices == tuple(range(first, first + len(choices))):
        return gettext("a whole number from {lowest} to {highest}", lowest=first, highest=choices[-1])
    return listed(choices, "or") or option.allowed


class HouseRulesScreen(Screen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.game = find_game(game)
        self.defaults = self.game.rules().spelled()
        self.values = self.game.rules.read(house_rules(app, self.game)).spelled()

    @property
    def address(self) -> str:
        return f"/rules/{self.game.name}"

    def scene(self) -> Scene:
        intro = Text(gettext("These hold for your new matches. A match under way keeps its own."), Tone.QUIET)
        reset = Button(
            "defaults",
            gettext("Defaults"),
            "D",
            partial(self._save, self.game.rules()),
            enabled=self.values != self.defaults,
        )
        page = Page([intro, *self.rows()])
        return Scene(
            gettext("House rules: {game}", game=gettext(self.game.title)), page, tools=[reset, back_button(self.app)]
        )

    def rows(self) -> list[Row]:
        return [row for name in self.values for row in self.rows_of(name)]

    def rows_of(self, name: str) -> list[Row]:
        """One row for an option, or one for each jack if it gives their costs."""
        if self.game.rules.options()[name].read is parse_jacks:
            usual = parse_jacks(str(self.defaults[name]))
            return [self._jack_row(name, suit) for suit in sorted(range(len(SUITS)), key=lambda suit: -usual[suit])]
        return [self.row(name)]

    def row(self, name: str) -> Row:
        option, words = self.game.rules.options()[name], rule_words(self.game, name)
        value, default = (value_words(self.game, name, values[name]) for values in (self.values, self.defaults))
        if 0 < len(option.choices) <= MOST_STEPS:
            return _rule_row(name, words, value, default, partial(self._step, name, option))
        row = _rule_row(name, words, value, default, lambda _: self._ask(name, option))
        return replace(row, previous=None)

    def _jack_row(self, name: str, suit: int) -> Row:
        costs, usual = (parse_jacks(str(values[name])) for values in (self.values, self.defaults))

        def step(change: int) -> None:
            self._set(name, [*costs[:suit], (costs[suit] + change) % JACK_COSTS, *costs[suit + 1 :]])

        label = gettext("Cost of {card}", card=card_text(CARDS[f"J{SUITS[suit]}"]))
        words = rule_words(self.game, name)._replace(label=label)
        return _rule_row(f"{name}:{SUITS[suit]}", words, str(costs[suit]), str(usual[suit]), step)

    def _step(self, name: str, option: Option, step: int) -> None:
        choices = option.choices
        self._set(name, choices[(choices.index(self.values[name]) + step) % len(choices)])

    def _ask(self, name: str, option: Option) -> None:
        words = rule_words(self.game, name)
        question = gettext("Type {allowed}.", allowed=_allowed(option))
        self.app.push(Prompt(self.app, words.label, f"{words.effect} {question}", partial(self._set, name)))

    def _set(self, name: str, value: object) -> None:
        try:
            rules = self.game.rules.read({**self.values, name: value})
        except KnavesError:
            allowed = _allowed(self.game.rules.options()[name])
            raise KnavesError(
                gettext("It must be {allowed}, not {value}.", allowed=allowed, value=quoted(value))
            ) from None
        self._save(rules)

    def _save(self, rules: Rules) -> None:
        self.values = rules.spelled()
        self.app.storage.set_house_rules(self.game.name, changed_rules(rules))
