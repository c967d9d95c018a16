"""Who sits where: each seat holds a person or a computer player, by name."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from knaves.engine.shuffle import derive_seed
from knaves.games.game import Game
from knaves.matches.match import Match, checked_seed, whole_number
from knaves.players import LEVELS, checked_level
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext
from knaves.support.text import printable, quoted

HUMAN = "human"
LONGEST_NAME = 12
MOST_SEATS = 8
COMPANY_SEED_BITS = 128
# Characters that draw nothing: Unicode's default ignorables, and the empty Braille cell.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164\ufe00-\ufe0f"
    "\ufeff\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Clockwise from the person. With two or three seats, a rival is named after their side of the table.
_SIDES = {2: ("North",), 3: ("West", "East")}
_SIDES_OF_THE_TABLE = (N_("North"), N_("West"), N_("East"), N_("South"))
_FIRST_NAMES = ("Anna", "Bram", "Cato", "Daan", "Eva", "Floor", "Gijs", "Hanna")


class Player(NamedTuple):
    """`level` is one of ours, a user's bot (see `is_own_bot`), or `HUMAN`. A person need not have a name."""

    name: str
    level: str

    @property
    def is_person(self) -> bool:
        return self.level == HUMAN


def checked_seat_level(level: str) -> str:
    """A computer player's level, or `HUMAN`.

    >>> checked_seat_level("human")
    'human'
    """
    return level if level == HUMAN else checked_level(level)


def is_own_bot(level: str) -> bool:
    """Whether a seat's level is a player as the arena names it, such as `mine:Bot` or `expert,work=100`.

    The table itself cannot run one: only `knaves play` does, and only when its command line names it.
    """
    return ":" in level or "," in level


def stand_in_for(game: Game, own_bot: str) -> str:
    """The level that plays in place of a bot that is not running."""
    level = own_bot.partition(",")[0]
    return level_in(game, level if level in LEVELS else "normal")


def stand_in_levels(game: Game, levels: Sequence[str]) -> list[str]:
    """The levels for playing a past match again, where no bot of the user's is running."""
    return [stand_in_for(game, level) if is_own_bot(level) else level for level in levels]


def level_in(game: Game, level: str) -> str:
    """The level that takes a seat when this one is asked for. A game without players of its own has only `random`."""
    return level if level == HUMAN or is_own_bot(level) or game.parts.players else "random"


def fresh_seed(in_company: bool) -> int:
    """In company it must be too long to find from one's own cards. Alone it is short enough to pass on."""
    return 1 << COMPANY_SEED_BITS | secrets.randbits(COMPANY_SEED_BITS) if in_company else checked_seed(None)


def computer_seed(match: Match, seat: int) -> int:
    """The same match and seat always get the same player, so a resumed match goes on as it would have.

    A long seed gives a long one, so that a computer player's choices cannot be predicted either.
    """
    seed = derive_seed(match.seed, "computer", seat)
    is_long = match.seed.bit_length() > COMPANY_SEED_BITS
    return derive_seed(match.seed, "computer", seat, "high") << 64 | seed if is_long else seed


def checked_name(typed: str, taken: Sequence[str] = ()) -> str:
    """The name as the table will show it, without any invisible characters.

    >>> checked_name("  Jan   Pieter "), checked_name("Be\\u200bn\\u3164")
    ('Jan Pieter', 'Ben')
    """
    name = unicodedata.normalize("NFC", " ".join(printable(_INVISIBLE.sub("", typed)).split()))
    if len(name) > LONGEST_NAME:
        message = N_("A name has at most {most} characters, and {name} has {count}.")
        raise KnavesError(gettext(message, most=LONGEST_NAME, name=quoted(name), count=len(name)))
    if name and name.casefold() in ("you", gettext("You").casefold(), *map(str.casefold, taken)):
        raise KnavesError(gettext("The name {name} is taken.", name=quoted(name)))
    return name


def shown_name(name: str) -> str:
    """A player's name. Those that the program gave are stored in English, and translated here."""
    if found := re.fullmatch(r"Player (\d)", name):
        return gettext("Player {number}", number=found[1])
    return gettext(name) if name in _SIDES_OF_THE_TABLE else name


def rival_names(seats: int, person: str = "", chosen: Sequence[str] = ()) -> list[str]:
    """Clockwise from the person: those `chosen`, and where one is empty or missing, a name that nobody has.

    >>> rival_names(3), rival_names(4, "anna", ["", "Opa"])
    (['West', 'East'], ['Hanna', 'Opa', 'Cato'])
    """
    names = [*chosen, *[""] * seats][: seats - 1]
    usual = _SIDES.get(seats, _FIRST_NAMES)
    for place, name in enumerate(names):
        taken = {other.casefold() for other in (person, *names)}
        names[place] = name or next(new for new in (usual[place], *_FIRST_NAMES[::-1]) if new.casefold() not in taken)
    return names


def names_in_company(levels: Sequence[str], chosen: Sequence[str], avoided: Sequence[str] = ()) -> list[str]:
    """Clockwise, at a table of several people. Everyone needs a name there, and no side of the table will do.

    >>> names_in_company(["human", "easy", "human"], ["Ann"])
    ['Ann', 'Anna', 'Player 3']
    """
    names = [*chosen, *[""] * len(levels)][: len(levels)]
    for place, level in enumerate(levels):
        usual = [f"Player {place + 1}"] * (level == HUMAN) + [*_FIRST_NAMES, *(f"Bot {n}" for n in range(1, 100))]
        taken = set(map(str.casefold, (*names, *avoided)))
        names[place] = names[place] or next(new for new in usual if new.casefold() not in taken)
    return names


def seat_players(
    match: Match, seat: int, levels: Sequence[str], name: str = "", chosen_names: Sequence[str] = ()
) -> tuple[Player, ...]:
    """By seat: the person, and clockwise from them the rivals, who have one level for all or one each.

    >>> from knaves import new_match
    >>> seat_players(new_match("knight"), 1, ["easy"], "Ann")
    (Player(name='North', level='easy'), Player(name='Ann', level='human'))
    """
    seat, rivals = whole_number(seat, "the seat", range(match.seats)), match.seats - 1
    if len(levels) not in (1, rivals):
        wanted = (
            "1 opponent: give one level" if rivals == 1 else f"{rivals} opponents: give one level for all or one each"
        )
        raise KnavesError(f"{match.game.title} has {wanted}, not {len(levels)}")
    checked = [level if is_own_bot(level) else checked_seat_level(level) for level in levels]
    each = [level_in(match.game, level) for level in checked] * (rivals // len(levels))
    if HUMAN in each:
        names = names_in_company([HUMAN, *each], [name, *chosen_names])
    else:
        names = [name, *rival_names(match.seats, name, chosen_names)]
    clockwise = list(map(Player, names, [HUMAN, *each]))
    return (*clockwise[-seat:], *clockwise[:-seat])
