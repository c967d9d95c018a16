"""Runs a tournament for `knaves arena`, and keeps and shows its results however it ends."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from knaves.arena.playing import PlayerFault
from knaves.arena.record_folder import RecordFolder
from knaves.arena.report import score_rows, score_tables
from knaves.arena.tournament import Tournament
from knaves.cli.commands.arena.checkpoint import Checkpoint
from knaves.cli.csv_output import emit_rows
from knaves.cli.faults import free_path, report_fault
from knaves.cli.interrupts import interrupts_deferred
from knaves.cli.options import OutputForm
from knaves.cli.output import CHECK_FAILED, INTERRUPTED, emit, say
from knaves.cli.progress_bar import StatusLine
from knaves.support.errors import KnavesError
from knaves.support.files import write_atomically
from knaves.support.parallel import Workers, start_workers


@dataclass(frozen=True)
class ArenaRun:
    """One run of a tournament, from where the checkpoint's progress stands."""

    tournament: Tournament
    checkpoint: Checkpoint
    records: RecordFolder | None
    form: OutputForm

    def run(self, jobs: int | None, scheduler: str | None) -> int:
        """Returns the exit status."""
        checkpoint, progress = self.checkpoint, self.checkpoint.progress
        # Saving first finds a bad --resume early, and marks the folder of records as this run's before any is written.
        if checkpoint.is_requested or self.records:
            checkpoint.save()
        try:
            with start_workers(jobs, scheduler) as workers:
                self._play(workers)
        except PlayerFault as fault:
            self._stop_early()
            report_fault(fault, self.records.path if self.records else Path(), self.form == "json")
            return CHECK_FAILED
        except KeyboardInterrupt:
            say(f"interrupted, with seed {self.tournament.seed}")
            self._stop_early()
            return INTERRUPTED
        except Exception:
            with suppress(OSError):
                self._stop_early()
            raise
        try:
            checkpoint.save() if checkpoint.is_requested else checkpoint.cancel()
        finally:
            self._show()
        return CHECK_FAILED if progress.sprt and not progress.decided else 0

    def _play(self, workers: Workers) -> None:
        progress, total = self.checkpoint.progress, self.tournament.total
        played, sprt = progress.standings.played, progress.sprt
        with StatusLine("Matches", None if sprt else total, quiet=0, done=played) as bar:
            for outcome in self.tournament.play(workers, played, until=lambda: progress.decided):
                if self.records and outcome.record:
                    self.records.write(outcome.number, outcome.record)
                self.checkpoint.add(outcome)
                bar.advance(f"LLR {sprt.llr:.2f} of {sprt.bounds[0]:.2f} to {sprt.bounds[1]:.2f}" if sprt else "")

    def _show(self) -> None:
        if self.form == "text":
            emit(*score_tables(self.checkpoint.progress, self.tournament))
        else:
            emit_rows(score_rows(self.checkpoint.progress, self.tournament), self.form)

    def _stop_early(self) -> None:
        """Keeps and shows what has been played, even if nobody asked for a file beforehand."""
        checkpoint, seed = self.checkpoint, self.tournament.seed
        checkpoint.cancel()
        if not checkpoint.progress.standings.played:
            return
        with interrupts_deferred():
            text = checkpoint.progress.to_json()
            # The data folder serves if the current one cannot be written.
            folders = [Path(), *([checkpoint.path.parent] if checkpoint.path else [])]
            unasked = (free_path(folder / f"arena-{seed}.resume", text.encode()) for folder in folders)
            for path in [checkpoint.path] if checkpoint.path and checkpoint.is_requested else unasked:
                try:
                    write_atomically(path, text)
                except KnavesError as error:
                    say(str(error))
                else:
                    say(f"to go on with seed {seed}, give the same command with --resume {path}")
                    break
        self._show()
