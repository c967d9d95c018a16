"""Works the screens by key, without a terminal."""

from knaves.storage import Storage
from knaves.ui import controls
from knaves.ui.app import App


def opened(first, runner=None):
    app = App(Storage(), runner=runner)
    app.push(first(app))
    app.settle()
    return app


def press(app, *keys):
    for key in keys:
        app.run(controls.command_for_key(app.top.scene(), key))
        app.settle()
    return app.top.scene() if app.screens else None


def enter(app, *lines):
    for line in lines:
        app.run(controls.command_for_line(app.top.scene(), line))
        app.settle()
    return app.top.scene()


def facts(app):
    return {fact.label: fact.value for fact in app.top.scene().facts}


def rows(app):
    return [row.value for row in controls.rows_of(app.top.scene())]


def notes(app):
    return " ".join(getattr(note, "text", "") for note in app.top.scene().body.notes)
