"""The person's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from knaves.players import LEVELS
from knaves.storage.folder import Json, checked

PACES = {"slow": 1.4, "normal": 0.7, "fast": 0.25, "instant": 0.0}


@dataclass(frozen=True)
class Settings:
    sound: bool = True
    pace: str = "normal"
    four_colours: bool = False
    auto_pass: bool = False  # Toepen: pass knock windows until the person asks to knock.
    auto_declare: bool = False  # A Knight: declare when only one declaration is true.
    level: str = "normal"
    house_rules: Mapping[str, Json] = field(default_factory=dict)  # For each game, the options that were changed.

    @property
    def pause(self) -> float:
        """Seconds that a computer player's move takes at this pace."""
        return PACES[self.pace]


def parse_settings(data: Json) -> Settings:
    """A setting that the file lacks has its default."""
    defaults = Settings()
    names = [setting.name for setting in fields(Settings) if setting.name in data]
    settings = Settings(**{name: checked(data[name], type(getattr(defaults, name))) for name in names})
    if settings.pace not in PACES or settings.level not in LEVELS:
        raise ValueError("unknown pace or level")
    for rules in settings.house_rules.values():
        checked(rules, dict)
    return settings
