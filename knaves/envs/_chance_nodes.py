"""A match whose every shuffle is made card by card from outside, as OpenSpiel's chance nodes need."""

from typing import NamedTuple, Self

from knaves.engine.cards import DECK, Card
from knaves.engine.standing import Layout
from knaves.envs._episodes import Episode
from knaves.matches.match import Match
from knaves.support.errors import IllegalActionError

CHANCE = -1
# The chance outcomes after the cards choose the first dealer, where the game leaves that open.
FIRST_DEALER = len(DECK)


class TreeNode(NamedTuple):
    """One node of the game tree. It never changes, and nor does its match: each step gives a new node."""

    episode: Episode
    match: Match | None = None  # None until the first deal has been shuffled.
    outcomes: tuple[int, ...] = ()  # At a chance node, the cards or dealers that may come next.
    drawn: tuple[Card, ...] = ()  # The cards of the current shuffle so far.
    action: str = ""  # The action that caused the current shuffle. It is played once the shuffle is complete.
    reshuffling: bool = False  # Whether the shuffle makes a new stock, and not a new deal.
    dealer: int | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def after_chance(self, outcome: int) -> "TreeNode":
        if outcome not in self.outcomes:
            raise IllegalActionError(f"{outcome} is not one of this chance node's outcomes")
        if outcome >= FIRST_DEALER:
            return root_node(self.episode, outcome - FIRST_DEALER)
        place, drawn = self.outcomes.index(outcome), (*self.drawn, DECK[outcome])
        if len(self.outcomes) > 1:
            return self._replace(outcomes=self.outcomes[:place] + self.outcomes[place + 1 :], drawn=drawn)
        episode = self.episode
        if self.match is None:
            return TreeNode(episode, Match(episode.game, episode.rules, 0, self.dealer, None, [self._layout(drawn)]))
        match = self.match.copy()
        if self.reshuffling:
            match.deal.layout = match.deal.layout._replace(reshuffles=(*match.deal.layout.reshuffles, drawn))
        else:
            match.layouts += (self._layout(drawn),)
        return TreeNode(episode, match).after_action(self.action)

    def after_action(self, action: str) -> "TreeNode":
        """Plays the action, unless it leads to a shuffle: then the action waits, and chance nodes come first."""
        assert self.match is not None
        episode, match = self.episode, self.match.copy()
        deal, planned = match.deal, len(match.deal.layout.reshuffles)
        match.play(action)
        if len(deal.layout.reshuffles) > planned:
            return self._replace(
                outcomes=_numbers(episode, deal.layout.reshuffles[-1]), action=action, reshuffling=True
            )
        if match.deal.standing.deal_number > len(match.layouts):
            return self._replace(outcomes=_numbers(episode, match.rules.cards()), action=action)
        return TreeNode(episode, match)

    def _layout(self, deck: tuple[Card, ...]) -> Layout:
        size, seats = self.episode.game.hand_size, self.episode.seats
        return Layout(tuple(deck[seat * size : (seat + 1) * size] for seat in range(seats)), deck[seats * size :])


def _numbers(episode: Episode, cards: tuple[Card, ...]) -> tuple[int, ...]:
    return tuple(sorted(map(episode.engine.action_numbers.__getitem__, cards)))


def root_node(episode: Episode, dealer: int | None = None) -> TreeNode:
    if dealer is None and episode.game.first_dealer is None:
        return TreeNode(episode, outcomes=tuple(range(FIRST_DEALER, FIRST_DEALER + episode.seats)))
    return TreeNode(episode, outcomes=_numbers(episode, episode.rules.cards()), dealer=dealer)


def history_of(match: Match) -> list[tuple[int | None, int]]:
    """Each step from the root node to this match, as a player or CHANCE and its action number."""
    deals = match.deals
    numbers = match.deal.engine.action_numbers
    steps: list[tuple[int | None, int]] = []
    if match.game.first_dealer is None:
        steps.append((CHANCE, FIRST_DEALER + deals[0].standing.dealer))
    for deal in deals:
        steps += [(CHANCE, numbers[card]) for cards in (*deal.layout.hands, deal.layout.stock) for card in cards]
        reshuffles = iter(deal.layout.reshuffles)
        for event in deal.events:
            if event.action:
                steps.append((event.seat, numbers[event.action]))
            elif event.kind == "reshuffle":
                steps += [(CHANCE, numbers[card]) for card in next(reshuffles)]
    return steps
