"""A sheet comes to the same scores as a match that is played with cards."""

import csv
import io
import random

import pytest

import knaves
from knaves import KnavesError
from knaves.games.toepen import CAFE
from knaves.sheets.export import csv_text, match_record
from knaves.sheets.keeper import LinePlace, ScoreKeeper, new_sheet, stored_sheets
from knaves.sheets.lines import Mark
from knaves.sheets.tally import tally
from knaves.storage import Storage
from knaves.storage.archive import export_data, import_data

NAMES = ["Anna", "Bram", "Cato", "Daan", "Eva", "Floor", "Gijs", "Hanna"]
ANNA, BRAM, CATO, DAAN = range(4)


def keeper_of(game, seats=3, storage=None, **rules):
    return ScoreKeeper.start(storage or Storage(saving=False), new_sheet(game, NAMES[:seats], rules))


def tap(keeper, *marks):
    for mark in marks:
        keeper.add(Mark(*mark))
    return keeper.ledger.standing.scores


def toepen_marks(deal):
    for event in deal.events:
        if event.kind in ("verdict", "knock", "fold"):
            yield "challenge" if event.kind == "verdict" else event.kind, event.seat
    tricks = [event for event in deal.events if event.kind == "trick"]
    if len(tricks) == 4:
        card = tricks[-1].cards[tricks[-1].values.index(tricks[-1].seat)]
        yield "jack_win" if card[0] == "J" else "win", tricks[-1].seat


def knaves_marks(deal):
    table = deal.table(0)
    yield from (("revoke" if e.text == "revoke" else "wrong_call", e.seat) for e in deal.events if e.kind == "verdict")
    yield from (("tricks", seat, count) for seat, count in enumerate(table["tricks_won"]))
    takers = {jack.suit: seat for seat, jacks in enumerate(table["jacks_taken"]) for jack in jacks}
    for suit in range(4):
        is_turned_up = (table["turned_up"][0], table["turned_up"].suit) == ("J", suit)
        yield "jack" if suit in takers else "turned_up" if is_turned_up else "undealt", takers.get(suit), suit
    if table["last"]:
        yield "last_trick", [event for event in deal.events if event.kind == "trick"][-1].seat


def knight_marks(deal):
    (shown,) = (event for event in deal.events if event.kind == "reveal")
    return [("out", 1 - shown.seat), *(("card", None, card.rank) for card in shown.cards), ("counted",)]


@pytest.mark.parametrize(
    ("game", "rules", "marks_of"),
    [
        ("toepen", {}, toepen_marks),
        ("toepen", dict(CAFE), toepen_marks),
        ("toepen", {"players": 2, "lives": 20, "jack_finish": "double", "poverty": True}, toepen_marks),
        ("toepen", {"players": 8, "lives": 4, "elimination": True, "jack_finish": "life_back"}, toepen_marks),
        ("toepen", {"players": 6, "lives": 3, "elimination": True, "poverty": True, "max_deals": 3}, toepen_marks),
        ("knaves", {"target": 12, "indicator_jack": "last_trick", "jacks": "2,5,0,1"}, knaves_marks),
        ("knaves13", {"wrong_call": 2, "max_deals": 3, "indicator_jack": "last_trick"}, knaves_marks),
        ("knight", {"target": 40, "deck": 48}, knight_marks),
        ("rush", {"target": 60, "games": 5}, knight_marks),
    ],
)
def test_random_matches_score_as_they_do_with_cards(game, rules, marks_of):
    for seed in range(15 if game == "toepen" else 2):
        match, dice = knaves.new_match(game, seed, rules), random.Random(seed)
        while match.to_move is not None:
            actions = match.legal_actions()
            calm = [action for action in actions if action in ("keep", "pass", "stay")]
            match.play(
                calm[0] if calm and dice.random() < 0.85 else dice.choice([a for a in actions if a[:4] != "show"])
            )
        keeper = keeper_of(game, match.seats, **rules)
        keeper.set_dealer(match.deals[0].standing.dealer)
        for deal in match.deals:
            if not any(event.kind in ("reveal", "trick", "knock", "fold", "verdict") for event in deal.events):
                keeper.add_by_hand(deal.points)  # A Knight's deal can end with no score.
            else:
                tap(keeper, *marks_of(deal))
            assert keeper.ledger.standing._replace(previous_trump=None) == deal.outcome._replace(previous_trump=None)
        record, problems = match_record(keeper.ledger)
        again = knaves.load_match(record)
        assert (again.scores, again.winners, list(again.names), problems) == (
            match.scores,
            match.winners,
            NAMES[: match.seats],
            [],
        )


