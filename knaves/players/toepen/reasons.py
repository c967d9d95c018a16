"""Says why one action is better than another in Toepen: who wins the last trick and how, and what the bets cost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from knaves.engine.cards import CARD_BY_CODE, CARDS, JACK, Card
from knaves.games.toepen import HAND_SIZE, ToepenView, earns_exchange
from knaves.players.explainer import Cause, Explainer
from knaves.players.outcomes import Comparison, Outcomes
from knaves.players.phrases import ENOUGH_WORLDS, LifeCount, Measure, Phrase, SeatName, phrase
from knaves.players.toepen.easy import takes
from knaves.support.language import N_

NO_CARD = -1
WINS_DEAL, LEADS_LAST, CANNOT_FOLLOW = ("wins_deal",), ("leads_last",), ("cannot_follow",)
LIVES, RIVAL_LIVES, RIVALS_FOLD = ("lives",), ("rival_lives",), ("rivals_fold",)
CHALLENGED, LOSES_CHALLENGE, WINS_CHALLENGE = ("challenged",), ("loses_challenge",), ("wins_challenge",)
# Winning a deal saves about one life, and costs a rival part of another.
DEAL_WORTH = 1.5
# Something that happens less often than this is not worth a sentence.
NOTABLE = 0.2
# A cause that names a card is easier to act on, so it is preferred to a slightly weightier one that does not.
NAMED_CARD_BONUS = 1.5


class ToepenOutcomes(Outcomes):
    """`outcome.pxd` has the fields."""

    def wins_deal(self) -> Sequence[int]:
        return self.equals(self.seat, "deal_winner")

    def loses_deal(self) -> Sequence[int]:
        return [not wins for wins in self.values(WINS_DEAL)]

    def wins_trick(self) -> Sequence[int]:
        return self.equals(self.seat, "trick_winner")

    def leads_last(self) -> Sequence[int]:
        return self.equals(self.seat, "last_leader")

    def wins_challenge(self) -> Sequence[int]:
        return [made - lost for made, lost in zip(self.values(CHALLENGED), self.values(LOSES_CHALLENGE), strict=True)]

    def is_beaten(self) -> Sequence[int]:
        """Whether the last trick is led later, and the seat plays a card of its suit but does not win the deal."""
        columns = self.column("last_leader"), self.column("last_suit"), self.column("last_card"), self.values(WINS_DEAL)
        return [
            leader >= 0 and card != NO_CARD and CARD_BY_CODE[card].suit == suit and not wins
            for leader, suit, card, wins in zip(*columns, strict=True)
        ]

    def wins_with(self, card: Card) -> Sequence[int]:
        return [
            wins and code == card.code
            for wins, code in zip(self.values(WINS_DEAL), self.column("last_card"), strict=True)
        ]

    def winning_card(self) -> Card | None:
        """The card that the seat mostly plays to the last trick when it wins the deal."""
        code = self.usual(self.column("last_card"), self.values(WINS_DEAL))
        return None if code is None or code == NO_CARD else CARD_BY_CODE[code]


class ToepenExplainer(Explainer):
    view: ToepenView
    outcomes_type = ToepenOutcomes
    mistake_kinds: ClassVar = {
        "last_card": N_("Keeping the wrong card for the last trick"),
        "last_lead": N_("Giving away the lead of the last trick"),
        "loose_stay": N_("Staying in with a weak hand"),
        "timid_fold": N_("Folding a good hand"),
        "loose_knock": N_("Knocking at the wrong time"),
        "missed_knock": N_("Missing a knock"),
        "bad_exchange": N_("Exchanging a hand that you should keep"),
        "missed_exchange": N_("Keeping a hand that you should exchange"),
        "challenge": N_("Misjudging a rival's exchange"),
    }

    def chances(self, outcomes: ToepenOutcomes) -> dict[str, float]:
        measures = {"deal": WINS_DEAL, "trick": ("wins_trick",), "fold": ("folds",)}
        return {name: outcomes.mean(measure) for name, measure in measures.items()}

    @staticmethod
    def name(action: str) -> Phrase | Card:
        nouns = {
            "keep": N_("keeping your hand"),
            "exchange": N_("an exchange"),
            "challenge": N_("a challenge"),
            "pass": N_("passing"),
            "knock": N_("a knock"),
            "stay": N_("staying"),
            "fold": N_("folding"),
            "signal": N_("a signal"),
        }
        return CARDS.get(action) or phrase(nouns[action])

    @property
    def _lives_left(self) -> int:
        return self.view.rules.lives - self.view.scores[self.view.seat]

    @property
    def _fold_cost(self) -> int:
        return self.view.stake - 1

    def is_bluff(self, action: str) -> bool:
        return action == "exchange" and not earns_exchange(self.view.hand, self.view.rules)

    def by_rule(self, action: str) -> Phrase | None:
        if action == "signal":
            template = N_("A signal tells your rivals about your jacks, which can make an exchange look honest. "
                          "The advice does not measure that.")  # fmt: skip
            return phrase(template)
        if self.view.phase in ("answer", "poverty") and self._fold_cost >= self._lives_left:
            if action == "fold":
                return phrase(N_("Folding costs your last life, so it can never be better than staying."))
            return phrase(N_("Folding would cost your last life, so you have nothing to lose by staying."))
        return None

    def describe(self, outcomes: ToepenOutcomes) -> Phrase:
        action, often = outcomes.action, outcomes.frequency(WINS_DEAL)
        if action == "fold":
            return phrase(N_("Folding costs you {lives} for certain."), lives=LifeCount(self._fold_cost))
        if action == "challenge":
            return self._bluff_odds(outcomes)
        if action == "knock":
            template = N_("A knock raises the stake to {stake}, and you then win the deal {often}.")
            return phrase(template, stake=self.view.stake + 1, often=often)
        if self.is_bluff(action):
            return self._bluff_risk(outcomes)
        templates = {
            "keep": N_("If you keep your hand, you win the deal {often}."),
            "exchange": N_("Your cards have earned an exchange, and with a new hand you win the deal {often}."),
            "stay": N_("If you stay, you win the deal {often}."),
            "pass": N_("If you pass, you win the deal {often}."),
        }
        if action == "pass" and self.view.phase == "challenge":
            return phrase(N_("Passing risks nothing."))
        template = templates.get(action, N_("After {card} you win the deal {often}."))
        return phrase(template, card=self.name(action), often=often)

    def causes(self, comparison: Comparison) -> Iterator[Cause]:
        explain = {
            "keep": self._keep,
            "exchange": self._exchange,
            "knock": self._knock,
            "stay": self._stay,
            "fold": self._fold,
            "challenge": self._challenge,
            "pass": self._no_knock if self.view.phase == "knock" else self._no_challenge,
        }
        return explain.get(comparison.better.action, self._card)(comparison)

    def plain_gain(self, comparison: Comparison) -> Cause | None:
        blanks = {"better": self.name(comparison.better.action), "worse": self.name(comparison.worse.action)}
        if comparison.gain(LIVES) < 0:
            measure, direction = LIVES, -1
            against = N_("{worse} costs you about {lives} lives more than {better}, on average.")
            in_favour = N_("{better} costs you about {lives} lives less than {worse}, on average.")
        else:
            measure, direction = RIVAL_LIVES, 1
            against = N_("After {worse} your rivals lose about {lives} lives less than after {better}, on average.")
            in_favour = N_("After {better} your rivals lose about {lives} lives more than after {worse}, on average.")
        if comparison.gain(measure) * direction <= 0 or not (lives := comparison.difference(measure)):
            return None
        blame, praise = (phrase(template, lives=lives, **blanks) for template in (against, in_favour))
        return Cause(kind="other", weight=1, measure=measure, direction=direction, against=[blame], in_favour=[praise])

    def _contrast(
        self, comparison: Comparison, measure: Measure, direction: int, kind: str, of_better: str, of_worse: str
    ) -> Iterator[Cause]:
        """A cause with a sentence for each action, if the measure does differ in that direction.

        The templates may use the blanks `often`, `better` and `worse`.
        """
        gain = comparison.gain(measure) * direction
        if gain > 0 and (frequencies := comparison.frequencies(measure)):
            names = {"better": self.name(comparison.better.action), "worse": self.name(comparison.worse.action)}
            good, bad = (
                phrase(of_better, often=frequencies[0], **names),
                phrase(of_worse, often=frequencies[1], **names),
            )
            yield Cause(
                kind=kind,
                weight=DEAL_WORTH * gain,
                measure=measure,
                direction=direction,
                against=[bad, good],
                in_favour=[good, bad],
                brief=phrase(
                    N_("You win the deal {often} after {better}, and {rarely} after {worse}."),
                    often=frequencies[0],
                    rarely=frequencies[1],
                    **names,
                )
                if measure == WINS_DEAL
                else None,
            )

    def _card(self, comparison: Comparison) -> Iterator[Cause]:
        """How the deal is won comes first, and how often it is won second."""
        plain = N_("After {better} you win the deal {often}."), N_("After {worse} you win the deal {often}.")
        if not (deal := next(self._contrast(comparison, WINS_DEAL, 1, "last_card", *plain), None)):
            return
        leading = (
            N_("After {better} you lead the last trick, and so choose its suit, {often}."),
            N_("After {worse} you get to lead the last trick {often}."),
        )
        following = (
            N_("After {better} the last trick is led in a suit that you lack {often}."),
            N_("After {worse} a rival leads the last trick in a suit that you lack {often}."),
        )
        means = [
            *self._contrast(comparison, LEADS_LAST, 1, "last_lead", *leading),
            *self._contrast(comparison, CANNOT_FOLLOW, -1, "last_card", *following),
        ]
        ways = [cause for cause in means if cause.weight >= deal.weight] + list(self._winning_cards(comparison))
        for way in sorted(ways, key=lambda cause: -cause.weight)[:1]:
            yield replace(way, weight=1.1 * deal.weight)
        yield deal

    def _winning_cards(self, comparison: Comparison) -> Iterator[Cause]:
        """The cards that win the last trick more often after the better card."""
        better, worse = CARDS[comparison.better.action], CARDS[comparison.worse.action]
        # What the better card would have won, had it been kept, is no gain.
        given_up = comparison.worse.mean(("wins_with", better))
        for card in self.view.hand:
            measure = ("wins_with", card)
            gain = comparison.gain(measure) - (given_up if card == worse else 0)
            if gain < comparison.gain(WINS_DEAL) / 2 or not (frequencies := comparison.frequencies(measure)):
                continue
            if card == worse:
                good = phrase(
                    N_("{better} keeps {card}, which wins you the last trick {often}."),
                    better=better,
                    card=card,
                    often=frequencies[0],
                )
                bad = phrase(
                    N_("{card} is a card to keep: it wins you the last trick {often}."), card=card, often=frequencies[0]
                )
                against, in_favour = [bad], [good]
            else:
                template = N_("After {action} your {card} wins the last trick {often}.")
                echo = N_("After {action} that happens {often}.")
                sides = list(zip((better, worse), frequencies, strict=True))
                good, bad = (phrase(template, action=action, card=card, often=often) for action, often in sides)
                good_too, bad_too = (phrase(echo, action=action, often=often) for action, often in sides)
                against, in_favour = [bad, good_too], [good, bad_too]
            yield Cause(
                kind="last_card",
                weight=NAMED_CARD_BONUS * DEAL_WORTH * gain,
                measure=measure,
                direction=1,
                against=against,
                in_favour=in_favour,
            )

    def _weakness(self, outcomes: Outcomes) -> list[Phrase]:
        """The main way in which the seat fails to win the deal after an action, if one stands out."""
        view = self.view
        if view.tricks_played == HAND_SIZE - 1 and view.trick:
            card = view.hand[0] if view.hand else view.trick[view.trick_seats.index(view.seat)]
            if takes(card, view.trick):
                return [phrase(N_("A rival who has yet to play may well beat your {card}."), card=card)] * (
                    outcomes.mean(WINS_DEAL) < 1 - NOTABLE
                    and len(view.trick) + bool(view.hand) < view.folded.count(False)
                )
            return [phrase(N_("Your {card} cannot win the last trick."), card=card)]
        templates: dict[Measure, str] = {
            CANNOT_FOLLOW: N_("A rival chooses the last suit, and picks one that you lack {often}."),
            ("is_beaten",): N_("Your card in the last trick is beaten by a higher one {often}."),
            ("folds",): N_("A later knock makes you fold {often}."),
        }
        # A later fold follows from the cards, so it is named only if they do not explain much by themselves.
        main = max(templates, key=lambda measure: outcomes.mean(measure) / (2 if measure == ("folds",) else 1))
        often = outcomes.frequency(main)
        return [phrase(templates[main], often=often)] if often.share >= NOTABLE else []

    def _fold(self, comparison: Comparison) -> Iterator[Cause]:
        staying, cost = comparison.worse, LifeCount(self._fold_cost)
        often, lives = staying.frequency(WINS_DEAL), staying.average(LIVES)
        if staying.worlds >= ENOUGH_WORLDS and comparison.gain(LIVES) < 0 and lives.shown > self._fold_cost:
            template = N_("If you stay, you win the deal {often}, and lose about {lives} lives on average.")
            measure, direction = LIVES, -1
        else:
            template = N_("If you stay, you win the deal {often}. Losing it costs {stake}, and you have {left}.")
            measure, direction = WINS_DEAL, 0
        risk = phrase(template, often=often, lives=lives, stake=LifeCount(self.view.stake), left=self._lives_left)
        folding, weakness = phrase(N_("Folding limits your loss to {lives}."), lives=cost), self._weakness(staying)
        yield Cause(
            kind="loose_stay",
            weight=1,
            measure=measure,
            direction=direction,
            against=[risk, *weakness, folding],
            in_favour=[folding, risk, *weakness],
        )

    def _stay(self, comparison: Comparison) -> Iterator[Cause]:
        staying = comparison.better
        assert isinstance(staying, ToepenOutcomes)
        often, card, lives = staying.frequency(WINS_DEAL), staying.winning_card(), staying.average(LIVES)
        if comparison.gain(WINS_DEAL) <= 0 or not often.shown:
            return
        if card:
            hope = phrase(N_("If you stay, you win the deal {often}, mostly with {card}."), often=often, card=card)
        else:
            hope = phrase(N_("If you stay, you win the deal {often}."), often=often)
        if staying.worlds >= ENOUGH_WORLDS and comparison.gain(LIVES) < 0 and lives.shown < self._fold_cost:
            gain = [phrase(N_("Staying costs you about {lives} lives on average."), lives=lives)]
        elif comparison.gain(RIVAL_LIVES) > 0 and (extra := comparison.difference(RIVAL_LIVES)):
            gain = [phrase(N_("Staying also makes your rivals lose about {lives} lives more."), lives=extra)]
        else:
            gain = []
        folding = phrase(N_("Folding costs you {lives} for certain."), lives=LifeCount(self._fold_cost))
        yield Cause(
            kind="timid_fold",
            weight=1,
            measure=WINS_DEAL,
            direction=1,
            against=[folding, hope, *gain],
            in_favour=[hope, *gain, folding],
        )

    @property
    def _rival_life(self) -> float:
        """What one rival's life is worth beside one's own."""
        return 1 / max(self.view.out.count(False) - 1, 1)

    def _knock(self, comparison: Comparison) -> Iterator[Cause]:
        knocking = comparison.better
        scares = N_("A knock makes rivals fold, and you then win the deal {often}.")
        waits = N_("If you pass, you win the deal {often}.")
        yield from self._contrast(comparison, WINS_DEAL, 1, "missed_knock", scares, waits)
        if comparison.gain(RIVAL_LIVES) > 0 and (lives := comparison.difference(RIVAL_LIVES)):
            template = N_("A knock raises the stake to {stake} in a deal that you win {often}.")
            raising = phrase(template, stake=self.view.stake + 1, often=knocking.frequency(WINS_DEAL))
            costs = phrase(N_("It costs your rivals about {lives} lives more than passing does."), lives=lives)
            spares = phrase(N_("Passing lets your rivals off with about {lives} lives less."), lives=lives)
            yield Cause(
                kind="missed_knock",
                weight=lives.value * self._rival_life,
                measure=RIVAL_LIVES,
                direction=1,
                against=[spares, raising],
                in_favour=[raising, costs],
                brief=phrase(N_("A knock also costs your rivals about {lives} lives more."), lives=lives),
            )

    def _no_knock(self, comparison: Comparison) -> Iterator[Cause]:
        knocking = comparison.worse
        if comparison.gain(LIVES) < 0 and (lives := comparison.difference(LIVES)):
            losing = knocking.frequency(("loses_deal",))
            if losing.share > 1 / 3:
                template = N_("A knock raises the stake to {stake} in a deal that you lose {often}.")
            else:
                template = N_("A knock gains you little here, and raises your own risk to {stake} lives.")
            raising = phrase(template, stake=self.view.stake + 1, often=losing)
            costs = phrase(N_("The knock costs you about {lives} lives more than passing."), lives=lives)
            saves = phrase(N_("Passing saves you about {lives} lives on average."), lives=lives)
            yield Cause(
                kind="loose_knock",
                weight=lives.value,
                measure=LIVES,
                direction=-1,
                against=[raising, *self._weakness(knocking), costs],
                in_favour=[saves, raising],
            )
        if comparison.gain(RIVAL_LIVES) > 0 and (lives := comparison.difference(RIVAL_LIVES)):
            folds = knocking.frequency(RIVALS_FOLD)
            if folds.share >= NOTABLE:
                early = phrase(N_("A knock now is too early: all your rivals fold cheaply {often}."), often=folds)
            else:
                early = phrase(N_("A knock now is too early: it warns your rivals while folding is still cheap."))
            waits = phrase(N_("If you pass for now, your rivals lose about {lives} lives more."), lives=lives)
            yield Cause(
                kind="loose_knock",
                weight=lives.value * self._rival_life,
                measure=RIVAL_LIVES,
                direction=1,
                against=[early, waits],
                in_favour=[waits, early],
            )

    def _bluff_risk(self, exchanging: Outcomes) -> Phrase:
        template = N_("With {cards} in your hand, an exchange is a bluff. It is caught {often}, and costs you a life.")
        cards = tuple(card for card in self.view.hand if card.rank < JACK)
        return phrase(template, cards=cards, often=exchanging.frequency(LOSES_CHALLENGE))

    def _keep(self, comparison: Comparison) -> Iterator[Cause]:
        old, new = (
            N_("If you keep your hand, you win the deal {often}."),
            N_("With a new hand you win the deal {often}."),
        )
        yield from self._contrast(comparison, WINS_DEAL, 1, "bad_exchange", old, new)
        if (caught := -comparison.gain(LOSES_CHALLENGE)) > 0.05:
            risk, often = self._bluff_risk(comparison.worse), comparison.worse.frequency(LOSES_CHALLENGE)
            yield Cause(
                kind="bad_exchange",
                weight=caught,
                measure=LOSES_CHALLENGE,
                direction=-1,
                against=[risk],
                in_favour=[phrase(N_("Keeping your hand is free.")), risk],
                brief=phrase(N_("An exchange is also a bluff, which is caught {often}."), often=often),
            )

    def _exchange(self, comparison: Comparison) -> Iterator[Cause]:
        if earns_exchange(self.view.hand, self.view.rules):
            new = N_("Your cards have earned an exchange, and with a new hand you win the deal {often}.")
        else:
            new = N_("An exchange is a bluff, but with a new hand you win the deal {often}.")
        old = N_("If you keep your hand, you win the deal {often}.")
        yield from self._contrast(comparison, WINS_DEAL, 1, "missed_exchange", new, old)
        if earns_exchange(self.view.hand, self.view.rules) and (trapped := comparison.gain(CHALLENGED)) > 0.05:
            often = comparison.better.frequency(CHALLENGED)
            template = N_("Your cards have earned an exchange. A rival challenges it {often}, and loses a life.")
            trap = phrase(template, often=often)
            yield Cause(
                kind="missed_exchange",
                weight=trapped * self._rival_life,
                measure=CHALLENGED,
                direction=1,
                against=[phrase(N_("Keeping your hand passes up an exchange that has no risk.")), trap],
                in_favour=[trap],
                brief=phrase(N_("A rival also challenges the exchange {often}, and loses a life."), often=often),
            )

    def _bluff_odds(self, challenging: Outcomes) -> Phrase:
        template = N_("{rival} is bluffing {often}, and then a challenge costs {rival} a life.")
        return phrase(template, rival=SeatName(self.view.exchanger or 0), often=challenging.frequency(WINS_CHALLENGE))

    def _challenge(self, comparison: Comparison) -> Iterator[Cause]:
        sentences = [self._bluff_odds(comparison.better)]
        if comparison.better.mean(WINS_CHALLENGE) < 0.55:
            sentences.append(phrase(N_("At this score, that is worth the risk of losing one yourself.")))
        against = [phrase(N_("Passing may let a bluff go unpunished.")), *sentences]
        yield Cause(
            kind="challenge", weight=1, measure=WINS_CHALLENGE, direction=1, against=against, in_favour=sentences
        )

    def _no_challenge(self, comparison: Comparison) -> Iterator[Cause]:
        honest, rival = comparison.worse.frequency(LOSES_CHALLENGE), SeatName(self.view.exchanger or 0)
        if not honest.shown:
            return
        template = N_("{rival} has earned the exchange {often}, and then a challenge costs you a life.")
        sentences = [phrase(template, rival=rival, often=honest)]
        if (others := comparison.better.frequency(CHALLENGED)).share >= NOTABLE:
            sentences.append(phrase(N_("If you pass, another player takes that risk {often}."), often=others))
        elif honest.share < 0.55:
            sentences.append(phrase(N_("Your own life counts for more than one of a rival's.")))
        in_favour = [phrase(N_("Passing risks nothing.")), *sentences]
        yield Cause(
            kind="challenge", weight=1, measure=LOSES_CHALLENGE, direction=-1, against=sentences, in_favour=in_favour
        )
