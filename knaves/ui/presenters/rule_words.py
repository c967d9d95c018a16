"""Each house rule in words: its name, what it does, and its values."""

from collections.abc import Mapping
from typing import NamedTuple

from knaves.engine.cards import parse_jacks
from knaves.games import GAMES
from knaves.games.game import Game
from knaves.support.language import N_, gettext
from knaves.support.text import on_or_off
from knaves.ui.presenters.wording import capitalised, jack_costs, sentence


class RuleWords(NamedTuple):
    """`values` gives words for those values whose spelling in a record would not do for a reader."""

    label: str
    effect: str
    values: Mapping[object, str] = {}


KNAVES_RULES = {
    "target": RuleWords(N_("Points to win"), N_("The match ends after the deal in which anyone reaches this total.")),
    "jacks": RuleWords(N_("Cost of the jacks"), N_("What a jack costs whoever wins it in a trick.")),
    "indicator_jack": RuleWords(
        N_("A jack turned up for trump"),
        N_("It can cost nothing, leave the deal without a trump, or be paid for by the winner of the last trick."),
        {"aside": N_("costs nothing"), "no_trump": N_("means no trump"), "last_trick": N_("goes with the last trick")},
    ),
    "repeat_no_trump": RuleWords(
        N_("The same trump twice running"),
        N_(
            "When the suit turned up was trump in the deal before, it can be trump again or leave the deal without one."
        ),
        {False: N_("is allowed"), True: N_("means no trump")},
    ),
    "table_penalties": RuleWords(
        N_("Revokes and shown cards"),
        N_("You may fail to follow suit, at the risk of being caught, and may let a card slip."),
    ),
    "wrong_call": RuleWords(N_("Cost of a wrong call"), N_("The points lost for calling a revoke that was none.")),
}
TOEPEN_RULES = {
    "players": RuleWords(N_("Players"), N_("How many sit at the table, you included. With eight, no stock is left.")),
    "lives": RuleWords(N_("Lives"), N_("Whoever has lost this many has lost the match.")),
    "elimination": RuleWords(
        N_("The match ends"),
        N_("It can stop as soon as anyone has no lives left, or go on without them until one player remains."),
        {False: N_("at the first loser"), True: N_("when one is left")},
    ),
    "poverty": RuleWords(
        N_("Poverty (armoede)"),
        N_("A player on their last life leads, for a stake of 2. The others stay, or fold for 1."),
    ),
    "knocking": RuleWords(
        N_("Knocking (toepen)"),
        N_("You can knock before each lead and after each card, or only just before you play a card yourself."),
        {"any_time": N_("at any time"), "own_turn": N_("on your own turn")},
    ),
    "laundry": RuleWords(
        N_("Dirty laundry (vuile was)"),
        N_("The hands that have earned an exchange: four of J, Q, K and A, or also three of them with a seven."),
        {"pictures": N_("four pictures"), "seven": N_("also three and a 7")},
    ),
    "jack_finish": RuleWords(
        N_("Winning with a jack"),
        N_("Taking the last trick with a jack can double what the others lose, or give you a lost life back."),
        {"plain": N_("nothing special"), "double": N_("doubles the losses"), "life_back": N_("gives a life back")},
    ),
}
KNIGHT_RULES = {
    "target": RuleWords(N_("Points for a game"), N_("The first to score this many takes a game.")),
    "games": RuleWords(N_("Games in a match"), N_("The match is the best of this many games.")),
    "deck": RuleWords(
        N_("The deck"),
        N_("A smaller deck leaves out the lowest cards."),
        {52: N_("all 52 cards"), 48: N_("48 cards, without twos"), 36: N_("36 cards, from six to ace")},
    ),
}
_EVERY_GAME = {
    "max_deals": RuleWords(N_("Most deals"), N_("After this many deals the match ends, and the best standing wins."))
}


def rule_words(game: Game, name: str) -> RuleWords:
    """In the reader's language. A rule that has no words of its own gets them from its name and meaning.

    >>> rule_words(GAMES["knaves"], "wrong_call").label
    'Cost of a wrong call'
    """
    own = RuleWords(capitalised(name.replace("_", " ")), sentence(game.rules.options()[name].meaning))
    label, effect, values = (_EVERY_GAME | game.load("rule_words", {})).get(name, own)
    return RuleWords(gettext(label), gettext(effect), {value: gettext(words) for value, words in values.items()})


def value_words(game: Game, name: str, value: object) -> str:
    """`value` is as a record spells it.

    >>> value_words(GAMES["knaves"], "indicator_jack", "no_trump"), value_words(GAMES["knaves"], "jacks", "1,4,3,2")
    ('means no trump', 'J♥ −4, J♦ −3, J♣ −2, J♠ −1')
    """
    if name == "jacks" and (penalties := parse_jacks(str(value))):
        return jack_costs(penalties)
    plain = on_or_off(value) if isinstance(value, bool) else str(value)
    return rule_words(game, name).values.get(value, plain)


def rules_in_words(game: str, rules: Mapping[str, object]) -> list[tuple[str, str]]:
    """The label and the value of each.

    >>> rules_in_words("toepen", {"lives": 5})
    [('Lives', '5')]
    """
    return [(rule_words(GAMES[game], name).label, value_words(GAMES[game], name, rules[name])) for name in rules]
