"""What a study teaches. Each theme is a rule about the solution's first card and the refutation of another.

A study stores its idea in English. `idea_text` derives it again for a reader of another language.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from knaves.engine.card_words import suit_name
from knaves.engine.cards import TEN, Card
from knaves.engine.shuffle import shuffled
from knaves.solver import measures
from knaves.solver.position import Position
from knaves.studies.key_card import KeyCard
from knaves.studies.study import Study
from knaves.studies.titles import SINGULAR_SUITS, THEMES
from knaves.support.language import ENGLISH, N_, gettext, ngettext, reading_in
from knaves.support.text import listed

# A sentence that is put into words, in the reader's language, when it is called.
Sentence = Callable[[], str]
_HELD_TO = N_("If you play {wrong} instead, they hold you to {value}.")


class Lesson(NamedTuple):
    theme: str
    titles: tuple[str, ...]
    idea: str


class Finding(NamedTuple):
    """What the solution does, and the first cards that fail because they do not do it."""

    advice: Sentence
    failing_cards: list[Card]


def _sentence(message: str, **blanks: str | list[Card] | Sentence) -> Sentence:
    def in_words(blank: str | list[Card] | Sentence) -> str:
        return blank if isinstance(blank, str) else listed(blank) if isinstance(blank, list) else blank()

    return lambda: gettext(message, **{name: in_words(blank) for name, blank in blanks.items()})


def _finding(key: KeyCard, message: str, failing_cards: list[Card], **blanks: str | list[Card] | Sentence) -> Finding:
    """In the message, `{card}` is the solution's first card, and `{winner}` is the card that wins its trick."""
    return Finding(_sentence(message, card=key.card, winner=key.taker, **blanks), failing_cards)


def _shed_jack(key: KeyCard) -> Finding | None:
    if key.won or not key.is_costly(key.card):
        return None
    caught = key.wrong_cards(lambda card: key.card in key.jacks_to_blame(card))
    return _finding(key, N_("Shed {card} now, for their {winner} to take."), caught)


def _take_jack(key: KeyCard) -> Finding | None:
    """Only a jack that is on the table counts, not one that the defenders add."""
    if not key.won or not any(map(key.is_costly, (*key.position.trick, key.card))):
        return None
    jacks = [card for card in key.trick if key.is_costly(card)]
    message = (
        N_("Win with {card} now and pay for it.")
        if jacks == [key.card]
        else N_("Win with {card} now and pay for {jacks}.")
    )
    refusing = key.wrong_cards(lambda card: not set(jacks) & set(_first_trick_won(key, card)))
    return _finding(key, message, refusing, jacks=jacks)


def _first_trick_won(key: KeyCard, wrong: Card) -> tuple[Card, ...]:
    return key.refutation(wrong).tricks[wrong] if key.wins_at_once(wrong) else ()


def _draw_trumps(key: KeyCard) -> Finding | None:
    if not (key.leads and key.is_trump and key.won):
        return None
    drawn = [card for card in key.trick[1:] if card.suit == key.card.suit]

    def lets_one_score(card: Card) -> bool:
        return card.suit != key.card.suit and any(trump in key.refutation(card).tricks for trump in drawn)

    return _finding(
        key, N_("Draw trumps first: {card} pulls out {trumps}."), key.wrong_cards(lets_one_score), trumps=drawn
    )


def _save_ten(key: KeyCard) -> Finding | None:
    last = key.solution.last_winner
    return (
        _finding(key, N_("Play {card} and save the ten."), key.wrong_cards(last.__eq__)) if last.rank == TEN else None
    )


def _duck(key: KeyCard) -> Finding | None:
    if key.leads or key.overtakes(key.card):
        return None
    return _finding(key, N_("Duck with {card} and let their {winner} win."), key.wrong_cards(key.wins_at_once))


def _throw_lead(key: KeyCard) -> Finding | None:
    if key.leads and not key.won:
        return _finding(key, N_("Give up the lead: {card} loses to {winner}."), key.wrong_cards(key.wins_at_once))
    return None


def _force_trump(key: KeyCard) -> Finding | None:
    """The trump that is forced out would otherwise win a later trick."""
    if not key.leads or key.taker.suit == key.card.suit:
        return None
    spared = key.wrong_cards(lambda card: key.taker in list(key.refutation(card).tricks)[1:])
    return _finding(key, N_("Lead {card}, on which they spend the trump {winner}."), spared)


