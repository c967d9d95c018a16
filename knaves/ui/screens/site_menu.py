"""The home screen of the static site, which has no server for friends and no program to quit."""

from dataclasses import replace

from knaves import __version__
from knaves.support.language import gettext
from knaves.ui.app import Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Block, Link, Page, Row, Scene, Text
from knaves.ui.screens.menu import MainMenu
from knaves.ui.screens.multiplayer_setup import KeyboardSetup


class SiteMenu(MainMenu):
    def scene(self) -> Scene:
        app, scene = self.app, super().scene()
        assert isinstance(scene.body, Page)
        friends = Row("invite_friends", gettext("With friends"), lambda: app.push(FriendsScreen(app)), key="F")
        about = Row("about", gettext("About this site"), lambda: app.push(AboutScreen(app)), key="A")
        blocks = [block for block in scene.body.blocks if getattr(block, "id", "") != "quit"]
        after_match = next(place for place, block in enumerate(blocks, 1) if getattr(block, "id", "") == "match")
        blocks.insert(after_match, friends)
        tools = [tool for tool in scene.tools if tool.id != "quit"]
        return replace(scene, body=replace(scene.body, blocks=[*blocks, about]), tools=tools)


class FriendsScreen(Screen):
    address = "/friends"

    def scene(self) -> Scene:
        app = self.app
        challenging = gettext(
            "When a deal or match is over, choose Share. Your friend plays your cards, and sees both results."
        )
        serving = gettext(
            "This needs a server, which this site is not. One of you installs knaves on a computer, runs the command "
            "below and chooses Invite friends. The others, on the same network, only open the link that it gives."
        )
        blocks: list[Block] = [
            Row(
                "several_people",
                gettext("Several people"),
                self._set_up,
                "",
                gettext("Take turns on this device."),
                "P",
            ),
            Text(challenging, heading=gettext("Send a challenge")),
            Text(serving, heading=gettext("At one table, each on their own device")),
            Text("knaves serve --lan"),
        ]
        return Scene(gettext("With friends"), Page(blocks), tools=[back_button(app)])

    def _set_up(self) -> None:
        self.app.push(KeyboardSetup(self.app))


class AboutScreen(Screen):
    address = "/about"

    def scene(self) -> Scene:
        privacy = gettext("Everything runs on this device, and nothing about your play leaves it.")
        installing = gettext(
            "After one visit the site works without a connection. To keep it among your apps, choose Install or Add "
            "to Home Screen in your browser's menu."
        )
        blocks: list[Block] = [
            Text(privacy, heading=gettext("Version {version}", version=__version__)),
            Text(installing),
            Link(f"{self.app.site_url}notices.txt", heading=gettext("The licences of the software that it runs on")),
        ]
        return Scene(gettext("About this site"), Page(blocks), tools=[back_button(self.app)])
