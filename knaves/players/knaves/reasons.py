"""Says why one action is better than another in Knaves: who takes each jack, and who takes the tricks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from knaves.engine.cards import CARD_BY_CODE, CARDS, JACK, Card
from knaves.games.knaves import REVOKE_PENALTY, KnavesView
from knaves.games.knaves.evidence import read_knowledge
from knaves.players.explainer import Cause, Explainer
from knaves.players.knaves.easy import JACKS, fair_actions, penalty_of, winning_place
from knaves.players.knaves.revoke_odds import suspicion
from knaves.players.outcomes import Comparison, Outcomes
from knaves.players.phrases import Blank, Frequency, Phrase, PointCount, SeatName, SuitName, phrase
from knaves.support.language import N_

NOBODY = -1
# A point that the seat gains is also one that a rival loses, and each rival counts about half.
OWN_POINT = 1.5
# If one card wins the trick this much more often than another, the lead is taken to be their difference.
LEAD_CHANGES = 0.5
# A jack that is taken in plain sight is the easiest cause to act on, so it is preferred to weightier ones.
IN_SIGHT_BONUS = 4
# A smaller difference in how often a jack is taken explains little.
NOTABLE = 0.04
WINS_TRICK = ("wins_trick",)


class KnavesOutcomes(Outcomes):
    """`outcome.pxd` has the fields."""

    def wins_trick(self) -> Sequence[int]:
        return self.equals(self.seat, "trick_winner")

    def is_trumped(self, trump: int) -> Sequence[int]:
        winners = zip(self.column("trick_winner"), self.column("trick_card"), strict=True)
        return [winner != self.seat and CARD_BY_CODE[card].suit == trump for winner, card in winners]

    def takes_jack(self, seat: int, suit: int) -> Sequence[int]:
        return self.equals(seat, "jack_taker", suit)

    def jack_dropped(self, suit: int, rival: int | None) -> Sequence[int]:
        """Whether the seat takes the jack in this trick, from this rival or from either."""
        players = zip(self.column("jack_taker", suit), self.column("jack_player", suit), strict=True)
        return [
            taker == self.seat and player not in (NOBODY, self.seat) and rival in (None, player)
            for taker, player in players
        ]

    def catches(self, suit: int, card: Card) -> Sequence[int]:
        """Whether the seat takes the jack in a trick that this card wins."""
        catchers = zip(self.column("jack_taker", suit), self.column("jack_catcher", suit), strict=True)
        return [taker == self.seat and catcher == card.code for taker, catcher in catchers]

    def wins_later(self, card: Card) -> Sequence[int]:
        return [ranks >> card.rank & 1 for ranks in self.column("later_winners", card.suit)]

    def honest(self) -> Sequence[int]:
        return self.equals(0, "revoked")

    def net_points(self, penalties: Sequence[int]) -> Sequence[int]:
        """The seat's tricks from here, less its jacks and fines."""
        points = [
            won - fined for won, fined in zip(self.column("tricks", self.seat), self.column("fines"), strict=True)
        ]
        for suit, penalty in enumerate(penalties):
            takes = self.values(("takes_jack", self.seat, suit))
            points = [each - penalty * taken for each, taken in zip(points, takes, strict=True)]
        return points


