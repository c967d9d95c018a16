import re
from collections import Counter
from datetime import date
from itertools import pairwise

import pytest
from reference import Reference

import knaves
from knaves import KnavesError
from knaves.analysis.steps import as_reading, steps_of
from knaves.solver import measures
from knaves.solver.notation import parse_position
from knaves.studies import STUDY_GAMES
from knaves.studies import generate as generating
from knaves.studies.course import course
from knaves.studies.generate import Exhausted, check_request, generate
from knaves.studies.make_courses import SYLLABUS, find_course
from knaves.studies.mining import Rejection, Request, candidate, judge, shape
from knaves.studies.packs import spell_pack
from knaves.studies.supply import LADDER, daily_study, endless_study, mistake_study
from knaves.studies.verify import verify_study
from knaves.support import files, jsontext
from knaves.support.parallel import Workers


def assert_good(study):
    verdict = verify_study(study)
    assert verdict.problem is None and study.record and study.title and study.idea
    assert len(verdict.first_cards) <= max(1, len(study.position.legal_cards()) // 3)
    match = knaves.load_match(study.record)
    easy = knaves.computer("easy", seed=99).choose(match.view(match.to_move))
    assert easy in study.position.legal_cards() and easy not in verdict.first_cards
    return verdict


@pytest.mark.parametrize(("game", "cards"), [(game, cards) for game in STUDY_GAMES for cards in generating.SIZES[game]])
def test_studies_of_every_size_are_good_and_different(game, cards):
    wanted = 10 if cards < 7 else 1
    studies = list(generate(Request(game, cards, 5), wanted, Workers()))
    assert len({shape(study.position) for study in studies}) == wanted
    for study in studies:
        assert study.position.size == cards
        assert_good(study)


def test_depth_and_theme_can_be_chosen():
    studies = list(generate(Request("knaves", 4, 1, depth=2, theme="throw-lead"), 7, Workers()))
    assert {(study.theme, Reference(study.position).choice_depth()) for study in studies} == {("throw-lead", 2)}
    assert len({study.title for study in studies}) == 7


@pytest.mark.parametrize(
    ("position", "request_", "why"),
    [
        ("knaves AK... 3.3.. 4... trump=S leader=2 trick=5H", {}, Rejection.TOO_MANY_WAYS),
        ("knaves A.2.. 3.3.. 4... trump=S leader=2 trick=5H", {}, Rejection.NO_CHOICE),
        ("toepen J.J.. T.T.. 9.9..", {}, Rejection.HOPELESS),
        ("knaves 8...K .5..Q 7..3. trump=C", {"depth": 2}, Rejection.OTHER_DEPTH),
    ],
)
def test_what_must_not_become_a_study(position, request_, why):
    request = Request(position.split()[0], 2, **request_)
    found = candidate(request, 0)._replace(position=parse_position(position))
    assert judge(found, request) is why


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("knaves 9...A .2..3 2..K. trump=C", True),
        ("knaves .K.8. ..7.3 5.Q.. trump=H", False),
        ("knaves .K.8. 5.Q.. ..7.3 trump=H", True),
        ("knaves 7..3. 8...K .5..Q trump=C leader=1", True),
        ("knaves 8...K .5..Q 7..3. trump=S", False),
        ("knaves 8...K .5..J 7..3. trump=C", False),
        ("knaves 8...Q .5..K 7..3. trump=C", False),
    ],
)
def test_shapes_ignore_suits_seats_and_gaps_in_rank(other, same):
    assert (shape(parse_position(other)) == shape(parse_position("knaves 8...K .5..Q 7..3. trump=C"))) is same


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (Request("toepen", 5), "from 2 to 4"),
        (Request("knaves", 1), "from 2 to 9"),
        (Request("knaves", 3, depth=3), "at most 2"),
        (Request("toepen", 3, theme="ruff"), "its themes are save-ten"),
    ],
)
def test_an_impossible_request_is_refused(request_, message):
    with pytest.raises(KnavesError, match=message):
        check_request(request_)


def test_the_search_gives_up_when_the_supply_is_spent(monkeypatch):
    monkeypatch.setattr(generating, "ROUND_BATCHES", 5)
    with pytest.raises(Exhausted, match="the same as an earlier study"):
        list(generate(Request("toepen", 2, theme="cash"), 1000, Workers()))


