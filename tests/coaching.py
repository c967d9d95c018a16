"""Advice that is quick, or that a test dictates. Importing `quick_advice` turns it on for a whole file."""

from functools import partial
from types import MappingProxyType

import pytest

import knaves
from knaves.analysis import grades
from knaves.analysis.open_hand import Limits
from knaves.engine.cards import CARDS
from knaves.players.advice import ADVICE_WORK, Advice, advise
from knaves.players.phrases import phrase
from knaves.players.reasons import Reason
from knaves.ui.screens import board, review


def hurry_advice(monkeypatch):
    grades.advice_for.cache_clear()
    monkeypatch.setattr(grades, "advise", partial(advise, work=ADVICE_WORK // 100))
    monkeypatch.setattr(review, "PATIENT", Limits(max_nodes=20_000))
    monkeypatch.setattr(board, "SEARCH_SECONDS", 0.02)


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    hurry_advice(monkeypatch)
    yield
    grades.advice_for.cache_clear()


def advise_by(monkeypatch, losses, margin=0.001, kinds=MappingProxyType({})):
    """The best chance of winning is a half, and an action loses nothing unless `losses` says so."""

    def dictated(view):
        ranked = sorted(((losses.get(action, 0.0), action) for action in view.legal), key=lambda pair: pair[0])
        return [
            Advice(
                action=action,
                win=0.5 - loss,
                points=0.0,
                loss=loss,
                loss_interval=(max(0, loss - margin), loss + margin),
                reason=Reason.of(
                    phrase("Why {action}.", action=CARDS.get(action, action)), kind=kinds.get(action, "other")
                ),
                points_loss=0.0,
                chances={},
                too_close=False,
            )
            for loss, action in ranked
        ]

    monkeypatch.setattr(grades, "advise", dictated)


def played(game, seed, **rules):
    """One deal, unless the rules say otherwise, by random players."""
    match = knaves.new_match(game, seed, {"max_deals": 1, **rules})
    player = knaves.computer("random", seed)
    while match.to_move is not None:
        match.play(player.choose(match.view(match.to_move)))
    return match
