"""What can be looked up at any match: the last trick, the score with the rules, and help."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from knaves.session.tables import changed_rules
from knaves.ui.dialogs import show
from knaves.ui.presenters.guides import show_help
from knaves.ui.presenters.rule_words import rules_in_words
from knaves.ui.scene import Button, Grid, Text, Tone
from knaves.ui.screens.seat_screen import SeatScreen


def reference_tools(screen: SeatScreen[Any], keys: Mapping[str, str], tell_seed: bool = True) -> list[Button]:
    """`keys` are the table's own, which help lists after the game's."""
    presenter, guide = screen.presenter, screen.presenter.guide()
    return [
        *([screen.last_trick_button(presenter.last_trick())] if presenter.reviewable else []),
        Button("rules", presenter.rules_title, "S", partial(_show_rules, screen, tell_seed), "rules"),
        Button("help", "Help", "?", partial(show_help, screen.app, guide, {**guide.keys, **keys})),
    ]


def next_deal_button(screen: SeatScreen[Any]) -> Button:
    enter_is_free = screen.plain or not screen.session.view.hand
    return Button("next_deal", "Next deal", "C", screen.next_deal, "next", also=("Enter",) * enter_is_free)


def _show_rules(screen: SeatScreen[Any], tell_seed: bool) -> None:
    presenter, match = screen.presenter, screen.session.match
    aim, *rules = presenter.rules()
    changes = rules_in_words(match.game.name, changed_rules(match.rules))
    house_rules = [Grid(changes, heading="House rules in force")] if changes else []
    seed = [Text(f"These cards come from the seed {match.seed}.", Tone.QUIET)] * tell_seed
    blocks = [aim, presenter.played(), presenter.standings(), *house_rules, *rules, *presenter.minutes(), *seed]
    show(screen.app, presenter.rules_title, blocks)
