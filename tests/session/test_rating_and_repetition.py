import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from knaves.session.rating import rated
from knaves.session.repetition import after_answer, is_due
from knaves.session.study import StudyOpener
from knaves.session.study_sources import Daily, Endless
from knaves.storage import Storage, StudyResult
from knaves.storage.practice import Practice, Repetition, StudyRating
from knaves.studies.play import card_values
from knaves.studies.themes import lessons

SAMPLES = Path(__file__).parent / "practice-format-1"


def test_a_hard_study_gains_more_and_costs_less_than_an_easy_one():
    changes = [
        rated(StudyRating((1400,)), "a", study, score).points - 1400 for score in (1, 0) for study in (1800, 1000)
    ]
    assert changes == [73, 7, -7, -73]


def test_only_studies_solved_unaided_make_a_streak():
    rating = StudyRating((1000,))
    for number, score in enumerate([1, 1, 1, 0.5, 1]):
        rating = rated(rating, str(number), 1000, score)
    assert (rating.streak, rating.best_streak) == (1, 3)


def play_out(session, pick):
    news = []
    while not (attempt := session.attempt).over:
        values = card_values(attempt.position)
        news.append(
            session.move_to(
                attempt.play(pick(values, key=values.get)) if attempt.heros_turn else attempt.reply(), date.today()
            )
        )
    return "".join(news)


def test_a_study_is_rated_by_its_first_result_alone():
    series = Endless(Storage(), "knaves")
    session = StudyOpener(series, 1).open_now()
    assert play_out(session, min) == "Rating 960 (-40), streak 0."
    session.move_to(session.attempt.restart(), date.today())
    assert (play_out(session, max), series.rating().points) == ("", 960)
    assert play_out(StudyOpener(series, 2).open_now(), max) == "Rating 1020 (+60), streak 1."
    assert Daily(Storage(), "knaves").rating().history == (1000, 960, 1020)


def test_a_rating_starts_from_the_endless_level_of_an_earlier_release():
    Storage().move_endless_level("knaves", 5)
    assert Endless(Storage(), "knaves").rating().points == 1500


@pytest.mark.parametrize(("game", "theme"), [("knaves", "ruff"), ("toepen", "save-ten")])
def test_the_chosen_theme_is_that_of_endless_studies_but_the_daily_is_the_same_for_everyone(game, theme):
    storage, day = Storage(), date(2031, 2, 3).toordinal()
    daily = Daily(storage, game).study(day)
    storage.change_settings(study_themes={game: theme})
    study = Endless(storage, game).study(1)
    assert study.theme == theme in [lesson.theme for lesson in lessons(study.position)]
    assert Daily(storage, game).study(day) == daily


def test_a_daily_that_was_failed_and_restarted_is_not_solved_without_help():
    daily, day = Daily(Storage(), "toepen"), date(2031, 2, 3).toordinal()
    session = StudyOpener(daily, day).open_now()
    play_out(session, min)
    session.move_to(session.attempt.restart(), date.today())
    play_out(session, max)
    play_out(StudyOpener(daily, day).open_now(), max)
    assert daily.result(day) == StudyResult(solved=True, hints=0, undos=1)


def test_an_endless_study_that_is_left_before_its_first_card_comes_back():
    first, second = (StudyOpener(Endless(Storage(), "knaves"), 1).open_now() for _ in range(2))
    assert (first.attempt.position, Storage().unfinished()) == (second.attempt.position, [])


def test_days_in_a_row_count_only_solved_dailies():
    daily = Daily(Storage(), "toepen")
    for days_ago, solved in [(0, True), (1, True), (2, False), (3, True)]:
        daily.finish(date.today().toordinal() - days_ago, None, StudyResult(solved))
    assert daily.days_in_a_row(date.today()) == 2


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt():
    today, repetition, waits = date(2031, 2, 3), Repetition(), []
    while (repetition := after_answer(repetition, True, today)).due:
        assert not is_due(repetition, today) and after_answer(repetition, True, today) == repetition
        waits.append((repetition.due - today).days)
        today = repetition.due
    assert waits == [1, 3, 7, 21]
    assert not is_due(repetition, today + timedelta(1000))
    assert is_due(after_answer(repetition, False, today), today)


def test_the_samples_of_format_1_open(home):
    shutil.copytree(SAMPLES, home)
    storage = Storage()
    practice, (decision,) = storage.practice.read(), storage.practice.decisions().values()
    assert (practice.ratings["knaves"].points, *practice.accuracies.values()) == (1040, 0.875)
    assert list(practice.repetitions.values()) == [Repetition(1, date(2031, 2, 4)), Repetition(5, None)]
    assert (decision.played, storage.take_notices()) == ("TH", [])


@pytest.mark.parametrize(
    "part", ['"ratings": {"knaves": {"history": []}}', '"repetitions": {"a": {"rights": 1, "due": 0}}']
)
def test_a_damaged_file_is_set_aside(home, part):
    home.mkdir()
    (home / "practice.json").write_text(f'{{"format": 1, {part}}}')
    storage = Storage()
    assert storage.practice.read() == Practice()
    assert "set aside" in storage.take_notices()[0]
