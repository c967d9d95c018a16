"""What a screen shows, as plain data. Renderers draw scenes and know no game.

All text is one line of Unicode. Renderers wrap it, colour the suit symbols in it (see `card_text`), and turn it into
ASCII or words where they must. Sizes in these docstrings are what fits in 80x24; a larger window shows more.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from knaves.engine.card_words import card_text as card_text
from knaves.engine.cards import SUIT_SYMBOLS, Card
from knaves.support.language import N_, gettext
from knaves.ui.staging import Staging

Command = Callable[[], object]
"""What a key, click or typed word does: usually a method of the screen."""

CARD_TEXT = re.compile(rf"((?:\b(?:10|[2-9A-Z]))?[{SUIT_SYMBOLS}])")
"""A card as `card_text` writes it in any language, or a suit by itself."""


class Tone(Enum):
    """Emphasis only: the words must say the same without it."""

    PLAIN = auto()
    QUIET = auto()
    STRONG = auto()
    GOOD = auto()
    BAD = auto()


class Audience(Enum):
    """Who a block of text is for. The page hides what is not for its reader."""

    EVERYONE = auto()
    KEYBOARD = auto()  # It is about keys or the seed, so it is hidden on a touch screen.
    TERMINAL = auto()


@dataclass(frozen=True)
class Button:
    """Something to do by key, click or typed word.

    A key is a capital letter, a digit, a punctuation mark, or one of Enter, Space, Escape, Left, Right, Up, Down, Tab,
    Home, End, PageUp, PageDown, Backspace, Delete and Ctrl+Z. Where buttons share a key, an enabled one wins, then
    answers come before cards and cards before tools. At a table, digits, `-`, `=` and Q W E R T are the card slots.
    """

    id: str  # Names the command on the wire and in the logic, in every language: `knock`, `demand:JH`.
    label: str
    key: str
    command: Command
    word: str = ""  # What is typed in plain mode; by default the label. The key works there too.
    also: tuple[str, ...] = ()  # More keys, not shown.
    enabled: bool = True  # A disabled button is dimmed and not offered, but its command still runs, to say why not.
    hidden: bool = False  # Only its keys and word work.
    plain: bool = True  # False if it makes no sense in lines of text.
    detail: str = ""  # Shown after the label: what is at stake (`risk 2`), or the state of a switch (`on`).
    prominent: bool = False  # A tool that the page keeps in view at a table, and not only under Menu.

    @property
    def caption(self) -> str:
        """The label and the detail on one line.

        >>> Button("knock", "Knock", "K", print, detail="risk 2").caption
        'Knock: risk 2'
        """
        return f"{self.label}: {self.detail}" if self.detail else self.label


@dataclass(frozen=True)
class Tile:
    """A card on show, or a face-down one if `card` is None."""

    card: Card | None
    note: str = ""  # Under the card: who played it (9 letters) in the centre, or its value (3) in the hand.
    marked: bool = False  # It wins the trick, or is the best card.
    playable: bool = True
    selected: bool = False
    focused: bool = False
    key: str = ""  # Shown on the card.
    command: Command | None = None  # Run by its key or a click, and by its name in plain mode unless `named` is given.
    named: Command | None = None
    offered: bool = True  # Whether plain mode lists it among the answers, if it is playable and has a command.


@dataclass(frozen=True)
class Fact:
    """`Tricks 3`, `Trump ♥ hearts`."""

    label: str
    value: str
    tone: Tone = Tone.PLAIN
    id: str = ""  # Set on the facts that other code picks out, such as `target`.


@dataclass(frozen=True)
class Text:
    """A paragraph, under a heading if it has one."""

    text: str
    tone: Tone = Tone.PLAIN
    heading: str = ""
    audience: Audience = field(default=Audience.EVERYONE, kw_only=True)


@dataclass(frozen=True)
class Link(Text):
    """An address to hand on. A renderer that can draw its QR code does so.

    >>> Link("http://127.0.0.1:8052/0f3a/", heading="To watch").code
    ()
    """

    code: Sequence[str] = ()  # The QR code's rows of 0 and 1, without its margin.


@dataclass(frozen=True)
class Download(Text):
    """A file for a browser to save. The text is its button's label. Only for an app that is `on_page`."""

    name: str = ""
    content: str = ""


