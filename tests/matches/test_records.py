import json
import subprocess
import sys
from pathlib import Path

import pytest
from deals import wander

import knaves
from knaves.games import GAMES
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS
from knaves.matches.written import MAX_DEAL_ACTIONS

HANDS = ["T987...", "AK.QJ..", ".87.KQ."]
SAMPLES = Path(__file__).with_name("records_format_1.jsonl")


def toepen(actions=(), **fields):
    return {"format": 1, "game": "toepen", "deals": [{"hands": HANDS, "actions": list(actions)}], **fields}


def replay(tmp_path, record, *flags):
    (tmp_path / "match.json").write_text(json.dumps(record))
    command = [sys.executable, "-m", "knaves", "replay", "match.json", *flags]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)


@pytest.mark.parametrize("line", SAMPLES.read_text().splitlines(), ids=GAMES)
def test_records_of_format_1_still_open(line):
    sample = json.loads(line)
    match = knaves.load_match(sample["record"])
    assert [list(match.scores), list(match.winners)] == sample["result"]
    written = match.record()
    assert written["rules"].items() >= sample["record"]["rules"].items()
    assert written | {"rules": None} == sample["record"] | {"rules": None}


def test_a_written_record_has_every_rule_and_card_and_the_seed_fills_the_stock():
    record = toepen()
    record["deals"][0]["stock"] = ["7c", "10♦"]
    written = knaves.load_match(record).record()
    assert (written["seed"], written["dealer"], written["rules"]["lives"]) == (0, 2, 10)
    assert list(written["rules"]) == list(knaves.new_match("toepen").rules.options())
    stock = written["deals"][0]["stock"]
    assert (stock[:4], len(set(stock))) == (["7C", "TD", "QS", "AD"], 20)
    assert knaves.load_match({**record, "seed": 1}).record()["deals"][0]["stock"] != stock


def test_later_deals_wait_for_the_match_and_then_the_seed_deals():
    record = toepen(["1 knock", "2 fold"])
    record["deals"].append({"hands": HANDS[::-1]})
    match = knaves.load_match(knaves.load_match(record).record())
    match.play("fold")
    assert match.view(0).hand == ("8H", "7H", "KD", "QD")


@pytest.mark.parametrize("game", ["toepen", "knaves13"])
def test_seats_in_front_let_every_pass_be_left_out(game):
    for seed in range(10):
        match, typed = knaves.new_match(game, seed=seed, rules={"max_deals": 2}), [[], []]
        turns = [(match.deal.standing.deal_number, match.to_move) for _ in wander(match, seed)]
        record = match.record()
        actions = [action for deal in record["deals"] for action in deal["actions"]]
        for (number, seat), action in zip(turns, actions, strict=True):
            if action not in UNSPOKEN_ACTIONS:
                typed[number - 1].append(f"{seat} {action.lower()}")
        deals = [{**deal, "actions": words} for deal, words in zip(record["deals"], typed, strict=False)]
        loaded = knaves.load_match({**record, "deals": deals}).record()
        read = [action for deal in loaded["deals"] for action in deal["actions"]]
        assert [a for a in read if a not in UNSPOKEN_ACTIONS] == [a for a in actions if a not in UNSPOKEN_ACTIONS]


