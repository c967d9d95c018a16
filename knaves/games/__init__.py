"""Every game, each described once. The rules in the folders below know nothing of screens, files or computer players.

Another package adds a game by naming a `Game` in the entry-point group `knaves.games`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from knaves.engine.cards import TOEPEN_RANKS
from knaves.games.game import Game, Parts
from knaves.support.errors import KnavesError, NotationError
from knaves.support.language import N_
from knaves.support.text import listed, printable, quoted

ENTRY_POINT_GROUP = "knaves.games"

_KNAVES = Game(
    name="knaves",
    title=N_("Knaves"),
    blurb=N_("Three players, 17 cards each. Win tricks, but not the jacks: they cost points. First to 20."),
    setting="garden",
    poster="JS JH JD",
    hand_size=17,
    search_work={"normal": 16_000, "expert": 600_000},
    casual_sharpness=0.16,
    parts=Parts(
        rules="knaves.games.knaves:KnavesRules",
        deal="knaves.games.knaves:KnavesDeal",
        clues="knaves.games.knaves.clues:KnavesClues",
        encoder="knaves.games.knaves._observation:KnavesEncoder",
        players="knaves.players.knaves",
        scorer="knaves.sheets.knaves:KnavesScorer",
        score_pad="knaves.ui.sheets.knaves:KnavesPad",
        presenter="knaves.ui.presenters.table_penalties:present_knaves",
        stage="knaves.ui.stages.knaves:KnavesStage",
        rule_words="knaves.ui.presenters.rule_words:KNAVES_RULES",
        guided_deal="knaves.session.first_deals:KNAVES",
    ),
)
_THIRTEEN_CARD_KNAVES = Game(
    name="knaves13",
    title=N_("Thirteen-card Knaves"),
    blurb=N_("Knaves with 13 cards each and the rest unseen. You may revoke, and you may be caught."),
    setting="garden",
    poster="KC QH JS",
    hand_size=13,
    first_dealer=None,
    search_work={"normal": 8_000, "expert": 400_000},
    casual_sharpness=0.2,
    parts=replace(_KNAVES.parts, rules="knaves.games.knaves:Knaves13Rules", guided_deal=""),
)
_TOEPEN = Game(
    name="toepen",
    title=N_("Toepen"),
    blurb=N_("Two to eight players, four cards each. Only the last trick counts: knock, bluff or fold to stay alive."),
    setting="cafe",
    poster="7C 8D 9S TH",
    hand_size=4,
    ranks=TOEPEN_RANKS,
    points_are_lost=True,
    has_undo=True,
    search_work={"normal": 7_000, "expert": 140_000},
    casual_sharpness=0.36,
    parts=Parts(
        rules="knaves.games.toepen:ToepenRules",
        deal="knaves.games.toepen:ToepenDeal",
        clues="knaves.games.toepen.clues:ToepenClues",
        encoder="knaves.games.toepen._observation:ToepenEncoder",
        players="knaves.players.toepen",
        scorer="knaves.sheets.toepen:ToepenScorer",
        score_pad="knaves.ui.sheets.toepen:ToepenPad",
        presenter="knaves.ui.presenters.toepen:ToepenPresenter",
        stage="knaves.ui.stages.toepen:ToepenStage",
        rule_words="knaves.ui.presenters.rule_words:TOEPEN_RULES",
        setup="knaves.ui.screens.setup:set_up_toepen",
        guided_deal="knaves.session.first_deals:TOEPEN",
    ),
)
_A_KNIGHT = Game(
    name="knight",
    title=N_("A Knight"),
    blurb=N_("Two players race to empty their hands. Match by rank, suit or colour, and say which."),
    setting="castle",
    poster="QD KS AH",
    hand_size=8,
    reshuffles=True,
    search_work={"normal": 6_500, "expert": 34_000},
    casual_sharpness=0.1,
    parts=Parts(
        rules="knaves.games.knight:KnightRules",
        deal="knaves.games.knight:KnightDeal",
        clues="knaves.games.knight.clues:KnightClues",
        encoder="knaves.games.knight._observation:KnightEncoder",
        players="knaves.players.knight",
        scorer="knaves.sheets.knight:KnightScorer",
        score_pad="knaves.ui.sheets.knight:KnightPad",
        presenter="knaves.ui.presenters.knight:KnightPresenter",
        stage="knaves.ui.stages.knight:KnightStage",
        rule_words="knaves.ui.presenters.rule_words:KNIGHT_RULES",
        guided_deal="knaves.session.first_deals:KNIGHT",
    ),
)
_RUSH_KNIGHT = Game(
    name="rush",
    title=N_("Rush Knight"),
    blurb=N_("A quick Knight: five cards each, matched by colour alone."),
    setting="castle",
    poster="AD 7H",
    hand_size=5,
    reshuffles=True,
    search_work={"normal": 1_400, "expert": 4_500},
    casual_sharpness=0.09,
    parts=replace(_A_KNIGHT.parts, rules="knaves.games.knight:RushRules", guided_deal=""),
)
_OWN_GAMES = {game.name: game for game in (_KNAVES, _THIRTEEN_CARD_KNAVES, _TOEPEN, _A_KNIGHT, _RUSH_KNIGHT)}


class Catalogue(Mapping[str, Game]):
    """The games by name: our own, then those that other packages add.

    Searching the installed packages is slow, so it waits until the whole list or an unfamiliar name is asked for.
    """

    @cached_property
    def _all(self) -> dict[str, Game]:
        from importlib.metadata import entry_points

        games = dict(_OWN_GAMES)
        for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
            try:
                game = entry.load()
            except Exception as error:  # Another package's code may raise anything.
                raise KnavesError(printable(f"the added game {entry.value} cannot be loaded: {error}")) from error
            if not isinstance(game, Game) or game.name in games:
                raise KnavesError(printable(f"the added game {entry.value} must be a Game with a name of its own"))
            games[game.name] = game
        return games

    def __getitem__(self, name: str) -> Game:
        return _OWN_GAMES.get(name) or self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


GAMES = Catalogue()


def find_game(name: object) -> Game:
    """The game with this name or title, in either letter case."""
    typed = name.strip().lower() if isinstance(name, str) else ""
    if game := GAMES.get(typed) or next((game for game in GAMES.values() if game.title.lower() == typed), None):
        return game
    raise NotationError(f"there is no game {quoted(name)}: the games are {listed(GAMES)}")
