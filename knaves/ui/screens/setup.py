"""Setting up a table of Toepen: how many play, and then by which rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from knaves.games import GAMES
from knaves.games.toepen import CAFE, ToepenRules
from knaves.session.tables import changed_rules
from knaves.support.language import N_, gettext, ngettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Dialog, back_button
from knaves.ui.scene import Audience, Block, Button, Page, Row, Scene, Text
from knaves.ui.screens.house_rules import HouseRulesScreen, house_rules
from knaves.ui.screens.match import start_match
from knaves.ui.screens.names import names_row
from knaves.ui.screens.settings import level_row

_COUNTS = {2: N_("Two"), 3: N_("Three"), 4: N_("Four"), 5: N_("Five"), 6: N_("Six"), 7: N_("Seven"), 8: N_("Eight")}
_CLASSIC = N_("Ten lives, and the match ends when anyone has lost them. Anyone may knock, before or after any card.")
_CAFE = N_(
    "Play goes on until one is left. A player on their last life forces a deal for two. You knock only on your own "
    "turn, and three pictures with a seven earn an exchange too."
)


def set_up_toepen(app: App) -> None:
    """Asks the number of players. The match will take the place of the screen that is open now."""
    usual = app.storage.settings.toepen_players
    if usual not in _COUNTS:
        usual = _own_rules(app).players

    def choose_rules(players: int) -> None:
        app.push(TableChoice(app, players))

    answers = [
        Button(
            f"players:{count}",
            gettext(word),
            str(count),
            partial(choose_rules, count),
            also=("Enter",) * (count == usual),
        )
        for count, word in _COUNTS.items()
    ]
    notes = [
        Text(gettext("You and one to seven computer players.")),
        Text(gettext("Enter takes {count}.", count=gettext(_COUNTS[usual]).lower()), audience=Audience.KEYBOARD),
    ]
    app.push(Dialog(app, gettext("Toepen"), notes, answers, gettext("How many players?")))


def _own_rules(app: App) -> ToepenRules:
    return ToepenRules.read(house_rules(app, GAMES["toepen"]))


class TableChoice(Screen):
    def __init__(self, app: App, players: int) -> None:
        super().__init__(app)
        self.players = players
        self._changes = 0

    def shown(self) -> None:
        self._changes = len(changed_rules(_own_rules(self.app)).keys() - {"players"})

    def scene(self) -> Scene:
        app = self.app
        own = ngettext("{count} change", "{count} changes", self._changes) if self._changes else ""
        tables = {
            "classic": Row(
                "classic", gettext("Classic"), partial(self._start, "classic", {}), detail=gettext(_CLASSIC), key="1"
            ),
            "cafe": Row("cafe", gettext("Café"), partial(self._start, "cafe", CAFE), detail=gettext(_CAFE), key="2"),
            "own": Row(
                "my_own_rules",
                gettext("My own rules"),
                self._edit,
                own,
                gettext("Set each house rule, and then start."),
                "3",
            ),
        }
        usual = app.storage.settings.toepen_table
        if usual not in tables:
            usual = "own" if self._changes else "classic"
        tables[usual] = replace(tables[usual], current=True)
        blocks: list[Block] = [*tables.values(), Text(""), level_row(app, "L"), names_row(app, "N", self.players)]
        # Plain mode has no focus for Enter to choose, and not every keyboard has an accent.
        typed = [
            Button("usual", gettext("Usual"), "Enter", tables[usual].command, hidden=True),
            Button("cafe", gettext("Cafe"), "2", tables["cafe"].command, hidden=True),
        ]
        title = gettext("Toepen for {count}", count=gettext(_COUNTS[self.players]).lower())
        return Scene(
            title, Page(blocks), question=gettext("Which rules?"), tools=[*typed * app.plain, back_button(app)]
        )

    def _edit(self) -> None:
        self.app.push(OwnRulesScreen(self.app, partial(self._start, "own")))

    def _start(self, table: str, rules: Mapping[str, object]) -> None:
        app = self.app
        app.storage.change_settings(toepen_players=self.players, toepen_table=table)
        match = start_match(app, "toepen", rules={**ToepenRules().spelled(), **rules, "players": self.players})
        app.replace(match, len(app.screens) - app.screens.index(self) + 1)


class OwnRulesScreen(HouseRulesScreen):
    """The house rules as the last step to a match, whose number of players is settled."""

    def __init__(self, app: App, start: Callable[[Mapping[str, object]], None]) -> None:
        super().__init__(app, "toepen")
        self._start = start

    def rows(self) -> list[Row]:
        start = Row(
            "start_the_match",
            gettext("Start the match"),
            partial(self._start, self.values),
            detail=gettext("Play by the rules below."),
            key="S",
        )
        return [start, *(self.row(name) for name in self.values if name != "players")]
