"""Arguments and options that several commands share."""

from typing import Any, Literal

import click

from knaves.arena.bots import DEFAULT_MOVE_LIMIT
from knaves.support.text import quoted

OutputForm = Literal["text", "json", "csv"]


class GameChoice(click.Choice[str]):
    """The name of a game. The games load only when they are needed, so that `knaves --help` stays quick."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from knaves.games import GAMES

        return tuple(GAMES)


GAME = GameChoice()


class WholeNumber(click.types.IntParamType):
    """A whole number, read as it is in a file. Options use this or `DecimalNumber`, never `int` or `float`."""

    def __init__(self, lowest: int | None = None, highest: int | None = None) -> None:
        self.lowest, self.highest = lowest, highest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from knaves.support.numbers import find_number

        number = find_number(value)
        if number is None:
            self.fail(f"{quoted(value)} is not a whole number", param, ctx)
        return click.IntRange(self.lowest, self.highest).convert(number, param, ctx)


class DecimalNumber(click.types.FloatParamType):
    """A number that need not be whole, and that lies strictly between the limits, if there are any."""

    def __init__(self, above: float | None = None, below: float | None = None) -> None:
        self.above, self.below = above, below

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from knaves.support.numbers import find_decimal

        number = find_decimal(str(value))
        if number is None:
            self.fail(f"{quoted(value)} is not a number such as 2 or 0.5", param, ctx)
        if self.above is not None and number <= self.above:
            self.fail(f"it must be more than {self.above:g}", param, ctx)
        if self.below is not None and number >= self.below:
            self.fail(f"it must be less than {self.below:g}", param, ctx)
        return number


def output_form(as_json: bool, as_csv: bool) -> OutputForm:
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    return "json" if as_json else "csv" if as_csv else "text"


def _read_rules(ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    rules = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"write NAME=VALUE, not {quoted(setting)}")
        rules[name] = value
    return rules


# Gives the command `rules`, a dict for `new_match`, which checks the names and values.
rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", callback=_read_rules, help="A house rule. May be repeated."
)
record_argument = click.argument("record", type=click.Path(readable=False, allow_dash=True))
json_option = click.option("--json", "as_json", is_flag=True, help="Write each result as one line of JSON.")
plain_option = click.option("--plain", is_flag=True, help="Play in lines of text, without curses.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Write the results as CSV, with a header.")
move_limit_option = click.option(
    "--move-limit",
    type=DecimalNumber(above=0),
    default=DEFAULT_MOVE_LIMIT,
    metavar="S",
    help=f"Seconds after which a player of your own counts as hung.  [default: {DEFAULT_MOVE_LIMIT}]",
)
# Pass both of these to `knaves.support.parallel.start_workers`.
jobs_option = click.option(
    "--jobs",
    type=WholeNumber(1),
    metavar="N",
    help="Worker processes. The results do not depend on it.  [default: one for each core]",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Hand the work to the Dask cluster at this address instead."
)
