"""`knaves solve`."""

import os
from typing import Any

import click

from knaves.cli.options import DecimalNumber, WholeNumber, csv_option, json_option, output_form, scheduler_option


# A hand such as -.A.J.T4 looks like an option.
@click.command("solve", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="[POSITION]")
@click.option(
    "--file",
    "file_name",
    type=click.Path(readable=False, allow_dash=True),
    metavar="FILE",
    help="Solve each line of a file, or of standard input with -.",
)
@click.option("--moves", is_flag=True, help="Add the value after every legal card.")
@click.option("--best-line", is_flag=True, help="Add best cards to the end of the deal to the JSON or CSV.")
@click.option("--measures", is_flag=True, help="Add decision states and choice depth, up to 9 cards a hand.")
@click.option("--table", is_flag=True, help="Add the value for each hero under each trump.")
@click.option("--summary", is_flag=True, help="Give only the mean value, its interval and a histogram.")
@click.option("--max-nodes", type=WholeNumber(), metavar="N", help="Give up on a position after so many nodes.")
@click.option("--time-limit", type=DecimalNumber(), metavar="SECONDS", help="Give up on a position after so long.")
@click.option(
    "--memory", type=DecimalNumber(), metavar="MB", help="The most memory for the search's tables.  [default: 900]"
)
@click.option("--threads", type=WholeNumber(), metavar="N", help="Threads to search on.  [default: 1]")
@scheduler_option
@json_option
@csv_option
@click.pass_context
def command(
    ctx: click.Context,
    /,
    words: tuple[str, ...],
    file_name: str | None,
    summary: bool,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
    **given: Any,
) -> int:
    """Find the exact value of open-hand positions.

    A position is the game, the hands of seats 0, 1 and 2 (spades.hearts.diamonds.clubs), and then any of the settings
    trump, leader, trick, hero, jacks, last and id. Its value is the most that the hero can make sure of against both
    other players.

    \b
    Example:
      knaves solve "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H" --moves
      knaves solve --file positions.txt --threads 2 --json
      knaves deal knaves --count 1000 --cards 8 | knaves solve --file - --summary
    """
    from knaves.cli.commands.solve.run import SolveReport, solve_file, solve_one
    from knaves.solver.solving import read_options

    _check_usage(ctx, words, file_name)
    form = output_form(as_json, as_csv)
    if summary and any(given[name] for name in ("moves", "best_line", "measures")):
        ctx.fail("--summary has no place for --moves, --best-line or --measures")
    given["best_line"] |= form == "text" and not summary
    report = SolveReport(read_options(**given), form, summary)
    if file_name is None:
        return solve_one(" ".join(words), report, scheduler)
    return solve_file(file_name, report, scheduler)


def _check_usage(ctx: click.Context, words: tuple[str, ...], file_name: str | None) -> None:
    from difflib import get_close_matches

    for word in words:
        if word.startswith("-") and word.lstrip("-")[:1].isalpha() and "." not in word.partition("=")[0]:
            names = [name for parameter in ctx.command.params for name in parameter.opts]
            raise click.NoSuchOption(word, possibilities=get_close_matches(word, names, n=1))
    if words and file_name is not None:
        ctx.fail("give a position or --file, not both")
    if not words and file_name is None:
        ctx.fail('give a position, such as "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H", or --file')
    if len(words) == 1 and (words[0] == "-" or os.access(words[0], os.F_OK)):
        ctx.fail("to solve a file of positions, put --file before its name")
