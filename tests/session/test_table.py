"""The model of a table, on a clock of the test's own."""

import json
import pickle
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from deals import arranged

import knaves
from knaves import load_match, new_match
from knaves.games.toepen import CAFE
from knaves.session.commands import Act, Decided, HandOver, Pause, Premove, Proceed, Ready, WakeUp
from knaves.session.effects import Store, Think, WakeAt
from knaves.session.hints import coming_views, hint_for
from knaves.session.options import TableOptions, Windows
from knaves.session.seating import HUMAN, Player, computer_seed, fresh_seed
from knaves.session.table import Table
from knaves.session.table_state import read_table_state

COMPANY = TableOptions(in_company=True, windows=Windows.TIMED, pause=1.0, deals_by_itself=True)


class Driver:
    """Carries out the effects by hand, so that a test can stop between any two."""

    def __init__(self, table):
        self.table, self.now = table, 0.0
        self.think = self.wake_at = self.stored = None
        self.deals = {}
        self.send(WakeUp())

    def send(self, command):
        for effect in self.table.handle(command, self.now):
            if isinstance(effect, Think):
                self.think = effect
            elif isinstance(effect, WakeAt):
                self.wake_at = effect.time
            elif isinstance(effect, Store):
                self.stored = json.loads(json.dumps(effect.state))
                self.deals.update(effect.deals)

    def finish_thinking(self, seconds=0.0):
        while think := self.think:
            self.think, self.now = None, self.now + seconds
            self.send(Decided(think, think()))

    def wait(self):
        self.now = max(self.now, self.wake_at)
        self.send(WakeUp())

    def said(self):
        events = self.table.turn.public_view.deal_events
        return [(event.seat, event.action) for event in events if event.action not in ("", "pass")]

    def lay_a_card(self):
        view = self.table.view(self.table.awaited[0])
        following = [card for card in view.hand if view.trick and card.suit == view.trick[0].suit]
        self.send(Act(view.seat, (following or view.hand)[:1]))


def driven(game, levels, seed=1, options=COMPANY, **rules):
    players = [Player(f"P{seat}", level) for seat, level in enumerate(levels)]
    return Driver(Table.start(new_match(game, seed, rules), players, options))


def at_first_lead(levels=(HUMAN,) * 3, options=COMPANY):
    driver = driven("toepen", levels, options=options, players=len(levels))
    while driver.table.deal.phase != "knock":
        driver.finish_thinking()
        driver.wait() if driver.wake_at is not None else driver.send(Act(driver.table.awaited[0], ["keep"]))
    return driver


def test_the_model_does_no_input_or_output_and_knows_no_game():
    names = ["table", "turn", "seat", "lookahead", "pace", "commands", "effects", "options", "script", "timeline"]
    for name in names:
        source = (Path(knaves.__file__).parent / "session" / f"{name}.py").read_text(encoding="utf-8")
        imported = set(re.findall(r"^(?:from|import) ([\w.]+)", source, re.MULTILINE))
        assert not imported & {"time", "threading", "asyncio", "os", "pathlib", "socket", "random"}, name
        assert not [module for module in imported if re.match(r"knaves\.(storage|games\.(toepen|kn))", module)], name
        code = re.sub(r'""".*?"""|#.*?\n', "", source, flags=re.DOTALL)
        assert not re.search(r'"(knock|challenge|pass|stand|draw|signal|trick)"', code), name


def test_a_card_waits_for_nobodys_pass():
    driver = at_first_lead()
    table = driver.table
    for played in range(3):
        assert (table.awaited, driver.wake_at) == ([played], None)
        driver.lay_a_card()
    assert (len(table.view(3).trick), table.awaited, sorted(table.may_interrupt)) == (3, [], [0, 1, 2])
    assert driver.wake_at == pytest.approx(driver.now + 1.8)
    driver.wait()
    assert table.view(3).tricks_played == 1


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("cards", range(4))
def test_anyone_can_knock_at_once_in_every_window(seat, cards):
    driver = at_first_lead()
    for _ in range(cards):
        driver.lay_a_card()
    driver.send(Premove(seat, "knock"))
    assert driver.said()[-1] == (seat, "knock")
    assert (len(driver.table.view(3).trick), driver.table.awaited) == (cards, [(seat + 1) % 3])


def test_the_window_stays_open_while_a_computer_thinks_about_its_card():
    driver = at_first_lead([HUMAN, "easy", HUMAN])
    driver.finish_thinking()
    driver.lay_a_card()
    driver.finish_thinking()
    assert sorted(driver.table.may_interrupt) == [0, 2]
    driver.send(Premove(0, "knock"))
    assert (driver.said()[-1], len(driver.table.view(3).trick)) == ((0, "knock"), 1)


def test_a_held_window_closes_only_when_told_to():
    driver = at_first_lead(options=replace(COMPANY, windows=Windows.HELD))
    for _ in range(3):
        driver.lay_a_card()
    assert driver.wake_at is None
    driver.send(Proceed())
    assert driver.table.view(3).tricks_played == 1


def test_all_are_asked_about_a_bluff_at_once_and_the_first_in_order_challenges():
    driver = driven("toepen", [HUMAN] * 4, players=4)
    driver.send(Act(0, ["exchange"]))
    assert [driver.table.view(seat).legal[:2] for seat in range(4)] == [(), *[("pass", "challenge")] * 3]
    driver.send(Act(3, ["challenge"]))
    driver.send(Act(2, ["challenge"]))
    assert (driver.table.awaited, driver.said()) == ([1], [(0, "exchange")])
    driver.send(Act(1, ["pass"]))
    assert driver.said()[1:] == [(2, "challenge")]
    assert not any(seat.queued_actions for seat in driver.table.seats)


