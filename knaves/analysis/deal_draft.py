"""The last deal of a record while someone enters it, a card or an action at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from knaves.engine.cards import Card
from knaves.games.deal import Deal, card_of
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS
from knaves.matches.records import Reading, read_record
from knaves.matches.replaying import unspoken_action
from knaves.matches.to_text import tidy_record
from knaves.matches.unknown_cards.known import KnownDeal
from knaves.matches.written import spell_written_hand
from knaves.matches.written_actions import UNSEEN
from knaves.support.errors import KnavesError
from knaves.support.language import gettext

Fields = dict[str, Any]


class DealDraft:
    """It never changes. Each addition gives a new draft, or raises a KnavesError that says why it cannot be."""

    def __init__(self, record: Fields, result: Sequence[int] | None = None) -> None:
        # A result would end the deal wherever the entry has got to, so it is kept aside until the end.
        self._record, self._result = record, result
        self.reading: Reading = read_record(record)
        self.number = len(record["deals"])
        if len(self.reading.match.deals) < self.number:
            raise KnavesError(gettext("the deal before this one is not finished"))
        self._deal = self.reading.match.deals[self.number - 1]
        self.known: KnownDeal = self.reading.known(self._deal)

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> "DealDraft":
        """Goes on from whatever the record's last deal has."""
        reading = read_record(record)
        tidy = tidy_record(reading)
        deal = {"hands": [UNSEEN] * reading.match.seats, "actions": [], **tidy["deals"].pop()}
        result = deal.pop("result", None)
        return cls(tidy | {"deals": [*tidy["deals"], deal]}, result).with_cards(0, (), ())

    def _with(self, **fields: object) -> "DealDraft":
        *earlier, deal = self._record["deals"]
        return DealDraft(self._record | {"deals": [*earlier, deal | fields]}, self._result)

    def finished(self) -> Reading:
        """The whole record, with the deal's result again if it had one."""
        return self._with(result=self._result).reading if self._result else self.reading

    def with_cards(self, shuffle: int, places: Sequence[int], cards: Sequence[Card]) -> "DealDraft":
        """Writes where some cards lay. The first shuffle has each hand in turn, and then the stock."""
        written = self.reading.written
        shuffles = [list(order) for order in written.deal(self.number).shuffles]
        shuffles += [[] for _ in range(shuffle + 1 - len(shuffles))]
        for place, card in zip(places, cards, strict=True):
            shuffles[shuffle] += [None] * (place + 1 - len(shuffles[shuffle]))
            shuffles[shuffle][place] = card
        (first, *later), size, seats = shuffles, written.game.hand_size, written.rules.seats
        # With a ? in it, the stock is fitted to the actions and does not keep the seed's order.
        if all(first) and len(first) < len(written.rules.cards()):
            first.append(None)
        hands = [tuple(first[seat * size : (seat + 1) * size]) for seat in range(seats)]
        stock, *reshuffles = ([str(card or UNSEEN) for card in order] for order in (first[seats * size :], *later))
        return self._with(
            hands=[spell_written_hand(hand, written.game.ranks) for hand in hands],
            stock=stock or None,
            reshuffles=reshuffles or None,
            turned_up=None,
        )

    def with_action(self, seat: int, action: str) -> "DealDraft":
        return self._with(actions=[*self._record["deals"][-1]["actions"], f"{seat} {action}"])

    def by_each_seat(self, actions: Sequence[str]) -> dict[int, "DealDraft"]:
        """For every seat that can take one of the actions next, the draft after the first that it can take.

        If no seat can, it raises the refusal of the seat that seems most likely.
        """
        found, refusals = {}, []
        for seat in self._likely_seats(actions[0]):
            for action in actions:
                try:
                    found[seat] = self.with_action(seat, action)
                    break
                except KnavesError as error:
                    refusals.append(error)
        if not found:
            raise refusals[0]
        return dict(sorted(found.items()))

    def _likely_seats(self, action: str) -> list[int]:
        moments, seats = list(self._moments()), range(self.reading.match.seats)
        asked = [deal.to_move for deal in moments if action.partition(":")[0] in deal.legal] or [moments[-1].to_move]
        likely = [seat for seat in dict.fromkeys(asked) if seat is not None]
        # After a draw, or a trick with a forgotten card, the turn may really be anyone's.
        is_sure = not (self.reading.match.game.reshuffles or self.reading.known(moments[-1]).why_no_turn())
        return likely if likely and is_sure else list(dict.fromkeys([*likely, *seats]))

    def _moments(self) -> Iterator[Deal[Any]]:
        """The deal now, and after each pass that could come next."""
        deal = self._deal.copy()
        yield deal
        while action := unspoken_action(deal.legal):
            deal = deal.copy()
            deal.take(action)
            yield deal

    def next_to_play(self) -> int | None:
        """Who must play a card or answer once everyone has passed, if that is known."""
        *_, deal = self._moments()
        return self.reading.known(deal).to_move

    @property
    def is_over(self) -> bool:
        return self._deal.outcome is not None

    def takes_cards(self) -> bool:
        """Whether a card may come next."""
        *_, deal = self._moments()
        return any(card_of(action) or action == "draw" for action in deal.legal)

    def words(self) -> list[str]:
        """The actions without a card that somebody may take next."""
        legal = [action for deal in self._moments() for action in deal.legal]
        if "draw" in self._deal.engine.action_numbers and not self.is_over:
            legal.append("draw")  # Only the hand, which may be unseen, tells whether it is legal.
        spoken = (action for action in legal if action.isalpha() and action.islower())
        return [action for action in dict.fromkeys(spoken) if action not in (*UNSPOKEN_ACTIONS, "signal")]

    def spellings(self, card: Card) -> dict[str, list[str]]:
        """The actions that play the card, grouped by what it names: an ace's term, a jack's type, or nothing."""
        groups: dict[str, list[str]] = {}
        for action in self._deal.engine.actions:
            if action.startswith(card) and action != card:
                choice = action.partition("=")[2] or "".join(action.split(":")[2:])
                groups.setdefault(choice, []).append(action)
        return groups or {"": [card]}

    def at_decision_of(self, seat: int) -> "DealDraft | None":
        """With the passes that lead to the seat's last chance to act before anyone else must. None if it has none."""
        moments = list(self._moments())
        own = [index for index, deal in enumerate(moments) if deal.to_move == seat]
        if own:
            passes = [f"{deal.to_move} {unspoken_action(deal.legal)}" for deal in moments[: own[-1]]]
            with suppress(KnavesError):
                return self._with(actions=[*self._record["deals"][-1]["actions"], *passes])
        return None