def with_deal(**fields):
    return toepen(deals=[{"hands": HANDS, **fields}])


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([], "the record must be an object"),
        ({"game": "toepen", "deals": []}, "the record has no 'format'"),
        (toepen(format=2), "has format 2, and this release reads format 1"),
        (toepen(dealr=1), "did you mean 'dealer'"),
        (toepen(dealer=3), "the dealer must be a whole number from 0 to 2"),
        (toepen(scores=[0, 10, 0]), "a starting score must be a whole number from 0 to 9"),
        (toepen(scores=[0]), "1 score for 3 players"),
        (toepen(deals=[{}] * 10_001), "the limit is 10,000"),
        (toepen(["keep"] * (MAX_DEAL_ACTIONS + 1)), "deal 1: there are 2,501 actions, and the limit is 2,500"),
        ({"Format": 2}, "has format 2"),
        (toepen(format=True), "has format True"),
        ({"format": 1, "studies": []}, "this is a pack"),
        ({**toepen(), "actions": ["keep"]}, "'actions', which belongs in a deal"),
        (toepen(lives=5), "'lives', which belongs in 'rules'"),
        (with_deal(hands=HANDS[:2]), "deal 1: there must be 3 hands, not 2"),
        (with_deal(hands=["T98...", *HANDS[1:]]), "deal 1: the hand of seat 0 has 3 cards, not 4"),
        (with_deal(hands=["T982...", *HANDS[1:]]), "the hand of seat 0: 2S is not in this game's deck"),
        (with_deal(stock=["TS"]), "TS appears twice"),
        (with_deal(stock=[7]), "the stock: '7' is not a card"),
        (with_deal(reshuffles=[["TS"]]), "Toepen has no reshuffles"),
        (toepen(["0 TS", "1 QH"]), r"deal 1, action 2 \('1 QH'\): you must follow spades. Legal for seat 1: AS KS"),
        (toepen(["0 TS", "2 7H"]), "it is the turn of seat 1"),
        (toepen(["TS"]), "Legal for seat 0: keep exchange"),
        (toepen(["0 dance"]), "'dance' is not a card or an action"),
        (toepen(["0 knock", "fold", "fold", "keep"]), "action 4 .*: the deal is already over"),
        (toepen(["0 knock", "fold", "fold"], scores=[0, 9, 0]), "the match is already over"),
        (toepen(deals=[{"hands": HANDS}, {"hands": HANDS, "actions": ["keep"]}]), "deal 1 is not finished"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_names_the_cause_and_the_place(record, message):
    with pytest.raises(knaves.KnavesError, match=message):
        knaves.load_match(record)


@pytest.mark.parametrize("hand", ["♠A K ♥QJ", "♠AK ♥QJ ♦- ♣-", "♠A K♠ Q♥ JH", "as, ks, hq, J♥", "KA.JQ.-.-"])
@pytest.mark.parametrize("action", ["0 TS", "0: 10s", "Seat 0 ♠T"])
def test_hands_and_actions_as_people_type_them(hand, action):
    typed = with_deal(hands=[HANDS[0], hand, HANDS[2]], actions=[action])
    assert knaves.load_match(typed).record() == knaves.load_match(toepen(["0 TS"])).record()


@pytest.mark.parametrize(("game", "rules"), [("knight", {}), ("knaves", {"table_penalties": True}), ("rush", {})])
def test_the_longest_deals_that_players_can_contrive_load_again(game, rules):
    match = knaves.new_match(game, seed=1, rules={**rules, "max_deals": 2})
    while match.to_move is not None:
        match.play(match.legal_actions()[-1])  # Forgets to declare, or shows every card.
    assert knaves.load_match(match.record()).record() == match.record()


def test_a_reshuffle_must_be_of_the_pile():
    record = json.loads(SAMPLES.read_text().splitlines()[-1])["record"]
    deal = next(deal for deal in record["deals"] if "reshuffles" in deal)
    stranger = next(card for card in deal["stock"] if card not in deal["reshuffles"][0])
    deal["reshuffles"][0].append(stranger)
    with pytest.raises(knaves.KnavesError, match=f"reshuffle 1 has {stranger}, which was not in the pile"):
        knaves.load_match(record)


def test_replay_shows_the_position_at_the_end_or_after_so_many_actions(tmp_path):
    record = toepen(["0 TS", "1 AS"])
    assert "toepen 987... K.QJ.. .87.KQ. leader=0 trick=TS,AS hero=2" in replay(tmp_path, record).stdout.splitlines()
    row = json.loads(replay(tmp_path, record, "--at", "2", "--json").stdout)
    assert (row["to_move"], row["legal_actions"], row["position"]) == (2, ["keep", "exchange"], None)


@pytest.mark.parametrize(
    ("actions", "flags", "message"),
    [(["knock"], [], "match.json: deal 1, action 1"), ([], ["--at", "1"], "past the end")],
)
def test_replay_refuses_in_one_line(tmp_path, actions, flags, message):
    done = replay(tmp_path, toepen(actions), *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


THIRTEEN = ["3.AQT8.QJ543.J32", "QT7.J962.K87.T84", "A852.K753.62.A96"]


def thirteen(rules=None, **fields):
    deal = {"hands": THIRTEEN, "actions": ["2H", "3H", "QH"], **fields}
    return {"format": 1, "game": "knaves13", "rules": rules, "dealer": 0, "deals": [deal]}


@pytest.mark.parametrize(
    "fields",
    [{"trump": "C", "turned_up": "KC"}, {"Trump": "clubs"}, {"Turned up": "k♣"}, {"turned-up": "KC", "stock": "KC 4S"}],
)
def test_the_trump_and_the_turned_up_card_are_honoured(fields):
    view = knaves.load_match(thirteen(**fields)).view(0)
    assert (view.trump, view.turned_up.suit) == (3, 3)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (thirteen(trump="S", turned_up="KC"), "given as spades, but KC is turned up"),
        (thirteen(turned_up="KC", stock=["4S"]), "the stock must start with it"),
        (thirteen(turned_up="AC"), "AC appears twice"),
        (thirteen(trump="none", turned_up="KC"), "with KC turned up clubs are trump"),
        (thirteen({"indicator_jack": "no_trump"}, trump="S", turned_up="JS"), "there is no trump"),
        (thirteen(trump=3), "trump must be S, H, D, C or none"),
        (with_deal(trump="H"), "Toepen has no trump"),
        (with_deal(turned_up="7C"), "Toepen has no turned-up card"),
        (with_deal(scores=[1, 0, 0]), "'scores', which belongs in the record itself"),
        (with_deal(lives=3), "belongs in 'rules'"),
        (toepen(trump="H"), "belongs in a deal"),
        (toepen(Seed=1, seed=2), "has 'seed' twice"),
        (toepen(rules={"max-deals": 1, "max_deals": 2}), "max_deals is given twice"),
        (toepen(rules={"max_deals": "1.000"}), "must be a whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_honoured_is_refused(record, message):
    with pytest.raises(knaves.KnavesError, match=message):
        knaves.load_match(record)


@pytest.mark.parametrize("name", ["leader", "firstLeader", "trump_suit", "Stake", "final scores", "winner", "hand1"])
def test_a_field_that_names_something_in_the_game_is_never_ignored(name):
    for record in (toepen(**{name: 1}), with_deal(**{name: 1})):
        with pytest.raises(knaves.KnavesError, match=name.lower().replace(" ", "_")):
            knaves.load_match(record)


def test_peoples_own_fields_and_typed_numbers_change_nothing():
    notes = {"note": "x", "date_played": "Friday", "players": ["Ann", "Bob", "Cy"], "last_edited": 3, "event": "cup"}
    typed = toepen(**notes, dealer="2", seed="–7", scores=["1", 0.0, "+2"], rules={"Lives": "１２"})  # noqa: RUF001
    clean = toepen(seed=-7, scores=[1, 0, 2], rules={"lives": 12})
    assert knaves.load_match(typed).record() == knaves.load_match(clean).record()


def test_replay_says_what_the_seed_chose(tmp_path):
    assert (
        "The seed chose in deal 1 the turned-up card, KS, so spades are trump." in replay(tmp_path, thirteen()).stdout
    )
    assert "seed" not in replay(tmp_path, thirteen(turned_up="KC")).stdout
    row = json.loads(replay(tmp_path, toepen(["1 exchange"]), "--json").stdout)
    assert [choice[:42] for choice in row["seed_chose"]] == ["in deal 1 what seat 1 took from the stock,"]


def test_replay_of_a_finished_deal_gives_its_result_and_no_other_deal(tmp_path):
    record = toepen(["0 knock", "fold", "fold"])
    row = json.loads(replay(tmp_path, record, "--json").stdout)
    assert (row["deal"], row["hands"], row["to_move"], row["position"]) == (1, HANDS, None, None)
    assert row["result"] == {"deal": 1, "winner": 0, "points": [0, 1, 1]}
    assert "Deal 1 is over, won by seat 0. Lives lost: 0 for seat 0, 1 for seat 1" in replay(tmp_path, record).stdout
    cards = ["0 TS", "1 AS", "2 7H", "0 9S", "1 KS", "2 8H", "0 8S", "1 JH", "2 QD", "0 7S", "1 QH", "2 KD"]
    assert "If all pass, the deal is over, won by seat 0." in replay(tmp_path, toepen(cards)).stdout
