"""Arguments and options that several commands share."""

from typing import Any

import click

from knaves.support.text import quoted


class GameChoice(click.Choice[str]):
    """The name of a game. The games load only when they are needed, so that `knaves --help` stays quick."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from knaves.games import GAMES

        return tuple(GAMES)


GAME = GameChoice()


class Number(click.types.IntParamType):
    """A whole number, read as it is in a file."""

    def __init__(self, lowest: int | None = None) -> None:
        self.lowest = lowest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from knaves.support.numbers import find_number

        number = find_number(value)
        if number is None:
            self.fail(f"{quoted(value)} is not a whole number", param, ctx)
        return click.IntRange(self.lowest).convert(number, param, ctx)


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
