"""Entering a deal from a real table by tapping its cards, to get advice on it or to review it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from knaves.analysis.deal_draft import DealDraft
from knaves.engine.cards import SUITS, Card
from knaves.games.deal import card_of
from knaves.matches.to_text import text_lines, tidy_record
from knaves.matches.unknown_cards.gaps import Gap
from knaves.matches.written_actions import UNSEEN, VERDICTS
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Dialog, back_button, confirm, show
from knaves.ui.presenters.wording import Names, capitalised, cards_text, suit_text, with_symbols
from knaves.ui.scene import Block, Button, Command, Row, Scene, Text, Tone
from knaves.ui.screens.boards import DealBoard
from knaves.ui.screens.card_entry import CardEntry
from knaves.ui.screens.review import ReviewScreen

ACTIONS_SHOWN = 6
_LABELS = {
    "exchange": N_("Exchange"),
    "challenge": N_("Challenge"),
    "knock": N_("Knock"),
    "stay": N_("Stay"),
    "fold": N_("Fold"),
    "draw": N_("Draw"),
    "call": N_("Call"),
    "bluff": N_("A bluff"),
    "honest": N_("An honest exchange"),
    "revoke": N_("A revoke"),
    "wrong": N_("No revoke"),
    "red": N_("Red"),
    "black": N_("Black"),
    "rank": N_("Rank"),
    "suit": N_("Suit"),
    "colour": N_("Colour"),
    UNSEEN: N_("Forgotten card"),
}
# By the kind of gap, what is asked of the person's own cards and of anyone else's.
_HAND_DEALT = N_("Tap the cards that you were dealt."), N_("Tap the cards that {name} was dealt.")
_CARDS_WANTED = {
    "hand": (N_("Tap the cards that you got in exchange."), N_("Tap the cards that {name} got in exchange.")),
    "received": (N_("Tap the card that you drew."), N_("Tap the card that {name} drew.")),
    "verdict": (N_("Tap the cards that you threw away."), N_("Tap the cards that {name} threw away.")),
    "turn_up": (N_("Tap the card that was turned up."),) * 2,
    "open": (N_("Tap the card that was turned up."),) * 2,
}

Fields = dict[str, Any]


class _Progress(NamedTuple):
    """All that Undo takes back."""

    draft: DealDraft
    picked: tuple[Card, ...] = ()  # Towards the cards that are being asked for.
    other_hand: int | None = None  # The seat whose hand the person has chosen to add.
    skipped: Gap | None = None  # Cards that the person does not remember.


def enter_deal(app: App, record: Mapping[str, Any], done: Callable[[Fields], object]) -> Screen:
    """Asks whose cards are known, and then for the record's last deal. `done` gets that deal as JSON."""
    draft = DealDraft.of(record)
    names = Names(0, draft.reading.match.seats, draft.reading.written.names, onlooker=True)
    rows = [
        Row(
            f"seat:{seat}",
            names[seat],
            partial(app.replace, DealEntryScreen(app, draft, replace(names, seat=seat), done)),
        )
        for seat in draft.reading.match.deals[draft.number - 1].possible_dealers()
    ]
    return Dialog(app, gettext("Whose cards do you know?"), rows)


def _label(word: str) -> str:
    if word in SUITS:
        return suit_text(SUITS.index(word))
    return gettext(_LABELS[word]) if word in _LABELS else capitalised(with_symbols(word))