def _ruff(key: KeyCard) -> Finding | None:
    if key.off_suit and key.won:
        discards = key.wrong_cards(lambda card: card.suit != key.card.suit)
        return _finding(key, N_("Trump their {led} with {card} and take the lead."), discards, led=key.trick[0])
    return None


def _unblock(key: KeyCard) -> Finding | None:
    """If the hero kept the card, it would later win a trick with a jack, or the lead just before such a trick."""
    if key.leads or key.won or key.overtakes(key.card):
        return None

    def wins_to_its_cost(card: Card) -> bool:
        line = key.refutation(card)
        from_then_on = line.own_winners[line.own_winners.index(key.card) :] if key.card in line.own_winners else []
        return any(line.jacks[jack] in from_then_on for jack in key.jacks_to_blame(card))

    return _finding(key, N_("Get rid of {card}, which would win a trick later."), key.wrong_cards(wins_to_its_cost))


def _keep_suit(key: KeyCard) -> Finding | None:
    """The solution needs a suit later, and playing any card of that suit now fails."""
    solution = key.solution
    if key.position.game == "toepen":
        keep = N_("Lead {card} and keep your {suit}.") if key.leads else N_("Throw {card} and keep your {suit}.")
        messages = {solution.last_winner: keep}
    elif key.off_suit and not key.is_trump:
        messages = dict.fromkeys(solution.own_winners, N_("Throw {card} and keep your {suit}: {kept} takes a trick."))
        messages |= dict.fromkeys(
            solution.own_exits, N_("Throw {card} and keep your {suit}: {kept} gets you off lead.")
        )
    else:
        return None
    for kept, message in messages.items():
        holding = [card for card in key.values if card.suit == kept.suit != key.position.trump]
        if holding and all(card in key.wrong for card in holding):
            suit = _sentence(SINGULAR_SUITS[kept.suit]) if len(holding) == 1 else partial(suit_name, kept.suit)
            return _finding(key, message, holding, suit=suit, kept=kept)
    return None


def _take_lead(key: KeyCard) -> Finding | None:
    if key.leads or not key.won:
        return None
    losers = key.wrong_cards(lambda card: not key.wins_at_once(card))
    return _finding(key, N_("Win with {card} at once and take the lead."), losers)


def _cash(key: KeyCard) -> Finding | None:
    """In Knaves, this fits only if the card would win no trick when played later."""
    if not (key.leads and key.won):
        return None
    too_late = key.wrong_cards(lambda card: key.card not in key.refutation(card).own_winners)
    return _finding(
        key, N_("Cash {card} before anything else."), key.wrong if key.position.game == "toepen" else too_late
    )


def _exit(key: KeyCard) -> Finding | None:
    if key.leads and not key.won:
        return _finding(key, N_("Get off lead with {card}, to their {winner}."), key.wrong)
    return None


def _right_card(key: KeyCard) -> Finding:
    if key.leads or key.won:
        return _finding(key, N_("Lead {card}.") if key.leads else N_("Win with {card}."), key.wrong)
    return _finding(key, N_("Throw {card}.") if key.off_suit and not key.is_trump else N_("Play {card}."), key.wrong)


# The most instructive theme comes first. The last one fits every study whose first card matters.
_RULES: dict[str, Callable[[KeyCard], Finding | None]] = {
    "shed-jack": _shed_jack,
    "draw-trumps": _draw_trumps,
    "take-jack": _take_jack,
    "save-ten": _save_ten,
    "duck": _duck,
    "throw-lead": _throw_lead,
    "force-trump": _force_trump,
    "ruff": _ruff,
    "unblock": _unblock,
    "keep-suit": _keep_suit,
    "take-lead": _take_lead,
    "cash": _cash,
    "exit": _exit,
    "right-card": _right_card,
}


def lessons(position: Position) -> Iterator[Lesson]:
    """Each theme that the solution shows, the most instructive first, in English. The hero is to move."""
    for theme, key, idea in _explanations(position):
        titles = [title.format(suit=SINGULAR_SUITS[key.card.suit]) for title in THEMES[theme].titles]
        yield Lesson(theme, tuple(shuffled(titles, *position.hands)), _in_english(idea))


def idea_text(study: Study) -> str:
    """A study's idea in the reader's language. A writer's own words stay as they are."""
    if not study.idea or gettext(_HELD_TO) == _HELD_TO:  # Without a translation, nothing need be searched for.
        return study.idea
    sentences = _derived_idea(study.position, study.idea)
    return " ".join(sentence() for sentence in sentences) if sentences else study.idea