@dataclass(frozen=True)
class Upload(Text):
    """Asks a browser for a file. The text is its button's label. Only for an app that is `on_page`."""

    submit: Callable[[str], object] | None = None  # Takes the file's name, a slash, and its bytes in base64.


@dataclass(frozen=True)
class Grid:
    """Rows of cells in columns. Columns of numbers are set right, and the last column wraps."""

    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    heading: str = ""
    audience: Audience = Audience.EVERYONE


@dataclass(frozen=True)
class Chart:
    """A bar for each value; None is not known yet."""

    values: Sequence[float | None]
    heading: str = ""
    current: int | None = None  # The index to point at.
    marked: Sequence[int] = ()  # Indices to flag, such as mistakes.
    fractions: bool = False  # The values are chances, on an axis from 0 to 1. Otherwise the axis fits the values.

    def label(self, value: float) -> str:
        """A value as it is written.

        >>> Chart([0.625, 1], fractions=True).label(0.625), Chart([-3, 2]).label(-3)
        ('62%', '-3')
        """
        return f"{value:.0%}" if self.fractions else f"{value:g}"


@dataclass(frozen=True)
class Cards:
    """A row of cards: a trick, the pile and the stock, some discards. None keeps a place empty."""

    tiles: Sequence[Tile | None]
    heading: str = ""
    caption: str = ""  # `West wins: +1 −4 = −3`
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Row:
    """One line of a list to choose from. The renderer keeps the focus; plain mode numbers the rows."""

    id: str  # As for a button.
    label: str
    command: Command  # Run by Enter, Space or a click.
    value: str = ""  # Shown beside the label: a setting's value, a study's best result.
    detail: str = ""  # Shown under the list while the row has the focus.
    key: str = ""
    previous: Command | None = None  # If given, Left runs this and Right runs `command`.
    enabled: bool = True  # As for a button.
    current: bool = False  # The focus starts here.
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Lives:
    """How near a player is to losing.

    >>> Lives(3, 10).fact.value
    '3 of 10'
    """

    lost: int
    limit: int
    tone: Tone = Tone.PLAIN

    @property
    def fact(self) -> Fact:
        return Fact(
            gettext("Lives lost"), gettext("{lost} of {limit}", lost=self.lost, limit=self.limit), self.tone, "lives"
        )


@dataclass(frozen=True)
class ScorePanel:
    """A player on a score sheet."""

    name: str
    score: str
    badges: Sequence[str] = ()  # In the reader's language.
    note: str = ""  # What has been entered for the player in this deal.
    lives: Lives | None = None
    idle: bool = False  # Folded or out, as a badge must say.
    marked: bool = False  # The player is being asked about, or has won.
    choose: Button | None = None  # Run by a tap anywhere on the panel.
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Scoreboard(Grid):
    """The page draws the panels and the keypad. A terminal draws the grid, so the answers must offer the same."""

    panels: Sequence[ScorePanel] = ()
    keypad: Sequence[Button] = ()


Block = Text | Link | Download | Upload | Grid | Scoreboard | Chart | Cards | Row


@dataclass(frozen=True)
class Entry:
    """A short answer to type, such as a number. Single-character keys type instead of pressing buttons."""

    id: str  # As for a button.
    label: str
    submit: Callable[[str], object]


@dataclass(frozen=True)
class Poster:
    """A game as a picture to tap. The terminal draws none, so a row must lead to the same game."""

    id: str  # As for a button.
    label: str
    command: Command
    detail: str = ""
    setting: str = ""  # As in `Staging`.
    cards: Sequence[Card] = ()


