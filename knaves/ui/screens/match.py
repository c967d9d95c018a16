"""Starts or continues a match on this device, alone or with several people at one keyboard."""

from collections.abc import Collection, Mapping, Sequence

from knaves.engine.fields import field_name
from knaves.games import find_game
from knaves.matches.match import Match, new_match
from knaves.session.links import Challenge
from knaves.session.live_table import LiveTable
from knaves.session.options import TableOptions
from knaves.session.saved_match import SavedMatch
from knaves.session.seating import HUMAN, Player, fresh_seed, is_own_bot, seat_players
from knaves.session.table import Table
from knaves.storage import Save
from knaves.support.language import gettext
from knaves.ui.app import App
from knaves.ui.screens.alone import MatchScreen
from knaves.ui.screens.challenge import ChallengeScreen
from knaves.ui.screens.house_rules import house_rules
from knaves.ui.screens.one_keyboard import CurtainScreen
from knaves.ui.screens.own_table import set_table
from knaves.ui.screens.practice import PracticeScreen
from knaves.ui.screens.seat_screen import SeatScreen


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
) -> SeatScreen:
    """`rules` go over the person's house rules, and without `levels` the one in the settings plays.

    A level of `human` seats another person at this keyboard. They then have hints only if `hints` allows it.
    """
    settings, in_company = app.storage.settings, HUMAN in levels
    given = {field_name(name) for name in rules or {}}
    kept = {name: value for name, value in house_rules(app, find_game(game)).items() if field_name(name) not in given}
    match = new_match(game, fresh_seed(in_company) if seed is None else seed, {**kept, **(rules or {})})
    players = seat_players(match, seat, levels or [settings.level], settings.name, settings.rival_names)
    can_advise = bool(match.game.parts.players)
    options = TableOptions(
        in_company=in_company,
        practice=practice and can_advise and not in_company,
        hints=can_advise and (hints or not in_company),
        chosen_seed=seed is not None,
    )
    return sit_down(app, match, players, seat, options)


def start_practice(app: App, game: str) -> SeatScreen:
    return start_match(app, game, practice=True)


def take_challenge(app: App, packed: str) -> SeatScreen:
    """Sits the person down to the cards in a link."""
    challenge, settings = Challenge.unpack(packed), app.storage.settings
    match = challenge.new_match()
    players = seat_players(match, challenge.seat, challenge.levels, settings.name, settings.rival_names)
    options = TableOptions(hints=bool(match.game.parts.players), chosen_seed=True, challenge=challenge.packed())
    return sit_down(app, match, players, challenge.seat, options)


def sit_down(app: App, match: Match, players: Sequence[Player], seat: int, options: TableOptions) -> SeatScreen:
    """Plays on from any match, in a new save. The result counts for the person at `seat`."""
    store = SavedMatch(app.storage, app.storage.new_save("match"), seat)
    return _screen_for(app, set_table(app, Table.start(match, players, options), store))


def resume_match(app: App, save: Save, running_bots: Collection[str] = ()) -> SeatScreen:
    """A bot of the person's own gets its seat back only if it is among the `running_bots`, which they have named."""
    model, store = SavedMatch.open(app.storage, save)
    for seat in model.seats:
        if seat.player.level in running_bots:
            seat.stand_in = ""
    if any(seat.stand_in and is_own_bot(seat.player.level) for seat in model.seats):
        app.notify(gettext("A saved match never starts your bot: the computer plays for it. See knaves play --help."))
    return _screen_for(app, set_table(app, model, store))


def _screen_for(app: App, table: LiveTable) -> SeatScreen:
    options = table.model.options
    if options.challenge and not options.in_company:
        return ChallengeScreen(app, table)
    screen = CurtainScreen if options.in_company else PracticeScreen if options.practice else MatchScreen
    return screen(app, table)