class DealEntryScreen(CardEntry):
    """It asks for each card that the seat of `names` saw, and otherwise takes whatever happened next."""

    def __init__(
        self, app: App, draft: DealDraft, names: Names, done: Callable[[Fields], object] | None = None
    ) -> None:
        super().__init__(app)
        self._names, self._done, self._history = names, done, [_Progress(draft)]

    @property
    def _draft(self) -> DealDraft:
        return self._history[-1].draft

    def _change(self, **fields: Any) -> None:
        self._history.append(self._history[-1]._replace(**fields))

    def _undo(self) -> None:
        self.problem = ""
        del self._history[max(1, len(self._history) - 1) :]

    def _wanted(self) -> Gap | None:
        """The cards to ask for before anything else can be entered."""
        now, seat = self._history[-1], self._history[-1].other_hand
        if seat is not None:
            size = self._draft.reading.match.game.hand_size
            return Gap("hand", seat, actions=0, shuffle=0, places=tuple(range(seat * size, (seat + 1) * size)))
        gap = self._draft.known.first_gap(self._names.seat)
        is_skipped = gap and now.skipped and gap[:3] == now.skipped[:3]
        return gap if gap and gap.kind in _CARDS_WANTED and not is_skipped else None

    def take_card(self, card: Card) -> None:
        picked, gap = self._history[-1].picked, self._wanted()
        if gap is None:
            seat = self._draft.next_to_play()
            is_own = card in self._draft.known.hand(self._names.seat) and self._names.is_you(self._names.seat)
            if is_own and seat not in (None, self._names.seat) and not self._draft.reading.match.game.reshuffles:
                raise KnavesError(
                    gettext("that card is in your own hand, and it is the turn of {name}", name=self._names[seat or 0])
                )
            spellings = self._draft.spellings(card)
            self._choose(
                gettext("What did it name?"),
                {_label(name): partial(self._act, ways) for name, ways in spellings.items()},
            )
        elif card in picked:
            self._change(picked=tuple(other for other in picked if other != card))
        elif len(picked) + 1 < len(gap.places):
            self._draft.with_cards(gap.shuffle, gap.places[: len(picked) + 1], (*picked, card))  # To refuse it at once.
            self._change(picked=(*picked, card))
        else:
            draft = self._draft.with_cards(gap.shuffle, gap.places, (*picked, card))
            self._change(draft=draft, picked=(), other_hand=None)

    def _choose(self, question: str, choices: Mapping[str, Command]) -> None:
        """Asks only if there is more than one."""
        if len(choices) == 1:
            next(iter(choices.values()))()
            return

        def answer(command: Command) -> None:
            self.app.pop()
            self.attempt(command)

        rows = [
            Row(f"choice:{index}", label, partial(answer, command))
            for index, (label, command) in enumerate(choices.items())
        ]
        self.app.push(Dialog(self.app, question, rows))

    def _act(self, actions: Sequence[str]) -> None:
        drafts = self._draft.by_each_seat(actions)
        choices = {self._names[seat]: partial(self._change, draft=draft) for seat, draft in drafts.items()}
        self._choose(gettext("Who did that?"), choices)

    def _say(self, word: str) -> None:
        verdicts = {_label(verdict): partial(self._act, [f"{word}:{verdict}"]) for verdict in VERDICTS.get(word, ())}
        self._choose(gettext("What did it show?"), verdicts or {word: partial(self._act, [word])})

    def _add_hand(self) -> None:
        hands = self._draft.reading.written.deal(self._draft.number).hands
        unseen = {
            self._names[seat]: partial(self._change, other_hand=seat)
            for seat, hand in enumerate(hands)
            if not all(hand)
        }
        if not unseen:
            raise KnavesError(gettext("every hand has been entered"))
        self._choose(gettext("Whose hand?"), unseen)

    def _advise(self) -> None:
        draft = self._draft.at_decision_of(self._names.seat)
        if draft is None:
            raise KnavesError(gettext("first enter what happened before your turn"))
        if gap := draft.known.why_no_view(self._names.seat):
            raise KnavesError(gap)
        taken = len(draft.reading.match.deals[draft.number - 1].actions())
        self.app.push(DealBoard(self.app, draft.reading, draft.number, self._names, taken))

    def _review(self) -> None:
        actions = self._draft.known.spoken_actions()
        if not any(action.seat == self._names.seat for action in actions):
            raise KnavesError(gettext("there is nothing of yours to review yet"))
        review = ReviewScreen(self.app, self._draft.finished(), self._draft.number, self._names)
        own = (step.number for step in review.review.own if step.action not in ("pass", "keep", "stand"))
        review.go_to(max(own, default=1) - 1)
        self.app.push(review)

    def _finish(self) -> None:
        deal = tidy_record(self._draft.finished())["deals"][-1]
        self.app.pop()
        if self._done:
            self._done(deal)

    def _copy(self) -> None:
        lines = list(text_lines(self._draft.finished()))
        self.app.copied = "\n".join(lines)
        show(self.app, gettext("Copy"), [Text(line) for line in lines if line])

    def _leave(self) -> None:
        if len(self._history) > 1:
            confirm(self.app, gettext("Enter a deal"), gettext("Leave, and lose what you have entered?"), self.app.pop)
        else:
            self.app.pop()

    def _button(self, id: str, label: str, key: str, command: Command) -> Button:
        return Button(id, label, key, partial(self.attempt, command))

    def _story(self) -> list[Block]:
        known, names, gap = self._draft.known, self._names, self._wanted()
        picked = self._history[-1].picked if gap and gap.seat == names.seat and gap.kind != "verdict" else ()
        hand = cards_text(filter(None, [*known.hand(names.seat), *picked]))
        lines = (
            [names.say(names.seat, N_("You hold {cards}."), N_("{name} holds {cards}."), cards=hand)] if hand else []
        )
        told = [
            gettext(
                "{name}: {action}.",
                name=gettext("Someone") if seat is None else names[seat],
                action=_label(action[0] if action[0] == UNSEEN else action),
            )
            for seat, action, _ in known.spoken_actions()[-ACTIONS_SHOWN:]
        ]
        return [Text(" ".join(part)) for part in (lines, told) if part]

    def _question(self) -> str:
        draft, names = self._draft, self._names
        seat = draft.next_to_play()
        if draft.is_over:
            return gettext("The deal is over.")
        if seat is None or not draft.takes_cards():
            return (
                gettext("What happened next?")
                if seat is None
                else names.say(seat, N_("What did you answer?"), N_("What did {name} answer?"))
            )
        return names.say(seat, N_("Tap the card that you played."), N_("Tap the card that {name} played."))

    def _answers(self) -> list[Button]:
        draft = self._draft
        answers = [
            self._button(word, _label(word), word[0].upper(), partial(self._say, word)) for word in draft.words()
        ]
        if draft.takes_cards():
            answers.append(self._button("forgotten", _label(UNSEEN), UNSEEN, partial(self._act, [UNSEEN])))
        if self._done:
            return [*answers, self._button("done", gettext("Done"), "Tab", self._finish)]
        return [
            *answers,
            self._button("advice", gettext("Advice"), "Tab", self._advise),
            self._button("review", gettext("Review"), "R", self._review),
        ]

    def scene(self) -> Scene:
        now, gap, match = self._history[-1], self._wanted(), self._draft.reading.match
        known, own = self._draft.known, set(filter(None, self._draft.known.hand(self._names.seat)))
        played = [] if match.game.reshuffles else [card_of(told.action) for told in known.spoken_actions()]
        gone = set(filter(None, [*played, *known.face_up()]))
        tools = [Button("undo", gettext("Undo"), "Ctrl+Z", self._undo, also=("U",), enabled=len(self._history) > 1)]
        if gap:
            question = self._names.say(
                gap.seat, *(_CARDS_WANTED[gap.kind] if gap.actions or gap.kind != "hand" else _HAND_DEALT)
            )
            skip = partial(
                self._change, picked=(), other_hand=None, skipped=now.skipped if now.other_hand is not None else gap
            )
            answers, chosen, gone = (
                [self._button("skip", gettext("I do not remember"), "Tab", skip)],
                set(now.picked),
                gone | own,
            )
        else:
            question, answers, chosen = self._question(), self._answers(), own
            tools += [
                self._button("add_hand", gettext("Add a hand"), "H", self._add_hand),
                self._button("copy", gettext("Copy"), "Y", self._copy),
            ]
        deck = match.rules.cards() if gap or self._draft.takes_cards() else ()
        page = self.page((), self._story(), deck, match.game.ranks, chosen, gone)
        tools.append(replace(back_button(self.app), command=self._leave))
        return Scene(gettext("Enter a deal"), page, (), self.problem, Tone.BAD, question, answers, tools)
