"""Runs a simulation for `knaves simulate`, and shows its results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from knaves.arena.formatting import aligned, mean_text, share_text
from knaves.arena.playing import PlayerFault
from knaves.arena.simulation import SimulatedRun, Simulation
from knaves.cli.csv_output import emit_rows
from knaves.cli.faults import report_fault
from knaves.cli.options import OutputForm
from knaves.cli.output import CHECK_FAILED, INTERRUPTED, emit, say
from knaves.cli.progress_bar import StatusLine
from knaves.matches.reading import Reading
from knaves.support.errors import KnavesError
from knaves.support.parallel import start_workers
from knaves.support.rows import ResultRow


@dataclass
class _Runs:
    """A simulation's runs, under a progress bar. They end early, and keep the `problem`, if anything goes wrong."""

    simulation: Simulation
    jobs: int | None
    scheduler: str | None
    each: bool
    problem: KnavesError | KeyboardInterrupt | None = None

    def __iter__(self) -> Iterator[SimulatedRun]:
        try:
            with start_workers(self.jobs, self.scheduler) as workers, StatusLine("Runs", self.simulation.count) as bar:
                for run in self.simulation.play(workers):
                    if self.each:
                        bar.make_way()
                    yield run
                    bar.advance()
        except (KnavesError, KeyboardInterrupt) as problem:
            self.problem = problem


def run_simulation(
    simulation: Simulation, reading: Reading, form: OutputForm, *, each: bool, jobs: int | None, scheduler: str | None
) -> int:
    """Returns the exit status. However the simulation ends, the runs so far are reported."""
    for note in reading.known_at_end().notes() if reading.written.last_played else ():
        say(note)
    runs = _Runs(simulation, jobs, scheduler, each)
    if form != "text":
        emit_rows(map(simulation.run_row, runs) if each else simulation.seat_rows(runs), form)
    elif each:
        for run in runs:
            emit(_run_line(run))
    elif rows := simulation.seat_rows(runs):
        emit(*_seat_table(rows, simulation, reading))
    if isinstance(runs.problem, PlayerFault):
        report_fault(runs.problem, Path(), form == "json")
        return CHECK_FAILED
    if isinstance(runs.problem, KnavesError):
        raise runs.problem
    if runs.problem:
        say("interrupted")
        return INTERRUPTED
    return 0


def _run_line(run: SimulatedRun) -> str:
    points, winners = " ".join(map(str, run.points)), " ".join(str(seat) for seat, won in enumerate(run.wins) if won)
    return f"Run {run.run}: {' '.join(run.hands)}  points {points}  won by {winners}"


def _seat_table(rows: Sequence[ResultRow], simulation: Simulation, reading: Reading) -> Iterator[str]:
    game, count, whole_match = reading.match.game, rows[0].count, simulation.whole_match
    unit, points = "match" if whole_match else "deal", "lives lost" if game.points_are_lost else "points"
    runs = "1 run" if count == 1 else f"{count} runs"
    yield f"{game.title}: {runs} to the end of the {unit}, seed {simulation.seed}, 95% intervals"
    table = [["seat", f"{points} in the deal", *[f"{points} in all"] * whole_match, f"{unit} won"]]
    for row in rows:
        name = f" ({reading.written.names[row.seat]})" if reading.written.names else ""
        means = [(row.points, row.points_interval)]
        means += [(row.total_points, row.total_points_interval)] if whole_match else []
        cells = [mean_text(value, interval, "", 2) for value, interval in means]
        table.append([f"{row.seat} {row.player}{name}", *cells, share_text(row.wins, row.wins_interval)])
    yield from aligned(table)
