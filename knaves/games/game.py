"""The description of a game. It names the game's parts by import path, so that none loads before it is used."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pkgutil import resolve_name
from typing import Any

from knaves.engine._rules import Engine
from knaves.engine.cards import RANKS
from knaves.engine.options import Rules
from knaves.engine.standing import Layout, Standing
from knaves.games.deal import Deal


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Where a game's code lies, each as `module:name`. Only the first two are needed: the rest have defaults."""

    rules: str  # A subclass of `Rules`, with the house rules.
    deal: str  # A subclass of `Deal`, which names the compiled engine.
    clues: str = ""  # What a record proves about unseen cards. By default, only who played which card.
    encoder: str = ""  # Observations and rewards. Without them the game has no training environment.
    players: str = ""  # A package that is a `Strategy`. Without one, only `random` plays.
    presenter: str = ""  # What the table shows and asks. By default, the cards and a button for each other action.
    stage: str = ""  # What the page draws as things and acts out. By default, the cards and a plain score sheet.
    rule_words: str = ""  # The house rules in words. By default, their own names and meanings.
    setup: str = ""  # A function of the app that asks about the table and starts a match. By default, nothing is asked.
    scorer: str = ""  # What a score sheet notes of a deal, and how that is scored. By default, it is entered by hand.
    score_pad: str = ""  # What the score sheet asks and offers for a deal.
    guided_deal: str = ""  # A scripted first deal for beginners.


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """All that the rest of the package knows about a game. `title` and `blurb` are translated where they are shown."""

    name: str
    title: str
    blurb: str = ""  # A line for menus.
    setting: str = ""  # The room that the page draws: `garden`, `cafe` or `castle`. By default, a plain one.
    poster: str = "AS KH"  # The cards in the game's picture on the home screen.
    hand_size: int
    first_dealer: int | None = -1  # Counted from the end if negative. None draws a seat from the seed.
    ranks: str = RANKS  # From low to high.
    reshuffles: bool = False  # Whether discards become a new stock during a deal.
    points_are_lost: bool = False  # Whether a score counts lives lost, so that fewer points are better.
    has_undo: bool = False  # Whether a person who plays alone may take an action back.
    # The most that each searching level spends on a move, in evaluations of the network (about a microsecond each).
    search_work: Mapping[str, int] = field(default_factory=dict)
    # How closely `casual` follows the policy: 1 exactly, 0 not at all. It is set to put `casual` midway in the ladder.
    casual_sharpness: float = 1
    parts: Parts

    def load(self, part: str, default: Any = None) -> Any:
        """Imports one of the `parts`, or gives the default if this game leaves it out."""
        path: str = getattr(self.parts, part)
        return resolve_name(path) if path else default

    @cached_property
    def rules(self) -> type[Rules]:
        rules: type[Rules] = self.load("rules")
        return rules

    @cached_property
    def deal_type(self) -> type[Deal[Any]]:
        deal_type: type[Deal[Any]] = self.load("deal")
        return deal_type

    @property
    def seats(self) -> int:
        """How many play under the default rules."""
        return self.rules().seats

    def engine(self, rules: Rules) -> Engine:
        return _engine(self, rules)

    def start_deal(self, rules: Rules, standing: Standing, layout: Layout, seed: int) -> Deal[Any]:
        return self.deal_type(_engine(self, rules), standing, layout, seed)


@lru_cache(maxsize=64)
def _engine(game: Game, rules: Rules) -> Engine:
    return game.deal_type.engine_type(rules, game.hand_size)
