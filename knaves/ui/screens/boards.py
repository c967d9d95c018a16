"""The analysis board of a record's deal, and that of a study or a typed position."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any

from knaves.analysis.retrograde import match_leading_to
from knaves.analysis.steps import NO_TRICKS, dealt_again, match_before, open_position
from knaves.analysis.variations import Variations
from knaves.engine.card_words import with_symbols
from knaves.engine.cards import CARDS
from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.match import Match
from knaves.matches.records import Reading, read_record
from knaves.matches.written_actions import UNSEEN
from knaves.solver import measures
from knaves.studies.play import PlayedCard, best_line, step, value_of
from knaves.studies.study import Study, pass_to_card
from knaves.studies.supply import mistake_study, position_study
from knaves.studies.titles import title_text
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext
from knaves.ui.app import App
from knaves.ui.presenters.open_table import open_table, with_record_names
from knaves.ui.presenters.study_table import StudyTable
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Button, Hand, Tile
from knaves.ui.screens.board import Board, BoardMoment
from knaves.ui.screens.sharing import deal_address, position_address, share_buttons, share_deal, share_position
from knaves.ui.screens.study_pages import rules_of_play
from knaves.ui.screens.walkthrough import deal_buttons


def _deal_after(deal: Deal[Any], action: str) -> Deal[Any]:
    deal = deal.copy()
    deal.take(action)
    return deal


class DealBoard(Board[Deal[Any]]):
    """The main line is the deal as it was played. Open-hand values are for the seat to move."""

    def __init__(self, app: App, reading: Reading, number: int, names: Names, at: int = 0) -> None:
        self._reading, self._number = reading, number
        match = reading.match
        played = match.deals[number - 1]
        line = Variations(dealt_again(match, played), _deal_after, played.actions())
        line.index = at
        title = gettext("Board · {game} · deal {number}", game=gettext(match.game.title), number=number)
        super().__init__(app, title, with_record_names(names, reading), line)

    def moment(self) -> BoardMoment:
        reading, deal = self._reading, self.line.now
        table, known = open_table(reading, deal, self.names), reading.known(deal)
        mover, legal = known.to_move, [action for action in known.legal_actions() if action != UNSEEN]
        if self.line.fork is None and self.index < len(self.line.main):
            # Of a hand that was not seen, only what it did is known.
            recorded = reading.known(reading.match.deals[self._number - 1]).action(self.index + 1).action
            legal += [recorded] * (mover is not None and recorded == self.line.next_action and recorded not in legal)
        position, excuse = open_position(reading, deal)
        if deal.phase != "play" and excuse != NO_TRICKS and not known.why_no_position():
            excuse = gettext("no card is due")
        return BoardMoment(
            table.table(table.hand(), mover=mover),
            table.facts(),
            table.reference,
            mover,
            legal,
            table.words,
            None if excuse else position,
            excuse or "",
            known.view(mover or 0),
            known.why_no_turn(),
        )

    def _match(self) -> Match:
        match = match_before(self._reading.match, self._number, 0)
        for action in self.line.actions[: self.index]:
            match.play(action)
        return match

    def study(self) -> Callable[[], Study]:
        return partial(mistake_study, self._match(), self._number, self.index)

    def copied(self) -> str:
        """Where there is no position, the record so far serves, unless the seed has filled it in."""
        return super().copied() or (json.dumps(self._match().record()) if self._reading.lists_every_card else "")

    def more_tools(self) -> list[Button]:
        share = partial(share_deal, self.app, self._reading, self._number, self.names, self._moment.position)
        return [*deal_buttons(self._reading.match, self._number, self._open_deal), *share_buttons(self.app, share)]

    @cached_property
    def address(self) -> str:
        return deal_address(self._reading, self._number, self.names)

    def _open_deal(self, number: int) -> None:
        self.app.replace(DealBoard(self.app, self._reading, number, self.names))


class StudyBoard(Board[tuple[PlayedCard, ...]]):
    """The main line is best play, if the position is small enough. Open-hand values are for its hero."""

    def __init__(self, app: App, study: Study) -> None:
        self._study, start = study, study.position
        value = value_of(start) if start.size <= measures.MAX_CARDS else None
        main = [] if value is None else [played.card for played in best_line(start, value)]

        def advance(steps: tuple[PlayedCard, ...], card: str) -> tuple[PlayedCard, ...]:
            return (*steps, step(steps[-1].after if steps else start, CARDS[card]))

        title = " · ".join(filter(None, [gettext("Board"), with_symbols(title_text(study.title))]))
        super().__init__(app, title, Names(start.hero), Variations((), advance, main))
        if _own_past(study) is None:
            self.advice_template = N_("Advice, if the earlier tricks went as we suppose: {advice}")

    @cached_property
    def address(self) -> str:
        return position_address(self._study.position)

    def more_tools(self) -> list[Button]:
        return share_buttons(self.app, partial(share_position, self.app, self._moment.position or self._study.position))

    def moment(self) -> BoardMoment:
        start, steps = self._study.position, self.line.now
        table = StudyTable(start, 0, steps)
        position, held = table.position, table.position.hand(start.hero)
        hand = Hand([Tile(card) if card in held else None for card in start.hand(start.hero)])
        return BoardMoment(
            table.table(hand),
            [fact for fact in table.facts() if fact.id != "target"],
            partial(rules_of_play, table),
            position.to_move if position.size else None,
            position.legal_cards() if position.size else (),
            lambda card: gettext("play {card}", card=with_symbols(card)),
            position if position.size else None,
            "" if position.size else gettext("play is over"),
            partial(_view_after, self._study, tuple(played.card for played in steps)),
        )

    def study(self) -> Callable[[], Study]:
        position = StudyTable(self._study.position, 0, self.line.now).position
        return partial(position_study, position._replace(hero=position.to_move))


def _view_after(study: Study, cards: tuple[str, ...]) -> View | str:
    """The view of the seat to move after these cards, or why there is none."""
    if (past := _past_of(study)) is None:
        return gettext("no deal was found that leads to this position")
    match = past.copy()
    for card in cards:
        match.play(card)
        pass_to_card(match)
    return match.view(match.to_move or 0)


@lru_cache(maxsize=4)
def _past_of(study: Study) -> Match | None:
    """The study's own deal if it has one, and else an invented one."""
    return _own_past(study) or match_leading_to(study.position._replace(hero=study.position.to_move))


def _own_past(study: Study) -> Match | None:
    """The match of the study's record, if that gives every card and leads to the position."""
    with suppress(KnavesError):
        reading = read_record(study.record or {})
        pass_to_card(own := reading.match)
        if reading.lists_every_card and own.deal.position() == study.position._replace(hero=study.position.to_move):
            return own
    return None