def test_toepen_by_the_rules_example():
    keeper = keeper_of("toepen", 4)
    assert tap(keeper, ("win", BRAM)) == (1, 0, 1, 1)
    # Folds may be named in any order, and a challenge late.
    deal = [("knock", ANNA), ("fold", DAAN), ("fold", BRAM), ("knock", CATO), ("challenge", BRAM), ("win", CATO)]
    assert (tap(keeper, *deal), keeper.ledger.standing.dealer) == ((4, 2, 1, 2), CATO)


@pytest.mark.parametrize(
    ("game", "rules", "marks", "message"),
    [
        ("toepen", {}, [("fold", ANNA)], "only after a knock"),
        ("toepen", {}, [("knock", ANNA), ("knock", ANNA)], "Anna knocked last"),
        ("toepen", {}, [("knock", ANNA), ("fold", ANNA)], "Anna knocked, and so cannot fold"),
        ("toepen", {}, [("knock", ANNA), ("fold", BRAM), ("knock", BRAM)], "Bram has folded"),
        ("toepen", {"lives": 2}, [("knock", ANNA), ("knock", BRAM)], "Bram has too few lives"),
        ("toepen", {"lives": 2, "poverty": True}, [("win", ANNA), ("fold", BRAM)], "Bram is poor"),
        ("toepen", {"lives": 2}, [("win", ANNA)] * 3, "The match is over"),
        ("toepen", {}, [("challenge", ANNA)] * 6, "no cards left"),
        ("knaves", {}, [("tricks", 0, 6), ("tricks", 1, 6), ("tricks", 2, 6), ("jack", 0, 0)], "cannot be written"),
        ("knaves", {}, [("tricks", 0, 17), ("tricks", 1, 0), ("tricks", 2, 0), ("jack", 1, 0)], "Bram took no trick"),
        (
            "knaves",
            {},
            [("tricks", 0, 16), ("tricks", 1, 1), ("tricks", 2, 0), *(("jack", 1, s) for s in range(4))],
            "four jacks",
        ),
        (
            "knaves",
            {},
            [("tricks", 0, 7), ("tricks", 1, 5), ("tricks", 2, 5), ("turned_up", None, 0), ("turned_up", None, 1)],
            "Only one",
        ),
        ("knight", {}, [("out", 0), ("counted",)], "at least one card"),
        ("knight", {}, [("out", 0), *[("card", None, 3)] * 5], "only four"),
        ("rush", {}, [("out", 0), ("card", None, 0)], "no card of that rank"),
    ],
)
def test_what_the_rules_forbid_is_refused_and_changes_nothing(game, rules, marks, message):
    keeper = keeper_of(game, 3 if game in ("toepen", "knaves") else 2, **rules)
    tap(keeper, *marks[:-1])
    before = keeper.sheet
    with pytest.raises(KnavesError, match=message):
        tap(keeper, marks[-1])
    assert keeper.sheet == before


def test_every_tap_is_stored_and_can_be_undone_after_a_restart():
    keeper, sheets = keeper_of("toepen", storage=Storage(), lives=3), []
    for mark in [("knock", ANNA), ("fold", BRAM), ("win", CATO), ("win", CATO), None, ("win", ANNA)]:
        sheets.append(keeper.sheet)
        keeper.next_match() if mark is None else tap(keeper, mark)
        assert [sheet for _, sheet in stored_sheets(Storage())] == [keeper.sheet]
    while sheets:
        keeper = ScoreKeeper(*stored_sheets(Storage())[0])
        keeper.undo()
        assert keeper.sheet == sheets.pop()
    assert not keeper.can_undo


