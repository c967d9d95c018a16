"""`knaves arena`."""

import os
from contextlib import nullcontext
from pathlib import Path

import click

from knaves.cli.options import (
    GAME,
    DecimalNumber,
    WholeNumber,
    csv_option,
    jobs_option,
    json_option,
    move_limit_option,
    output_form,
    rule_option,
    scheduler_option,
)
from knaves.cli.output import say
from knaves.support.errors import KnavesError

MAX_MATCHES = 10**9
MATCHES = 300
SPRT_MATCHES = 100_000
MAX_ELO = 1000
ERROR_RATE = 0.05


def _read_elo(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, float] | None:
    from knaves.support.numbers import find_decimal

    if text is None:
        return None
    low, comma, high = text.rpartition(",")
    elo0, elo1 = find_decimal(low) if comma else 0.0, find_decimal(high)
    if elo0 is None or elo1 is None or not -MAX_ELO <= elo0 < elo1 <= MAX_ELO:
        raise click.BadParameter(f"give a lead in Elo, such as 50, or a lower and a higher one, all within {MAX_ELO}")
    return elo0, elo1


@click.command("arena", short_help="Play computer players against each other.")
@click.argument("game", type=GAME, metavar="GAME")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option(
    "--matches",
    type=WholeNumber(1, MAX_MATCHES),
    metavar="N",
    help=f"How many, for each grouping of the players.  [default: {MATCHES}, or at most {SPRT_MATCHES} with --sprt]",
)
@click.option(
    "--seed", type=WholeNumber(), metavar="N", help="Fixes the deals.  [default: a fresh one, shown with the results]"
)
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
    type=DecimalNumber(above=0, below=0.5),
    metavar="P",
    help=f"The chance that --sprt wrongly finds a lead.  [default: {ERROR_RATE}]",
)
@click.option(
    "--beta",
    type=DecimalNumber(above=0, below=0.5),
    metavar="P",
    help=f"The chance that --sprt misses a lead of HIGH.  [default: {ERROR_RATE}]",
)
@move_limit_option
@jobs_option
@scheduler_option
@json_option
@csv_option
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
    as_csv: bool,
) -> int:
    """Play computer players against each other, with the seats rotated over the same deals.

    GAME is as for `play`. Give one PLAYER for each seat, or more for a tournament of every
    grouping, with ratings. A PLAYER is one of these:

    \b
      random, easy, casual,         a level; expert,work=N sets its effort
      normal, expert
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
    from knaves.arena.entrants import find_entrant
    from knaves.arena.progress import TournamentProgress, read_progress
    from knaves.arena.record_folder import RecordFolder
    from knaves.arena.sprt import Sprt
    from knaves.arena.tournament import Tournament
    from knaves.cli.commands.arena.checkpoint import Checkpoint, automatic_file
    from knaves.cli.commands.arena.run import ArenaRun
    from knaves.matches.match import checked_seed
    from knaves.support.files import errors_in

    form = output_form(as_json, as_csv)
    if (alpha or beta) and not elo:
        raise KnavesError("--alpha and --beta are the error rates of --sprt, which is missing")
    entrants = [find_entrant(name, move_limit) for name in players]
    matches = matches or (SPRT_MATCHES if elo else MATCHES)
    sprt = elo and Sprt(elo0=elo[0], elo1=elo[1], alpha=alpha or ERROR_RATE, beta=beta or ERROR_RATE)
    same_command = [Path.cwd(), game, players, matches, seed, rules, records, elo, alpha, beta]
    with nullcontext(resume) if resume else automatic_file(same_command) as path:
        stored = read_progress(path) if path and path.exists() else None
        seed = checked_seed(stored.settings["seed"] if stored and seed is None else seed)
        tournament = Tournament(game, entrants, matches, seed, rules, keep_records=records is not None)
        if sprt and len(tournament.groupings) > 1:
            raise KnavesError(f"--sprt needs {tournament.seats} players, one for each seat, and compares the first two")
        progress = TournamentProgress.at_start(tournament, sprt)
        if path and stored:
            with errors_in(path):
                stored.check_continued_by(progress, tournament.total)
            progress = stored
            if not resume:
                say(f"this command was killed: going on with seed {seed}, from match {stored.standings.played + 1}")
        folder = None
        if records:
            place = os.path.realpath(records)
            folder = RecordFolder(records, tournament.total, is_resumed=progress.records == place, overwrite=overwrite)
            progress.records = place
        checkpoint = Checkpoint(progress, path, is_requested=resume is not None)
        return ArenaRun(tournament, checkpoint, folder, form).run(jobs, scheduler)
