import pytest

from knaves.engine.cards import DECK, parse_cards
from knaves.ui.chooser import SLOT_KEYS, CardChooser
from knaves.ui.controls import command_for_key, command_for_line
from knaves.ui.scene import Cards, Scene, Tabletop


class Person:
    """Holds cards, of which spades are refused."""

    def __init__(self, cards):
        self.played, self.message = [], ""
        self.chooser = CardChooser(
            lambda card: "You must follow hearts" if card[1] == "S" else "",
            self.played.append,
            lambda text: setattr(self, "message", text),
        )
        self.chooser.hold(cards)

    @property
    def scene(self):
        return Scene("", Tabletop([], Cards([]), self.chooser.hand()))

    def press(self, *keys):
        for key in keys:
            command_for_key(self.scene, key)()


@pytest.fixture
def person():
    return Person(parse_cards("AS KH 2H 3C"))


def test_choosing_only_previews_and_play_commits(person):
    person.press("3", "2", "Space", "Space")
    assert (person.scene.body.hand.preview, person.played) == ("KH", [])
    person.press("P")
    assert (person.scene.body.hand.preview, person.played) == (None, ["KH"])


@pytest.mark.parametrize(
    "keys", [("2", "2"), ("2", "Enter"), ("Enter", "Enter"), ("3", "2", "2"), ("4", "Right", "2", "2")]
)
def test_a_second_press_on_the_chosen_card_plays_it(person, keys):
    person.press(*keys[:-1])
    assert person.played == []
    person.press(keys[-1])
    assert person.played == ["KH"]


def test_a_card_that_a_hint_chose_is_not_played_by_one_press(person):
    person.chooser.select("2H")
    person.press("3")
    assert person.played == []
    person.press("P")
    assert person.played == ["2H"]


def test_there_is_one_cursor(person):
    person.press("2", "Right")
    assert [tile.card for tile in person.scene.body.hand.slots if tile.selected or tile.focused] == ["2H"]
    person.press("P")
    assert person.played == ["2H"]


@pytest.mark.parametrize(("key", "cards"), [("Right", "2H 3C KH"), ("Tab", "2H 3C KH"), ("Left", "3C 2H KH")])
def test_the_arrows_skip_cards_that_cannot_be_played(person, key, cards):
    for card in cards.split():
        person.press(key)
        assert person.chooser.selected == card


def test_a_refused_card_looks_so_and_says_why(person):
    assert [tile.playable for tile in person.scene.body.hand.slots] == [False, True, True, True]
    person.press("1", "1", "P")
    assert (person.played, person.message) == ([], "You must follow hearts")


def test_escape_clears_the_selection(person):
    person.press("2", "Escape", "P")
    assert person.played == [] and "Choose a card" in person.message


def test_a_card_keeps_its_slot_and_the_arrows_skip_gaps(person):
    person.chooser.hold(parse_cards("AS 3C"), slots=parse_cards("AS KH 2H 3C"))
    assert [tile and tile.key for tile in person.scene.body.hand.slots] == ["1", None, None, "4"]
    person.press("Right", "Space", "P")
    assert person.played == ["3C"]


def test_seventeen_keys_choose_seventeen_cards():
    person = Person(DECK[13:30])
    for key in SLOT_KEYS:
        person.press(key, "P")
    assert person.played == list(DECK[13:30])


def test_the_keys_follow_the_focus_through_a_hand_of_forty():
    person = Person(DECK[12:])
    person.press("1", "Down", "T", "P", "Down", "1", "P", "Down", "2", "P")
    assert person.played == [DECK[12 + 33], DECK[12 + 34], DECK[12 + 1]]


@pytest.mark.parametrize("line", ["kh", " HK ", "K♥"])
def test_a_named_card_is_played_at_once(person, line):
    command_for_line(person.scene, line)()
    assert person.played == ["KH"]
