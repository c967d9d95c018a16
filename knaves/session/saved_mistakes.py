"""The mistakes that a person has kept from reviews, to try again with the same cards hidden."""

import json
from datetime import date

from knaves.analysis.steps import DealStep, match_before
from knaves.engine.shuffle import derive_seed
from knaves.matches.match import Match
from knaves.session.repetition import is_due
from knaves.storage import Storage
from knaves.storage.practice import Decision, Repetition


def keep_mistake(storage: Storage, match: Match, step: DealStep) -> bool:
    """False if it is kept already."""
    number = step.deal.standing.deal_number
    record = match_before(match, number, step.number - 1).record()
    key = f"{derive_seed(0, json.dumps(record)):016x}"
    if is_new := key not in storage.practice.decisions():
        storage.practice.keep_decision(key, Decision(record, step.action, f"{match.game.title}, deal {number}"))
    return is_new


def repetitions(storage: Storage) -> dict[str, Repetition]:
    """Of all that is under My mistakes: studies by their positions, and then decisions by their keys."""
    known = storage.practice.read().repetitions
    keys = [*(entry["position"] for entry in storage.own_studies()), *storage.practice.decisions()]
    return {key: known.get(key, Repetition()) for key in keys}


def due_mistakes(storage: Storage) -> list[str]:
    return [key for key, repetition in repetitions(storage).items() if is_due(repetition, date.today())]
