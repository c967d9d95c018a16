"""Two tables that differ only in what someone cannot see must send them the same bytes, at the same times."""

import random
from copy import deepcopy
from itertools import count

import pytest
from evening import CLUB, Evening

from knaves import load_match, new_match
from knaves.session import effects
from knaves.session.commands import Act, Proceed
from knaves.session.hosting import room, room_state, rooms
from knaves.session.runners import FakeRunner, outcome_of
from knaves.storage import saves


def actions_of(match):
    return [action for deal in match.record()["deals"] for action in deal["actions"]]


def swapped(match, seat, seed):
    """The record of a match that looks the same from `seat`, with other hidden cards and another seed."""
    twin = match.view(seat).sample(seed).record()
    return {**twin, "seed": seed, "deals": [{**deal, "actions": []} for deal in twin["deals"]]}


def undealt(match):
    record = deepcopy(match.record())
    return {**record, "deals": [{**deal, "actions": []} for deal in record["deals"]]}


@pytest.fixture
def club_table(tmp_path, monkeypatch):
    """Opens a club's table with these cards, and with the same links and names every time.

    Gives the evening, its room, and the people: by seat, then a watcher, and last someone who stays in the club.
    """
    homes = count()

    def opened(record, levels=None, runner=None):
        match, tokens, ids = load_match(record), count(1), count(1)
        for module in (room, room_state, rooms):
            monkeypatch.setattr(module, "new_token", lambda: f"{next(tokens):032x}")
        monkeypatch.setattr(saves.secrets, "token_hex", lambda size: f"{next(ids):0{2 * size}x}")
        monkeypatch.setattr(saves.time, "strftime", lambda pattern: "today")
        monkeypatch.setattr(room, "new_match", lambda *_: match)
        evening = Evening(tmp_path / str(next(homes)), runner)
        levels = levels or ["human"] * (match.seats - 1)
        table = evening.lobby.club.open_table(match.game.name, match.rules.spelled(), levels, device="0", name="P0")
        people = [evening.visit(table.link, "0")]
        for place in range(1, levels.count("human") + 2):
            people.append(evening.visit(table.link, str(place)).enter(f"P{place}"))
            if "Take a seat" in people[-1].controls():
                people[-1].press("Take a seat")
        return evening, table, [*people, evening.visit(CLUB, "stranger")]

    return opened


def sent_to(person):
    return list(zip(person.arrivals, person.received, strict=True))


def play(club_table, record, actions, seat):
    """All that reaches one person while people take these actions as they are asked, and that one looks around."""
    evening, table, people = club_table(record)
    live, person, at_table = table.table, people[seat], seat < len(people) - 1
    model = live.model
    while (done := len(actions_of(model.match))) < len(actions):
        if done % 11 == 0 and at_table:
            person.send(key="S").send(key="Escape").send(key="H").press("Players", "Seat 2", "Cancel", "Back")
            person.press("Chat", "Close")
            people[1].press("Chat", "Oops!") if done % 22 == 0 else None
        if model.deal_is_over:
            live.send(Proceed())
        elif not model.turn.is_open_window:
            live.send(Act(model.match.to_move, actions[done : done + 1]))
        elif model.awaited:
            live.send(Act(model.awaited[0], ["pass"]))
        else:
            live.send(Proceed())
        evening.wait(0.25)
        assert actions_of(model.match)[: len(actions)] == actions[: len(actions_of(model.match))]
    evening.wait(0.25)
    return evening, person


def some_play(game, rules, seed, length):
    """Random play of part of a deal, revokes and bluffs included, in which nobody knocks."""
    match, dice = new_match(game, seed, rules), random.Random(seed)
    for _ in range(length):
        legal = [action for action in match.legal_actions() if not action.startswith(("knock", "show"))]
        ahead = match.copy()
        ahead.play(dice.choice(legal))
        if ahead.view(0).deal_number > 1 or ahead.winners:
            break
        match = ahead
    return match


TABLES = [
    ("knaves", {}, 15),
    ("knaves13", {}, 30),
    ("toepen", {}, 30),
    ("toepen", {"players": 5, "knocking": "own_turn", "poverty": True}, 35),
    ("knight", {}, 12),
    ("rush", {}, 8),
]


