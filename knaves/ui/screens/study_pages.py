"""The rules and the help of a study."""

from knaves.studies.attempt import Attempt
from knaves.studies.play import net
from knaves.support.language import N_, gettext, pgettext
from knaves.ui.app import App
from knaves.ui.dialogs import show
from knaves.ui.presenters.guides import KNAVES_GUIDE, TOEPEN_GUIDE, Guide, show_help
from knaves.ui.presenters.study_table import StudyTable
from knaves.ui.presenters.tricks import played_grid, toepen_order
from knaves.ui.presenters.wording import jack_costs, signed
from knaves.ui.scene import Block, Grid, Text

KEYS = {
    "H": N_("spend one of your two hints; it asks first"),
    N_("U or Ctrl+Z, A"): N_("take back your last card; start again"),
    "L, O": N_("see the last trick again; see the solution"),
    "B": N_("open a finished study on the analysis board"),
    "C, X": N_("go on to the next study; leave, with this one saved"),
}
TIP = N_("Count backwards: decide who should lead to the last trick, and with what, and then how to get there.")
PUZZLES = {
    N_("Why does West help East?"): N_("In a study both play against you, and they see every card."),
    N_("Is there only one answer?"): N_("Any line that reaches the target counts."),
}
KNAVES_PUZZLES = {
    N_("Why is my target below zero?"): N_("A jack is coming to you whatever you do. Lose as little as you can.")
}


def show_study_help(app: App, game: str) -> None:
    guide, own = (KNAVES_GUIDE, KNAVES_PUZZLES) if game == "knaves" else (TOEPEN_GUIDE, {})
    basics = dict(list(guide.puzzles.items())[:2])
    show_help(app, Guide(TIP, basics | own | PUZZLES, {}), KEYS)


def rules_of_play(table: StudyTable) -> list[Block]:
    """The rules of a trick, what each jack costs, and the cards played so far."""
    position = table.start
    if table.scores_tricks:
        play = gettext(
            "Follow suit if you can. The highest trump wins, or else the highest card of the suit led. A trick is +1 "
            "to its winner, who also pays for its jacks: {costs}.",
            costs=jack_costs(position.jacks),
        )
    else:
        play = gettext(
            "Follow suit if you can. The highest card of the suit led wins, in the order {order}. "
            "Nobody exchanges or knocks, and only the last trick counts.",
            order=toepen_order().value,
        )
    cards = [*position.trick, *(step.card for step in table.steps)]
    played = played_grid(cards, position.ranks, gettext("Cards played in this study"))
    return [Text(play, heading=pgettext("the rules of play", "Play")), played]


def show_study_rules(app: App, attempt: Attempt, table: StudyTable) -> None:
    score = [
        (gettext("Target"), table.aim),
        *[(gettext("Net so far"), signed(net(attempt.steps)))] * table.scores_tricks,
        (gettext("Hints used"), str(attempt.hints)),
        (gettext("Undos"), str(attempt.undos)),
    ]
    results = gettext(
        "Neither undo nor restart gives a hint back, and a restart counts as an undo. Your best result is the one with "
        "the fewest hints, and then the fewest undos."
    )
    blocks = [Grid(score), *rules_of_play(table), Text(results, heading=gettext("Results"))]
    show(app, gettext("Score & rules"), blocks)
