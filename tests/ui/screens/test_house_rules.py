import pytest

import knaves
from knaves.games import GAMES
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.controls import command_for_key, rows_of
from knaves.ui.screens.house_rules import HouseRulesScreen
from knaves.ui.screens.match import start_match


@pytest.fixture
def app():
    app = App(Storage())
    app.push(HouseRulesScreen(app, "knaves"))
    return app


def row(app, name):
    return next(row for row in rows_of(app.top.scene()) if row.label == name)


def rules_of_a_new_match(**options):
    return start_match(App(Storage()), "knaves", **options).match.rules


@pytest.mark.parametrize("game", GAMES)
def test_every_option_has_a_row_in_words(game):
    rows = rows_of(HouseRulesScreen(App(Storage()), game).scene())
    options = GAMES[game].rules.options()
    assert {row.id.partition(":")[0] for row in rows} == set(options)
    assert len({row.label for row in rows}) == len(rows)
    assert [row for row in rows if "_" in row.label + row.value + row.detail or row.label in options] == []


def test_stepped_values_hold_for_new_matches_until_reset(app):
    row(app, "A jack turned up for trump").previous()
    row(app, "Revokes and shown cards").command()
    assert row(app, "Revokes and shown cards").value == "on (changed)"
    rules = rules_of_a_new_match()
    assert (rules.indicator_jack, rules.table_penalties) == ("last_trick", True)
    command_for_key(app.top.scene(), "D")()
    assert rules_of_a_new_match() == GAMES["knaves"].rules()


def test_each_jack_has_a_row_of_its_own(app):
    jacks = [(row.label, row.value) for row in rows_of(app.top.scene()) if row.id.startswith("jacks")]
    assert jacks == [("Cost of J♥", "4"), ("Cost of J♦", "3"), ("Cost of J♣", "2"), ("Cost of J♠", "1")]
    row(app, "Cost of J♥").command()
    row(app, "Cost of J♠").previous()
    assert (row(app, "Cost of J♥").value, rules_of_a_new_match().jacks) == ("5 (changed)", (0, 5, 3, 2))


def test_a_wrong_value_lists_the_right_ones_and_asks_again(app):
    row(app, "Points to win").command()
    app.top.scene().body.entry.submit("900")
    assert "must be a whole number from 1 to 500" in app.top.scene().message
    app.top.scene().body.entry.submit("35")
    assert (row(app, "Points to win").value, rules_of_a_new_match().target) == ("35 (changed)", 35)


def test_flags_go_over_house_rules(app):
    app.storage.set_house_rules("knaves", {"target": 5, "jacks": "1,1,1,1"})
    rules = rules_of_a_new_match(rules={"Target": "9"})
    assert (rules.target, rules.jacks) == (9, (1, 1, 1, 1))
    with pytest.raises(knaves.KnavesError, match="its rules are target, jacks"):
        rules_of_a_new_match(rules={"lives": "3"})


def test_a_saved_rule_that_cannot_be_read_is_ignored_with_a_notice(app):
    app.storage.set_house_rules("knaves", {"target": 0, "wrong_call": 2})
    rules = start_match(app, "knaves").match.rules
    assert (rules.target, rules.wrong_call) == (20, 2)
    assert "A saved house rule is ignored" in app.take_notices()[0]