def test_an_action_out_of_turn_is_refused_and_changes_nothing():
    driver = driven("knaves", [HUMAN] * 3)
    with pytest.raises(knaves.KnavesError, match="Wait for your turn"):
        driver.send(Act(1, driver.table.view(1).hand[:1]))
    assert driver.table.handle(WakeUp(), 1.0) == []


def test_in_company_a_discard_is_asked_about_whether_or_not_it_is_a_revoke():
    driver, asked = driven("knaves13", [HUMAN] * 3), set()
    while not driver.table.deal_is_over:
        view = driver.table.view(driver.table.awaited[0])
        if view.phase == "correct":
            asked.add(len(view.legal) > 1)
        driver.send(Act(view.seat, view.legal[:1]))
    assert asked == {True, False}


def test_in_company_a_forced_move_is_shown_no_sooner_than_one_that_took_thought():
    driver = driven("knaves", [HUMAN, "easy", HUMAN], options=replace(COMPANY, pause=0.0))
    table, waits, forced = driver.table, [], 0
    while not table.deal_is_over:
        if table.awaited != [1]:
            driver.send(Act(table.awaited[0], table.deal.legal[:1]))
            continue
        began, left = driver.now, len(table.view(1).hand)
        forced += driver.think is None
        think, driver.think = driver.think, None
        if think:
            driver.now += [3.0, 0.001, 2.0][len(waits) % 3]
            driver.send(Decided(think, think()))
        if len(table.view(1).hand) == left:
            driver.wait()
        waits.append(driver.now - began)
    assert forced and waits[1:] == pytest.approx([3.6] * 16)


def test_thinking_is_plain_data_with_only_a_view_and_a_late_answer_is_ignored():
    driver = driven("knaves", ["easy", HUMAN, HUMAN], seed=7)
    think = pickle.loads(pickle.dumps(driver.think))
    assert (think.level, think.view, think()) == ("easy", driver.table.match.view(0), driver.think())
    assert think.seed != 7
    assert driver.table.handle(Decided(think, think()), 5.0) == []


def test_in_company_neither_the_seed_nor_a_computers_is_short():
    seeds = [fresh_seed(in_company=True) for _ in range(20)]
    assert len(set(seeds)) == 20 and min(seed.bit_length() for seed in seeds) >= 128
    assert max(computer_seed(new_match("rush", seed), 1).bit_length() for seed in seeds) > 120


def test_the_turn_clock_gives_a_seat_to_a_computer_but_not_while_the_table_is_paused():
    driver = driven("knaves", [HUMAN] * 3, options=replace(COMPANY, turn_seconds=20, stand_in_level="easy"))
    driver.send(Pause(True))
    driver.now = 100.0
    driver.send(Pause(False))
    assert (driver.wake_at, driver.table.people) == (120.0, [0, 1, 2])
    driver.wait()
    driver.finish_thinking()
    assert (driver.table.people, driver.table.awaited, driver.wake_at) == ([1, 2], [1], 140.0)
    driver.send(HandOver(0, ""))
    assert driver.table.people == [0, 1, 2]


def test_a_hint_in_the_window_before_a_card_is_the_same_card_whatever_is_hidden():
    hints = set()
    for rivals in (["AS KS QH JH", "7H 8H KD QD"], ["TH TD 9H 9D", "TC 9C 8S AD"]):
        match = arranged("toepen", ["JS 7C QC 8D", *rivals], actions="0 keep, 1 keep, 2 keep")
        hints.add(hint_for(coming_views(match, 0, about_a_card=True), "pass"))
    assert len(hints) == 1
    assert hints.pop().action != "pass"


@pytest.mark.parametrize(
    ("game", "levels", "rules"),
    [
        ("knaves13", ["random", HUMAN, HUMAN], {}),
        ("toepen", [HUMAN, "random", HUMAN, "easy", HUMAN], {"players": 5, "lives": 4, "poverty": True}),
        ("toepen", [HUMAN, HUMAN, "easy", "easy"], {**CAFE, "lives": 3}),
        ("toepen", [HUMAN] * 7 + ["random"], {"players": 8, "lives": 3, "elimination": True}),
        ("toepen", ["random", HUMAN, "random", "random"], {"players": 4, "lives": 4, "elimination": True}),
        ("rush", [HUMAN, HUMAN], {}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_any_play_ends_in_a_sound_record_and_resumes_on_the_way(game, levels, rules, seed):
    options, dice = replace(COMPANY, in_company=levels.count(HUMAN) > 1), random.Random(seed)
    driver = driven(game, levels, seed, options, max_deals=3 if game == "toepen" else 1, **rules)
    while not (table := driver.table).match.winners:
        asked = [seat for seat in table.people if table.is_asked(seat)]
        if dice.random() < 0.05:
            resumed = Driver(Table(read_table_state(driver.stored, driver.deals)[0], options))
            assert resumed.table.match.record() == table.match.record() and resumed.table.seats == table.seats
            resumed.stored, resumed.deals, driver = driver.stored, driver.deals, resumed
        elif game == "toepen" and dice.random() < 0.05:
            driver.send(Premove(dice.choice(table.people), dice.choice(["knock", "signal"])))
        elif driver.think and (not asked or dice.random() < 0.5):
            driver.finish_thinking()
        elif not asked:
            driver.wait()
        elif table.deal_is_over:
            driver.send(Ready(dice.choice(asked)))
        elif table.turn.is_open_window:
            driver.lay_a_card()
        else:
            seat = dice.choice(asked)
            driver.send(Act(seat, [dice.choice(table.view(seat).legal)]))
    assert load_match(table.match.record()).winners == table.match.winners
