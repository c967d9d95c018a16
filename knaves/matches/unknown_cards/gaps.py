"""Puts into words what a record lacks, and how to write it."""

from collections.abc import Sequence
from typing import NamedTuple

from knaves.engine._hands import cards_of
from knaves.engine.card_words import suit_name
from knaves.matches.unknown_cards.uncertainty import BRANCHES_NAMED, Fork
from knaves.matches.written import WrittenRecord
from knaves.support.language import N_, gettext
from knaves.support.text import listed


class Gap(NamedTuple):
    """Cards that a seat saw and that the record does not give."""

    kind: str  # That of the event which showed them, or `forgotten` for a card that was played.
    seat: int  # Whose cards they are, if anyone's.
    actions: int  # How many actions had been taken.
    shuffle: int
    places: tuple[int, ...]  # Where they lay in that shuffle. The first shuffle starts with the hands.


_AT_THE_START = {
    "turn_up": N_("the record does not give the turned-up card in deal {number}: write it as turned_up=CARD"),
    "open": N_(
        "the record does not give the opening card in deal {number}: write it as turned_up=CARD, or first in stock="
    ),
    "hand": N_("the record does not give the hand of {name} in deal {number}"),
}
_DURING_PLAY = {
    "forgotten": N_("the card that {name} played at action {count} of deal {number} is forgotten"),
    "verdict": N_(
        "the record does not give the hand that a challenge showed in deal {number}: "
        "write it as the hand that {name} exchanged"
    ),
    "reveal": N_("the record does not give the hand that was scored in deal {number}"),
    "hand": N_(
        "the record does not give the hand that {name} took from the stock in deal {number}: write it as exchange:HAND"
    ),
    "open": N_(
        "the record does not give an opening card in deal {number}: write it as {where}, "
        "with ? for each unseen card before it"
    ),
    "received": N_(
        "the record does not give a card that {name} drew in deal {number}: write it as {where}, "
        "with ? for each unseen card before it"
    ),
}
_ANY_OTHER = N_("the record does not give a card that {name} saw in deal {number}")


def describe_gap(gap: Gap, record: WrittenRecord, number: int) -> str:
    if gap.shuffle:
        where = gettext("card {place} of reshuffle= number {shuffle}", place=gap.places[0] + 1, shuffle=gap.shuffle)
    else:
        where = gettext("card {place} of stock=", place=gap.places[0] + 1 - record.rules.seats * record.game.hand_size)
    message = (_DURING_PLAY if gap.actions else _AT_THE_START).get(gap.kind, _ANY_OTHER)
    return gettext(message, number=number, name=record.name(gap.seat), count=gap.actions, where=where)


def describe_fork(fork: Fork, record: WrittenRecord) -> str:
    """The ways in which the actions can be read."""
    branches, name = fork.branches, record.name

    def some(choices: Sequence[str]) -> str:
        more = len(branches) == BRANCHES_NAMED
        return listed([*choices[: BRANCHES_NAMED - 1], gettext("another")] if more else choices, "or")

    if fork.is_face_up and record.has_trump:
        suits = sorted({cards_of(branch.face_up)[0].suit for branch in branches})
        if len(suits) == 1:
            return gettext("the turned-up card may be the jack or another card")
        return gettext("the turned-up card may be one of {suits}", suits=listed(map(suit_name, suits), "or"))
    if fork.is_face_up:
        return gettext("an opening card may be {cards}", cards=some([cards_of(each.face_up)[0] for each in branches]))
    if branches[0].verdict:
        return gettext(
            "the challenge by {name} may have shown a bluff or an honest exchange, "
            "so write challenge:bluff or challenge:honest",
            name=name(branches[0].seat),
        )
    written = record.deal(fork.before.deal.standing.deal_number).actions[fork.before.taken]
    if written.forgotten:
        actions = list(dict.fromkeys(branch.action for branch in branches))
        return gettext("the forgotten card of action {count} may be {cards}", count=fork.action, cards=some(actions))
    return gettext(
        "action {count} ({action}) may have been taken by {names}, so write its seat",
        count=fork.action,
        action=written.action,
        names=listed((name(branch.seat) for branch in branches), "or"),
    )
