"""Help for each game: its own keys, a tip on good play, and answers to what puzzles beginners."""

from collections.abc import Mapping
from typing import NamedTuple

from knaves.support.language import N_, gettext
from knaves.ui.app import App
from knaves.ui.dialogs import show
from knaves.ui.scene import Audience, Grid, Text


class Guide(NamedTuple):
    """A game's help. Its texts are marked with `N_`, and translated when they are shown."""

    tip: str
    puzzles: Mapping[str, str]  # Beginners' questions, with their answers.
    keys: Mapping[str, str]  # The keys of the game's own questions, with what they do.


CARD_KEYS = {
    "1-9 0 - = Q W E R T": N_("choose the card in that slot, as a click does; again plays it"),
    N_("Arrows, Enter"): N_("move to the next card that can be played; choose or play it"),
    N_("P, Escape"): N_("play the chosen card; put it back"),
}
WINDOW_KEYS = {
    "S, ?": N_("the aim, the cards played, the score and the rules; this help"),
    "V, M": N_("full screen; sound"),
}

KNAVES_GUIDE = Guide(
    N_(
        "Win tricks while it is safe, such as when you play last and see no jack. Run out of a suit, and you can drop "
        "your jacks on the others' tricks."
    ),
    {
        N_("I won the trick. Why did I lose points?"): N_(
            "A trick is +1, but its winner pays for every jack in it. With J♥ that makes +1 −4 = −3."
        ),
        N_("Must I trump when I cannot follow?"): N_("No. Any card will do, and it is your chance to shed a jack."),
        N_("Why has my total not moved?"): N_("Deal points join it only after the last trick."),
        N_("Why do the others pick on me?"): N_("The two who trail gang up on a leader who nears the target."),
    },
    {},
)

PENALTIES_GUIDE = Guide(
    N_(
        "Win tricks while it is safe, such as when you play last and see no jack. Count each suit: a rival who runs "
        "out too early may be revoking."
    ),
    {
        **KNAVES_GUIDE.puzzles,
        N_("What is a revoke?"): N_(
            "Playing another suit while holding the one led. It costs 3, but only if a rival calls "
            "it before the next trick."
        ),
        N_("Why was my demand ignored?"): N_("It lapses when playing that card would be a revoke."),
    },
    {
        "K, J": N_("call a revoke on the first or second rival"),
        N_("Space or G"): N_("move on; G also stands by your own revoke"),
        "D, F, I": N_("demand a shown card at its owner's turn"),
        "O": N_("show the chosen card"),
    },
)

TOEPEN_GUIDE = Guide(
    N_(
        "Only the last trick counts. Keep your best card for it, and try to win the third trick, so that you choose "
        "the last suit. Fold early with a poor hand: it is cheaper than staying."
    ),
    {
        N_("Why did my ace lose to a seven?"): N_("The order is 10 9 8 7 A K Q J. Tens are highest, jacks lowest."),
        N_("I won three tricks. Why did I lose a life?"): N_("The first three only decide who leads."),
        N_("Why did my ten lose the last trick?"): N_("It was not of the suit led. There is no trump."),
        N_("Why can I not knock?"): N_("You knocked last, have folded, or could lose more lives than you have left."),
        N_("How did a folded player win?"): N_("A card played before folding stays in the trick."),
    },
    {
        N_("Space or G"): N_("keep your hand, or pass; playing a card passes too"),
        "E, B": N_("exchange your hand; challenge a bluff"),
        "K": N_("knock now, or at your next window"),
        "Y, F": N_("stay; fold"),
        "J": N_("signal three or four jacks, at any moment"),
        "O": N_("pass knock windows automatically, or stop that"),
    },
)

_KNIGHT_TIP = N_("Shed kings and queens before the other player goes out, and keep an ace as a sure last card.")
_KNIGHT_PUZZLES = {
    N_("Why can I not draw?"): N_("You hold a card that fits, and then you must play."),
    N_("Why did the other player move twice?"): N_("A king skips your turn."),
    N_("Why did my points go back to 0?"): N_("Somebody took a game, and the next starts afresh."),
}

KNIGHT_GUIDE = Guide(
    _KNIGHT_TIP,
    {
        N_("Why did I pick up the pile?"): N_("You laid a card down bare, without declaring how it matches."),
        N_("My card has the right colour. Why does it not fit?"): N_(
            "A jack has fixed another type, or an ace has named something else. Look at what is in force."
        ),
        **_KNIGHT_PUZZLES,
    },
    {
        "R, S, C, B": N_("declare rank, suit or colour; lay it bare"),
        N_("S H D C, R B, N"): N_("an ace names a suit, a colour, or a rank"),
        "D, O": N_("draw without waiting; declare automatically, or stop that"),
        N_("Up, Down"): N_("move the slot keys between a long hand's rows"),
    },
)

RUSH_GUIDE = Guide(
    _KNIGHT_TIP,
    {
        N_("Why does the same rank not fit?"): N_("Only colour counts here, and only an ace or a new pile changes it."),
        **_KNIGHT_PUZZLES,
    },
    {
        N_("R, B"): N_("an ace names red or black"),
        "D": N_("draw without waiting"),
        N_("Up, Down"): N_("move the slot keys between a long hand's rows"),
    },
)


def show_help(app: App, guide: Guide, keys: Mapping[str, str], can_pause: bool = True, has_hand: bool = True) -> None:
    """`keys` come after those for choosing cards. Plain mode lists its own words at every prompt."""
    every_key = {**(CARD_KEYS if has_hand else {}), **keys, **WINDOW_KEYS, **({"Z": N_("pause")} if can_pause else {})}
    rows = [(gettext(key), gettext(effect)) for key, effect in every_key.items()]
    how = (
        Text(gettext("Type a card, such as JH or 10S, or any word that the prompt lists."), heading=gettext("Answers"))
        if app.plain
        else Grid(rows, heading=gettext("Keys"), audience=Audience.KEYBOARD)
    )
    tip = [Text(gettext(guide.tip), heading=gettext("Tip"))] if guide.tip else []
    puzzles = [Text(gettext(answer), heading=gettext(question)) for question, answer in guide.puzzles.items()]
    show(app, gettext("Help"), [how, *tip, *puzzles])
