"""Says why one action is better than another in A Knight and Rush Knight: who must draw, and who goes out first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from knaves.engine.cards import ACE, CARDS, KING, QUEEN, SUITS, Card
from knaves.engine.events import Event
from knaves.games import GAMES
from knaves.games.knight import CARD_POINTS, KnightView, playable_on
from knaves.players.explainer import Cause, Explainer
from knaves.players.knight.easy import fair_actions
from knaves.players.outcomes import Comparison, Outcomes
from knaves.players.phrases import Measure, Phrase, PointCount, RankName, SuitName, phrase
from knaves.support.language import N_

WINS_DEAL, GOES_OUT_AT_ONCE = ("wins_deal",), ("goes_out_at_once",)
MUST_DRAW, RIVAL_MUST_DRAW = ("must_draw",), ("rival_must_draw",)
CARDS_DRAWN, RIVAL_CARDS_DRAWN = ("cards_drawn",), ("rival_cards_drawn",)
# Rough worths in points, which only decide what a reason mentions first.
DEAL_WORTH, TEMPO_WORTH, CARD_WORTH = 60, 12, 1.5
# A smaller difference in how often something happens explains little.
NOTABLE = 0.04
MOST_DRAWS, MOST_CARDS_NAMED = 4, 3
_ACE_LESSON = N_("An ace goes on anything, so {ace} is worth keeping while another card fits.")


class KnightOutcomes(Outcomes):
    """`outcome.pxd` has the fields."""

    def wins_deal(self) -> Sequence[int]:
        return self.equals(self.seat, "deal_winner")

    def goes_out_at_once(self) -> Sequence[int]:
        """Whether the seat empties its hand before the rival has another turn."""
        return [wins and not turns for wins, turns in zip(self.wins_deal(), self.column("rival_actions"), strict=True)]

    def left_with(self, card: Card) -> Sequence[int]:
        return [ranks >> card.rank & 1 for ranks in self.column("left", card.suit)]

    def net_points(self) -> Sequence[int]:
        return [won - lost for won, lost in zip(self.column("points_won"), self.column("points_lost"), strict=True)]


def _card_of(outcomes: Outcomes) -> Card:
    return CARDS[outcomes.action[:2]]


class KnightExplainer(Explainer):
    view: KnightView
    outcomes_type = KnightOutcomes
    mistake_kinds: ClassVar = {
        "missed_finish": N_("Missing a way to go out"),
        "spent_ace": N_("Spending an ace too soon"),
        "easy_for_rival": N_("Making it easy for your rival to play"),
        "stuck": N_("Leaving yourself nothing to play"),
        "dear_card": N_("Holding on to dear cards"),
        "timing": N_("Playing kings and queens at the wrong time"),
    }

    def chances(self, outcomes: KnightOutcomes) -> dict[str, float]:
        measures = {"deal": WINS_DEAL, "draw": MUST_DRAW, "rival_draws": RIVAL_MUST_DRAW}
        return {name: outcomes.mean(measure) for name, measure in measures.items()}

    @staticmethod
    def name(action: str) -> Phrase | Card:
        """Any true declaration has the same effect, so the name leaves it out."""
        if action == "draw":
            return phrase(N_("drawing"))
        card, term = CARDS[action[:2]], action[3:]
        if not term:
            return card
        if card.rank == ACE and term in ("red", "black"):
            return phrase(N_("{card} naming red") if term == "red" else N_("{card} naming black"), card=card)
        if card.rank == ACE and term in SUITS:
            return phrase(N_("{card} naming {suit}"), card=card, suit=SuitName(SUITS.index(term)))
        if card.rank == ACE:
            return phrase(N_("{card} naming the rank {rank}"), card=card, rank=RankName(term))
        fixing = {
            "rank": N_("{card} fixing rank"),
            "suit": N_("{card} fixing suit"),
            "colour": N_("{card} fixing colour"),
        }
        choice = term.partition(":")[2]
        return phrase(fixing[choice], card=card) if choice else card

    def by_rule(self, action: str) -> Phrase | None:
        view = self.view
        if action == "draw":
            return phrase(N_("None of your cards can go on {card}, so you must draw."), card=view.top)
        card = CARDS[action[:2]]
        if action not in fair_actions(view):
            return phrase(N_("Without a declaration {card} has no effect, and you pick up the whole pile."), card=card)
        if len(view.hand) == 1:
            return phrase(N_("{card} is your last card, and wins the deal."), card=card)
        if len({self.name(other) for other in fair_actions(view)}) == 1:
            return phrase(N_("{card} is your only card that fits."), card=card)
        return None

    def describe(self, outcomes: KnightOutcomes) -> Phrase:
        action, often = self.name(outcomes.action), outcomes.frequency(WINS_DEAL)
        return phrase(N_("After {action} you win the deal {often}."), action=action, often=often)

    def causes(self, comparison: Comparison) -> Iterator[Cause]:
        """What happens differently in the play comes first, and what that does to the result second."""
        groups = self._in_the_play(comparison), self._in_the_result(comparison)
        mains = filter(None, (max(found, key=lambda cause: cause.weight, default=None) for found in groups))
        for place, cause in enumerate(mains):
            yield replace(cause, weight=0.9) if place else replace(self._with_cards(comparison, cause), weight=1)

    def plain_gain(self, comparison: Comparison) -> Cause | None:
        against = N_("{worse} scores about {amount} points less than {better}, on average.")
        in_favour = N_("{better} scores about {amount} points more than {worse}, on average.")
        cause = next(self._amount(comparison, ("net_points",), 1, "other", 1, against, in_favour), None)
        return cause and self._with_cards(comparison, cause)

    def _followers(self, action: str) -> tuple[Card, ...]:
        """The seat's other cards that fit on the one played, apart from aces, which always do."""
        view = self.view
        events = [*view.deal_events, Event("play", action=action)]
        fitting = playable_on(GAMES[view.game].engine(view.rules), events)[-1]
        return tuple(card for card in view.hand if card.bit & fitting and card.rank != ACE and card != action[:2])

    def _with_cards(self, comparison: Comparison, cause: Cause) -> Cause:
        """Begins a cause that is only figures with the plainest difference between the two cards."""
        if cause.measure[0] in ("saved_by_ace", "left_with", "goes_out_at_once"):
            return cause
        good, bad = _card_of(comparison.better), _card_of(comparison.worse)
        followers = self._followers(comparison.better.action)
        if bad.rank == ACE != good.rank:
            kind, template = "spent_ace", _ACE_LESSON
        elif cause.measure == RIVAL_MUST_DRAW:
            return cause
        elif followers and not self._followers(comparison.worse.action):
            kind, template = (
                "stuck",
                N_("You can follow {better} with {cards}. To follow {worse} you would need an ace."),
            )
        elif good.rank == QUEEN != bad.rank:
            kind, template = "timing", N_("{better} makes your rival draw two cards now.")
        elif good.rank == KING != bad.rank:
            kind, template = "timing", N_("{better} gives you another turn now.")
        elif bad.rank in (KING, QUEEN) and bad.rank != good.rank:
            kind, template = "timing", N_("{better} keeps your {worse} for later.")
        elif cause.measure == ("points_lost",) and CARD_POINTS[good.rank] > CARD_POINTS[bad.rank]:
            kind, template = "dear_card", N_("{better} gets rid of more points than {worse}.")
        else:
            return cause
        cards = phrase(template, ace=bad, cards=followers[:MOST_CARDS_NAMED], **self._names(comparison))
        return replace(cause, kind=kind, against=[cards, *cause.against], in_favour=[cards, *cause.in_favour])

    def _names(self, comparison: Comparison) -> dict[str, Phrase | Card]:
        return {"better": self.name(comparison.better.action), "worse": self.name(comparison.worse.action)}

    def _frequency(
        self, comparison: Comparison, measure: Measure, direction: int, kind: str, worth: float, template: str
    ) -> Iterator[Cause]:
        """A cause, if the measure is notably more or less frequent. The template has `action` and `often`."""
        gain = comparison.gain(measure) * direction
        if gain >= NOTABLE and (frequencies := comparison.frequencies(measure)):
            good, bad = (phrase(template, action=self.name(often.action), often=often) for often in frequencies)
            echo = N_("After {action} that happens {often}.")
            good_too, bad_too = (phrase(echo, action=self.name(often.action), often=often) for often in frequencies)
            yield Cause(
                kind=kind,
                weight=worth * gain,
                measure=measure,
                direction=direction,
                against=[bad, good_too],
                in_favour=[good, bad_too],
            )

    def _amount(
        self,
        comparison: Comparison,
        measure: Measure,
        direction: int,
        kind: str,
        worth: float,
        against: str,
        in_favour: str,
    ) -> Iterator[Cause]:
        """A cause, if an average differs. The templates have the blanks `better`, `worse` and `amount`."""
        if comparison.gain(measure) * direction > 0 and (amount := comparison.difference(measure)):
            blame, praise = (phrase(each, amount=amount, **self._names(comparison)) for each in (against, in_favour))
            yield Cause(
                kind=kind,
                weight=worth * amount.value,
                measure=measure,
                direction=direction,
                against=[blame],
                in_favour=[praise],
                brief=praise,
            )

    def _in_the_play(self, comparison: Comparison) -> Iterator[Cause]:
        good, bad = _card_of(comparison.better), _card_of(comparison.worse)
        finish = N_("After {action} you go out before your rival's next turn {often}.")
        yield from self._frequency(comparison, GOES_OUT_AT_ONCE, 1, "missed_finish", DEAL_WORTH, finish)
        blocks = N_("After {action} your rival has no card that fits, and must draw, {often}.")
        yield from self._frequency(comparison, RIVAL_MUST_DRAW, 1, "easy_for_rival", TEMPO_WORTH, blocks)
        stuck = N_("After {action} you must draw at your next turn {often}.")
        yield from self._frequency(comparison, MUST_DRAW, -1, "stuck", TEMPO_WORTH, stuck)
        kept = comparison.better.frequency(("saved_by_ace",))
        if bad.rank == ACE != good.rank and comparison.gain(kept.measure) >= NOTABLE:
            names = self._names(comparison)
            keeps = N_("{better} keeps your ace, which later saves you from drawing {often}.")
            keeping = phrase(keeps, often=kept, **names)
            yield Cause(
                kind="spent_ace",
                weight=2 * TEMPO_WORTH * comparison.gain(kept.measure),
                measure=kept.measure,
                direction=1,
                against=[phrase(_ACE_LESSON, ace=bad), keeping],
                in_favour=[keeping],
            )
        caught = comparison.worse.frequency(("left_with", good))
        if (extra := CARD_POINTS[good.rank] - CARD_POINTS[bad.rank]) > 0 and caught.share >= NOTABLE:
            blanks = self._names(comparison) | {"card": good}
            points = PointCount(CARD_POINTS[good.rank])
            holds = N_("After {worse} you are caught with {card} in your hand {often}, and it counts {points}.")
            holding = phrase(holds, often=caught, points=points, **blanks)
            shedding = phrase(N_("{better} gets rid of {points} while you can."), points=points, **blanks)
            if comparison.gain(("points_lost",)) < 0 and comparison.gain(caught.measure) < 0:
                yield Cause(
                    kind="dear_card",
                    weight=extra * caught.share,
                    measure=caught.measure,
                    direction=-1,
                    against=[holding, shedding],
                    in_favour=[shedding, holding],
                )
        yield from self._cards_drawn(comparison)

    def _cards_drawn(self, comparison: Comparison) -> Iterator[Cause]:
        """Draws over the whole deal. They depend on its length too, so they weigh less than the next turn's."""
        against = N_("After {worse} your rival has to draw about {amount} cards fewer than after {better}.")
        in_favour = N_("After {better} your rival has to draw about {amount} cards more than after {worse}.")
        found = list(self._amount(comparison, RIVAL_CARDS_DRAWN, 1, "easy_for_rival", CARD_WORTH, against, in_favour))
        against = N_("After {worse} you have to draw about {amount} cards more than after {better}.")
        in_favour = N_("After {better} you have to draw about {amount} cards fewer than after {worse}.")
        found += self._amount(comparison, CARDS_DRAWN, -1, "stuck", CARD_WORTH, against, in_favour)
        # A large average comes from a few very long deals, and would mislead.
        return (cause for cause in found if cause.weight <= MOST_DRAWS * CARD_WORTH)

    def _in_the_result(self, comparison: Comparison) -> Iterator[Cause]:
        if (gain := comparison.gain(WINS_DEAL)) > 0 and (frequencies := comparison.frequencies(WINS_DEAL)):
            often, rarely = frequencies
            blanks = {"often": often, "rarely": rarely, **self._names(comparison)}
            more = N_("You win the deal {often} after {better}, and {rarely} after {worse}.")
            less = N_("You win the deal {rarely} after {worse}, and {often} after {better}.")
            praise, blame = phrase(more, **blanks), phrase(less, **blanks)
            yield Cause(
                kind="other",
                weight=DEAL_WORTH * gain,
                measure=WINS_DEAL,
                direction=1,
                against=[blame],
                in_favour=[praise],
                brief=praise,
            )
            return
        against = N_("After {worse} you score about {amount} points less than after {better}.")
        in_favour = N_("After {better} you score about {amount} points more than after {worse}.")
        yield from self._amount(comparison, ("points_won",), 1, "other", 1, against, in_favour)
        against = N_("After {worse} your rival scores about {amount} points more from your hand than after {better}.")
        in_favour = N_("After {better} your rival scores about {amount} points less from your hand.")
        yield from self._amount(comparison, ("points_lost",), -1, "dear_card", 1, against, in_favour)
