"""`knaves arena`."""

from contextlib import suppress
from pathlib import Path

import click

from knaves.cli.options import GAME, json_option, rule_option
from knaves.cli.workers import jobs_option, scheduler_option
from knaves.support.errors import KnavesError

MAX_MATCHES = 10**9
MATCHES = 300
SPRT_MATCHES = 100_000
MAX_ELO = 1000
ERROR_RATE = 0.05


def _read_elo(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    low, comma, high = text.rpartition(",")
    with suppress(ValueError):
        elo0, elo1 = float(low if comma else 0), float(high)
        if -MAX_ELO <= elo0 < elo1 <= MAX_ELO:
            return elo0, elo1
    raise click.BadParameter(f"give a lead in Elo, such as 50, or a lower and a higher one, all within {MAX_ELO}")


def _read_error_rate(ctx: click.Context, param: click.Parameter, rate: float | None) -> float | None:
    if rate is not None and not 0 < rate < 0.5:
        raise click.BadParameter("it must be more than 0 and less than 0.5")
    return rate


@click.command("arena", short_help="Play computer players against each other.")
@click.argument("game", type=GAME, metavar="GAME")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option(
    "--matches",
    type=click.IntRange(1, MAX_MATCHES),
    metavar="N",
    help=f"How many, for each grouping of the players.  [default: {MATCHES}, or at most {SPRT_MATCHES} with --sprt]",
)
@click.option("--seed", type=int, metavar="N", help="Fixes the deals.  [default: a fresh one, shown with the results]")
@rule_option
@click.option(
    "--records", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write every match's record."
)
@click.option("--overwrite", is_flag=True, help="Let --records replace another run's.")
@click.option(
    "--resume",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Keep the run's progress in this file, and go on from it if it is there.",
)
@click.option(
    "--sprt",
    "elo",
    callback=_read_elo,
    metavar="[LOW,]HIGH",
    help="Stop once the first player's lead over the second, in Elo, is shown to be above LOW (0) or below HIGH.",
)
@click.option(
    "--alpha",
    type=float,
    callback=_read_error_rate,
    metavar="P",
    help=f"The chance that --sprt wrongly finds a lead.  [default: {ERROR_RATE}]",
)
@click.option(
    "--beta",
    type=float,
    callback=_read_error_rate,
    metavar="P",
    help=f"The chance that --sprt misses a lead of HIGH.  [default: {ERROR_RATE}]",
)
@click.option(
    "--move-limit",
    type=float,
    default=10,
    metavar="S",
    help="Seconds after which a player of your own counts as hung.  [default: 10]",
)
@jobs_option
@scheduler_option
@json_option
def command(
    game: str,
    players: tuple[str, ...],
    matches: int | None,
    seed: int | None,
    rules: dict[str, str],
    records: Path | None,
    overwrite: bool,
    resume: Path | None,
    elo: tuple[float, float] | None,
    alpha: float | None,
    beta: float | None,
    move_limit: float,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> int:
    """Play computer players against each other, with the seats rotated over the same deals.

    GAME is knaves, knaves13, toepen, knight or rush. Give one PLAYER for each seat, or more for a tournament of every
    grouping, with ratings. A PLAYER is one of these:

    \b
      random, easy, normal, expert  a level; expert,work=N sets its effort
      module:name[,KEY=VALUE]...    takes `seed`, and returns an object
                                    with `choose(view)`
      exec:COMMAND                  a program that reads a line of JSON
                                    for each decision, and writes an action

    \b
    Example:
      knaves arena knaves easy random random --matches 300 --seed 1
      knaves arena toepen mine:Careful normal normal --rule max_deals=1
      knaves arena knight "exec:node bot.js" easy --sprt 50
    """
    from knaves.arena import Tournament, find_entrant
    from knaves.arena.progress import Progress, read_progress
    from knaves.arena.sprt import Sprt
    from knaves.cli.commands.arena.run import Contest
    from knaves.matches.match import checked_seed
    from knaves.support.files import errors_in

    if not move_limit > 0:
        raise click.BadParameter("it must be more than 0 seconds", param_hint="--move-limit")
    if (alpha or beta) and not elo:
        raise KnavesError("--alpha and --beta are the error rates of --sprt, which is missing")
    stored = read_progress(resume) if resume and resume.exists() else None
    seed = checked_seed(stored.settings["seed"] if stored and seed is None else seed)
    entrants = [find_entrant(name, move_limit) for name in players]
    matches = matches or (SPRT_MATCHES if elo else MATCHES)
    tournament = Tournament(game, entrants, matches, seed, rules, keep_records=records is not None)
    if elo and len(tournament.groupings) > 1:
        raise KnavesError(f"--sprt needs {tournament.seats} players, one for each seat, and compares the first two")
    progress = Progress.at_start(tournament, elo and Sprt(*elo, alpha or ERROR_RATE, beta or ERROR_RATE))
    if resume and stored:
        with errors_in(resume):
            stored.check_continued_by(progress)
            if stored.standings.played > tournament.total:
                raise KnavesError(f"its run has played {stored.standings.played} matches already: give more --matches")
    contest = Contest(tournament, stored or progress, resume, as_json)
    if records:
        contest.keep_records(records, overwrite)
    return contest.run(jobs, scheduler)