class KnavesExplainer(Explainer):
    view: KnavesView
    outcomes_type = KnavesOutcomes
    mistake_kinds: ClassVar = {
        "took_jack": N_("Taking a jack that you could have avoided"),
        "kept_jack": N_("Holding on to a jack too long"),
        "kept_catcher": N_("Keeping high cards that catch a jack later"),
        "took_lead": N_("Taking the lead when it is dangerous"),
        "missed_trick": N_("Letting a trick go"),
        "spent_winner": N_("Spending cards that would win tricks later"),
        "helped_leader": N_("Helping your main rival"),
        "call": N_("Misjudging a revoke"),
    }

    def chances(self, outcomes: KnavesOutcomes) -> dict[str, float]:
        jacks = {str(jack): outcomes.mean(("takes_jack", self.view.seat, jack.suit)) for jack in JACKS}
        return {"trick": outcomes.mean(WINS_TRICK), **jacks}

    @staticmethod
    def name(action: str) -> Phrase | Card:
        verb, _, card = action.partition(":")
        if action in CARDS:
            return CARDS[action]
        if card:
            named = {"show": N_("showing {card}"), "demand": N_("demanding {card}")}
            return phrase(named.get(verb, N_("correcting to {card}")), card=CARDS[card])
        return phrase({"call": N_("a call"), "pass": N_("passing"), "stand": N_("letting your card stand")}[verb])

    def by_rule(self, action: str) -> Phrase | None:
        view, fine = self.view, PointCount(REVOKE_PENALTY)
        if action.startswith("show:"):
            template = N_("Showing {card} gains you nothing, and lets a rival demand it when it suits them.")
            return phrase(template, card=CARDS[action.removeprefix("show:")])
        if view.bound is not None:
            return phrase(N_("{card} was demanded, so you must play it."), card=view.bound)
        if action == "stand" and len(view.legal) == 1:
            return phrase(N_("You hold no {suit}, so there is nothing to correct."), suit=self._suit_led)
        if action == "stand":
            template = N_("You hold {suit}, so you have revoked. Correcting is free, but a call costs you {points}.")
            return phrase(template, suit=self._suit_led, points=fine)
        if action not in fair_actions(view):
            template = N_("{card} is a revoke, as you hold {suit}. If a rival calls it, you lose {points}.")
            return phrase(template, card=CARDS[action], suit=self._suit_led, points=fine)
        return None

    @property
    def _suit_led(self) -> SuitName:
        return SuitName(self.view.trick[0].suit)

    def _is_sure_to_win(self, action: str) -> bool | None:
        """Whether a card wins the trick, if the cards on the table settle that."""
        trick = self.view.trick
        if action not in CARDS or not trick:
            return None
        if winning_place((*trick, CARDS[action]), self.view.trump) < len(trick):
            return False
        return len(trick) == len(self.view.scores) - 1 or None

    def describe(self, outcomes: KnavesOutcomes) -> Phrase:
        if self.view.phase == "call":
            return self._revoke_odds(outcomes) if outcomes.action == "call" else phrase(N_("Passing risks nothing."))
        return self._trick_fate(outcomes.frequency(WINS_TRICK))

    def _trick_fate(self, often: Frequency) -> Phrase:
        action, is_sure = self.name(often.action), self._is_sure_to_win(often.action)
        if is_sure is not None:
            return phrase(
                N_("{card} wins this trick.") if is_sure else N_("{card} cannot win this trick."), card=action
            )
        if isinstance(action, Card):
            return phrase(N_("{card} wins this trick {often}."), card=action, often=often)
        return phrase(N_("After {action} you win this trick {often}."), action=action, often=often)

    def causes(self, comparison: Comparison) -> Iterator[Cause]:
        if self.view.phase == "call":
            yield from self._call(comparison)
            return
        jacks = [jack for jack in JACKS if penalty_of(self.view, jack)]
        for jack in jacks:
            yield from self._own_jack(comparison, jack)
        yield from self._own_tricks(comparison)
        yield from self._main_rival(comparison, jacks)

    def plain_gain(self, comparison: Comparison) -> Cause | None:
        measure = ("net_points", tuple(self.view.rules.jacks))
        if comparison.gain(measure) <= 0 or not (points := comparison.difference(measure)):
            return None
        better, worse = self.name(comparison.better.action), self.name(comparison.worse.action)
        gains = N_("{better} earns about {points} points more than {worse}, from small gains in tricks and jacks.")
        loses = N_("{worse} earns about {points} points less than {better}, from small losses in tricks and jacks.")
        return Cause(
            kind="other",
            weight=1,
            measure=measure,
            direction=1,
            against=[phrase(loses, better=better, worse=worse, points=points)],
            in_favour=[phrase(gains, better=better, worse=worse, points=points)],
        )

    def _own_jack(self, comparison: Comparison, jack: Card) -> Iterator[Cause]:
        measure = ("takes_jack", self.view.seat, jack.suit)
        if (saved := -comparison.gain(measure)) < NOTABLE or not (frequencies := comparison.frequencies(measure)):
            return
        rarely, often = frequencies
        kind, taking = self._how_jack_is_taken(comparison, jack, often, rarely)
        avoiding = self._how_jack_is_avoided(jack, rarely, comparison.gain(WINS_TRICK) >= LEAD_CHANGES)
        brief = N_("You also take {jack} {often} after {worse}, and {rarely} after {better}.")
        better, worse = self.name(rarely.action), self.name(often.action)
        is_in_sight = often.action == jack or jack in self.view.trick
        yield Cause(
            kind=kind,
            weight=OWN_POINT * saved * penalty_of(self.view, jack) * (IN_SIGHT_BONUS if is_in_sight else 1),
            measure=measure,
            direction=-1,
            against=[*taking, avoiding],
            in_favour=[avoiding, *taking],
            brief=phrase(brief, jack=jack, often=often, rarely=rarely, better=better, worse=worse),
        )

    def _how_jack_is_taken(
        self, comparison: Comparison, jack: Card, often: Frequency, rarely: Frequency
    ) -> tuple[str, list[Phrase]]:
        """The kind of mistake, and what goes wrong after the worse action."""
        view, worse, card = self.view, comparison.worse, CARDS.get(often.action)
        kind, catcher = "took_jack", None
        if card == jack and self._is_sure_to_win(jack):
            template = N_("{jack} wins this trick, so you take your own jack and pay {points}.")
        elif card == jack:
            template = N_("{jack} wins this trick itself {often}, and then you pay {points} for it.")
        elif card and jack in view.trick and self._is_sure_to_win(card):
            template = N_("{action} wins this trick with {jack} in it, so you pay {points}.")
        elif card and jack in view.trick:
            template = N_("{action} wins this trick {often}, and then you pay {points} for {jack}.")
        elif card and -comparison.gain(("jack_dropped", jack.suit, None)) >= (often.share - rarely.share) / 2:
            return kind, self._dropped_jack(worse, card, jack, often, rarely)
        elif rarely.action == jack:
            kind = "kept_jack"
            template = N_("After {action} you still hold {jack}, and you end up paying {points} for it {often}.")
        else:
            catcher = self._catcher(comparison, jack, often.share - rarely.share)
            kind, template = self._later_jack(comparison, jack, catcher)
        points, action = PointCount(penalty_of(view, jack)), self.name(often.action)
        return kind, [phrase(template, action=action, jack=jack, often=often, points=points, catcher=catcher or "")]

    def _catcher(self, comparison: Comparison, jack: Card, gap: float) -> Card | None:
        """The seat's card that catches the jack in most of the extra cases after the worse action, if one does."""
        kept = [card for card in self.view.hand if card != comparison.worse.action]
        extra = {card: -comparison.gain(("catches", jack.suit, card)) for card in kept}
        return max((card for card in kept if extra[card] >= gap / 2), key=extra.__getitem__, default=None)

    def _later_jack(self, comparison: Comparison, jack: Card, catcher: Card | None) -> tuple[str, str]:
        """The kind of mistake and its sentence, where the worse action leads to the jack in a later trick."""
        card = CARDS.get(comparison.worse.action)
        if catcher == jack:
            return "kept_jack", N_(
                "After {action} you take your own {jack} {often}: it wins a trick itself more often."
            )
        if card and catcher and card.suit == catcher.suit and card.rank < catcher.rank:
            return "kept_catcher", N_(
                "{action} spends a lower card, and leaves your {catcher} to catch {jack}. You take that jack {often}."
            )
        if card and comparison.gain(WINS_TRICK) <= -LEAD_CHANGES:
            return "took_lead", N_(
                "{action} is likely to win this trick and leave you to lead. After it you take {jack} {often}."
            )
        if catcher:
            return "kept_catcher", N_("After {action} you take {jack} {often}: your {catcher} catches it more often.")
        return "took_jack", N_("After {action} you take {jack} {often}, and pay {points} for it.")

    def _dropped_jack(
        self, worse: Outcomes, card: Card, jack: Card, often: Frequency, rarely: Frequency
    ) -> list[Phrase]:
        """A rival plays the jack to this trick, and the seat's card wins it."""
        view, dropped = self.view, worse.frequency(("jack_dropped", jack.suit, None))
        led, players = (view.trick or (card,))[0], worse.column("jack_player", jack.suit)
        rival = worse.usual(players, worse.values(dropped.measure))
        if rival is not None and worse.mean(("jack_dropped", jack.suit, rival)) < 0.9 * dropped.share:
            rival = None
        if rival is not None:
            dropped = worse.frequency(("jack_dropped", jack.suit, rival))
        dropped = replace(dropped, steps=often.steps)
        if jack.suit == led.suit and rival is None:
            template = N_("If you play {card}, a rival plays {jack} under it {often}, and you pay {points}.")
        elif jack.suit == led.suit:
            template = N_("If you play {card}, {rival} plays {jack} under it {often}, and you pay {points}.")
        elif rival is not None and self._is_proved_void(rival, led):
            template = N_("If you play {card}, {rival}, who has no {suit}, drops {jack} on it {often}, and you pay "
                          "{points}.")  # fmt: skip
        else:
            template = N_(
                "If you play {card}, a rival with no {suit} drops {jack} on it {often}, and you pay {points}."
            )
        first = phrase(
            template,
            card=card,
            jack=jack,
            often=dropped,
            points=PointCount(penalty_of(view, jack)),
            rival=SeatName(rival or 0),
            suit=SuitName(led.suit),
        )
        if dropped.shown > rarely.shown and often.shown - dropped.shown < 0.15:
            return [first]
        return [first, phrase(N_("With later tricks, you take that jack {often}."), often=often)]

    def _is_proved_void(self, rival: int, led: Card) -> bool:
        """With table penalties a discard proves nothing, unless a wrong call has confirmed it."""
        known = read_knowledge(self.view)
        return bool((known.proved if self.view.rules.table_penalties else known.voids)[rival] & led.bit)

    def _how_jack_is_avoided(self, jack: Card, rarely: Frequency, lead_changes: bool) -> Phrase:
        view, card = self.view, CARDS.get(rarely.action)
        cannot_win = self._is_sure_to_win(rarely.action) is False
        if card == jack and cannot_win:
            template = N_("{jack} cannot win this trick, so playing it now makes a rival pay for it.")
        elif card == jack:
            template = N_("If you play {jack} now, you take it yourself {often}.")
        elif jack in view.trick and cannot_win:
            template = N_("{action} loses this trick, and leaves {jack} to a rival.")
        elif card and card.suit == jack.suit == (view.trick or (card,))[0].suit and card.rank < JACK:
            template = N_("{action} is lower than {jack}, and after it you take that jack {often}.")
        elif card and jack not in view.hand and card.rank > JACK and (card.suit == jack.suit or cannot_win):
            template = N_("{action} gets a high card out of your hand, and you then take {jack} {often}.")
        elif card and lead_changes:
            template = N_("{action} is likely to win this trick, so you choose the next suit, and take {jack} {often}.")
        elif card and card.suit != view.trump and sum(own.suit == card.suit for own in view.hand) == 1:
            template = N_("{action} empties your {suit}, and you then take {jack} {often}.")
        else:
            template = N_("After {action} you take {jack} {often}.")
        return phrase(
            template, action=self.name(rarely.action), jack=jack, often=rarely, suit=SuitName((card or jack).suit)
        )

    def _own_tricks(self, comparison: Comparison) -> Iterator[Cause]:
        measure = ("tricks", self.view.seat)
        if (gain := comparison.gain(measure)) <= 0:
            return
        better, worse = self.name(comparison.better.action), self.name(comparison.worse.action)
        more: list[Phrase] = []
        fewer: list[Phrase] = []
        brief = None
        if tricks := comparison.difference(measure):
            blanks: dict[str, Blank | Card] = {"better": better, "worse": worse, "tricks": tricks}
            more = [phrase(N_("In all, {better} brings you about {tricks} tricks more than {worse}."), **blanks)]
            fewer = [phrase(N_("In all, {worse} brings you about {tricks} tricks fewer than {better}."), **blanks)]
            brief = phrase(N_("{better} also brings you about {tricks} tricks more."), **blanks)
        kind, against, in_favour = self._how_tricks_are_won(comparison, gain)
        if against or fewer:
            yield Cause(
                kind=kind,
                weight=OWN_POINT * gain,
                measure=measure,
                direction=1,
                against=against + fewer,
                in_favour=in_favour + more,
                brief=brief,
            )

    def _how_tricks_are_won(self, comparison: Comparison, gain: float) -> tuple[str, list[Phrase], list[Phrase]]:
        """The kind of mistake, the sentences against the worse action, and those in favour of the better."""
        view, better, worse = self.view, comparison.better, comparison.worse
        good, bad = CARDS.get(better.action), CARDS.get(worse.action)
        if comparison.gain(WINS_TRICK) >= gain / 2 and (frequencies := comparison.frequencies(WINS_TRICK)):
            winning, losing = map(self._trick_fate, frequencies)
            if bad and view.trump not in (None, bad.suit) and self._is_sure_to_win(bad) is None:
                trumped = worse.frequency(("is_trumped", view.trump))
                if trumped.share > max((1 - frequencies[1].share) / 2, 0.1):
                    template = N_("{card} is trumped {trumped}, and wins this trick {often}.")
                    losing = phrase(template, card=bad, trumped=trumped, often=frequencies[1])
            return "missed_trick", [losing, winning], [winning, losing]
        if not (good and bad):
            return "other", [], []
        kept = better.frequency(("wins_later", bad))
        # What the better card gives up, in this trick or later, must not cancel what the kept card wins.
        given_up = worse.mean(("wins_later", good)) + max(worse.mean(WINS_TRICK) - better.mean(WINS_TRICK), 0)
        if kept.share - given_up >= gain / 2 and kept.share >= 0.15 and not penalty_of(view, bad):
            keeps = phrase(N_("{good} keeps {bad}, which wins a later trick {often}."), good=good, bad=bad, often=kept)
            spends = phrase(N_("{card} is a card to keep: it would win a later trick {often}."), card=bad, often=kept)
            enough = (
                [phrase(N_("{card} is enough to win this trick."), card=good)] if self._is_sure_to_win(good) else []
            )
            return "spent_winner", [spends, *enough], [*enough, keeps]
        if comparison.gain(("later_ruffs",)) >= gain / 2:
            if bad.suit == view.trump != good.suit:
                spends = phrase(N_("{card} spends a trump that could win a trick in another suit."), card=bad)
                return "spent_winner", [spends], [phrase(N_("{card} saves your trumps."), card=good)]
            if good.suit not in (view.trump, bad.suit):
                template = N_("{card} leaves you fewer {suit}, and you win more tricks by trumping.")
                shortens = phrase(template, card=good, suit=SuitName(good.suit))
                return "other", [shortens], [shortens]
        return "other", [], []

    def _main_rival(self, comparison: Comparison, jacks: Sequence[Card]) -> Iterator[Cause]:
        """Points that move from one rival to the other matter as far as one of them is likelier to win the match."""
        chances, seat = self.seat_chances, self.view.seat
        other, rival = sorted(((seat + 1) % 3, (seat + 2) % 3), key=chances.__getitem__)
        if not 0.01 < chances[seat] < 0.99 or (tilt := chances[rival] / (chances[rival] + chances[other]) - 0.5) < 0.1:
            return
        good, bad = comparison.better, comparison.worse
        blanks: dict[str, Blank | Card] = {
            "rival": SeatName(rival),
            "better": self.name(good.action),
            "worse": self.name(bad.action),
        }
        danger = phrase(N_("{rival} is your main rival for the match."), **blanks)
        for jack in jacks:
            measure, spared = ("takes_jack", rival, jack.suit), ("takes_jack", other, jack.suit)
            if (gain := comparison.gain(measure)) > 0 and (frequencies := comparison.frequencies(measure)):
                often, rarely = frequencies
                moved = gain - good.mean(spared) + bad.mean(spared)
                first = N_("After {action}, {rival} pays for {jack} {often}.")
                of_good: dict[str, Blank | Card] = {"action": blanks["better"], "jack": jack, "often": often, **blanks}
                of_bad: dict[str, Blank | Card] = {"action": blanks["worse"], "jack": jack, "often": rarely, **blanks}
                second = N_("After {action} that happens {often}.")
                yield Cause(
                    kind="helped_leader",
                    weight=tilt * moved * penalty_of(self.view, jack),
                    measure=measure,
                    direction=1,
                    against=[danger, phrase(first, **of_bad), phrase(second, **of_good)],
                    in_favour=[danger, phrase(first, **of_good), phrase(second, **of_bad)],
                    brief=phrase(N_("{better} also gives {jack} to {rival}, your main rival, more often."), **of_good),
                )
        rival_tricks = ("tricks", rival)
        if (saved := -comparison.gain(rival_tricks)) > 0 and (tricks := comparison.difference(rival_tricks)):
            blanks["tricks"] = tricks
            gives = N_("After {worse}, {rival} takes about {tricks} tricks more than after {better}.")
            denies = N_("After {better}, {rival} takes about {tricks} tricks fewer than after {worse}.")
            yield Cause(
                kind="helped_leader",
                weight=tilt * (saved + good.mean(("tricks", other)) - bad.mean(("tricks", other))),
                measure=rival_tricks,
                direction=-1,
                against=[danger, phrase(gives, **blanks)],
                in_favour=[danger, phrase(denies, **blanks)],
                brief=phrase(N_("{better} also leaves {rival}, your main rival, fewer tricks."), **blanks),
            )

    def _revoke_odds(self, calling: Outcomes) -> Phrase:
        certainty = suspicion(self.view, read_knowledge(self.view))
        if certainty == 1:
            template = N_("The cards prove that {rival} still holds {suit}, so a call takes {points} from them.")
        elif certainty == 0:
            template = N_("The cards prove that {rival} has no {suit}, so a call would be wrong.")
        else:
            template = N_("{rival} still holds {suit} {often}, and then a call takes {points} from them.")
        rival, often = SeatName(self.view.subject or 0), calling.frequency(("revoked",))
        return phrase(template, rival=rival, suit=self._suit_led, often=often, points=PointCount(REVOKE_PENALTY))

    def _call(self, comparison: Comparison) -> Iterator[Cause]:
        cost = self.view.rules.wrong_call
        if comparison.better.action == "call":
            calling, measure = self._revoke_odds(comparison.better), ("revoked",)
            free = [] if cost else [phrase(N_("A wrong call is free."))]
            passing = phrase(N_("Passing may let a revoke go unpunished."))
            against, in_favour = [passing, calling, *free], [calling, *free]
        elif cost:
            template, measure = N_("A call is wrong {often}, and then it costs you {points}."), ("honest",)
            calling = phrase(template, often=comparison.worse.frequency(measure), points=PointCount(cost))
            against, in_favour = [calling], [phrase(N_("Passing risks nothing.")), calling]
        else:
            return
        yield Cause(kind="call", weight=1, measure=measure, direction=0, against=against, in_favour=in_favour)
