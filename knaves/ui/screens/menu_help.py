"""What the menu says about the games and the table."""

from knaves.games import GAMES
from knaves.support.language import gettext
from knaves.ui.scene import Audience, Block, Grid, Text


def help_blocks() -> list[Block]:
    games = [(gettext(game.title), gettext(game.blurb)) for game in GAMES.values()]
    learning = gettext(
        "Learn to play has a guided first deal of each game, and practice matches with advice and undo. After any "
        "deal, Review judges your decisions by what you knew, and lets you keep a mistake to try again."
    )
    studies = gettext(
        "All three hands lie open, and you must make sure of a target whatever the others do. "
        "Start with Knaves study 1: it has two cards a hand."
    )
    keys = [
        ("1-9 0 - = Q W E R T", gettext("Choose the card over that key. A second press plays it.")),
        (gettext("Arrows, Enter"), gettext("Move along the cards that can be played; choose or play one.")),
        ("P", gettext("Play the chosen card.")),
        ("Escape", gettext("Clear the choice, or close a dialog.")),
        ("H", gettext("A hint.")),
        ("U, Ctrl+Z", gettext("Undo, in a study, a practice match or Toepen.")),
        ("S", gettext("The aim, the cards played, the score and the rules.")),
        ("?", gettext("The game's own help, with a tip on good play.")),
        ("X", gettext("Leave the table. Q is a card there.")),
        (gettext("Mouse"), gettext("Click any card or button.")),
    ]
    saving = gettext("A match or study is saved after every action, and comes back under Continue.")
    plain = gettext("For a screen reader, or any terminal that draws this badly, start with knaves --plain.")
    return [
        Grid(games, heading=gettext("The games")),
        Text(learning, heading=gettext("Learning")),
        Text(studies, heading=gettext("Studies")),
        Grid(keys, heading=gettext("At the table"), audience=Audience.KEYBOARD),
        Text(saving, heading=gettext("Good to know")),
        Text(plain, audience=Audience.TERMINAL),
    ]
