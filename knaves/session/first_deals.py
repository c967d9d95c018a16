"""The guided first deal of each game: its cards, what the rivals do, and what the person is told at each decision."""

from typing import NamedTuple

from knaves.support.language import N_


class Cue(NamedTuple):
    """An action of the script. The person, at seat 0, is told the `text` before theirs."""

    seat: int
    action: str
    text: str = ""


class FirstDeal(NamedTuple):
    """`cards` are as on a text record's `deal` line. The script leaves out the passes and keeps between its cues."""

    cards: str
    script: tuple[Cue, ...]
    ending: str
    on_your_own: str = ""  # Said if the deal goes on after the script.


def _you(action: str, text: str) -> Cue:
    return Cue(0, action, text)


def _they(actions: str) -> list[Cue]:
    return [Cue(int(seat), action) for seat, action in map(str.split, actions.split(","))]


KNAVES = FirstDeal(
    "AS,5S,KH,JH,9H,4H,2H,AD,JD,8D,6D,3D,AC,QC,9C,6C,4C KQ9732.A863.K952.K73 JT864.QT75.QT74.JT85 stock=2C",
    (
        _you(
            "AS",
            N_(
                "Each of you plays one card to a trick, and the highest of the suit led wins it: +1 point. "
                "The first to 20 wins a match. You lead, and aces are high."
            ),
        ),
        *_they("1 2S, 2 4S"),
        _you(
            "5S", N_("Your trick. The winner leads the next. Once your last spade is gone, you need not follow spades.")
        ),
        *_they("1 QS, 2 6S, 1 3S, 2 TS"),
        _you(
            "4C",
            N_(
                "With no spade you may play any card. The turned-up card made clubs trump, and the smallest trump "
                "beats every other suit."
            ),
        ),
        _you(
            "3D",
            N_(
                "Now the catch. Whoever wins a trick pays for its jacks: JH 4, JD 3, JC 2 and JS 1. "
                "A high lead invites them, so get off lead with a low card."
            ),
        ),
        *_they("1 KD, 2 4D, 1 AH, 2 5H"),
        _you(
            "JH", N_("You have hearts, so you must follow suit. West's ace is sure to win: hand West the dearest jack.")
        ),
        *_they("1 KS, 2 JS"),
        _you(
            "JD", N_("You could trump this, but nobody has to, and the trick has a jack in it. Discard your other one.")
        ),
        *_they("1 7C, 2 JC"),
        _you("6C", N_("Your AC or QC would win this trick, and its jack too: +1 −2. Duck under it, and East pays.")),
        *_they("2 7H"),
        _you("KH", N_("AH is gone and so are all four jacks, so high cards are safe now. Take the trick.")),
        *_they("1 3H"),
    ),
    N_("That is a deal of Knaves. In a match the points add up from deal to deal, until somebody has 20."),
    N_(
        "Play the rest yourself, and take all the tricks that you can. A hint is there if you want one, and the rules "
        "page lists the cards played."
    ),
)

TOEPEN = FirstDeal(
    "KS,QH,AD,QC 7H,KD,QD,AS KC,AC,AH,QS stock=JS,JH,JD,TC,9S,8H,8D,8C,7S,9H,7C,9D",
    (
        _you(
            "exchange",
            N_(
                "Only your last card can win the deal, and whoever does not win loses a life. The order is "
                "10 9 8 7 A K Q J, so your hand is poor. With only A K Q J you have earned a new one."
            ),
        ),
        *_they("1 challenge, 1 exchange"),
        _you(
            "challenge",
            N_(
                "West doubted you, and lost a life for it. Now West exchanges, face down. Anyone may bluff, so "
                "challenge: whichever of you is wrong loses a life."
            ),
        ),
        *_they("2 exchange"),
        _you("pass", N_("A bluff, and West pays again. But you need not take that risk each time. Let East's go.")),
        _you(
            "signal",
            N_(
                "With three or four jacks you may signal them. That makes your hand look poor: rivals will believe an "
                "exchange, or bet against you. Three or four tens announce themselves."
            ),
        ),
        _you(
            "keep", N_("With a ten in hand, another exchange would be a bluff. And a ten is the best card of its suit.")
        ),
        _you("pass", N_("Before and after each card, anyone may knock to raise the stake. It is too early for that.")),
        _you(
            "JS",
            N_(
                "A trick is one card from each of you. The highest of the suit led wins it, and leads the next. "
                "Only the fourth trick counts, so lead a bad card and save the ten."
            ),
        ),
        *_they("1 9S, 2 7S, 1 knock, 2 stay"),
        _you("stay", N_("West knocks. Fold, and you lose 1 life now. Stay, and you play for 2, with a ten in hand.")),
        *_they("1 8H, 2 9H"),
        _you("JH", N_("You must follow suit if you can. There is no trump: a card of another suit never wins.")),
        *_they("2 9D"),
        _you(
            "JD",
            N_("Whoever wins this third trick chooses the suit of the last. Your ten will win only if that is clubs."),
        ),
        *_they("1 8D, 2 7C"),
        _you(
            "knock",
            N_(
                "The last trick, and East leads a club! No club is higher than yours, so knock: the others must risk 3 "
                "lives or fold for 2."
            ),
        ),
        *_they("1 fold, 2 stay"),
        _you("TC", N_("West folds, and East stays. Now take the only trick that counts.")),
    ),
    N_(
        "You took the last trick, so East loses the stake of 3 lives. West saved one by folding. A match goes on until "
        "somebody has lost ten, and the others win it."
    ),
)

KNIGHT = FirstDeal(
    "9H,4S,KC,QC,JS,AH,2C,TS 4D,8S,6C,3S,7D,3C,7S,KH stock=5H,QD,5D,3D",
    (
        _you(
            "9H:suit",
            N_(
                "The first to empty their hand scores what the other still holds. Play a card that matches the top "
                "one in rank, suit or colour, and declare which. Forget to, and you pick up the pile."
            ),
        ),
        *_they("1 4D:colour"),
        _you(
            "4S:rank", N_("Your rival matched the colour. A card of the same rank goes too, and can change the colour.")
        ),
        *_they("1 8S:suit"),
        _you(
            "KC:colour", N_("A king makes your rival miss a turn. It is also 25 against you if you are left with it.")
        ),
        _you("QC:suit", N_("So it is your turn again. A queen makes your rival draw two cards.")),
        *_they("1 6C:suit"),
        _you(
            "JS:colour:suit",
            N_(
                "A jack fixes the type of match until the next jack, queen, king or ace: JH suit, JD colour, JC rank. "
                "With JS you choose."
            ),
        ),
        *_they("1 3S:suit"),
        _you("AH=D", N_("An ace goes on anything, and names the suit, colour or rank that must come next.")),
        *_they("1 7D:suit"),
        _you("draw", N_("Nothing of yours matches, so you draw one card. You may not draw while you can play.")),
        _you("3D:suit", N_("The new card fits, so you must play it at once.")),
        *_they("1 3C:rank"),
        _you("TS:colour", N_("Both your cards fit. The dearer one goes first, in case your rival is out before you.")),
        *_they("1 7S:suit"),
        _you("2C:colour", N_("Your last card must be declared too.")),
    ),
    N_(
        "You score the cards left: 25 a king, 15 an ace, 10 a queen or jack, and the rest their rank. 100 points take "
        "a game, and two games the match. In a match the table can declare for you."
    ),
)
