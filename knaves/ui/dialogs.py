"""Dialogs and buttons that any screen can use. A dialog closes before it runs the answer's command."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.text import on_or_off, printable
from knaves.ui.app import App, Screen
from knaves.ui.scene import Block, Button, Command, Entry, Page, Scene, Text, Tone

FULL_SCREEN_KEY = "V"


class Dialog(Screen):
    """Something to read or answer, in a box over the screen below. Escape closes it and does nothing."""

    address = ""

    def __init__(
        self, app: App, title: str, blocks: Sequence[Block], answers: Sequence[Button] = (), question: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.blocks, self.question = title, blocks, question
        closing = [replace(answer, command=partial(self._answer, answer.command)) for answer in answers]
        self.answers = closing or [Button("close", gettext("Close"), "Escape", app.pop, also=("Enter", "Space", "X"))]

    def _answer(self, command: Command) -> None:
        self.app.pop()
        command()

    def scene(self) -> Scene:
        body = Page(self.blocks, dialog=True)
        escape = Button("cancel", gettext("Cancel"), "Escape", self.app.pop, hidden=True)
        return Scene(self.title, body, question=self.question, answers=self.answers, tools=[escape])


class Prompt(Screen):
    """Asks for a short text until `accept` takes it without raising a KnavesError."""

    def __init__(self, app: App, title: str, question: str, accept: Callable[[str], object]) -> None:
        super().__init__(app)
        self.title, self.question, self.accept = title, question, accept
        self.problem = ""

    def _submit(self, text: str) -> None:
        try:
            self.accept(text)
        except KnavesError as error:
            self.problem = str(error)
        else:
            self.app.pop()

    def scene(self) -> Scene:
        body = Page([], dialog=True, entry=Entry("entry", self.title, self._submit))
        cancel = Button("cancel", gettext("Cancel"), "Escape", self.app.pop)
        return Scene(self.title, body, message=self.problem, tone=Tone.BAD, question=self.question, answers=[cancel])


def show(app: App, title: str, blocks: Sequence[Block]) -> None:
    """Opens a page to read, such as the rules. Plain mode prints it and carries on."""
    app.push(Dialog(app, title, blocks))


def confirm(app: App, title: str, question: str, command: Command) -> None:
    """Runs the command only after a Y."""
    answers = [Button("yes", gettext("Yes"), "Y", command), Button("no", gettext("No"), "N", lambda: None)]
    app.push(Dialog(app, title, [], answers, question))


def ask_to_quit(app: App) -> None:
    """Ends the program, but asks first if something is not saved."""
    _leave_if_saved(app, app.quit, gettext("Quit without saving?"))


def leave_button(app: App, screens: int = 1) -> Button:
    """Closes a table, but asks first if something is not saved."""
    return Button(
        "leave",
        gettext("Leave"),
        "X",
        partial(_leave_if_saved, app, partial(app.pop, screens), gettext("Leave without saving?")),
    )


def _leave_if_saved(app: App, leave: Command, question: str) -> None:
    app.retry_saving()
    if not app.storage.unsaved:
        leave()
        return
    folder = printable(str(app.storage.folder.path))
    trouble = gettext(
        "Your latest play or changes cannot be saved in {folder} ({cause}).", folder=folder, cause=app.storage.unsaved
    )
    blocks = [Text(trouble), Text(gettext("They are lost when the program ends, unless that is put right first."))]
    again = Button("try_again", gettext("Try again"), "T", partial(_leave_if_saved, app, leave, question))
    answers = [Button("yes", gettext("Yes"), "Y", leave), Button("no", gettext("No"), "N", lambda: None), again]
    app.push(Dialog(app, gettext("Not saved"), blocks, answers, question))


def back_button(app: App) -> Button:
    return Button("back", gettext("Back"), "Escape", app.pop, also=("X", "Backspace"))


def window_buttons(app: App, can_pause: bool = True) -> list[Button]:
    """Pause (Z), full screen (V) and sound (M), for the tools of any table."""

    def pause() -> None:
        resume = Button("resume", gettext("Resume"), "Z", lambda: None, also=("Enter", "Space"))
        app.push(Dialog(app, gettext("Paused"), [Text(gettext("The computer players are waiting for you."))], [resume]))

    def switch_view() -> None:
        app.full_screen = not app.full_screen

    sound = app.storage.settings.sound
    return [
        *[Button("pause", gettext("Pause"), "Z", pause, plain=False)] * can_pause,
        Button(
            "full_screen",
            gettext("Full screen"),
            FULL_SCREEN_KEY,
            switch_view,
            plain=False,
            detail=on_or_off(True) if app.full_screen else "",
        ),
        Button(
            "sound",
            gettext("Sound"),
            "M",
            partial(app.storage.change_settings, sound=not sound),
            detail=on_or_off(sound),
        ),
    ]