@dataclass(frozen=True)
class Page:
    """Blocks from top to bottom. The renderer scrolls it."""

    blocks: Sequence[Block]
    dialog: bool = False  # In a box over the screen below.
    cover: bool = False  # Under the game's emblem, as the main menu is.
    entry: Entry | None = None
    posters: Sequence[Poster] = ()
    play: Button | None = None  # The one large button above the posters.


_BADGE_LABELS = {
    "dealer": N_("dealer"),
    "folded": N_("folded"),
    "poor": N_("poor"),
    "out": N_("out"),
    "away": N_("away"),
    "computer": N_("computer"),
}


@dataclass(frozen=True)
class SeatPanel:
    """A player's panel, 22 letters wide: three lines of facts, or two beside an open hand.

    Of four or more seats, each is sure of room for a name of 9 letters, its lives, badges and played card. The values
    of its facts come next, so they should speak for themselves: `3 tens`.
    """

    name: str
    facts: Sequence[Fact] = ()
    badges: Sequence[str] = ()  # Their ids, such as `dealer` and `folded`.
    to_move: bool = False
    hidden: int = 0  # How many cards are held face down.
    cards: Sequence[Card] | None = None  # An open hand in the game's order, up to 17 cards.
    shown: Sequence[Tile] = ()  # Cards lying face up by their owner; those with a command can be keyed or clicked.
    detail: str = ""  # Beside the name where there is room: a computer player's level.
    lives: Lives | None = None
    played: Card | None = None  # Which of the centre's cards is theirs.
    idle: bool = False  # Folded or out, as a badge must say: the panel is dimmed.
    is_you: bool = False  # It is the reader's own seat. At a table that they only watch, none is.
    badge_labels: Sequence[str] = field(init=False)  # The badges in the reader's language.

    def __post_init__(self) -> None:
        object.__setattr__(self, "badge_labels", tuple(gettext(_BADGE_LABELS.get(id, id)) for id in self.badges))

    @property
    def all_facts(self) -> list[Fact]:
        """The lives, and then the other facts."""
        return [*([self.lives.fact] if self.lives else []), *self.facts]


@dataclass(frozen=True)
class Hand:
    """The person's cards, usually from `CardChooser.hand`. None is a slot whose card has gone. Up to 51 fit."""

    slots: Sequence[Tile | None]
    buttons: Sequence[Button] = ()
    preview: Card | None = None  # Shown enlarged.


@dataclass(frozen=True)
class Tabletop:
    """A game in play, a study or a review."""

    seats: Sequence[SeatPanel]  # The person first, then clockwise; two to eight.
    centre: Cards  # Up to eight cards. With four or more seats, a card that a seat has `played` lies by that seat.
    hand: Hand
    log: Sequence[str] = ()  # Every event so far, a line each. Only append, except on undo: plain mode prints the new.
    notes: Sequence[Text | Chart] = ()  # Instead of the log and preview: four lines, 54 wide or 32 beside a chart.
    log_start: int = 0  # How many earlier events have been dropped from the front of `log`.
    deal_log_length: int = 0  # How many of the last lines of `log` are about this deal.
    red_and_black: bool = False  # A card's colour counts in this game, so the setting for four colours is set aside.
    staging: Staging = field(default_factory=Staging)


@dataclass(frozen=True)
class Scene:
    title: str
    body: Tabletop | Page
    facts: Sequence[Fact] = ()  # Always in view: one line of 78 letters, and what fits beside the title.
    message: str = ""  # What just happened, a hint, or why something was refused.
    tone: Tone = Tone.PLAIN
    question: str = ""  # What the person is asked now. When it changes, keys that were typed ahead are dropped.
    answers: Sequence[Button] = ()  # For the phase at hand; prominent.
    tools: Sequence[Button] = ()  # Always there: hint, help, leave. Up to two lines.