def test_a_count_far_past_the_supply_is_given_up_while_new_studies_still_come(monkeypatch):
    monkeypatch.setattr(generating, "ROUND_BATCHES", 2)
    monkeypatch.setattr(generating, "TELLING_REPEATS", 3)
    with pytest.raises(Exhausted) as caught:
        list(generate(Request("toepen", 2), 10**6, Workers()))
    new, repeats = re.search(r"gave (\d+) .*earlier study: (\d+)", str(caught.value)).groups()
    assert int(new) > int(repeats)


def test_the_search_stops_at_a_full_pack_and_a_full_pack_opens(monkeypatch):
    for game in STUDY_GAMES:
        sample = spell_pack(generate(Request(game, 2), 20, Workers()))
        scale = generating.MAX_COUNT / 20
        assert scale * len(sample) < files.MAX_FILE_BYTES
        assert scale * (sample.count(",") + sample.count(":")) < jsontext.MAX_VALUES
    monkeypatch.setattr(generating, "MAX_COUNT", 3)
    assert len(list(generate(Request("knaves", 4), 3, Workers()))) == 3
    with pytest.raises(Exhausted, match="holds no more"):
        list(generate(Request("knaves", 4), 4, Workers()))


def test_the_search_gives_up_when_nothing_fits(monkeypatch):
    monkeypatch.setattr(generating, "ROUND_BATCHES", 2)
    with pytest.raises(Exhausted, match="400 deals gave 0 new studies"):
        list(generate(Request("toepen", 2, theme="ruff"), 1, Workers()))


@pytest.mark.parametrize(("game", "sizes"), [("knaves", {2, 3, 4, 5}), ("toepen", {2, 3, 4})])
def test_a_course_meets_the_rules(game, sizes):
    studies = course(game)
    verdicts = [assert_good(study) for study in studies]
    assert len({study.title for study in studies}) == 20
    assert {study.position.size for study in studies} == sizes
    assert verdicts[0].choice_depth >= 1 and verdicts[-1].choice_depth >= 3
    for before, after in pairwise(verdicts):
        assert before.decision_states < after.decision_states and before.choice_depth <= after.choice_depth


def test_the_courses_teach_their_themes():
    themes = {game: Counter(study.theme for study in course(game)) for game in STUDY_GAMES}
    assert all(themes["knaves"][theme] > 1 for theme in ("duck", "draw-trumps", "shed-jack", "throw-lead"))
    assert all(themes["toepen"][theme] > 1 for theme in ("save-ten", "throw-lead", "keep-suit"))
    assert {(study.target > 0) - (study.target < 0) for study in course("knaves")} == {-1, 0, 1}


def test_the_seeded_search_fills_the_syllabus():
    found = Counter((study.position.size, study.theme) for study in find_course("toepen"))
    assert found == Counter((slot.cards, slot.theme) for slot in SYLLABUS["toepen"])


@pytest.mark.parametrize("game", STUDY_GAMES)
def test_the_date_fixes_the_daily_study(game):
    today, again, tomorrow = (daily_study(game, date(2031, 2, day)) for day in (3, 3, 4))
    assert today == again != tomorrow
    assert_good(today)


@pytest.mark.parametrize(("game", "level"), [("knaves", 0), ("knaves", 7), ("toepen", 0), ("toepen", 99)])
def test_endless_studies_climb_the_ladder(game, level):
    study = endless_study(game, level, seed=1)
    assert (study.position.size, assert_good(study).choice_depth) == LADDER[game][min(level, len(LADDER[game]) - 1)]
    assert study != endless_study(game, level, seed=2)


def finished(game, seed, **rules):
    match, player = knaves.new_match(game, seed, {"max_deals": 3, **rules}), knaves.computer("random", seed)
    while match.to_move is not None:
        match.play(player.choose(match.view(match.to_move)))
    return match


@pytest.mark.parametrize(
    ("game", "rules"),
    [("knaves", {}), ("knaves13", {}), ("knaves", {"repeat_no_trump": True, "jacks": "0,9,1,1"})],
)
def test_a_reviewed_card_becomes_a_study_with_its_record(game, rules):
    match = finished(game, 4, **rules)
    for number in (1, 2, 3):
        steps = [step for step in steps_of(as_reading(match), match.deals[number - 1]) if step.seat == 1 and step.card]
        study = mistake_study(match, number, steps[-4].number - 1)
        assert (study.position, verify_study(study).problem) == (steps[-4].deal.position(), None)
        assert study.title and study.record
    with pytest.raises(KnavesError, match=f"at most {measures.MAX_CARDS} cards"):
        mistake_study(match, 3, steps[0].number - 1)
