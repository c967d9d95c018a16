"""Choosing a card from the hand, the same in every game and study."""

from collections.abc import Callable, Sequence
from functools import partial

from knaves.engine.cards import Card
from knaves.support.language import gettext, pgettext
from knaves.ui.scene import Button, Hand, Tile

SLOT_KEYS = "1234567890-=QWERT"


class CardChooser:
    """The hand's slots and a cursor. Choosing a card previews it; Play, or a second press on it, commits it.

    Only the person's own press counts as the first: a card that an arrow or a hint chose is not played by one press.

    `refusal(card)` says why a card cannot be played now, or is empty if it can. `play(card)` commits one, and
    `say(text)` sets the screen's message (to a refusal, or to nothing). Call `hold` whenever the hand may have changed.
    """

    def __init__(
        self, refusal: Callable[[Card], str], play: Callable[[Card], object], say: Callable[[str], object]
    ) -> None:
        self._refusal, self._play, self._say = refusal, play, say
        self._slots: list[Card] = []
        self._held: frozenset[Card] = frozenset()
        self._focus = 0
        self._chosen = False
        self._pressed: Card | None = None

    @property
    def selected(self) -> Card | None:
        """The card under the cursor, once it has been chosen."""
        return self._focused() if self._chosen else None

    def hold(self, cards: Sequence[Card], slots: Sequence[Card] | None = None) -> None:
        """Sets the hand. `slots` is the hand as it was dealt, for games in which a card keeps its slot."""
        focused = self._focused()
        self._held = frozenset(cards)
        laid_out = list(cards if slots is None else slots)
        if self._held.isdisjoint(self._slots):
            self._focus = 0
        self._slots = laid_out
        if focused in self._held:
            self._focus = self._slots.index(focused)
        else:
            self._drop()
        if not self._chosen:
            self._go_near(self._focus, active=True)

    def select(self, card: Card) -> None:
        """Previews a card, as a hint does, and leaves the message alone."""
        self._focus, self._chosen, self._pressed = self._slots.index(card), True, None

    def clear(self) -> None:
        self._drop()
        self._say("")

    def hand(self, active: bool = True, on_hold: bool = False) -> Hand:
        """The hand for a scene. While it is not `active`, cards can be chosen, but none looks refused.

        The chosen card is `on_hold` while a question about it is open. Play is then dimmed, as it is no answer.
        """
        slots = [
            self._tile(slot, card, active) if card in self._held else None for slot, card in enumerate(self._slots)
        ]
        return Hand(slots, self._buttons(active, on_hold), self.selected)

    def _tile(self, slot: int, card: Card, active: bool) -> Tile:
        page, place = divmod(slot, len(SLOT_KEYS))
        return Tile(
            card,
            playable=not (active and self._refusal(card)),
            selected=card == self.selected,
            focused=slot == self._focus,
            key=SLOT_KEYS[place] if page == self._focus // len(SLOT_KEYS) else "",
            command=partial(self._press, card, active),
            named=partial(self._commit, card),
            offered=active,
        )

    def _buttons(self, active: bool, on_hold: bool) -> list[Button]:
        ready = active and not on_hold and self.selected is not None and not self._refusal(self.selected)
        shown = partial(Button, plain=False)
        unseen = partial(Button, plain=False, hidden=True)
        held, again = bool(self._held), ready and self._pressed == self.selected
        return [
            shown("previous_card", gettext("Previous"), "Left", partial(self._move, -1, active), enabled=held),
            shown(
                "next_card", gettext("Next card"), "Right", partial(self._move, 1, active), also=("Tab",), enabled=held
            ),
            shown(
                "press",
                pgettext("a card", "Play") if again else gettext("Select"),
                "Enter",
                partial(self._at_cursor, self._press, active),
                enabled=held,
            ),
            shown("play_card", gettext("Play card"), "P", self._commit_selected, enabled=ready),
            # Space also passes and keeps, so it never plays a card.
            unseen("select", gettext("Select"), "Space", partial(self._at_cursor, self._choose, active), enabled=held),
            unseen("clear", gettext("Clear"), "Escape", self.clear),
            unseen("row_above", gettext("Row above"), "Up", partial(self._jump, -1, active)),
            unseen("row_below", gettext("Row below"), "Down", partial(self._jump, 1, active)),
        ]

    def _stops(self, active: bool) -> list[int]:
        """The slots that the arrows visit: those of the cards that can be played, if any can."""
        filled = [slot for slot, card in enumerate(self._slots) if card in self._held]
        return [slot for slot in filled if active and not self._refusal(self._slots[slot])] or filled

    def _focused(self) -> Card | None:
        return self._slots[self._focus] if self._held else None

    def _drop(self) -> None:
        self._chosen, self._pressed = False, None

    def _move(self, step: int, active: bool) -> None:
        if stops := self._stops(active):
            nearest = min(stops, key=lambda slot: ((slot - self._focus) * step - 1) % len(self._slots))
            self._choose(self._slots[nearest], active)

    def _jump(self, step: int, active: bool) -> None:
        """Takes the keys to the row above or below, in a hand of more cards than keys; else goes to the next card."""
        width = len(SLOT_KEYS)
        rows = -(-len(self._slots) // width)
        if rows <= 1:
            self._move(step, active)
            return
        self._go_near((self._focus + step * width) % (rows * width), active)
        if self._focus in self._stops(active):
            self._at_cursor(self._choose, active)
        else:
            self.clear()

    def _go_near(self, wanted: int, active: bool) -> None:
        """To the nearest card that can be played in that slot's row, or else to the nearest card."""
        stops = [slot for slot in self._stops(active) if slot // len(SLOT_KEYS) == wanted // len(SLOT_KEYS)]
        self._focus = min(stops or self._stops(active=False), key=lambda slot: abs(slot - wanted - 0.1), default=0)

    def _choose(self, card: Card, active: bool) -> None:
        self.select(card)
        self._say(self._refusal(card) if active else "")

    def _press(self, card: Card, active: bool) -> None:
        if active and card == self._pressed:
            self._commit(card)
        else:
            self._choose(card, active)
            self._pressed = card

    def _at_cursor(self, act: Callable[[Card, bool], None], active: bool) -> None:
        if card := self._focused():
            act(card, active)

    def _commit_selected(self) -> None:
        if self.selected:
            self._commit(self.selected)
        elif self._held:
            self._say(gettext("Choose a card first."))

    def _commit(self, card: Card) -> None:
        refusal = self._refusal(card)
        self._say(refusal)
        if not refusal:
            self._drop()
            self._play(card)
