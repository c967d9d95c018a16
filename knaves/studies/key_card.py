"""Compares a study's solution with the best defence against each first card that fails."""

from collections.abc import Callable, Sequence

from knaves.engine.cards import JACK, Card
from knaves.solver.position import Position
from knaves.studies.play import PlayedCard, best_line, card_values, step


class Variation:
    """One line of play to the end of the deal: the solution, or the defence against a wrong card."""

    def __init__(self, steps: Sequence[PlayedCard]) -> None:
        ends = [played for played in steps if played.winner is not None]
        # Each trick by the card that wins it, in the order of play.
        self.tricks = {end.trick[(end.after.leader - end.before.leader) % 3]: end.trick for end in ends}
        self.own_winners = [card for card, end in zip(self.tricks, ends, strict=True) if end.winner == end.before.hero]
        # The cards that the hero leads and that lose their tricks.
        self.own_exits = [end.trick[0] for end in ends if end.before.leader == end.before.hero != end.winner]
        self.first_winner, self.last_winner = next(iter(self.tricks)), next(reversed(self.tricks))
        # Each jack that the hero takes, with the card that takes it.
        self.jacks = {card: winner for winner in self.own_winners for card in self.tricks[winner] if card.rank == JACK}


class KeyCard:
    """The solution's first card, its trick under best defence, and the first cards that fail."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.values = card_values(position)
        self.target = max(self.values.values())
        self.wrong = [card for card, value in self.values.items() if value < self.target]
        steps = list(best_line(position, self.target))
        self.solution = Variation(steps)
        self.card, self.taker = steps[0].card, self.solution.first_winner
        self.trick = self.solution.tricks[self.taker]
        self.won = self.taker == self.card
        self.leads = not position.trick
        self.off_suit = self.card.suit != self.trick[0].suit
        self.is_trump = self.card.suit == position.trump
        self._refutations: dict[Card, Variation] = {}

    def refutation(self, wrong: Card) -> Variation:
        if wrong not in self._refutations:
            first = step(self.position, wrong)
            self._refutations[wrong] = Variation([first, *best_line(first.after, self.target - first.gain)])
        return self._refutations[wrong]

    def extra_jacks(self, wrong: Card) -> list[Card]:
        """The jacks that the hero pays for after the wrong card, but not in the solution."""
        return [
            jack for jack in self.refutation(wrong).jacks if self.is_costly(jack) and jack not in self.solution.jacks
        ]

    def jacks_to_blame(self, wrong: Card) -> list[Card]:
        """The extra jacks, if they are why the card is wrong: with no penalty on them, it would lose less."""
        extra = self.extra_jacks(wrong)
        if not extra:
            return []
        free = {jack.suit for jack in extra}
        costs = tuple(0 if suit in free else cost for suit, cost in enumerate(self.position.jacks))
        values = card_values(self.position._replace(jacks=costs))
        return extra if values[self.card] - values[wrong] < self.target - self.values[wrong] else []

    def wrong_cards(self, test: Callable[[Card], object]) -> list[Card]:
        return [card for card in self.wrong if test(card)]

    def height(self, card: Card) -> int:
        return self.position.ranks.index(card[0])

    def overtakes(self, card: Card) -> bool:
        """Whether the card beats all that are on the table, if any are."""
        return not self.leads and self.position.winner_of((*self.position.trick, card)) == self.position.hero

    def wins_at_once(self, wrong: Card) -> bool:
        return self.refutation(wrong).first_winner == wrong

    def is_costly(self, card: Card) -> bool:
        return card.rank == JACK and self.position.jacks[card.suit] > 0
