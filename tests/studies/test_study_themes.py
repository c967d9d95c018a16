import re
from dataclasses import replace
from functools import cache
from gettext import NullTranslations

import pytest
from reference import Reference

from knaves import solve
from knaves.solver.notation import parse_position
from knaves.studies import STUDY_GAMES
from knaves.studies.attempt import Attempt
from knaves.studies.course import course
from knaves.studies.make_courses import retaught
from knaves.studies.mining import Request, mine_batch
from knaves.studies.study import read_study
from knaves.studies.themes import described, idea_text, lessons
from knaves.studies.titles import THEMES, title_text
from knaves.support.language import reading_in

SECOND_STUDY = "knaves .K.4.8 7.A6.. K.J.. trump=S leader=2 trick=4S"
EXAMPLES = [
    ("shed-jack", "knaves .J9..J Q.A.. ..3.4 trump=D leader=1 trick=9S,QD", "Shed JC now, for their QD to take."),
    (
        "draw-trumps",
        "knaves 8...K .5..Q 7..3. trump=C",
        "If you play 8S instead, they hold you to +1: you take 1 trick instead of 2.",
    ),
    ("take-jack", "knaves ..A8.J .K4.J. 4.7.. trump=C leader=2 trick=6H", "Win with JC now and pay for it."),
    ("duck", "knaves ..J2.KJ8 .QJ96.. J4.T5.. trump=C leader=1 trick=4C,TC", "Duck with 8C and let their TC win."),
    ("throw-lead", "knaves 7.4.9.K T..A.64 52..2.J trump=D", "Give up the lead: 9D loses to AD."),
    ("ruff", "knaves 8...J 6... ..J. trump=S leader=1 trick=4H,7D", "Trump their 4H with 8S"),
    (
        "unblock",
        SECOND_STUDY,
        "Get rid of KH, which would win a trick later. If you play 4D instead, they hold you to -3: your KH takes JH.",
    ),
    ("keep-suit", "knaves .AK.A.76 J2.Q.JT. 6..K85. trump=S leader=2 trick=KS", "keep your hearts: KH takes a trick."),
    ("take-lead", "knaves 4.92.A4. ...AT874 J3..KJ. trump=S leader=2 trick=QD", "Win with AD at once"),
    ("cash", "knaves .5..AJ .J.J.K ..T5.7 trump=S", "Cash AC before anything else."),
    ("exit", "knaves .Q..T3 8.A..9 .3.Q2. trump=H", "Get off lead with QH, to their AH."),
    ("right-card", "knaves K8.J.. ..6.9 J...8 trump=S leader=1 trick=7S,4S", "Win with KS. If you play 8S"),
    (
        "save-ten",
        "toepen .T.A.A 9.Q..7 8K..K.",
        "If you play TH instead, you win this trick, but their 7C takes the last.",
    ),
    ("throw-lead", "toepen .7Q.8. .J.9.T ..T.87", "8D loses to TD. You then take the last trick with QH."),
    ("keep-suit", "toepen TJ...9 7...TJ A..A. leader=2 trick=KD", "Throw 9C and keep your spades."),
]


@pytest.mark.parametrize(("theme", "position", "words"), EXAMPLES)
def test_the_most_telling_theme_and_its_idea(theme, position, words):
    lesson = next(lessons(parse_position(position)))
    assert lesson.theme == theme
    assert words in lesson.idea


@pytest.mark.parametrize(
    ("theme", "position"),
    [
        ("shed-jack", "knaves .J9..J Q.A.. ..3.4 trump=D leader=1 trick=9S,QD jacks=1,4,3,0"),  # It costs nothing.
        ("shed-jack", "knaves ..A8.J .K4.J. 4.7.. trump=C leader=2 trick=6H"),  # The hero takes it.
        ("draw-trumps", "knaves .Q..T3 8.A..9 .3.Q2. trump=H"),  # The trump that is led loses.
        ("duck", SECOND_STUDY),  # No card could have won.
        ("keep-suit", SECOND_STUDY),  # Neither of the other cards ever takes a trick.
        ("take-jack", "knaves Q..853.3 J.T6..J2 2..J94.7 trump=S"),  # The defenders add the jack.
        ("save-ten", "toepen TJ...9 7...TJ A..A. leader=2 trick=KD"),  # The jack takes the last trick.
    ],
)
def test_near_misses_do_not_count(theme, position):
    assert theme not in [lesson.theme for lesson in lessons(parse_position(position))]


def test_a_first_card_that_does_not_matter_teaches_nothing():
    study = read_study("knaves AK... 32... 54... trump=S")
    assert described(study) == study


def test_a_writers_own_words_are_kept():
    study = described(read_study({"position": EXAMPLES[1][1], "title": "Mine"}))
    assert (study.title, study.idea[:11]) == ("Mine", "Draw trumps")


@cache
def sample():
    requests = [Request(game, cards, "themes") for game in STUDY_GAMES for cards in (2, 3)]
    mined = [find.study for request in requests for find in mine_batch(request, range(1000))[0]]
    examples = [read_study({"position": position, "target": solve(position).value}) for _, position, _ in EXAMPLES]
    return [*mined, *examples, *course("knaves")[:13], *course("toepen")]


