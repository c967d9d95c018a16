"""Runs a table inside one app: alone, at one keyboard, guided or watched. A hosted table runs in the server instead."""

from dataclasses import replace
from typing import Any

from knaves.session.commands import Pause
from knaves.session.live_table import LiveTable, TableStore
from knaves.session.table import Table
from knaves.support.language import gettext
from knaves.ui.app import App
from knaves.ui.scene import Fact, Scene

# A longer seed, which only `--seed` can give, is on the rules page alone.
LONGEST_SEED_IN_VIEW = 20


def set_table(app: App, model: Table, store: TableStore | None = None) -> LiveTable:
    """The table is saved at once, but waits until `play_on`."""
    table = LiveTable(model, app.new_agenda(), store)
    table.send(Pause(True))
    return table


def play_on(app: App, table: LiveTable, *, paused: bool = False, **options: Any) -> None:
    """At the pace in the settings, and with these `TableOptions` changed."""
    if table.agenda not in app.table_agendas:
        app.table_agendas.append(table.agenda)
    table.configure(pause=app.storage.settings.pause, **options)
    table.send(Pause(paused))


def with_seed(app: App, scene: Scene, seed: int) -> Scene:
    """A terminal has the seed in its title. A page gets it as a fact, which it hides on a touch screen."""
    if len(str(seed)) > LONGEST_SEED_IN_VIEW:
        return scene
    if app.on_page:
        return replace(scene, facts=[*scene.facts, Fact(gettext("Seed"), str(seed), id="seed")])
    return replace(scene, title=gettext("{title} · seed {seed}", title=scene.title, seed=seed))


def put_away(app: App, table: LiveTable) -> None:
    table.stop()
    if table.agenda in app.table_agendas:
        app.table_agendas.remove(table.agenda)
