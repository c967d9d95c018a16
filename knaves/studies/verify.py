"""Proves studies with the compiled search."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from knaves.engine.cards import Card
from knaves.matches.records import read_record
from knaves.solver import measures
from knaves.solver.position import Position
from knaves.studies.packs import Pack
from knaves.studies.play import card_values
from knaves.studies.study import Study, pass_to_card
from knaves.support.errors import KnavesError
from knaves.support.language import gettext

COURSE_LENGTH = 20
COURSE_SIZES = {"knaves": range(2, 6), "toepen": range(2, 5)}
COURSE_LAST_DEPTH = 3


@dataclass(frozen=True)
class Verdict:
    """What was found of one study. `study` is None if it cannot be read. `first_cards` keep the value."""

    number: int
    study: Study | None
    problems: tuple[str, ...] = ()
    value: int | None = None
    first_cards: tuple[Card, ...] = ()
    decision_states: int | None = None
    choice_depth: int | None = None

    @property
    def problem(self) -> str | None:
        return "; ".join(self.problems) or None

    @property
    def target(self) -> int | None:
        """The target written in the study, or else the value that the search found."""
        return self.value if self.study is None or self.study.target is None else self.study.target


def unfitness(position: Position, value: int) -> str | None:
    """Why a position with that value cannot be a study, or None if it can."""
    if position.to_move != position.hero:
        return gettext(
            "it must start with the hero to move, and seat {seat} is to move, not {hero}",
            seat=position.to_move,
            hero=position.hero,
        )
    if position.game == "toepen" and value != 1:
        return gettext("the hero cannot make sure of the last trick")
    return None


def verify_pack(pack: Pack, *, correct: bool = False) -> Iterator[Verdict]:
    """With `correct`, a wrong target is no problem, as the caller will put it right."""
    for number in range(1, len(pack) + 1):
        try:
            study = pack.study(number)
        except KnavesError as error:
            yield Verdict(number, None, (str(error),))
        else:
            yield verify_study(study, number, correct=correct)


def verify_study(study: Study, number: int = 1, *, correct: bool = False) -> Verdict:
    position = study.position
    values = card_values(position)
    value = (max if position.to_move == position.hero else min)(values.values())
    problems = [unfitness(position, value)]
    if study.target not in (None, value) and not correct:
        problems.append(f"the target is {study.target}, but the exact value is {value}")
    if study.record is not None:
        problems.append(_record_problem(study.record, position))
    return Verdict(
        number,
        study,
        tuple(filter(None, problems)),
        value,
        tuple(card for card in values if values[card] == value),
        measures.decision_states(position),
        measures.choice_depth(position, value),
    )


def _record_problem(record: Mapping[str, Any], position: Position) -> str | None:
    try:
        reading = read_record(record)
    except KnavesError as error:
        return f"the record is illegal: {error}"
    match = reading.match
    pass_to_card(match)
    if cause := reading.known(match.deal).why_no_position():
        return f"the record leads to no position: {cause}"
    reached = match.deal.position()
    if reached is None:
        return "the record does not end at an open-hand position"
    if reached._replace(hero=position.hero) != position:
        return f"the record leads to another position: {reached}"
    return None


def verify_course(pack: Pack, game: str) -> list[Verdict]:
    """Also checks all that the rules ask of a course as a whole."""
    verdicts = list(verify_pack(pack)) or [Verdict(1, None)]
    return [
        replace(verdict, problems=(*verdict.problems, *_course_problems(verdicts, index, game)))
        for index, verdict in enumerate(verdicts)
    ]


def _course_problems(verdicts: Sequence[Verdict], index: int, game: str) -> Iterator[str]:
    verdict, sizes = verdicts[index], COURSE_SIZES[game]
    is_last = index == len(verdicts) - 1
    if is_last and len(verdicts) != COURSE_LENGTH:
        yield f"the course must have {COURSE_LENGTH} studies"
    if (study := verdict.study) is None:
        return
    if study.game != game or study.target is None or study.record is None:
        yield f"a study of this course must be of {game}, and have a target and a record"
    size, states, depth = study.position.size, verdict.decision_states or 0, verdict.choice_depth or 0
    if depth < (least := COURSE_LAST_DEPTH if is_last else 1):
        yield f"its choice depth is {depth}, and must be at least {least}"
    if (index == 0 and size != sizes[0]) or (is_last and size != sizes[-1]):
        yield f"the course must grow from {sizes[0]} cards a hand to {sizes[-1]}"
    if index and (before := verdicts[index - 1]).study:
        if size - before.study.position.size not in (0, 1):
            yield f"it has {size} cards a hand, after a study of {before.study.position.size}"
        if states <= (before.decision_states or 0):
            yield f"decision states must increase, but go from {before.decision_states} to {states}"
        if depth < (before.choice_depth or 0):
            yield f"choice depth must not fall, but goes from {before.choice_depth} to {depth}"