@pytest.mark.parametrize(("game", "rules", "length"), TABLES)
@pytest.mark.parametrize("who", ["host", "guest", "watcher"])
def test_swapping_the_hidden_cards_and_the_seed_changes_no_byte_and_no_time(game, rules, length, who, club_table):
    match = some_play(game, rules, 3, length)
    seat = {"host": 0, "guest": 1, "watcher": match.seats}[who]
    if who == "watcher":
        # What is hidden from one seat is hidden from a watcher, so each swap in turn is too.
        twin = match
        for each in range(match.seats):
            twin = twin.view(each).sample(each)
        other = swapped(twin, 0, 99)
    else:
        other = swapped(match, seat, 99)
    record = undealt(match)
    assert record["deals"][0]["hands"] != other["deals"][0]["hands"]
    first, second = (sent_to(play(club_table, each, actions_of(match), seat)[1]) for each in (record, other))
    assert len(first) > 5
    assert first == second


@pytest.mark.parametrize("seat", [0, 3])
def test_a_revoke_looks_like_a_discard(seat, club_table):
    def record(second, third):
        hands = ["AKQJT98.AKQJT9..", second, third]
        return {"format": 1, "game": "knaves13", "dealer": 2, "deals": [{"hands": hands, "stock": ["2H"]}]}

    void = record("..AKQJT98765432.", "76...AKQJT987654")
    revoking = record("6..AKQJT9876543.", "7..2.AKQJT987654")
    actions = ["AS", "AD", "7S", "stand", "pass", "pass", "KS"]
    first, second = (sent_to(play(club_table, each, actions, seat)[1]) for each in (void, revoking))
    assert "P2 plays 7" in first[-1][1]
    assert first == second


def test_someone_who_is_not_at_a_table_learns_nothing_of_its_play(club_table):
    short, long = some_play("knaves", {}, 1, 2), some_play("knaves", {}, 2, 30)
    strangers = []
    for match in (short, long):
        evening, stranger = play(club_table, undealt(match), actions_of(match), seat=4)
        evening.wait(20)
        strangers.append(sent_to(stranger))
    assert strangers[0] == strangers[1] and "P0's table" in strangers[0][-1][1]
    assert "P1" not in strangers[0][-1][1]


def test_a_review_and_a_record_tell_nothing_of_the_deal_in_play(club_table):
    match = new_match("toepen", 5)
    while not match.past_deals:
        match.play(next(action for action in match.legal_actions() if action not in ("knock", "exchange")))
    seen = []
    for record in (undealt(match), {**undealt(match), "seed": 99, "deals": undealt(match)["deals"][:1]}):
        _, person = play(club_table, record, actions_of(match), seat=1)
        person.press("Save the record", "Close", "Review")
        for key in ("End", "Right", "Down", "PageDown", "Tab", "End", "B", "End", "Right"):
            person.send(key=key)
        seen.append(sent_to(person))
    assert seen[0] == seen[1] and '"Download"' in "".join(text for _, text in seen[0])


class SlowRunner(FakeRunner):
    """A computer player's thinking takes longer with more cards to choose from, as a real one's does."""

    def work(self, task, finished):
        if isinstance(task, effects.Think):
            self.time += 0.03 * len(task.view.legal)
        finished(outcome_of(task))
        return lambda: None


def test_a_computers_forced_card_comes_at_the_same_moment_as_a_chosen_one(club_table, monkeypatch):
    def record(second, third):
        return f"knaves dealer=2\ndeal AKQJT9.AKQJT.AKQ.AKQ {second} {third} stock=2C"

    monkeypatch.setattr(effects.Think, "__call__", lambda think: "8S")
    forced = record("8.98765432.JT987654.", "765432..32.JT9876543")
    chosen = record("8765432.32.JT987654.", ".987654.32.JT9876543")
    seen = []
    for each in (forced, chosen):
        evening, _, (host, *_) = club_table(each, ["normal", "human"], SlowRunner())
        evening.wait(5)
        host.send(run="AS/named")
        evening.wait(5)
        assert "Anna plays 8♠." in host.scene["body"]["log"]
        seen.append([(when, text) for when, text in sent_to(host) if '"Anna plays' in text])
    assert seen[0] == seen[1]
