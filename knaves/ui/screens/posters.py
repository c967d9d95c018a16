"""The home screen's pictures of the games, and its one large button."""

from collections.abc import Callable, Sequence
from functools import partial

from knaves.engine.cards import parse_cards
from knaves.games import GAMES
from knaves.games.game import Game
from knaves.storage import Save
from knaves.support.language import gettext
from knaves.ui.app import App, Screen
from knaves.ui.scene import Block, Button, Cards, Command, Page, Poster, Row, Scene, Text, Tile
from knaves.ui.screens.guided import GuidedScreen
from knaves.ui.screens.match import start_match
from knaves.ui.screens.save_words import save_words
from knaves.ui.screens.settings import level_row


class GameOffer(Screen):
    """What a picture opens: the game in a sentence, and the ways to begin. A newcomer is asked about a guide first."""

    def __init__(self, app: App, game: Game, is_new: bool = False, resume: Command | None = None) -> None:
        super().__init__(app)
        self._game, self._is_new, self._resume = game, is_new, resume

    def scene(self) -> Scene:
        app, game = self.app, self._game
        blocks: list[Block] = [Cards([Tile(card) for card in parse_cards(game.poster)]), Text(gettext(game.blurb))]
        play = Button("play", gettext("Just play") if self._asks else gettext("Play"), "P", self._play)
        guide = [Button("guided_deal", gettext("Guided deal"), "G", self._guide)] if game.parts.guided_deal else []
        if self._asks:
            answers, tools = guide, [play]
        elif self._resume:
            answers = [Button("continue", gettext("Continue"), "C", partial(self._continue, self._resume))]
            tools = [Button("new_match", gettext("New match"), "P", self._play), *guide]
        else:
            answers, tools = [play], guide
        if not self._is_new:
            blocks.append(level_row(app, "L"))
        if set_up := game.load("setup"):
            blocks.append(Row("players", gettext("Players and rules"), partial(set_up, app), key="R"))
        question = gettext("New to it? A guided deal shows you how in five minutes.") if self._asks else ""
        tools.append(Button("cancel", gettext("Cancel"), "Escape", app.pop, hidden=True))
        return Scene(gettext(game.title), Page(blocks, dialog=True), question=question, answers=answers, tools=tools)

    @property
    def _asks(self) -> bool:
        return self._is_new and bool(self._game.parts.guided_deal)

    def _play(self) -> None:
        self.app.replace(start_match(self.app, self._game.name))

    def _guide(self) -> None:
        self.app.replace(GuidedScreen(self.app, self._game.name))

    def _continue(self, resume: Command) -> None:
        self.app.pop()
        resume()


def posters(app: App, is_new: bool, saves: Sequence[Save], resume: Callable[[Save], object]) -> list[Poster]:
    def offer(game: Game) -> None:
        save = next((save for save in saves if save.title == game.title), None)
        app.push(GameOffer(app, game, is_new, partial(resume, save) if save else None))

    return [
        Poster(
            f"poster:{name}",
            gettext(game.title),
            partial(offer, game),
            gettext(game.blurb),
            game.setting,
            parse_cards(game.poster),
        )
        for name, game in GAMES.items()
    ]


def play_button(app: App, is_new: bool, saves: Sequence[Save], resume: Callable[[Save], object]) -> Button:
    """Continues the latest unfinished game, or else offers the game that was played last."""
    if saves:
        detail = " · ".join(save_words(app.storage, saves[0]))
        return Button("continue", gettext("Continue"), "", partial(resume, saves[0]), detail=detail)

    def offer() -> None:
        results = sorted(app.storage.finished_matches().values(), key=lambda result: -(result.finished_at or 0))
        played = (GAMES[result.game] for result in results if result.game in GAMES)
        app.push(GameOffer(app, next(played, next(iter(GAMES.values()))), is_new))

    return Button("play", gettext("Play"), "", offer)
