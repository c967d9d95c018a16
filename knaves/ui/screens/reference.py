"""What can be looked up at any match: the last trick, the score with the rules, and help."""

from collections.abc import Mapping
from functools import partial

from knaves.session.tables import changed_rules
from knaves.support.language import gettext, pgettext
from knaves.ui.dialogs import show
from knaves.ui.presenters.guides import show_help
from knaves.ui.presenters.rule_words import rules_in_words
from knaves.ui.scene import Audience, Button, Grid, Text, Tone
from knaves.ui.screens.seat_screen import SeatScreen


def reference_tools(screen: SeatScreen, keys: Mapping[str, str], can_pause: bool = True) -> list[Button]:
    """`keys` are the table's own, which help lists after the game's."""
    presenter = screen.presenter
    rules = partial(_show_rules, screen)
    return [
        *([screen.last_trick_button(presenter.last_trick())] if presenter.reviewable else []),
        Button("rules", gettext(presenter.rules_title), "S", rules, pgettext("typed", "rules")),
        Button("help", gettext("Help"), "?", partial(_show_help, screen, keys, can_pause)),
    ]


def hint_button(screen: SeatScreen) -> Button:
    hidden = not screen.model.options.hints
    return Button("hint", gettext("Hint"), "H", screen.hint, enabled=screen.may_have_hint, hidden=hidden)


def no_undo_button(screen: SeatScreen) -> Button:
    reason = gettext("There is no undo when several people play.")
    return screen.presenter.refused("undo", gettext("Undo"), "U", reason, hidden=True)


def next_deal_button(screen: SeatScreen) -> Button:
    enter_is_free = screen.plain or not screen.view.hand
    word = pgettext("typed", "next")
    return Button("next_deal", gettext("Next deal"), "C", screen.next_deal, word, also=("Enter",) * enter_is_free)


def deal_over_text(screen: SeatScreen) -> str:
    return gettext("Deal {number} is over.", number=screen.view.deal_number)


def _show_help(screen: SeatScreen, keys: Mapping[str, str], can_pause: bool) -> None:
    guide = screen.presenter.guide()
    has_hand = screen.seat < len(screen.model.seats)
    game_keys = dict(guide.keys) if has_hand else {}
    if screen.in_company:
        game_keys = {key: effect for key, effect in game_keys.items() if key != "O" or _offers(screen, key)}
    last_trick = {"L": gettext("see the last trick again")} if screen.presenter.reviewable else {}
    show_help(screen.app, guide, {**game_keys, **last_trick, **keys}, can_pause=can_pause, has_hand=has_hand)


def _offers(screen: SeatScreen, key: str) -> bool:
    return any(tool.key == key for tool in screen.presenter.tools())


def _show_rules(screen: SeatScreen) -> None:
    presenter, match, options = screen.presenter, screen.match, screen.model.options
    aim, *rules = presenter.rules()
    changes = rules_in_words(match.game.name, changed_rules(match.rules))
    house_rules = [Grid(changes, heading=gettext("House rules in force"))] if changes else []
    may_know_seed = not options.in_company or options.chosen_seed or bool(match.winners)
    source = gettext("These cards come from the seed {seed}.", seed=match.seed)
    seed = [Text(source, Tone.QUIET, audience=Audience.KEYBOARD)] * may_know_seed
    blocks = [aim, presenter.played(), presenter.standings(), *house_rules, *rules, *presenter.minutes(), *seed]
    show(screen.app, gettext(presenter.rules_title), blocks)
