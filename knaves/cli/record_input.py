"""How every command that reads a record opens it."""

from itertools import islice

from knaves.cli.output import say
from knaves.matches.records import Reading, open_record
from knaves.support.files import standard_input

TOLD_CHOICES = 8


def opened(name: str, *, tell: bool = True) -> Reading:
    """JSON or text, from a file or with `-` from standard input. With `tell`, says what the seed chose that matters."""
    reading = open_record(standard_input() if name == "-" else name)
    for choice in islice(reading.seed_choices(reading.match), TOLD_CHOICES * tell):
        say(f"the seed chose {choice}")
    return reading
