"""The dialogs that give a link to send: to a study, a position, a finished deal or a challenge."""

import json
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from knaves.matches.records import Reading
from knaves.session.links import Challenge, SharedDeal
from knaves.solver.position import Position
from knaves.studies.study import Study
from knaves.support.language import gettext
from knaves.support.link_data import pack_link
from knaves.ui.app import App
from knaves.ui.dialogs import show
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Block, Button, Command, Download, Link, Text, Tone


def position_address(position: Position) -> str:
    """The address of the analysis board with this position.

    >>> from knaves.solver.notation import parse_position
    >>> position_address(parse_position("toepen T... 9... 8..."))
    '/position/toepen%20T...%209...%208...%20leader%3D0%20hero%3D0'
    """
    return f"/position/{quote(str(position), safe='')}"


def study_address(study: Study) -> str:
    """The record that leads to the position is left out, as play does not need it."""
    return f"/study/{pack_link(replace(study, record=None).entry())}"


def deal_address(reading: Reading, number: int, names: Names) -> str:
    return f"/deal/{SharedDeal.of(reading, number, names.seat, names.given).packed()}"


def share_buttons(app: App, command: Command) -> list[Button]:
    """A terminal has no use for links, and gets no button."""
    return [Button("share", gettext("Share"), "", command)] * app.on_page


def share_position(app: App, position: Position) -> None:
    _show_links(app, [_link(app, position_address(position), gettext("This position, on the analysis board"))])


def share_study(app: App, study: Study) -> None:
    _show_links(app, [_link(app, study_address(study), gettext("This study, for a friend to solve"))])


def share_deal(app: App, reading: Reading, number: int, names: Names, position: Position | None = None) -> None:
    """For a deal that is being looked over, with the position that is on the table, if there is one."""
    links = [_link(app, deal_address(reading, number, names), gettext("This deal, to go over card by card"))]
    if position and position.size:
        links.append(_link(app, position_address(position), gettext("This position, on the analysis board")))
    _show_links(app, links, *[_record_file(reading)] * (not app.is_guest))


def share_play(app: App, reading: Reading, number: int | None, names: Names, levels: Sequence[str]) -> None:
    """For what the person has played: a finished deal, or with no `number` only the whole match."""
    match, name, links = reading.match, app.storage.settings.name, []
    if match.winners:
        whole = Challenge.to_match(match, names.seat, levels, name)
        links.append(_link(app, f"/challenge/{whole.packed()}", gettext("Play my cards: the whole match")))
    if number is not None:
        one = Challenge.to_deal(match, number, names.seat, levels, name)
        links.append(_link(app, f"/challenge/{one.packed()}", gettext("Play my cards: this deal")))
        links.append(_link(app, deal_address(reading, number, names), gettext("This deal, to go over card by card")))
    about = Text(gettext("A friend who plays your cards sees both results afterwards."))
    _show_links(app, [about, *links], _record_file(reading))


def _record_file(reading: Reading) -> Download:
    name = f"{reading.match.game.name}-record.json"
    return Download(gettext("Save the record as a file"), name=name, content=json.dumps(reading.document) + "\n")


def _link(app: App, address: str, heading: str) -> Link:
    """A server's own link is never part of it, since whoever has that can do all that the host can."""
    return Link(f"{app.site_url}#{address}", heading=heading)


def _show_links(app: App, blocks: Sequence[Block], *files: Download) -> None:
    advice = gettext("Put this after the address of any knaves site. Keep the link to this server to yourself.")
    show(app, gettext("Share"), [*blocks, *[Text(advice, Tone.QUIET)] * (not app.site_url), *files])