def explained_card(position: Position, banked: int) -> tuple[Card, str] | None:
    """A best card for the hero, and why, in the reader's language. None if no card is wrong, or hands are too long."""
    for _, key, sentences in _explanations(position, banked):
        return key.card, " ".join(sentence() for sentence in sentences)
    return None


@lru_cache(maxsize=256)
def _derived_idea(position: Position, english: str) -> list[Sentence] | None:
    if position.to_move != position.hero or " If you play " not in english:
        return None
    return next((idea for _, _, idea in _explanations(position) if _in_english(idea) == english), None)


def _in_english(sentences: list[Sentence]) -> str:
    with reading_in(ENGLISH):
        return " ".join(sentence() for sentence in sentences)


def _explanations(position: Position, banked: int = 0) -> Iterator[tuple[str, KeyCard, list[Sentence]]]:
    """Each theme that fits, with the sentences of its idea. Values in them include the points already `banked`."""
    if not 1 < position.size <= measures.MAX_CARDS:
        return
    key = KeyCard(position)
    for theme, rule in _RULES.items():
        if position.game in THEMES[theme].games and (finding := rule(key)) and finding.failing_cards:
            worst = min(finding.failing_cards, key=key.values.__getitem__)
            refutation = (
                [_knaves_refutation(key, worst, banked)]
                if position.game == "knaves"
                else _toepen_refutation(key, worst)
            )
            yield theme, key, [finding.advice, *refutation]


def _toepen_refutation(key: KeyCard, wrong: Card) -> list[Sentence]:
    line = key.refutation(wrong)
    if key.wins_at_once(wrong):
        message = N_("If you play {wrong} instead, you win this trick, but their {last} takes the last.")
    else:
        message = N_("If you play {wrong} instead, their {first} wins, and their {last} takes the last.")
    return [
        _sentence(N_("You then take the last trick with {card}."), card=key.solution.last_winner),
        _sentence(message, wrong=wrong, first=line.first_winner, last=line.last_winner),
    ]


def _knaves_refutation(key: KeyCard, wrong: Card, banked: int) -> Sentence:
    """Says where the points go after the wrong card: to jacks, in tricks, or by the penalty for the last trick."""
    line, solution = key.refutation(wrong), key.solution
    total = banked + key.values[wrong]
    value = f"{total:+}" if total else "0"
    say = partial(_sentence, wrong=wrong, value=value)
    taken, possible = len(line.own_winners), len(solution.own_winners)
    if jacks := key.jacks_to_blame(wrong) or ([] if taken < possible else key.extra_jacks(wrong)):
        taker, *others = {line.jacks[jack] for jack in jacks}
        if others or taker in jacks:
            return say(N_("If you play {wrong} instead, they hold you to {value}: you pay for {jacks}."), jacks=jacks)
        return say(
            N_("If you play {wrong} instead, they hold you to {value}: your {card} takes {jacks}."),
            card=taker,
            jacks=jacks,
        )
    if taken == 0 < possible:
        return say(
            N_("If you play {wrong} instead, they hold you to {value}: you take no trick instead of {possible}."),
            possible=str(possible),
        )
    if taken < possible:
        return lambda: ngettext(
            "If you play {wrong} instead, they hold you to {value}: you take {count} trick instead of {possible}.",
            "If you play {wrong} instead, they hold you to {value}: you take {count} tricks instead of {possible}.",
            taken,
            wrong=wrong,
            value=value,
            possible=possible,
        )
    if (
        key.position.last < 0
        and line.last_winner in line.own_winners
        and solution.last_winner not in solution.own_winners
    ):
        return say(N_("If you play {wrong} instead, they hold you to {value}: you take the last trick."))
    return say(_HELD_TO)


def taught(study: Study, lesson: Lesson, used_titles: Counter[str] | None = None) -> Study:
    """The study with the lesson's idea and the least used of its titles, where it has none of its own."""
    uses = Counter() if used_titles is None else used_titles
    title = study.title or min(lesson.titles, key=uses.__getitem__)
    uses[title] += 1
    return replace(study, title=title, idea=study.idea or lesson.idea, theme=study.theme or lesson.theme)


def described(study: Study) -> Study:
    """Fills in a missing title or idea, by a search. They stay empty if the first card does not matter."""
    if study.title and study.idea:
        return study
    lesson = next(lessons(study.position), None)
    return taught(study, lesson) if lesson else study
