import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import Reference, random_position

from knaves import IllegalActionError, KnavesError
from knaves.studies import STUDY_GAMES, play
from knaves.studies.attempt import Attempt
from knaves.studies.course import course
from knaves.studies.study import read_study

# Only KC reaches 2: after 8S a defender trumps, and the king wins just the last trick.
DRAW = "knaves 8...K .5..Q 7..3. trump=C"
FOLLOW = "knaves ..J2.KJ8 .QJ96.. J4.T5.. trump=C leader=1 trick=4C,TC"


def start(position, **fields):
    return Attempt.start(read_study({"position": position, **fields}))


def played(attempt, *cards):
    for card in cards:
        attempt = attempt.play(card)
        while not attempt.over and not attempt.heros_turn:
            attempt = attempt.reply()
    return attempt


def test_reaching_the_target_solves_the_study():
    attempt = played(start(DRAW), "kc", "8♠")
    assert (attempt.net, attempt.solved, attempt.failed, attempt.can_undo) == (2, True, False, False)
    assert attempt.loss() is None


def test_a_failure_shows_the_losing_card_and_its_punishment():
    attempt = played(start(DRAW), "8S")
    loss = attempt.loss()
    assert (loss.index_lost, loss.card, loss.better, loss.best_net) == (0, "8S", "KC", 1)
    assert [step.card for step in loss.punishment] == ["QC", "7S", "5H", "3D", "KC"]
    assert [step.winner for step in loss.punishment] == [None, 1, None, None, 0]


def test_undo_returns_to_before_the_heros_last_card_even_after_failing():
    middle = played(start(DRAW), "8S")
    failed = played(middle, "KC")
    assert failed.failed
    assert (failed.undo().steps, failed.undo().undos) == (middle.steps, 1)
    assert (failed.undo().undo().steps, failed.undo().undo().undos) == ((), 2)
    with pytest.raises(IllegalActionError, match="nothing to undo"):
        start(DRAW).undo()


def test_two_hints_which_neither_undo_nor_restart_gives_back():
    first = start(DRAW).hint()
    assert (first.card, first.attempt.steps, first.attempt.hints_left) == ("KC", (), 1)
    second = played(first.attempt, "8S").undo().hint()
    third = played(second.attempt, "8S").restart().hint()
    assert (second.card, third.card, third.attempt.hints, third.attempt.undos) == ("KC", None, 2, 2)
    assert "no hints left" in third.message


def test_a_solved_study_starts_afresh():
    assert played(start(DRAW).hint().attempt, "KC", "8S").restart() == start(DRAW)


def test_a_hint_says_why_and_a_second_one_there_gives_the_line():
    first = start(DRAW).hint()
    second = Attempt.restore(first.attempt.saved()).hint()
    assert first.message.startswith("KC keeps the target. Draw trumps first: KC pulls out QC. If you play 8S instead,")
    assert second.message.startswith("KC keeps the target. With best play the tricks go: KC QC ")


def test_a_hint_after_the_target_is_lost_says_undo_and_is_free():
    hint = played(start(DRAW), "8S").hint()
    assert (hint.card, hint.attempt.hints_left) == (None, 2)
    assert "undo" in hint.message


def test_at_the_search_limit_a_hint_is_unknown_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(play, "MAX_NODES", 5)
    position = random_position(1, 17, varied=False)
    with pytest.raises(KnavesError, match="too large to solve"):
        start(position)
    attempt = start(position, target=-3)
    hint = attempt.hint()
    assert (attempt.target, hint.card, hint.attempt.hints_left) == (-3, None, 2)
    assert "Unknown" in hint.message
    assert attempt.solution() == ()
    assert played(attempt, attempt.position.legal_cards()[0]).heros_turn


def test_asking_for_the_solution_does_not_count_as_solving():
    attempt = played(start(DRAW).reveal().restart(), "KC", "8S")
    assert (attempt.reached, attempt.solved) == (True, False)


@pytest.mark.parametrize(("card", "why"), [("JD", "must follow clubs"), ("AS", "do not hold AS"), ("x", "not a card")])
def test_an_illegal_card_is_refused_with_the_reason(card, why):
    with pytest.raises(KnavesError, match=why):
        start(FOLLOW).play(card)


def test_nobody_plays_out_of_turn():
    with pytest.raises(IllegalActionError, match="not your turn"):
        start(DRAW).play("KC").play("QC")
    with pytest.raises(IllegalActionError, match="no defender"):
        start(DRAW).reply()


@pytest.mark.parametrize("written", [None, 1, 5])
def test_the_target_is_the_exact_value_whatever_is_written(written):
    assert start(DRAW, target=written).target == 2


@pytest.mark.parametrize(
    ("position", "why"), [(DRAW + " hero=1", "hero to move"), ("toepen J... T... Q...", "last trick")]
)
def test_a_position_that_is_no_study_is_refused(position, why):
    with pytest.raises(KnavesError, match=why):
        start(position)


def test_an_attempt_is_saved_and_restored():
    attempt = played(Attempt.start(course("knaves")[9]).hint().attempt.reveal(), "7S").undo().play("9D").reply()
    assert Attempt.restore(json.loads(json.dumps(attempt.saved()))) == attempt


@pytest.mark.parametrize(
    "damage", [{"cards": ["QC"]}, {"cards": 3}, {"cards": [[]]}, {"hints": 3}, {"undos": None}, {"study": DRAW}]
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(KnavesError):
        Attempt.restore(start(DRAW).saved() | damage)


@pytest.mark.parametrize("game", STUDY_GAMES)
def test_every_course_study_is_solved_by_its_solution(game):
    for study in course(game):
        attempt = Attempt.start(study)
        solution = attempt.solution()
        ended = played(attempt, *(step.card for step in solution if step.by_hero))
        assert (ended.solved, ended.steps) == (True, solution)


@given(st.integers(0, 10**6), st.integers(2, 4), st.randoms(use_true_random=False))
def test_replies_hints_and_losses_agree_with_the_reference(seed, size, rng):
    text = " ".join(word for word in random_position(seed, size).split() if not word.startswith("hero="))
    attempt, reference = start(text), Reference(text)
    state, lost_at = reference.start, None
    while not attempt.over:
        values, need = reference.moves(state), attempt.target - attempt.net
        if attempt.heros_turn:
            hinted, card = attempt.hint().card, rng.choice(sorted(values))
            assert values[hinted] >= need if lost_at is None else hinted is None
            if lost_at is None and values[card] < need:
                lost_at = len(attempt.steps)
            attempt = attempt.play(card)
        else:
            attempt = attempt.reply()
            card = attempt.steps[-1].card
            least = {other: reference.rules.play(state, other) for other in values if values[other] <= values[card]}
            assert values[card] == min(values.values())
            if lost_at is None:
                depths = {other: reference.choice_depth(need - gain, after) for other, (after, gain) in least.items()}
                assert depths[card] == max(depths.values())
        state = reference.rules.play(state, card)[0]
    assert attempt.solved == (lost_at is None)
    assert lost_at is None or attempt.loss().index_lost == lost_at