def test_the_sample_shows_every_theme_of_each_game():
    seen = {(study.game, lesson.theme) for study in sample() for lesson in lessons(study.position)}
    assert seen == {(game, name) for name, theme in THEMES.items() for game in theme.games}


@pytest.mark.parametrize("game", STUDY_GAMES)
def test_the_shipped_lessons_are_the_derived_ones(game):
    """After a change to the themes, run `python -m knaves.studies.make_courses`."""
    assert tuple(retaught(course(game))) == course(game)


class Play:
    """A line that the table shows, with its tricks worked out afresh."""

    def __init__(self, position, steps):
        cards = [*position.trick, *(step.card for step in steps)]
        own, ranks = position.hand(position.hero), position.ranks
        self.tricks = {}
        for trick in (cards[first : first + 3] for first in range(0, len(cards), 3)):
            led = trick[0].suit
            self.tricks[max(trick, key=lambda c: (c.suit == position.trump, c.suit == led, ranks.index(c[0])))] = trick
        self.first, self.last = next(iter(self.tricks)), list(self.tricks)[-1]
        self.won = [card for card in self.tricks if card in own]
        self.exits = [trick[0] for winner, trick in self.tricks.items() if trick[0] in own and winner not in own]
        self.jacks = {card for winner in self.won for card in self.tricks[winner] if card[0] == "J"}


def defence(study, wrong):
    attempt = Attempt.start(study).play(wrong)
    return Play(study.position, [*attempt.steps, *attempt.loss().punishment])


def cards_in(text):
    return re.findall("[2-9TJQKA][SHDC]", text)


def test_every_lesson_is_true_of_the_solution_and_the_defence_that_the_table_shows():
    for study in sample():
        position, steps = study.position, Attempt.start(study).solution()
        values, solution, key = Reference(position).moves(), Play(position, steps), steps[0].card
        won, leads, trick = solution.first == key, not position.trick, solution.tricks[solution.first]
        for theme, _, idea in lessons(position):
            deed, refuted = idea.split(" If you play ")
            wrong = cards_in(refuted)[0]
            line = defence(study, wrong)
            assert len(idea) <= 180
            assert key in deed and values[key] == study.target > values[wrong]
            assert set(cards_in(deed)) <= {*trick, *solution.won, *solution.exits}
            (check_toepen if study.game == "toepen" else check_knaves)(idea, refuted, values[wrong], solution, line)
            assert {
                "shed-jack": key[0] == "J" and not won and key in line.jacks,
                "take-jack": won and bool(solution.jacks & set(trick)),
                "draw-trumps": leads and won and any(c.suit == position.trump and c in line.tricks for c in trick[1:]),
                "save-ten": solution.last[0] == "T" and wrong == solution.last,
                "duck": not leads and not won and line.first == wrong,
                "throw-lead": leads and not won and line.first == wrong,
                "force-trump": leads and key.suit != solution.first.suit == position.trump,
                "ruff": won and trick[0].suit != key.suit == position.trump,
                "keep-suit": cards_in(deed)[-1] in (solution.exits if "off lead" in deed else solution.won)
                and cards_in(deed)[-1][1] == wrong[1]
                and all(values[card] < study.target for card in values if card[1] == wrong[1]),
                "unblock": not won and key in line.won and bool(line.jacks - solution.jacks),
                "take-lead": won and not leads and line.first != wrong,
                "cash": won and leads and (study.game == "toepen" or key not in line.won),
                "exit": leads and not won,
                "right-card": won or not deed.startswith("Win"),
            }[theme], (position, idea)


def check_toepen(idea, refuted, value, solution, line):
    assert f"You then take the last trick with {solution.last}" in idea
    assert f"their {line.last} takes the last" in refuted and line.last not in line.won
    assert ("you win this trick" if line.first in line.won else f"their {line.first} wins") in refuted


def check_knaves(idea, refuted, value, solution, line):
    held_to, cost = re.fullmatch(r".. instead, they hold you to ([-+\d]+): (.*)\.", refuted).groups()
    assert int(held_to) == value
    named = cards_in(cost)
    if cost.startswith("your"):
        taker, *named = named
        assert taker in line.won and set(named) <= set(line.tricks[taker])
    if named:
        assert set(named) <= line.jacks - solution.jacks
    else:
        assert re.findall(r"\d+", cost.replace("no", "0")) == [str(len(line.won)), str(len(solution.won))], idea


class Shouting(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(?<![{\w])[A-Za-z]+", lambda word: word[0].upper(), message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def test_our_titles_and_ideas_follow_the_language_while_studies_store_english():
    examples = [read_study(position) for _, position, _ in EXAMPLES]
    english = [described(study) for study in examples]
    with reading_in(Shouting()):
        assert [described(study) for study in examples] == english
        for study in (*english, *course("toepen")[:3]):
            assert (title_text(study.title), idea_text(study)) == (study.title.upper(), study.idea.upper())
        own = replace(english[0], title="My {own}", idea="Think. After that, play.")
        assert (title_text(own.title), idea_text(own)) == (own.title, own.idea)
