"""The chat of a hosted table."""

from functools import partial

from knaves.session.hosting.chat import REACTIONS
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext, pgettext
from knaves.support.text import on_or_off
from knaves.ui.app import App
from knaves.ui.scene import Block, Button, Entry, Page, Scene, Text, Tone
from knaves.ui.screens.hosted.visit import Visit, VisitScreen

CHAT_KEY = "/"
LINES_IN_VIEW = 8


def chat_button(app: App, visit: Visit) -> Button:
    label = gettext("Chat")
    if app.plain:
        how = gettext(
            "To chat, type {word} and your text. Type {mute} to hide the chat, or to show it again.", **_words()
        )
        return Button("chat", label, CHAT_KEY, partial(app.notify, how))
    member = visit.member
    said = [line for line in visit.room.chat.seen_by(member) if not line.is_notice and line.number > visit.chat_read]
    unread = sum(member is not None and line.member != member.number for line in said)
    detail = ngettext("{count} new", "{count} new", unread) if unread else ""
    return Button("chat", label, CHAT_KEY, lambda: app.push(ChatScreen(app, visit)), detail=detail, prominent=True)


def _words() -> dict[str, str]:
    return {"word": pgettext("typed", "say"), "mute": pgettext("typed", "mute")}


def chat_line_typed(app: App, visit: Visit, line: str) -> bool:
    """Takes plain mode's `say TEXT` and `mute`."""
    word, _, text = line.strip().partition(" ")
    if (member := visit.member) is None or word.lower() not in _words().values():
        return False
    if word.lower() == _words()["word"]:
        visit.room.say(member, text)
    else:
        visit.room.mute(member, None)
        app.notify(gettext("The chat is hidden.") if member.mutes_all else gettext("The chat is shown."))
    return True


class ChatScreen(VisitScreen):
    """Sending a line or a reaction closes it, as the table is what people came for."""

    _problem = ""

    def closed(self) -> None:
        self.visit.chat_read = self.room.chat.last_number

    def _send(self, speak: partial[None]) -> None:
        try:
            speak()
        except KnavesError as error:
            self._problem = str(error)
        else:
            self.app.pop()

    def scene(self) -> Scene:
        room, member = self.room, self.visit.member
        lines = room.chat.seen_by(member)[-LINES_IN_VIEW:]
        blocks: list[Block] = [Text(line.words(), Tone.QUIET if line.is_notice else Tone.PLAIN) for line in lines]
        close = Button("close", gettext("Close"), "Escape", self.app.pop)
        if member is None:
            return Scene(gettext("Chat"), Page(blocks, dialog=True), answers=[close])
        entry = Entry("say", gettext("Your message"), lambda text: self._send(partial(room.say, member, text)))
        reactions = [
            Button(f"react:{id}", gettext(words), "", partial(self._send, partial(room.react, member, id)))
            for id, words in REACTIONS.items()
        ]
        mute = Button(
            "mute", gettext("Mute"), "Tab", partial(room.mute, member, None), detail=on_or_off(member.mutes_all)
        )
        page = Page(blocks, dialog=True, entry=entry)
        return Scene(gettext("Chat"), page, message=self._problem, tone=Tone.BAD, answers=[*reactions, mute, close])
