"""The work and the output of `knaves arena`."""

import json
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from time import monotonic

from knaves.arena import Outcome, PlayerFault, Tournament
from knaves.arena.progress import Progress
from knaves.arena.report import fault_row, score_rows, score_tables
from knaves.cli.output import CHECK_FAILED, INTERRUPTED, emit, emit_json, say
from knaves.cli.progress_bar import StatusLine
from knaves.support.errors import KnavesError
from knaves.support.files import holds, write_atomically
from knaves.support.parallel import Workers, start_workers

SAVE_SECONDS = 1


class Contest:
    """One run of a tournament, from where `progress` stands. `resume` is the file that keeps it."""

    def __init__(self, tournament: Tournament, progress: Progress, resume: Path | None, as_json: bool) -> None:
        self.tournament, self.progress, self.resume, self.as_json = tournament, progress, resume, as_json
        self._records: Path | None = None
        self._overwrite = False
        self._save_due = 0.0

    def keep_records(self, folder: Path, overwrite: bool) -> None:
        """Refuses a folder that has another run's."""
        place = os.path.realpath(folder)
        self._records, self._overwrite = folder, overwrite
        if not overwrite and self.progress.records != place and any(folder.glob("match-*.json")):
            raise KnavesError(f"{folder} has the records of another run: choose another folder, or give --overwrite")
        folder.mkdir(parents=True, exist_ok=True)
        self.progress.records = place

    def run(self, jobs: int | None, scheduler: str | None) -> int:
        """Returns the exit status."""
        self._save()
        try:
            with start_workers(jobs, scheduler) as workers:
                self._play(workers)
        except PlayerFault as fault:
            self._report_fault(fault)
            self._save()
            return CHECK_FAILED
        except KeyboardInterrupt:
            say(f"interrupted, with seed {self.tournament.seed}")
            self._leave_unfinished()
            return INTERRUPTED
        except KnavesError:
            self._leave_unfinished()
            raise
        self._show()
        self._save()
        return CHECK_FAILED if self.progress.sprt and not self.progress.decided else 0

    def _play(self, workers: Workers) -> None:
        progress, total = self.progress, self.tournament.total
        played, sprt = progress.standings.played, progress.sprt
        with StatusLine("Matches", None if sprt else total, quiet=0, done=played) as bar:
            for outcome in self.tournament.play(workers, played, until=lambda: progress.decided):
                self._take(outcome)
                bar.advance(f"LLR {sprt.llr:.2f} of {sprt.bounds[0]:.2f} to {sprt.bounds[1]:.2f}" if sprt else "")

    def _take(self, outcome: Outcome) -> None:
        if self._records:
            path = self._records / f"match-{outcome.number + 1:0{len(str(self.tournament.total))}}.json"
            write_atomically(path, json.dumps(outcome.record) + "\n", overwrite=self._overwrite)
        with _interrupts_put_off():
            self.progress.add(outcome)
        if monotonic() >= self._save_due:
            self._save()

    def _save(self) -> None:
        if self.resume:
            write_atomically(self.resume, self.progress.spelled())
            self._save_due = monotonic() + SAVE_SECONDS

    def _show(self) -> None:
        if self.as_json:
            for row in score_rows(self.progress, self.tournament):
                emit_json(row)
        else:
            emit(*score_tables(self.progress, self.tournament))

    def _leave_unfinished(self) -> None:
        """Keeps and shows what has been played, even if nobody asked for a file beforehand."""
        if self.progress.standings.played:
            with _interrupts_put_off():
                text = self.progress.spelled()
                path = self.resume or _free_path(Path(f"arena-{self.tournament.seed}.resume"), text)
                try:
                    write_atomically(path, text)
                    say(f"to go on, give the same command with --resume {path}")
                except KnavesError as error:
                    say(str(error))
            self._show()

    def _report_fault(self, fault: PlayerFault) -> None:
        say(str(fault))
        text, as_json = json.dumps(fault.record) + "\n", self.as_json
        path = _free_path((self._records or Path()) / f"fault-{fault.record['seed']:x}-{fault.number + 1}.json", text)
        try:
            write_atomically(path, text)
        except KnavesError as error:
            say(f"{error}; the record follows on standard output")
            as_json = True
        else:
            say(f"the record up to that decision is in {path}")
        if as_json:
            emit_json(fault_row(fault))


def _free_path(wanted: Path, text: str) -> Path:
    """That path, or a numbered one if a file there says something else."""
    paths = (wanted.with_stem(f"{wanted.stem}.{number}") if number > 1 else wanted for number in count(1))
    return next(path for path in paths if not os.path.lexists(path) or holds(path, text.encode()))


@contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """Ctrl+C takes effect after the block, and so never finds a match half counted."""
    caught = []
    before = signal.signal(signal.SIGINT, lambda number, frame: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if caught:
        signal.raise_signal(signal.SIGINT)