def test_an_edit_scores_the_later_lines_again_and_loses_none():
    keeper = keeper_of("toepen", lives=4)
    tap(keeper, ("win", ANNA), ("knock", BRAM), ("win", BRAM), ("win", CATO))
    before = keeper.sheet
    keeper.set_marks(LinePlace(0, 0), [Mark("win", CATO)])
    assert (keeper.ledger.standing.scores, keeper.ledger.winners) == ((4, 2, 2), (BRAM, CATO))
    keeper.set_points(LinePlace(0, 0), [0, 3, 0])  # Bram could no longer have knocked.
    assert [(line.points, bool(line.scorer)) for line in keeper.ledger.lines[1:]] == [
        ((2, 0, 2), False),
        ((1, 1, 0), True),
    ]
    keeper.set_points(LinePlace(0, 0), [0, 4, 0])
    assert (len(keeper.ledger.lines), len(keeper.ledger.match.lines)) == (1, 3)
    keeper.delete(LinePlace(0, 0))
    assert keeper.ledger.standing.scores == (3, 1, 2)
    for _ in range(4):
        keeper.undo()
    assert keeper.sheet == before


def test_any_score_can_be_corrected_by_hand():
    keeper = keeper_of("toepen", 4, lives=3, elimination=True)
    keeper.set_score(BRAM, 2)
    assert tap(keeper, ("win", ANNA)) == (0, 3, 1, 1)
    assert tap(keeper, ("win", CATO)) == (1, 3, 1, 2)
    keeper.set_score(BRAM, 1)  # He buys himself back in.
    assert (keeper.ledger.standing.dealer, tap(keeper, ("win", BRAM))) == (CATO, (2, 1, 2, 3))
    assert knaves.load_match(match_record(keeper.ledger)[0]).scores == (2, 1, 2, 3)
    with pytest.raises(KnavesError, match="Anna would fall below 0"):
        keeper.set_score(ANNA, -1)


def test_a_score_can_be_corrected_just_after_a_game_of_a_knight():
    keeper = keeper_of("knight", 2, target=20)
    assert tap(keeper, ("out", ANNA), ("card", None, 11), ("counted",)) == (0, 0)
    dealer = keeper.ledger.standing.dealer
    keeper.set_score(BRAM, 5)
    assert keeper.ledger.standing[1:4] == (dealer, (0, 5), (1, 0))


def test_the_tally_runs_over_sheets_and_counts_a_shared_match_once(tmp_path):
    first = keeper_of("toepen", 2, Storage(), lives=2)
    tap(first, ("win", ANNA), ("win", ANNA))
    first.next_match()
    phone = Storage(tmp_path / "phone")
    import_data(phone, export_data(Storage()).encode(), "export")
    tap(ScoreKeeper(*stored_sheets(phone)[0]), ("win", BRAM), ("win", BRAM))
    tap(first, ("win", BRAM))
    import_data(Storage(), export_data(phone).encode(), "export")
    tap(ScoreKeeper.start(Storage(), new_sheet("toepen", ["Cato", "ANNA"], {"lives": 2})), ("win", 1), ("win", 1))
    sheets = [sheet for _, sheet in stored_sheets(Storage())]
    assert (len(sheets), tally(sheets)) == (3, [("ANNA", 3, 2), ("Bram", 2, 1), ("Cato", 1, 0)])


def test_csv_has_a_row_for_each_deal_and_no_formula():
    keeper = ScoreKeeper.start(Storage(), new_sheet("toepen", ["=Zoë", "Bram"], {"lives": 2}))
    tap(keeper, ("knock", 0), ("win", 0))
    header, row = csv.reader(io.StringIO(csv_text(keeper.sheet)))
    assert header[4:7] == ["dealer", "'=Zoë points", "Bram points"]
    assert row[1:] == ["toepen", "1", "1", "Bram", "0", "2", "0", "2", "'=Zoë", "'=Zoë knocks. =Zoë wins the deal."]


@pytest.mark.parametrize(
    "change",
    [
        {"names": ["Anna"]},
        {"game": "chess"},
        {"matches": []},
        {"matches": [{"winners": [7]}]},
        {"matches": [{"lines": [{}]}]},
    ],
)
def test_a_damaged_sheet_is_set_aside(home, change):
    save = keeper_of("toepen", storage=Storage()).save
    save.write("", "", save.state | change)
    storage = Storage()
    assert (stored_sheets(storage), len(list(home.glob("sheets/*.damaged-1")))) == ([], 1)
    assert "set aside" in storage.take_notices()[0]
