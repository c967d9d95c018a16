"""A person's mistakes, to try again with the same cards hidden: those that they keep, and those that were noticed."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from knaves.analysis.grades import Judgement
from knaves.analysis.steps import DealStep, match_before
from knaves.engine.card_words import card_text
from knaves.engine.shuffle import derive_seed
from knaves.games import GAMES
from knaves.matches.match import Match
from knaves.players.base import players_package
from knaves.players.phrases import Naming, Phrase
from knaves.players.reasons import COMMON_MISTAKE_KINDS, OTHER_MISTAKE
from knaves.session.repetition import is_due
from knaves.storage import Storage
from knaves.storage.practice import Decision, Repetition

COMMONEST = 3


def _keyed_decision(before: Match, judgement: Judgement) -> tuple[str, Decision]:
    """`before` is the match just before the mistake."""
    record, view = before.record(), before.view(before.to_move or 0)
    decision = Decision(
        record,
        played=judgement.played.action,
        title=f"{before.game.title}, deal {view.deal_number}",
        kind=judgement.played.reason.kind,
        hand=tuple(map(str, view.hand)),
    )
    return f"{derive_seed(0, json.dumps(record)):016x}", decision


def before_step(match: Match, step: DealStep) -> Match:
    return match_before(match, step.deal.standing.deal_number, step.number - 1)


def keep_mistake(storage: Storage, before: Match, judgement: Judgement) -> bool:
    """Adds it to My mistakes. False if it is there already."""
    key, decision = _keyed_decision(before, judgement)
    if is_new := key not in storage.practice.decisions():
        storage.practice.keep_decision(key, decision)
    return is_new


def notice_mistakes(storage: Storage, mistakes: Iterable[tuple[Match, Judgement]]) -> None:
    """Counts marked decisions in the statistics. One that is reviewed again counts once."""
    if decisions := dict(_keyed_decision(before, judgement) for before, judgement in mistakes):
        storage.practice.notice(decisions)


def game_of(decision: Decision) -> str:
    """Empty if the record names no game that is installed."""
    game = decision.record.get("game")
    return game if isinstance(game, str) and game in GAMES and players_package(game) else ""


def kind_title(decision: Decision) -> str:
    """The kind of mistake in words that are marked for translation, or nothing if it is not known."""
    game = game_of(decision)
    own_kinds = players_package(game).explainer.mistake_kinds if game else {}
    return str({**COMMON_MISTAKE_KINDS, **own_kinds}.get(decision.kind, ""))


def action_text(game: str, action: str) -> str:
    """An action as a noun in the reader's language, such as `Q♥` or `a knock`."""
    if action not in GAMES[game].engine(GAMES[game].rules()).action_numbers:
        return action
    name = players_package(game).explainer.name(action)
    return name.text(Naming(str, card_text)) if isinstance(name, Phrase) else card_text(name)


class MistakeKind(NamedTuple):
    title: str  # Marked for translation.
    decisions: list[Decision]  # The latest first.


def commonest_kinds(storage: Storage) -> list[MistakeKind]:
    """The kinds of the noticed mistakes that were made most often, without those that have no cause to name."""
    by_title: dict[str, list[Decision]] = defaultdict(list)
    for decision in reversed(storage.practice.noticed().values()):
        if decision.kind != OTHER_MISTAKE and (title := kind_title(decision)):
            by_title[title].append(decision)
    return sorted(map(MistakeKind._make, by_title.items()), key=lambda kind: -len(kind.decisions))[:COMMONEST]


def repetitions(storage: Storage) -> dict[str, Repetition]:
    """When each entry of My mistakes is due: studies by their positions, and then decisions by their keys."""
    known = storage.practice.read().repetitions
    keys = [*(entry["position"] for entry in storage.own_studies()), *storage.practice.decisions()]
    return {key: known.get(key, Repetition()) for key in keys}


def due_mistakes(storage: Storage, today: date) -> list[str]:
    return [key for key, repetition in repetitions(storage).items() if is_due(repetition, today)]
