"""The table of a match, in any game. What differs between games is in their presenters."""

from collections.abc import Mapping, Sequence

from knaves.engine.fields import field_name
from knaves.games import find_game
from knaves.matches.match import new_match
from knaves.session.match import MatchSession
from knaves.session.seating import HUMAN, seat_players
from knaves.session.shared import SharedMatch
from knaves.storage import Save
from knaves.ui.app import App, Screen
from knaves.ui.scene import Scene
from knaves.ui.screens.house_rules import house_rules
from knaves.ui.screens.match_seat_screen import MatchSeatScreen
from knaves.ui.screens.match_tools import match_question, match_tools
from knaves.ui.screens.one_keyboard import CurtainScreen

# A longer seed, which only `--seed` can give, is on the rules page alone.
LONGEST_SEED_IN_VIEW = 20


def start_match(
    app: App,
    game: str,
    *,
    seed: int | None = None,
    seat: int = 0,
    levels: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    practice: bool = False,
    hints: bool = False,
) -> Screen:
    """`rules` go over the person's house rules. A level of `human` seats another person at this keyboard."""
    given = {field_name(name) for name in rules or {}}
    kept = {name: value for name, value in house_rules(app, find_game(game)).items() if field_name(name) not in given}
    chosen = {**kept, **(rules or {})}
    if HUMAN in levels:
        match, settings = new_match(game, seed, chosen), app.storage.settings
        players = seat_players(match, seat, levels, settings.name, settings.rival_names)
        return CurtainScreen(app, SharedMatch.start(app.storage, match, players, seat, hints, seed is not None))
    return MatchScreen(app, MatchSession.start(app.storage, game, seed, seat, levels, chosen, practice))


def resume_match(app: App, save: Save) -> Screen:
    if SharedMatch.holds(save):
        return CurtainScreen(app, SharedMatch.resume(app.storage, save))
    return MatchScreen(app, MatchSession.resume(app.storage, save))


class MatchScreen(MatchSeatScreen):
    def __init__(self, app: App, session: MatchSession) -> None:
        super().__init__(app, session)
        if app.plain:
            self.say(f"The seed is {session.match.seed}.")

    def scene(self) -> Scene:
        seed = str(self.session.match.seed)
        in_view = not self.plain and len(seed) <= LONGEST_SEED_IN_VIEW
        return self.table_scene(f"seed {seed}" * in_view, match_question(self), match_tools(self))
