"""The tables that a match can be played at."""

from collections.abc import Mapping

from knaves.engine.options import Rules
from knaves.games.toepen import CAFE
from knaves.support.language import N_


def changed_rules(rules: Rules) -> dict[str, int | str]:
    """The options that differ from the game's defaults, as a record spells them.

    >>> from knaves import new_match
    >>> changed_rules(new_match("toepen", rules={"lives": 5}).rules)
    {'lives': 5}
    """
    defaults = type(rules)().spelled()
    return {name: value for name, value in rules.spelled().items() if value != defaults[name]}


def toepen_table(changes: Mapping[str, object]) -> str:
    """The name of the rules that differ so from the defaults, whatever the players, the lives and the limit on deals.

    >>> toepen_table({"lives": 5}), toepen_table({**CAFE, "players": 6}), toepen_table({"poverty": True})
    ('Classic', 'Café', 'own rules')
    """
    played, cafe = (
        {name: value for name, value in rules.items() if name not in ("players", "lives", "max_deals")}
        for rules in (changes, CAFE)
    )
    return N_("Café") if played == cafe else N_("own rules") if played else N_("Classic")
