"""Each house rule in words: its name, what it does, and its values."""

from collections.abc import Mapping
from typing import NamedTuple

from knaves.engine.cards import parse_jacks
from knaves.games import GAMES
from knaves.games.game import Game
from knaves.ui.presenters.wording import capitalised, jack_costs, sentence


class RuleWords(NamedTuple):
    """`values` are the words for any values that are not plain as they stand."""

    label: str
    effect: str
    values: Mapping[object, str] = {}


_KNAVES = {
    "target": RuleWords("Points to win", "The match ends after the deal in which anyone reaches this total."),
    "jacks": RuleWords("Cost of the jacks", "What each jack costs whoever wins it: spades, hearts, diamonds, clubs."),
    "indicator_jack": RuleWords(
        "A jack turned up for trump",
        "It can cost nothing, leave the deal without a trump, or be paid for by the winner of the last trick.",
        {"aside": "costs nothing", "no_trump": "means no trump", "last_trick": "goes with the last trick"},
    ),
    "repeat_no_trump": RuleWords(
        "The same trump twice running",
        "When the suit turned up was trump in the deal before, it can be trump again or leave the deal without one.",
        {False: "is allowed", True: "means no trump"},
    ),
    "table_penalties": RuleWords(
        "Revokes and shown cards", "You may fail to follow suit, at the risk of being caught, and may let a card slip."
    ),
    "wrong_call": RuleWords("Cost of a wrong call", "The points lost for calling a revoke that was none."),
}
_TOEPEN = {
    "players": RuleWords("Players", "How many sit at the table, you included. With eight, no stock is left."),
    "lives": RuleWords("Lives", "Whoever has lost this many has lost the match."),
    "elimination": RuleWords(
        "The match ends",
        "It can stop as soon as anyone has no lives left, or go on without them until one player remains.",
        {False: "at the first loser", True: "when one is left"},
    ),
    "poverty": RuleWords(
        "Poverty (armoede)", "A player on their last life leads, for a stake of 2. The others stay, or fold for 1."
    ),
    "knocking": RuleWords(
        "Knocking (toepen)",
        "You can knock before each lead and after each card, or only just before you play a card yourself.",
        {"any_time": "at any time", "own_turn": "on your own turn"},
    ),
    "laundry": RuleWords(
        "Dirty laundry (vuile was)",
        "The hands that have earned an exchange: four of J, Q, K and A, or also three of them with a seven.",
        {"pictures": "four pictures", "seven": "also three and a 7"},
    ),
    "jack_finish": RuleWords(
        "Winning with a jack",
        "Taking the last trick with a jack can double what the others lose, or give you a lost life back.",
        {"plain": "nothing special", "double": "doubles the losses", "life_back": "gives a life back"},
    ),
}
_KNIGHT = {
    "target": RuleWords("Points for a game", "The first to score this many takes a game."),
    "games": RuleWords("Games in a match", "The match is the best of this many games."),
    "deck": RuleWords(
        "The deck",
        "A smaller deck leaves out the lowest cards.",
        {52: "all 52 cards", 48: "48 cards, without twos", 36: "36 cards, from six to ace"},
    ),
}
_EVERY_GAME = {
    "max_deals": RuleWords("Most deals", "After this many deals the match ends, and the best standing wins.")
}
_BY_GAME = {"knaves": _KNAVES, "knaves13": _KNAVES, "toepen": _TOEPEN, "knight": _KNIGHT, "rush": _KNIGHT}


def rule_words(game: Game, name: str) -> RuleWords:
    """A rule that has no words here gets them from its own name and meaning.

    >>> rule_words(GAMES["knaves"], "wrong_call").label
    'Cost of a wrong call'
    """
    own = RuleWords(capitalised(name.replace("_", " ")), sentence(game.rules.options()[name].meaning))
    return (_EVERY_GAME | _BY_GAME.get(game.name, {})).get(name, own)


def value_words(game: Game, name: str, value: object) -> str:
    """`value` is as a record spells it.

    >>> value_words(GAMES["knaves"], "indicator_jack", "no_trump"), value_words(GAMES["knaves"], "jacks", "1,4,3,2")
    ('means no trump', 'J♥ −4, J♦ −3, J♣ −2, J♠ −1')
    """
    if name == "jacks" and (penalties := parse_jacks(str(value))):
        return jack_costs(penalties)
    plain = ("on" if value else "off") if isinstance(value, bool) else str(value)
    return rule_words(game, name).values.get(value, plain)


def rules_in_words(game: str, rules: Mapping[str, object]) -> list[tuple[str, str]]:
    """The label and the value of each.

    >>> rules_in_words("toepen", {"lives": 5})
    [('Lives', '5')]
    """
    return [(rule_words(GAMES[game], name).label, value_words(GAMES[game], name, rules[name])) for name in rules]
