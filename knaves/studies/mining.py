"""Finds studies in seeded legal deals. Cheap tests come first, and each rejection has a name."""

from collections import Counter
from collections.abc import Hashable, Iterator
from enum import Enum
from typing import NamedTuple

from knaves.engine.cards import DECK, JACK, TOEPEN_DECK, Card, in_order, mask_of
from knaves.engine.shuffle import derive_seed, shuffled
from knaves.engine.standing import Layout
from knaves.games import find_game
from knaves.matches.match import Match
from knaves.players import computer
from knaves.solver import measures
from knaves.solver.position import Position, winning_place
from knaves.studies.play import card_values
from knaves.studies.study import Study, pass_to_card
from knaves.studies.themes import Lesson, lessons

HERO = 0
# At most one first card in this many may keep the target, or else exactly one.
CARDS_PER_RIGHT_CARD = 3
# Half of the studies start with the hero on lead.
CARDS_ON_TABLE = (0, 0, 1, 2)
# A card that `easy` plays with any of these seeds is obvious.
EASY_SEEDS = range(4)


class Rejection(Enum):
    NO_CHOICE = "the hero has only one legal card"
    HOPELESS = "the last trick is not assured"
    TOO_MANY_WAYS = "too many first cards keep the target"
    OTHER_DEPTH = "another choice depth"
    OTHER_THEME = "another theme"
    OBVIOUS = "easy finds the card"
    REPEAT = "the same as an earlier study"


class Request(NamedTuple):
    """`seed` is any label. A `depth` or `theme` of None takes all."""

    game: str
    cards: int
    seed: int | str = 0
    depth: int | None = None
    theme: str | None = None


class Find(NamedTuple):
    """The study has no title yet, as that depends on the rest of its pack."""

    study: Study
    lesson: Lesson


class Candidate(NamedTuple):
    """A deal played up to a position in which the hero, seat 0, is to move."""

    layout: Layout
    dealer: int
    played: list[Card]
    position: Position

    def match(self) -> Match:
        """The match up to the hero's card. Nobody has exchanged or knocked."""
        game = find_game(self.position.game)
        match = Match(game, game.rules(), 0, self.dealer, layouts=[self.layout])
        for card in self.played:
            if match.deal.phase != "play":
                pass_to_card(match)
            match.play(card)
        pass_to_card(match)
        return match


def candidate(request: Request, number: int) -> Candidate:
    """The request's deal of that number. Each seat plays its first legal card in the order dealt."""
    labels = (request.seed, "study", request.game, request.cards, number)
    is_knaves = request.game == "knaves"
    deck = shuffled(DECK if is_knaves else TOEPEN_DECK, *labels)
    size = find_game(request.game).hand_size
    dealt = [deck[seat : 3 * size : 3] for seat in range(3)]
    stock = tuple(deck[3 * size :])
    trump = stock[0].suit if is_knaves else None
    style = derive_seed(*labels, "style")
    # Some seats play their jacks last. Otherwise few jacks would be left in the ending.
    hands = [
        sorted(hand, key=lambda card: card.rank == JACK) if is_knaves and style >> seat & 1 else hand[:]
        for seat, hand in enumerate(dealt)
    ]
    on_table = CARDS_ON_TABLE[(style >> 3) % len(CARDS_ON_TABLE)]
    played, leader = _play_out(hands, 3 * (size - request.cards) + on_table, trump)
    # The table is turned so that the seat to move is the hero's.
    turn = (leader + on_table - HERO) % 3
    seats = [(seat + turn) % 3 for seat in range(3)]
    masks = tuple(mask_of(hands[seat]) for seat in seats)
    position = Position(request.game, masks, trump, (leader - turn) % 3, tuple(played[len(played) - on_table :]), HERO)
    return Candidate(Layout(tuple(tuple(dealt[seat]) for seat in seats), stock), (2 - turn) % 3, played, position)


def _play_out(hands: list[list[Card]], count: int, trump: int | None) -> tuple[list[Card], int]:
    """Plays `count` cards from the hands, seat 0 leading. Returns them, and the leader of the current trick."""
    played: list[Card] = []
    leader = 0
    for index in range(count):
        place = index % 3
        hand = hands[(leader + place) % 3]
        card = hand[0]
        if place:
            led = played[-place].suit
            card = next((held for held in hand if held.suit == led), card)
        hand.remove(card)
        played.append(card)
        if place == 2:
            leader = (leader + winning_place("toepen" if trump is None else "knaves", played[-3:], trump)) % 3
    return played, leader


def judge(found: Candidate, request: Request) -> Find | Rejection:
    position = found.position
    if len(position.legal_cards()) < 2:
        return Rejection.NO_CHOICE
    values = card_values(position)
    target = max(values.values())
    if position.game == "toepen" and not target:
        return Rejection.HOPELESS
    right_cards = [card for card in values if values[card] == target]
    if len(right_cards) > max(1, len(values) // CARDS_PER_RIGHT_CARD):
        return Rejection.TOO_MANY_WAYS
    if request.depth is not None and measures.choice_depth(position, target) != request.depth:
        return Rejection.OTHER_DEPTH
    match = found.match()
    view = match.view(HERO)
    # If `easy` signals instead of playing, the card that it would play is unknown, so the deal is dropped too.
    if any(computer("easy", seed).choose(view) in (*right_cards, "signal") for seed in EASY_SEEDS):
        return Rejection.OBVIOUS
    lesson = next((lesson for lesson in lessons(position) if request.theme in (None, lesson.theme)), None)
    if lesson is None:
        return Rejection.OTHER_THEME
    return Find(Study(position, target, record=match.record()), lesson)


def mine(request: Request, numbers: range) -> Iterator[Find | Rejection]:
    """What comes of each of these deals."""
    return (judge(candidate(request, number), request) for number in numbers)


def mine_batch(request: Request, numbers: range) -> tuple[list[Find], Counter[Rejection]]:
    """A worker's task."""
    results = list(mine(request, numbers))
    rejections = Counter(result for result in results if isinstance(result, Rejection))
    return [result for result in results if isinstance(result, Find)], rejections


def shape(position: Position) -> Hashable:
    """Equal for positions that differ only in seats, suits or gaps in rank. In Knaves a jack stays a jack."""
    places = {card: seat for seat in range(3) for card in position.hand((position.hero + seat) % 3)}
    places.update({card: 3 + place for place, card in enumerate(position.trick)})
    suits: dict[int, list[tuple[int, bool]]] = {}
    for card in in_order(places, position.ranks):
        suits.setdefault(card.suit, []).append((places[card], position.game == "knaves" and card.rank == JACK))
    return tuple(sorted((suit == position.trump, *cards) for suit, cards in suits.items()))
