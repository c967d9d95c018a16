"""Proves the studies of `knaves verify`, reports each, and writes any corrections and proofs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from knaves.cli.output import BAD_INPUT, CHECK_FAILED, emit, emit_json, say
from knaves.studies import STUDY_GAMES
from knaves.studies.course import course_path
from knaves.studies.critic import Critic
from knaves.studies.packs import Pack, open_pack
from knaves.studies.proofs import ProofTooLarge, spell_proof
from knaves.studies.verify import Verdict, verify_course, verify_pack
from knaves.support.errors import KnavesError
from knaves.support.files import holds, write_atomically
from knaves.support.text import counted


class Verifier:
    """Each `check_` method returns the exit status."""

    def __init__(self, fix: bool, proofs: str | None, overwrite: bool, as_json: bool) -> None:
        self.fix, self.overwrite, self.as_json = fix, overwrite, as_json
        self.proofs = None if proofs is None else Path(proofs)
        self.stems: set[str] = set()
        self.critic = Critic()
        if self.proofs:
            self.proofs.mkdir(parents=True, exist_ok=True)

    def check_courses(self) -> int:
        statuses = []
        for game in STUDY_GAMES:
            pack = open_pack(course_path(game))
            pack.name = f"{game} course"
            statuses.append(self._report(pack, course_path(game), verify_course(pack, game)))
        return max(statuses)

    def check_packs(self, files: Sequence[str]) -> int:
        statuses = []
        for file in files:
            try:
                pack = open_pack(file)
                statuses.append(self._report(pack, Path(file), verify_pack(pack, correct=self.fix)))
            except KnavesError as error:
                say(f"error: {error}")
                statuses.append(BAD_INPUT)
        return max(statuses)

    def _report(self, pack: Pack, path: Path, verdicts: Iterable[Verdict]) -> int:
        status, failures, stem = 0, 0, self._free_stem(path)
        targets: dict[int, int] = {}
        for verdict in verdicts:
            note = ""
            if self.fix and verdict.study and verdict.value is not None and verdict.study.target != verdict.value:
                verdict, note = _corrected(verdict, targets)
            if self.proofs and not verdict.problems:
                name = f"{stem}-{verdict.number:0{len(str(len(pack)))}}.proof.json"
                verdict = _with_proof(verdict, self.proofs / name, self.overwrite)
            self._show(pack, verdict, note)
            if verdict.problems:
                failures += 1
                status = max(status, CHECK_FAILED if verdict.study else BAD_INPUT)
        if targets:
            if not holds(path, pack.source.encode()):
                raise KnavesError(f"no targets were written: {pack.name} has changed meanwhile, or is no ordinary file")
            write_atomically(path, pack.with_targets(targets))
            say(f"{pack.name}: wrote {counted(len(targets), 'target')}")
        if not self.as_json:
            total = counted(len(pack), "study", "studies")
            emit(f"{pack.name}: {failures} of {total} failed" if failures else f"{pack.name}: {total} proved")
        return status

    def _free_stem(self, path: Path) -> str:
        """The start of the names of a pack's proofs. It differs even for two packs that have the same file name."""
        stems = (path.stem if number == 1 else f"{path.stem}({number})" for number in count(1))
        stem = next(stem for stem in stems if stem not in self.stems)
        self.stems.add(stem)
        return stem

    def _show(self, pack: Pack, verdict: Verdict, note: str) -> None:
        place = pack.place(verdict.number)
        warnings = list(self.critic.warnings(verdict, place))
        if self.as_json:
            emit_json(_row(verdict) | {"warnings": warnings})
        if verdict.study is None:
            say(f"error: {place}: {verdict.problem}")
        elif not self.as_json:
            emit(f"{place}: {_summary(verdict)}{note}")
        for warning in warnings:
            say(f"warning: {place}: {warning}")


def _corrected(verdict: Verdict, targets: dict[int, int]) -> tuple[Verdict, str]:
    """Adds the study's value to `targets`, unless it has another fault: then the position may be what is wrong."""
    assert verdict.study is not None and verdict.value is not None
    if verdict.problems:
        return verdict, ""
    targets[verdict.number] = verdict.value
    note = " (target filled in)" if verdict.study.target is None else f" (target corrected from {verdict.target})"
    return replace(verdict, study=replace(verdict.study, target=verdict.value)), note


def _with_proof(verdict: Verdict, path: Path, overwrite: bool) -> Verdict:
    assert verdict.study is not None and verdict.value is not None
    try:
        write_atomically(path, spell_proof(verdict.study.position, verdict.value), overwrite=overwrite)
    except ProofTooLarge as error:
        return replace(verdict, problems=(f"the target is right, but {error}",))
    return verdict


def _summary(verdict: Verdict) -> str:
    if verdict.problems:
        return f"FAILED: {verdict.problem}"
    words = f"ok, target {verdict.target} by {' '.join(verdict.first_cards)}"
    if verdict.decision_states is None:
        return f"{words}, too large to measure"
    return f"{words}, {counted(verdict.decision_states, 'decision state')}, depth {verdict.choice_depth}"


def _row(verdict: Verdict) -> dict[str, object]:
    study = verdict.study
    return {
        "game": study.game if study else None,
        "number": verdict.number,
        "ok": not verdict.problems,
        "problem": verdict.problem,
        "position": str(study.position) if study else None,
        "target": verdict.target,
        "decision_states": verdict.decision_states,
        "choice_depth": verdict.choice_depth,
        "value": verdict.value,
        "first_cards": verdict.first_cards,
    }
