"""The themes' names and titles. `themes` has the rules that detect them, which are too slow to import for `--help`."""

from typing import NamedTuple

from knaves.studies import STUDY_GAMES
from knaves.support.language import N_, gettext


class Theme(NamedTuple):
    """`{suit}` in a title is the suit of the solution's first card, in the singular."""

    games: tuple[str, ...]
    label: str
    titles: tuple[str, ...]


# Translators: one card of the suit, as in "keep your spade".
SINGULAR_SUITS = (N_("spade"), N_("heart"), N_("diamond"), N_("club"))
# For a study that has no theme, as its first card does not matter.
DEFAULT_TITLE = N_("A second look")
_KNAVES, _TOEPEN = ("knaves",), ("toepen",)

THEMES = {
    "shed-jack": Theme(
        _KNAVES,
        N_("shedding a jack"),
        (
            N_("An unwanted guest"),
            N_("Hot potato"),
            N_("Pass the bill"),
            N_("A parting gift"),
            N_("Good riddance"),
            N_("Show him the door"),
            N_("The {suit} knave"),
            N_("Someone else's problem"),
        ),
    ),
    "take-jack": Theme(
        _KNAVES,
        N_("taking a jack"),
        (
            N_("The lesser evil"),
            N_("A bitter pill"),
            N_("Pay as you go"),
            N_("The price of peace"),
            N_("Settle the bill"),
            N_("Grasp the nettle"),
        ),
    ),
    "draw-trumps": Theme(
        _KNAVES,
        N_("drawing trumps"),
        (
            N_("Pull their teeth"),
            N_("Clear the path"),
            N_("First things first"),
            N_("Weed the bed"),
            N_("Disarm them"),
            N_("A show of strength"),
        ),
    ),
    "save-ten": Theme(
        _TOEPEN,
        N_("saving the ten"),
        (
            N_("Best for last"),
            N_("A ten in the bank"),
            N_("Keep your powder dry"),
            N_("Nest egg"),
            N_("The last word"),
            N_("Dessert comes last"),
        ),
    ),
    "duck": Theme(
        _KNAVES,
        N_("ducking"),
        (
            N_("Lie low"),
            N_("After you"),
            N_("Let it pass"),
            N_("Not this one"),
            N_("Patience pays"),
            N_("Keep your head down"),
            N_("Hold your fire"),
        ),
    ),
    "throw-lead": Theme(
        STUDY_GAMES,
        N_("giving up the lead"),
        (
            N_("Over to you"),
            N_("Step aside"),
            N_("Hand over the reins"),
            N_("Lose to win"),
            N_("Your move"),
            N_("The {suit} door"),
            N_("Let them come to you"),
        ),
    ),
    "force-trump": Theme(
        _KNAVES,
        N_("forcing a trump"),
        (N_("Costly for them"), N_("Bait"), N_("A {suit} for a trump"), N_("Wear them down"), N_("Draw their fire")),
    ),
    "ruff": Theme(
        _KNAVES,
        N_("ruffing"),
        (N_("Cut in"), N_("Rough and ready"), N_("An interruption"), N_("Out of the blue"), N_("A trump well spent")),
    ),
    "keep-suit": Theme(
        STUDY_GAMES,
        N_("keeping a suit"),
        (
            N_("What to keep"),
            N_("Travel light"),
            N_("The spare {suit}"),
            N_("Prune with care"),
            N_("Save the seed"),
            N_("Pack for the journey"),
        ),
    ),
    "unblock": Theme(
        _KNAVES,
        N_("unblocking"),
        (
            N_("Too tall"),
            N_("Off the high horse"),
            N_("Drop the ballast"),
            N_("Small is safe"),
            N_("Cut the tall poppy"),
        ),
    ),
    "take-lead": Theme(
        STUDY_GAMES,
        N_("taking the lead"),
        (N_("Seize the moment"), N_("Now or never"), N_("Take the reins"), N_("No time to wait"), N_("Step forward")),
    ),
    "cash": Theme(
        STUDY_GAMES,
        N_("cashing a winner"),
        (
            N_("While it lasts"),
            N_("A bird in the hand"),
            N_("Pick it ripe"),
            N_("Strike first"),
            N_("Make hay"),
            N_("Early harvest"),
        ),
    ),
    "exit": Theme(
        _KNAVES,
        N_("getting off lead"),
        (
            N_("The way out"),
            N_("Mind the exit"),
            N_("A quiet departure"),
            N_("The garden gate"),
            N_("Leave by the back"),
        ),
    ),
    "right-card": Theme(
        STUDY_GAMES,
        N_("the right card"),
        (
            N_("A fine distinction"),
            N_("Look twice"),
            N_("Measure for measure"),
            N_("A close call"),
            N_("The telling {suit}"),
        ),
    ),
}

# Each title as a study stores it, with the message and the suit that it was made from.
_SOURCES = {
    title.format(suit=suit): (title, suit)
    for title in (DEFAULT_TITLE, *(title for theme in THEMES.values() for title in theme.titles))
    for suit in SINGULAR_SUITS
}


def themes_of(game: str) -> list[str]:
    """The themes that a study of the game can have."""
    return [name for name, theme in THEMES.items() if game in theme.games]


def title_text(title: str) -> str:
    """A study's stored title in the reader's language. A writer's own title stays as it is."""
    if title not in _SOURCES:
        return title
    message, suit = _SOURCES[title]
    return gettext(message, suit=gettext(suit))
