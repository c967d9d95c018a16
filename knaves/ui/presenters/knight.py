"""The table of A Knight and Rush Knight."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knaves.engine.card_words import card_text
from knaves.engine.cards import ACE, CARDS, RANKS, SUIT_COLOURS, SUIT_NAMES, SUITS, Card
from knaves.engine.events import Event
from knaves.games.knight import COLOURS, JACK_TYPES, MATCH_TYPES, MAX_ACTIONS, KnightView, hand_points
from knaves.support.text import counted, listed
from knaves.ui.presenters.guides import KNIGHT_GUIDE, RUSH_GUIDE, Guide
from knaves.ui.presenters.presenter import Presenter, Question
from knaves.ui.presenters.rule_pages import knight_rules
from knaves.ui.presenters.tricks import played_grid
from knaves.ui.presenters.wording import cards_text, number
from knaves.ui.scene import Block, Button, Cards, Fact, SeatPanel, Tile, Tone

LONGEST_OPEN_HAND = 17
LONGEST_LIST = 10
_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def _term_text(term: str) -> str:
    """`hearts`, `red`, `7`, `queen`."""
    return SUIT_NAMES[SUITS.index(term)] if term in SUITS else _RANK_NAMES.get(term, term)


def _a_card(term: str) -> str:
    """`a heart`, `a red card`, `an 8`."""
    name = f"{term} card" if term in COLOURS else _term_text(term).removesuffix("s")
    return f"{'an' if term in ('8', 'A') else 'a'} {name}"


def _some_cards(cards: Sequence[Card]) -> str:
    return cards_text(cards) if len(cards) <= LONGEST_LIST else counted(len(cards), "card")


class KnightPresenter(Presenter[KnightView]):
    red_and_black = True
    newsworthy = frozenset(
        {"play", "forget", "pick_up", "received", "drew", "reshuffle", "open", "skipped", "reveal", "game_won"}
    )

    def facts(self) -> list[Fact]:
        view = self.view
        return [
            Fact("Top", card_text(view.top), Tone.STRONG),
            Fact("In force", self._in_force(), Tone.STRONG),
            Fact("Target", f"{view.rules.target}, best of {view.rules.games}", id="target"),
        ]

    def _in_force(self) -> str:
        view = self.view
        if view.term:
            return f"ace names {_term_text(view.term)}"
        return f"{view.fixed_type} only" if view.fixed_type else "any type"

    def _points(self) -> Sequence[int]:
        """The view's are back at 0 as soon as a game is won."""
        return totals.values if (totals := self.latest("totals")) else self.view.scores

    def seat_facts(self, seat: int) -> list[Fact]:
        view = self.view
        facts = [
            Fact("Points", str(self._points()[seat]), Tone.STRONG, "points"),
            Fact("Games", str(view.games_won[seat]), id="games"),
        ]
        return [*facts, Fact("Cards", str(len(view.hand)))] if seat == view.seat else facts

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
        stock = Tile(None, "Stock") if view.stock_size else None
        caption = "" if view.to_move is None else f"Next: {listed(map(_term_text, self._wanted()), 'or') or 'any card'}"
        return Cards([stock, Tile(view.top, "Top")], f"Stock {view.stock_size}, pile {len(view.pile)}", caption)

    def _wanted(self) -> list[str]:
        """The terms of which the next card must fit one, such as `7`, `H` and `red`. Empty if any card will do."""
        view, top = self.view, self.view.top
        if view.term or top.rank == ACE:
            return [view.term] if view.term else []
        traits = {"rank": top[0], "suit": SUITS[top.suit], "colour": SUIT_COLOURS[top.suit]}
        return [traits[kind] for kind in MATCH_TYPES if view.fixed_type in (None, kind)]

    def unasked_action(self) -> str | None:
        return "draw" if "draw" in self.view.legal else None

    def question(self) -> Question:
        view = self.view
        if not self.my_turn:
            return Question()
        if "draw" in view.legal:
            return Question("No card fits, so you draw.", [replace(self.answer("Draw", "D", "draw"), also=("Space",))])
        no_draw = self.refused("draw", "Draw", "D", "You can play a card, so you must.", hidden=True)
        wanted = listed(map(_a_card, self._wanted()), "or") or "any card"
        text = "You can play now, so you must." if view.phase == "drawn" else f"Your turn: play {wanted}."
        return Question(text, [no_draw])

    def tools(self) -> list[Button]:
        return [] if self.view.rules.rush else [self.setting("auto_declare", "Auto-declare")]

    def _ways(self, card: Card) -> list[str]:
        return [action for action in self.view.legal if action.startswith(card)]

    def card_refusal(self, card: Card) -> str:
        view = self.view
        if self._ways(card):
            return ""
        if view.term:
            return f"The ace named {_term_text(view.term)}: play that, or another ace."
        types = view.fixed_type or listed(MATCH_TYPES, "or")
        fixed = ", the type that a jack fixed" if view.fixed_type and not view.rules.rush else ""
        return f"{card_text(card)} does not match {card_text(view.top)} by {types}{fixed}."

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
        """What the card that ends the deal names or fixes cannot matter."""
        if len(self.view.hand) == 1:
            question.answers[0].command()
        else:
            self.seat_actions.ask(question)

    def _declarable(self, card: Card, kind: str) -> bool:
        return any(action.startswith(f"{card}:{kind}") for action in self.view.legal)

    def _declaration_question(self, card: Card) -> Question:
        answers = [
            Button(f"declare:{kind}", kind.title(), kind[0].upper(), partial(self._declare, card, kind))
            if self._declarable(card, kind)
            else self.refused(
                f"declare:{kind}",
                kind.title(),
                kind[0].upper(),
                f"{card_text(card)} cannot be declared by {kind} here.",
            )
            for kind in MATCH_TYPES
        ]
        bare = self.answer("Bare", "B", card, detail="take pile")
        return Question(f"Declare how {card_text(card)} matches.", [*answers, bare])

    def _declare(self, card: Card, kind: str) -> None:
        action = f"{card}:{kind}"
        if action in self.view.legal:
            self.seat_actions.act(action)
            return
        choices = [self.answer(fixed.title(), fixed[0].upper(), f"{action}:{fixed}") for fixed in MATCH_TYPES]
        self._ask_unless_last(Question(f"Which type does {card_text(card)} fix from now on?", choices))

    def _term_question(self, ace: Card) -> Question:
        terms = self.view.rules.terms()
        answers = [
            self.answer(_term_text(term).title(), term[0].upper(), f"{ace}={term}")
            for term in terms
            if term in (*SUITS, *COLOURS)
        ]
        ranks = [self.answer(_term_text(term).title(), term, f"{ace}={term}") for term in terms if term in RANKS]
        if ranks:
            answers.append(Button("rank", "Rank", "N", partial(self.seat_actions.ask, Question("Which rank?", ranks))))
        return Question(f"What does {card_text(ace)} name?", answers)

    def advice(self, action: str) -> str:
        return f"play {self._play_text(action)}" if action[:2] in CARDS else action

    def _play_text(self, action: str) -> str:
        """`7♥ by rank`, `A♠, naming hearts`, `J♥ by colour, fixing suit`."""
        card = CARDS[action[:2]]
        declared, _, choice = action[3:].partition(":")
        if card.rank == ACE:
            return f"{card_text(card)}, naming {_term_text(declared)}"
        if not declared:
            return card_text(card)
        fixed = JACK_TYPES.get(card, choice)
        return f"{card_text(card)} by {declared}" + (f", fixing {fixed}" if fixed else "")

    def line(self, event: Event) -> str:
        names = self.names
        match event:
            case Event("open", cards=(card,)):
                return f"{card_text(card)} opens the pile."
            case Event("play", int(seat), action):
                return f"{names.does(seat, 'play')} {self._play_text(action)}."
            case Event("forget", int(seat), cards=(card,)):
                return f"{names.does(seat, 'lay')} {card_text(card)} down bare."
            case Event("pick_up", int(seat), cards=cards):
                return f"With nothing declared, {names.does_within(seat, 'pick')} up the pile: {_some_cards(cards)}."
            case Event("received", cards=(card,)):
                return f"You draw {card_text(card)}."
            case Event("drew", int(seat), values=(0,)):
                return f"{names.does(seat, 'draw')} nothing: no card is left."
            case Event("drew", int(seat), values=(count,), text=cause) if seat != self.view.seat:
                return f"{names.does(seat, 'draw')} {counted(count, 'card')}{' for the queen' * (cause == 'queen')}."
            case Event("reshuffle"):
                return "The pile is shuffled into a new stock."
            case Event("skipped", int(seat)):
                return f"{names.does(seat, 'miss')} a turn."
            case Event("reveal", int(seat), cards=cards):
                return f"{names.does(seat, 'are')} left with {_some_cards(cards)}, worth {hand_points(cards)}."
            case Event("deal_over", None):
                return f"Nobody is out after {MAX_ACTIONS:,} actions: no score."
            case Event("deal_over", int(winner), values=added):
                return f"{names.does(winner, 'score')} {added[winner]}."
            case Event("totals", values=points):
                return f"Points: {names.each(points, number)}."
            case Event("game_won", int(winner), values=games):
                return f"{names.does(winner, 'take')} the game. Games: {names.each(games, number)}."
        return super().line(event)

    def totals(self) -> dict[str, Sequence[int]]:
        return {"Points in this game": self._points(), "Games won": self.view.games_won}

    def rules(self) -> list[Block]:
        return knight_rules(self.view.rules)

    def played(self) -> Block:
        return played_grid(self.view.pile, heading="Cards in the pile")

    def guide(self) -> Guide:
        return RUSH_GUIDE if self.view.rules.rush else KNIGHT_GUIDE
