"""The host's screens: the menu with its table for friends, and the page of links and seats."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Protocol

import segno

from knaves.matches.match import Match
from knaves.session.hosted import HostedMatch
from knaves.session.seating import Player
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import confirm, leave_button
from knaves.ui.scene import Block, Button, Link, Page, Row, Scene, Text, Tone
from knaves.ui.screens.company import CompanySetup
from knaves.ui.screens.hosted_table import HostedSeatScreen
from knaves.ui.screens.menu import MainMenu

_LOOPBACK_ONLY = "These links work on this computer only. For phones, start the server with knaves serve --lan."


class House(Protocol):
    """The server, as the host's screens see it. It has one table for friends at a time."""

    @property
    def hosted(self) -> HostedMatch | None: ...

    @property
    def is_reachable(self) -> bool:
        """Whether links work on other machines."""

    def link(self, token: str) -> str: ...

    def open_table(self, hosted: HostedMatch) -> None: ...

    def close_table(self) -> None: ...


def open_host(house: House, app: App) -> None:
    """Opens the menu, and over it the friends' table if there is one."""
    app.push(menu := HostMenu(app, house))
    if house.hosted:
        menu.sit_down(house.hosted)


class HostMenu(MainMenu):
    def __init__(self, app: App, house: House) -> None:
        super().__init__(app)
        self._house = house

    def scene(self) -> Scene:
        scene, hosted = super().scene(), self._house.hosted
        assert isinstance(scene.body, Page)
        if hosted:
            detail = "Go back to the match with your friends."
            row = Row("your_table", "Your table", partial(self.sit_down, hosted), hosted.match.game.title, detail, "F")
        else:
            row = Row(
                "invite_friends",
                "Invite friends",
                self._set_up,
                detail="Each plays from their own phone or computer.",
                key="F",
            )
        blocks = list(scene.body.blocks)
        after_match = next(place for place, block in enumerate(blocks, 1) if getattr(block, "key", "") == "M")
        blocks.insert(0 if hosted else after_match, row)
        return replace(scene, body=replace(scene.body, blocks=blocks))

    def _set_up(self) -> None:
        self.app.push(CompanySetup(self.app, self._start, by_link=True))

    def _start(self, match: Match, players: Sequence[Player], hints: bool) -> None:
        guests_unnamed = [player._replace(name="") if player.is_person else player for player in players[1:]]
        host = players[0]._replace(name=self.app.storage.settings.name or "Host")
        hosted = HostedMatch.start(self.app.storage, match, [host, *guests_unnamed], hints=hints)
        self._house.open_table(hosted)
        self.app.pop()
        self.sit_down(hosted)

    def sit_down(self, hosted: HostedMatch) -> None:
        self.app.push(table := HostScreen(self.app, hosted, self._house))
        if not hosted.has_begun:
            table.show_players()


class HostScreen(HostedSeatScreen):
    """A guest's table, and one button more."""

    def __init__(self, app: App, hosted: HostedMatch, house: House) -> None:
        super().__init__(app, hosted, hosted.seat)
        self._house = house

    def show_players(self) -> None:
        self.app.push(PlayersScreen(self.app, self.hosted, self._house))

    def _about_the_absent(self) -> str:
        return " Under Players you can hand an empty seat to a computer."

    def _lobby_tools(self) -> list[Button]:
        return [Button("players", "Players", "A", self.show_players), leave_button(self.app)]


def _link_block(address: str, heading: str) -> Link:
    return Link(address, heading=heading, code=["".join(map(str, row)) for row in segno.make_qr(address).matrix])


class PlayersScreen(Screen):
    """If it is open when the last guest arrives, it makes way for the table."""

    def __init__(self, app: App, hosted: HostedMatch, house: House) -> None:
        super().__init__(app)
        self._hosted, self._house = hosted, house
        self._gathering = not hosted.has_begun
        self._link: Callable[[str, str], Link] = lru_cache(2 * len(hosted.tokens))(_link_block)
        hosted.listeners.append(self._follow)

    def closed(self) -> None:
        self._hosted.listeners.remove(self._follow)

    def _follow(self) -> None:
        if self._gathering and self._hosted.has_begun and self.app.top is self:
            self.app.pop()
        self.app.wake()

    def scene(self) -> Scene:
        hosted, house = self._hosted, self._house
        advice = "Give each friend their own link, or let them scan it. Whoever has a link has that seat."
        blocks: list[Block] = [Text(advice, Tone.QUIET)]
        if not house.is_reachable:
            blocks.append(Text(_LOOPBACK_ONLY, Tone.BAD))
        for seat in (*hosted.tokens, hosted.seat):
            blocks += self._blocks_of(seat)
        hints = partial(hosted.allow_hints, not hosted.hints)
        blocks.append(Row("hints_for_all", "Hints for all", hints, "on" if hosted.hints else "off", key="H"))
        question = "" if hosted.has_begun else "Play begins when every seat is taken."
        table = Button("to_the_table", "To the table", "Escape", self.app.pop, "table", also=("A", "X", "Backspace"))
        close = partial(confirm, self.app, "Close the table", "End this match, and stop every link?", self._close)
        return Scene(
            "Players",
            Page(blocks),
            question=question,
            tools=[table, Button("close_the_table", "Close the table", "D", close)],
        )

    def _blocks_of(self, seat: int) -> list[Block]:
        hosted = self._hosted
        side = hosted.sides.get(seat)
        name = hosted.players[seat].name if side else "Watchers"
        blocks: list[Block] = []
        if seat in hosted.tokens:
            state = "invited" if seat in hosted.unnamed else "here" if seat in hosted.present else "away"
            heading = f"{name}: {state}" if side else "To watch, seeing no hand"
            blocks.append(self._link(self._house.link(hosted.tokens[seat]), heading))
        if side and side.stand_in:
            blocks.append(
                Row(f"hand_back:{seat}", f"Hand the seat back to {name}", partial(hosted.hand_over, seat, ""))
            )
        elif side:
            level = self.app.storage.settings.level
            blocks.append(
                Row(
                    f"hand_over:{seat}",
                    f"Let a computer play for {name}",
                    partial(hosted.hand_over, seat, level),
                    level,
                )
            )
        if seat in hosted.tokens and seat not in hosted.unnamed:
            question = f"Stop the link for {name}, and make another?"
            renew = partial(confirm, self.app, "New link", question, partial(hosted.renew_link, seat))
            blocks.append(Row(f"new_link:{seat}", f"New link for {name}", renew))
        return blocks

    def _close(self) -> None:
        self.app.pop(2)
        self._house.close_table()
