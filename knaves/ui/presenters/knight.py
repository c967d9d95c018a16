"""The table of A Knight and Rush Knight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from knaves.engine.card_words import card_text, rank_text, suit_letter, suit_name
from knaves.engine.cards import ACE, CARDS, RANKS, SUIT_COLOURS, SUITS, Card
from knaves.engine.events import Event
from knaves.games.knight import COLOURS, JACK_TYPES, MATCH_TYPES, MAX_ACTIONS, KnightView, hand_points
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.support.text import listed
from knaves.ui.presenters.guides import KNIGHT_GUIDE, RUSH_GUIDE, Guide
from knaves.ui.presenters.presenter import Presenter, Question
from knaves.ui.presenters.rule_pages import knight_rules
from knaves.ui.presenters.tricks import played_grid
from knaves.ui.presenters.wording import capitalised, cards_text, number
from knaves.ui.scene import Block, Button, Cards, Fact, SeatPanel, Tile, Tone

LONGEST_OPEN_HAND = 17
LONGEST_LIST = 10
_TYPE_KEYS = {"rank": "R", "suit": "S", "colour": "C"}
_TYPE_NAMES = {"rank": N_("rank"), "suit": N_("suit"), "colour": N_("colour")}
_TERM_NAMES = {
    "red": N_("red"),
    "black": N_("black"),
    "J": N_("jack"),
    "Q": N_("queen"),
    "K": N_("king"),
    "A": N_("ace"),
}
_ANY_CARD_OF = {
    "S": N_("a spade"),
    "H": N_("a heart"),
    "D": N_("a diamond"),
    "C": N_("a club"),
    "red": N_("a red card"),
    "black": N_("a black card"),
    "8": N_("an 8"),
    "J": N_("a jack"),
    "Q": N_("a queen"),
    "K": N_("a king"),
    "A": N_("an ace"),
}


def _type_text(match_type: str) -> str:
    return gettext(_TYPE_NAMES[match_type])


def _term_text(term: str) -> str:
    """What an ace can name: `hearts`, `red`, `7`, `queen`."""
    if term in _TERM_NAMES:
        return gettext(_TERM_NAMES[term])
    return suit_name(SUITS.index(term)) if term in SUITS else rank_text(term)


def _term_key(term: str) -> str:
    if term in COLOURS:
        # Translators: the keys that name red and black. They must differ from the suit letters and from N.
        return pgettext("keys for red and black", "RB")[term == "black"]
    return suit_letter(SUITS.index(term)) if term in SUITS else rank_text(term).replace("10", "T")


def _a_card(term: str) -> str:
    """`a heart`, `a red card`, `a 7`."""
    return gettext(_ANY_CARD_OF[term]) if term in _ANY_CARD_OF else gettext("a {number}", number=rank_text(term))


def _some_cards(cards: Sequence[Card]) -> str:
    return cards_text(cards) if len(cards) <= LONGEST_LIST else ngettext("{count} card", "{count} cards", len(cards))


class KnightPresenter(Presenter[KnightView]):
    red_and_black = True
    action_words: ClassVar[Mapping[str, str]] = {"draw": N_("draw")}
    newsworthy = frozenset(
        {"play", "forget", "pick_up", "received", "drew", "reshuffle", "open", "skipped", "reveal", "game_won"}
    )

    def facts(self) -> list[Fact]:
        view = self.view
        return [
            Fact(gettext("Top"), card_text(view.top), Tone.STRONG, "top"),
            Fact(gettext("In force"), self._in_force(), Tone.STRONG, "in_force"),
            Fact(
                gettext("Target"),
                gettext("{points}, best of {games}", points=view.rules.target, games=view.rules.games),
                id="target",
            ),
        ]

    def _in_force(self) -> str:
        view = self.view
        if view.term:
            return gettext("ace names {term}", term=_term_text(view.term))
        return gettext("{type} only", type=_type_text(view.fixed_type)) if view.fixed_type else gettext("any type")

    def _points(self) -> Sequence[int]:
        """The points in this game. The view's own scores are back at 0 as soon as a game is won."""
        return totals.values if (totals := self.latest("totals")) else self.view.scores

    def seat_facts(self, seat: int) -> list[Fact]:
        view = self.view
        facts = [
            Fact(gettext("Points"), str(self._points()[seat]), Tone.STRONG, "points"),
            Fact(gettext("Games"), str(view.games_won[seat]), id="games"),
        ]
        return [*facts, Fact(gettext("Cards"), str(len(view.hand)), id="cards")] if seat == view.seat else facts

    def seat(self, seat: int) -> SeatPanel:
        panel, reveal = super().seat(seat), self.latest("reveal")
        if reveal and reveal.seat == seat != self.view.seat and len(reveal.cards) <= LONGEST_OPEN_HAND:
            return replace(panel, cards=reveal.cards, hidden=0)
        return panel

    def slots(self) -> Sequence[Card]:
        """Cards come and go, so the hand closes up."""
        return self.view.hand

    def centre(self) -> Cards:
        view = self.view
        stock = Tile(None, gettext("Stock")) if view.stock_size else None
        wanted = listed(map(_term_text, self._wanted()), "or") or gettext("any card")
        caption = "" if view.to_move is None else gettext("Next: {wanted}", wanted=wanted)
        heading = gettext("Stock {stock}, pile {pile}", stock=view.stock_size, pile=len(view.pile))
        return Cards([stock, Tile(view.top, gettext("Top"))], heading, caption)

    def _wanted(self) -> list[str]:
        """The terms of which the next card must fit one, such as `7`, `H` and `red`. Empty if any card will do."""
        view, top = self.view, self.view.top
        if view.term or top.rank == ACE:
            return [view.term] if view.term else []
        traits = {"rank": top[0], "suit": SUITS[top.suit], "colour": SUIT_COLOURS[top.suit]}
        return [traits[kind] for kind in MATCH_TYPES if view.fixed_type in (None, kind)]

    def question(self) -> Question:
        view = self.view
        if not self.my_turn:
            return Question()
        if "draw" in view.legal:
            return Question(
                gettext("No card fits, so you draw."),
                [replace(self.answer(gettext("Draw"), "D", "draw"), also=("Space",))],
            )
        no_draw = self.refused("draw", gettext("Draw"), "D", gettext("You can play a card, so you must."), hidden=True)
        wanted = listed(map(_a_card, self._wanted()), "or") or gettext("any card")
        text = (
            gettext("You can play now, so you must.")
            if view.phase == "drawn"
            else gettext("Your turn: play {wanted}.", wanted=wanted)
        )
        return Question(text, [no_draw])

    def tools(self) -> list[Button]:
        return [] if self.view.rules.rush else [self.setting("auto_declare", gettext("Auto-declare"))]

    def _ways(self, card: Card) -> list[str]:
        return [action for action in self.view.legal if action.startswith(card)]

    def card_refusal(self, card: Card) -> str:
        view = self.view
        if self._ways(card):
            return ""
        if view.term:
            return gettext("The ace named {term}: play that, or another ace.", term=_term_text(view.term))
        types = listed(map(_type_text, [view.fixed_type] if view.fixed_type else MATCH_TYPES), "or")
        if view.fixed_type and not view.rules.rush:
            refusal = N_("{card} does not match {top} by {types}, the type that a jack fixed.")
        else:
            refusal = N_("{card} does not match {top} by {types}.")
        return gettext(refusal, card=card_text(card), top=card_text(view.top), types=types)

    def play(self, card: Card) -> None:
        if card.rank == ACE:
            self._ask_unless_last(self._term_question(card))
        elif self.view.rules.rush:
            self.seat_actions.act(card)
        elif self.seat_actions.is_on("auto_declare"):
            # Any true declaration has the same effect.
            self._declare(card, next(kind for kind in MATCH_TYPES if self._declarable(card, kind)))
        else:
            self.seat_actions.ask(self._declaration_question(card))

    def _ask_unless_last(self, question: Question) -> None:
        """The last card ends the deal, so what it names or fixes cannot matter, and is not asked."""
        if len(self.view.hand) == 1:
            question.answers[0].command()
        else:
            self.seat_actions.ask(question)

    def _declarable(self, card: Card, kind: str) -> bool:
        return any(action.startswith(f"{card}:{kind}") for action in self.view.legal)

    def _declaration_button(self, card: Card, kind: str) -> Button:
        id, label, key = f"declare:{kind}", capitalised(_type_text(kind)), _TYPE_KEYS[kind]
        if self._declarable(card, kind):
            return Button(id, label, key, partial(self._declare, card, kind))
        reason = gettext("{card} cannot be declared by {type} here.", card=card_text(card), type=_type_text(kind))
        return self.refused(id, label, key, reason)

    def _declaration_question(self, card: Card) -> Question:
        answers = [self._declaration_button(card, kind) for kind in MATCH_TYPES]
        bare = self.answer(gettext("Bare"), "B", card, detail=gettext("take pile"))
        return Question(
            gettext("Declare how {card} matches.", card=card_text(card)), [*answers, replace(bare, id="bare")]
        )

    def _declare(self, card: Card, kind: str) -> None:
        action = f"{card}:{kind}"
        if action in self.view.legal:
            self.seat_actions.act(action)
            return
        choices = [
            self.answer(capitalised(_type_text(fixed)), _TYPE_KEYS[fixed], f"{action}:{fixed}") for fixed in MATCH_TYPES
        ]
        self._ask_unless_last(
            Question(gettext("Which type does {card} fix from now on?", card=card_text(card)), choices)
        )

    def _term_question(self, ace: Card) -> Question:
        terms = self.view.rules.terms()
        answers = [self._term_answer(ace, term) for term in terms if term in (*SUITS, *COLOURS)]
        ranks = [self._term_answer(ace, term) for term in terms if term in RANKS]
        if ranks:
            answers.append(
                Button(
                    "rank",
                    gettext("Rank"),
                    "N",
                    partial(self.seat_actions.ask, Question(gettext("Which rank?"), ranks)),
                )
            )
        return Question(gettext("What does {card} name?", card=card_text(ace)), answers)

    def _term_answer(self, ace: Card, term: str) -> Button:
        return self.answer(capitalised(_term_text(term)), _term_key(term), f"{ace}={term}")

    def advice(self, action: str) -> str:
        return gettext("play {card}", card=self._play_text(action)) if action[:2] in CARDS else super().advice(action)

    def _play_text(self, action: str) -> str:
        """`7♥ by rank`, `A♠, naming hearts`, `J♥ by colour, fixing suit`."""
        card = CARDS[action[:2]]
        declared, _, choice = action[3:].partition(":")
        if card.rank == ACE:
            return gettext("{card}, naming {term}", card=card_text(card), term=_term_text(declared))
        if not declared:
            return card_text(card)
        blanks = {"card": card_text(card), "type": _type_text(declared)}
        if fixed := JACK_TYPES.get(card, choice):
            return gettext("{card} by {type}, fixing {fixed}", **blanks, fixed=_type_text(fixed))
        return gettext("{card} by {type}", **blanks)

    def line(self, event: Event) -> str:
        names, say = self.names, self.names.say
        match event:
            case Event("open", cards=(card,)):
                return gettext("{card} opens the pile.", card=card_text(card))
            case Event("play", int(seat), action):
                return say(seat, N_("You play {card}."), N_("{name} plays {card}."), card=self._play_text(action))
            case Event("forget", int(seat), cards=(card,)):
                sentences = N_("You lay {card} down bare."), N_("{name} lays {card} down bare.")
                return say(seat, *sentences, card=card_text(card))
            case Event("pick_up", int(seat), cards=cards):
                return say(
                    seat,
                    N_("With nothing declared, you pick up the pile: {cards}."),
                    N_("With nothing declared, {name} picks up the pile: {cards}."),
                    cards=_some_cards(cards),
                )
            case Event("received", cards=(card,)):
                return gettext("You draw {card}.", card=card_text(card))
            case Event("drew", int(seat), values=(0,)):
                return say(seat, N_("You draw nothing: no card is left."), N_("{name} draws nothing: no card is left."))
            case Event("drew", int(seat), values=(count,), text="queen") if not names.is_you(seat):
                return ngettext(
                    "{name} draws {count} card for the queen.",
                    "{name} draws {count} cards for the queen.",
                    count,
                    name=names[seat],
                )
            case Event("drew", int(seat), values=(count,)) if not names.is_you(seat):
                return ngettext("{name} draws {count} card.", "{name} draws {count} cards.", count, name=names[seat])
            case Event("reshuffle"):
                return gettext("The pile is shuffled into a new stock.")
            case Event("skipped", int(seat)):
                return say(seat, N_("You miss a turn."), N_("{name} misses a turn."))
            case Event("reveal", int(seat), cards=cards):
                return say(
                    seat,
                    N_("You are left with {cards}, worth {points}."),
                    N_("{name} is left with {cards}, worth {points}."),
                    cards=_some_cards(cards),
                    points=hand_points(cards),
                )
            case Event("deal_over", None):
                return gettext("Nobody is out after {actions} actions: no score.", actions=MAX_ACTIONS)
            case Event("deal_over", int(winner), values=added):
                return say(winner, N_("You score {points}."), N_("{name} scores {points}."), points=added[winner])
            case Event("totals", values=points):
                return gettext("Points: {scores}.", scores=names.each(points, number))
            case Event("game_won", int(winner), values=games):
                sentences = N_("You take the game. Games: {scores}."), N_("{name} takes the game. Games: {scores}.")
                return say(winner, *sentences, scores=names.each(games, number))
        return super().line(event)

    def totals(self) -> dict[str, Sequence[int]]:
        return {gettext("Points in this game"): self._points(), gettext("Games won"): self.view.games_won}

    def rules(self) -> list[Block]:
        return knight_rules(self.view.rules)

    def played(self) -> Block:
        return played_grid(self.view.pile, heading=gettext("Cards in the pile"))

    def guide(self) -> Guide:
        return RUSH_GUIDE if self.view.rules.rush else KNIGHT_GUIDE
