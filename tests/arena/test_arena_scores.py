import random
from collections import Counter
from functools import partial

import pytest

import knaves
from knaves.arena.entrants import LocalEntrant
from knaves.arena.scores import Standings
from knaves.arena.tournament import Tournament
from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.support.intervals import Mean, share_interval, student_t
from knaves.support.parallel import Workers


def entrants(*levels):
    return [LocalEntrant(level, partial(knaves.computer, level)) for level in levels]


def tally(names, outcomes):
    standings = Standings.at_start(names)
    for outcome in outcomes:
        standings.add(outcome)
    return standings.with_pending_counted().scores


def test_wilsons_interval():
    assert share_interval(211, 300) == pytest.approx((0.6493, 0.7522), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert share_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(("freedom", "point"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (1000, 1.962)])
def test_students_t(freedom, point):
    assert student_t(freedom) == pytest.approx(point, abs=0.006)


def test_a_means_interval_covers_the_truth_when_rounds_share_their_luck():
    chance, covered = random.Random(1), 0
    for _ in range(1000):
        mean = Mean()
        for _ in range(8):
            luck = chance.gauss(2, 3)
            mean.add_round([luck + chance.gauss(0, 1) for _ in range(3)])
        covered += mean.interval[0] <= 2 <= mean.interval[1]
    assert 930 <= covered <= 970


def test_one_round_gives_no_interval():
    mean = Mean()
    mean.add_round([1, 2, 6])
    assert (mean.value, mean.interval) == (3, None)


@pytest.mark.parametrize("values", [[0, 0, 0], [-1, -1, -1], [1 / 3, -2 / 7, 0.1], [1e6 / 3] * 3])
def test_rounds_that_are_all_alike_give_no_interval(values):
    mean = Mean()
    for _ in range(1000):
        mean.add_round(values)
        assert mean.interval is None
    mean.add_round([3 * value + 1 for value in values])
    assert mean.interval is not None


def test_nothing_played_gives_no_figure():
    (score,) = tally(["idle"], [])
    assert (score.interval, score.points.value, score.margin.interval, score.seconds_per_move) == (None,) * 4


def test_six_matches_use_every_seating():
    tournament = Tournament("knaves", entrants("random") * 3, 6, 0)
    assert len({tuple(tournament.fixture(number).seating) for number in range(6)}) == 6


@pytest.mark.parametrize("game", GAMES)
def test_a_round_rotates_the_seats_over_the_same_cards_and_is_scored_from_its_records(game):
    seats = GAMES[game].seats
    levels = ["easy", *["random"] * (seats - 1)]
    tournament = Tournament(game, entrants(*levels), 2 * seats + 1, 4, {"max_deals": 1}, keep_records=True)
    outcomes = list(tournament.play(Workers()))
    deals = [
        (str(outcome.record["deals"][0]["hands"]), outcome.record["players"].index("easy")) for outcome in outcomes
    ]
    assert len(set(deals)) == len(outcomes)
    assert list(Counter(hands for hands, _ in deals).values()) == [seats, seats, 1]
    ends = [(knaves.load_match(outcome.record), seat) for outcome, (_, seat) in zip(outcomes, deals, strict=True)]
    scores = tally(levels, outcomes)
    assert scores[0].wins == sum(seat in match.winners for match, seat in ends)
    assert scores[0].points.value == pytest.approx(sum(match.scores[seat] for match, seat in ends) / len(ends))
    assert sum(score.margin.value for score in scores) == pytest.approx(0)
    assert sum(score.moves for score in scores) == sum(len(match.deal.actions()) for match, _ in ends)


@pytest.mark.parametrize(
    "rules", [{"players": 2}, dict(CAFE), {"players": 8, "elimination": True, "jack_finish": "life_back", "lives": 3}]
)
def test_any_toepen_table_is_scored_from_its_records(rules):
    seats = rules["players"]
    levels = ["easy", *["random"] * (seats - 1)]
    outcomes = list(Tournament("toepen", entrants(*levels), seats, 4, rules, keep_records=True).play(Workers()))
    ends = [knaves.load_match(outcome.record) for outcome in outcomes]
    easy = tally(levels, outcomes)[0]
    assert [outcome.record["players"].index("easy") for outcome in outcomes] == list(range(seats))
    assert easy.wins == sum(seat in match.winners for seat, match in enumerate(ends))
    assert easy.points.total == sum(match.scores[seat] for seat, match in enumerate(ends))


def test_players_seeds_differ_and_owe_nothing_to_the_shuffle():
    def seeds_given(seed):
        given = []
        entrant = LocalEntrant("noter", lambda own: given.append(own) or knaves.computer("random", own))
        list(Tournament("rush", [entrant] * 2, 4, seed, {"max_deals": 1}).play(Workers()))
        return given

    assert seeds_given(1) == seeds_given(2)
    assert len(set(seeds_given(1))) == 8
