"""A program that only asks questions, and lists the answers that it took. Its arguments are modules to do without."""

import sys
from functools import partial

sys.modules.update(dict.fromkeys(sys.argv[1:]))

from knaves.storage import Storage  # noqa: E402
from knaves.ui.app import App, Screen  # noqa: E402
from knaves.ui.dialogs import Prompt, confirm  # noqa: E402
from knaves.ui.scene import Button, Page, Scene, Text  # noqa: E402
from knaves.ui.terminal.loop import run_curses  # noqa: E402


class Quiz(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.taken = []

    def scene(self):
        app, take = self.app, self.taken.append
        words = {"B": "bluff", "F": "fold", "Space": "pass", "7": "seven", "Down": "down"}
        answers = [Button(word, word.title(), key, partial(take, word)) for key, word in words.items()]
        tools = [
            Button("undo", "Undo", "U", partial(take, "undo")),
            Button("new", "New", "N", partial(confirm, app, "New", "Sure?", partial(take, "new"))),
            Button("name", "Name", "W", partial(app.push, Prompt(app, "Name", "Who?", take))),
            Button("end", "End", "X", partial(take, "end")),
        ]
        body = Page([Text(f"Taken: {' '.join(self.taken)}.")])
        return Scene("Quiz", body, question=f"Question {len(self.taken)}?", answers=answers, tools=tools)


app = App(Storage())
app.push(Quiz(app))
run_curses(app, unicode=True)
