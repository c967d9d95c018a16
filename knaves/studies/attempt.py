"""One attempt at a study, by the rules of playing one. It knows no terminal and no storage.

An attempt never changes: each move returns a new one. So whatever searches (`start`, `reply`, `hint`, `solution`
and `loss`) may run in a background thread, and its result be dropped if the person has moved on.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from knaves.engine.card_words import suit_name
from knaves.engine.cards import Card, parse_card
from knaves.solver import measures
from knaves.solver.position import Position
from knaves.studies.play import PlayedCard, best_card, best_line, net, step, value_of
from knaves.studies.study import Study, read_study
from knaves.studies.themes import explained_card
from knaves.studies.verify import unfitness
from knaves.support.errors import IllegalActionError, KnavesError, NotationError
from knaves.support.language import N_, gettext
from knaves.support.structure import structure

HINTS = 2


class StudyHint(NamedTuple):
    """`attempt` is the attempt to continue with. A hint is counted as used only if it names a `card`."""

    attempt: "Attempt"
    card: Card | None
    template: str
    why: str = ""  # In the language in which the hint was asked for.

    @property
    def message(self) -> str:
        """In the language of whoever reads it, which the thread that searched does not know."""
        return f"{gettext(self.template, card=self.card)} {self.why}".rstrip()


class Loss(NamedTuple):
    """`steps[index_lost]` gave the target away, and `better` would have kept it. `punishment` is best play after it."""

    index_lost: int
    card: Card
    better: Card
    punishment: tuple[PlayedCard, ...]
    best_net: int


@dataclass(frozen=True)
class _SavedAttempt:
    study: dict[str, Any]
    cards: list[str]
    hints: int
    undos: int
    revealed: bool = False
    hinted: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.hints <= HINTS or self.undos < 0:
            raise ValueError(gettext("the number of hints or undos is out of range"))


@dataclass(frozen=True)
class Attempt:
    """`target` is the position's exact value, whatever the study says. Once `revealed`, no finish counts as solving."""

    study: Study
    target: int
    steps: tuple[PlayedCard, ...] = ()
    hints: int = 0
    undos: int = 0
    revealed: bool = False
    hinted: str = ""  # The position of the latest hint.

    @classmethod
    def start(cls, study: Study) -> Self:
        """Searches for the target. The one written in the study is used only if the position is too large to solve."""
        value = value_of(study.position)
        target = study.target if value is None else value
        if target is None:
            raise KnavesError(
                gettext("this study has no target and is too large to solve here: run knaves verify --fix on it")
            )
        if problem := unfitness(study.position, target):
            raise KnavesError(gettext("this study cannot be played: {problem}", problem=problem))
        return cls(study, target)

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.study.position

    @property
    def net(self) -> int:
        return net(self.steps)

    @property
    def hints_left(self) -> int:
        return HINTS - self.hints

    @property
    def over(self) -> bool:
        return not self.position.size

    @property
    def heros_turn(self) -> bool:
        return not self.over and self.position.to_move == self.position.hero

    @property
    def reached(self) -> bool:
        return self.over and self.net >= self.target

    @property
    def solved(self) -> bool:
        return self.reached and not self.revealed

    @property
    def failed(self) -> bool:
        return self.over and not self.reached

    @property
    def can_undo(self) -> bool:
        return bool(self.steps) and not self.reached

    def refusal(self, card: Card) -> str | None:
        """Why the seat to move may not play the card, if it may not."""
        position = self.position
        if self.over:
            return gettext("the study is over")
        if not position.hands[position.to_move] & card.bit:
            return gettext("you do not hold {card}", card=card)
        if card in position.legal_cards():
            return None
        return gettext("you must follow {suit}", suit=suit_name(position.trick[0].suit))

    def play(self, card: str) -> Self:
        """The hero's card, as it is spelled or typed."""
        if not self.over and not self.heros_turn:
            raise IllegalActionError(gettext("it is not your turn"))
        return self._after(parse_card(card))

    def reply(self) -> Self:
        """Searches, and plays one card for the defender to move."""
        if self.over or self.heros_turn:
            raise IllegalActionError(gettext("no defender is to move"))
        cards = self.position.legal_cards()
        best = best_card(self.position, self.target - self.net) if len(cards) > 1 else None
        return self._after(best[0] if best else cards[-1])

    def _after(self, card: Card) -> Self:
        if refusal := self.refusal(card):
            raise IllegalActionError(refusal)
        return replace(self, steps=(*self.steps, step(self.position, card)))

    def hint(self) -> StudyHint:
        """Searches for a card that keeps the target, and says why. A second hint there gives the whole line."""
        if not self.heros_turn:
            return StudyHint(self, None, N_("The study is over.") if self.over else N_("Wait for your turn."))
        need = self.target - self.net
        best = best_card(self.position, need)
        if best and best[1] < need:
            return StudyHint(self, None, N_("The target is already lost: undo. No hint was used."))
        if not self.hints_left:
            return StudyHint(self, None, N_("You have no hints left."))
        if not best:
            return StudyHint(self, None, N_("Unknown: the search hit its limit. No hint was used."))
        card, why = self._line_from(best[0], need) if self.hinted == str(self.position) else self._why(best[0])
        used = replace(self, hints=self.hints + 1, hinted=str(self.position))
        return StudyHint(used, card, N_("{card} keeps the target."), why)

    def _why(self, card: Card) -> tuple[Card, str]:
        if explained := explained_card(self.position, self.net):
            return explained
        if len(self.position.legal_cards()) == 1:
            return card, gettext("It is the only card that you may play.")
        return card, gettext("So does every other card here.") if self.position.size <= measures.MAX_CARDS else ""

    def _line_from(self, card: Card, need: int) -> tuple[Card, str]:
        steps = list(best_line(self.position, need))
        tricks = [" ".join(played.trick) for played in steps if played.winner is not None]
        return card, gettext("With best play the tricks go: {tricks}.", tricks="; ".join(tricks)) if tricks else ""

    def undo(self) -> Self:
        """Back to just before the hero's last card."""
        if not self.can_undo:
            raise IllegalActionError(
                gettext("the study is solved") if self.reached else gettext("there is nothing to undo")
            )
        last = max(index for index, played in enumerate(self.steps) if played.by_hero)
        return replace(self, steps=self.steps[:last], undos=self.undos + 1)

    def restart(self) -> Self:
        """Back to the first position. It counts as an undo. After a success, a new attempt."""
        if self.solved:
            return type(self)(self.study, self.target)
        return replace(self, steps=(), undos=self.undos + bool(self.steps))

    def reveal(self) -> Self:
        """Notes that the person asked for the solution before finding it."""
        return self if self.reached else replace(self, revealed=True)

    def solution(self) -> tuple[PlayedCard, ...]:
        """Searches for best play from the first position. It is cut short if the search hits its limit."""
        return tuple(best_line(self.study.position, self.target))

    def loss(self) -> Loss | None:
        """Searches for the card at which the target was lost. None if it is not lost, or that is unknown."""
        for index in reversed(range(len(self.steps))):
            played = self.steps[index]
            if not played.by_hero:
                continue
            need = self.target - net(self.steps[:index])
            best, left = best_card(played.before, need), value_of(played.after)
            if best is None or left is None or played.gain + left >= need:
                return None
            if best[1] >= need:
                punishment = tuple(best_line(played.after, need - played.gain))
                return Loss(index, played.card, best[0], punishment, net(self.steps[: index + 1]) + left)
        return None

    def saved(self) -> dict[str, Any]:
        """As JSON's types, the study included."""
        return {
            "study": replace(self.study, target=self.target).entry(),
            "cards": [str(played.card) for played in self.steps],
            "hints": self.hints,
            "undos": self.undos,
            "revealed": self.revealed,
            "hinted": self.hinted,
        }

    @classmethod
    def restore(cls, data: object) -> Self:
        """The attempt that `saved` described. It does not search."""
        saved = structure(data, _SavedAttempt, "attempt")
        study = read_study(saved.study)
        if study.target is None or unfitness(study.position, study.target):
            raise NotationError(gettext("the saved study has no target to play for"))
        attempt = cls(
            study, study.target, hints=saved.hints, undos=saved.undos, revealed=saved.revealed, hinted=saved.hinted
        )
        for card in saved.cards:
            attempt = attempt._after(parse_card(card))
        return attempt
