"""The person's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from knaves.players import LEVELS
from knaves.storage.folder import Json
from knaves.support.language import gettext
from knaves.support.structure import structure
from knaves.support.text import listed, printable

PACES = {"slow": 1.4, "normal": 0.7, "fast": 0.25, "instant": 0.0}


@dataclass(frozen=True)
class Settings:
    sound: bool = True
    pace: str = "normal"
    four_colours: bool = False
    # Until the person chooses, these two are on at a table and off in plain mode, where scripts expect the questions.
    auto_pass: bool | None = None  # Toepen: pass knock windows until the person asks to knock.
    auto_declare: bool | None = None  # A Knight: declare how a card matches without asking.
    level: str = "normal"
    house_rules: Mapping[str, Json] = field(default_factory=dict)  # For each game, the options that were changed.
    name: str = ""
    rival_names: list[str] = field(default_factory=list)  # Clockwise from the person; empty for the usual name.
    toepen_players: int = 0  # The table that was last set up, if any.
    toepen_table: str = ""
    study_themes: Mapping[str, str] = field(default_factory=dict)  # For each game; empty for any theme.
    one_tap: bool = False  # In a browser, a tap on a card plays it at once.
    language: str = ""  # Empty to follow the device.

    @property
    def pause(self) -> float:
        """Seconds that a computer player's move takes at this pace."""
        return PACES[self.pace]


def parse_settings(data: Json) -> Settings:
    """A setting that the file lacks has its default."""
    settings = structure(data, Settings)
    if settings.pace not in PACES or settings.level not in LEVELS:
        choices = {"paces": listed(PACES, "or"), "levels": listed(LEVELS, "or")}
        raise ValueError(gettext("the pace must be {paces}, and the level {levels}", **choices))
    return replace(settings, name=printable(settings.name), rival_names=list(map(printable, settings.rival_names)))
