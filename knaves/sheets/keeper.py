"""Keeps a score sheet: takes each tap, saves it, and can undo it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from knaves.engine.standing import Standing
from knaves.games import find_game
from knaves.matches.seat_names import read_names
from knaves.sheets.ledger import Ledger, SheetTable, score_match
from knaves.sheets.lines import LARGEST_POINTS, DealLine, Mark, ScoreSheet, SheetMatch
from knaves.sheets.scorer import Scorer
from knaves.storage import Save, Storage
from knaves.support.errors import IllegalActionError, KnavesError
from knaves.support.language import gettext, ngettext
from knaves.support.numbers import find_number
from knaves.support.structure import structure, unstructure
from knaves.support.text import listed, quoted

LONGEST_NAME = 20


class LinePlace(NamedTuple):
    """Where a finished line is. Both count from 0."""

    match: int
    line: int


def checked_names(typed: str | Sequence[str]) -> tuple[str, ...]:
    """From a list, or from text with commas or else spaces between the names.

    >>> checked_names("Anna  Bram"), checked_names("Jan Pieter, Cato,")
    (('Anna', 'Bram'), ('Jan Pieter', 'Cato'))
    """
    names = read_names(" ".join(typed.split()).strip(",; ") if isinstance(typed, str) else list(typed))
    for name in names:
        if find_number(name) is not None:
            raise KnavesError(gettext("A number cannot be a name, as {name} is.", name=quoted(name)))
        if len(name) > LONGEST_NAME:
            raise KnavesError(gettext("A name on the sheet has at most {limit} characters.", limit=LONGEST_NAME))
    return names


def new_sheet(game_name: str, names: Sequence[str], rules: Mapping[str, object]) -> ScoreSheet:
    """In a game for any number of players, the names give that number.

    >>> new_sheet("toepen", ["Anna", "Bram"], {"lives": 5}).table_rules.seats
    2
    """
    game, names = find_game(game_name), checked_names(names)
    if option := game.rules.seats_option:
        counts = [count for count in game.rules.options()[option].choices if isinstance(count, int)]
        if len(names) not in counts:
            message = gettext(
                "{game} needs {least} to {most} names, not {count}.",
                game=gettext(game.title),
                least=counts[0],
                most=counts[-1],
                count=len(names),
            )
            raise KnavesError(message)
        rules = {option: len(names), **rules}
    table_rules = game.rules.read(rules)
    if len(names) != table_rules.seats:
        raise KnavesError(
            ngettext(
                "{game} needs {count} name here, not {given}.",
                "{game} needs {count} names here, not {given}.",
                table_rules.seats,
                game=gettext(game.title),
                given=len(names),
            )
        )
    return ScoreSheet(game.name, tuple(names), dict(table_rules.spelled()))


def read_sheet(save: Save) -> ScoreSheet:
    """Raises KnavesError if the save is damaged."""
    sheet = structure(save.state, ScoreSheet)
    return replace(sheet, names=checked_names(sheet.names))


def stored_sheets(storage: Storage) -> list[tuple[Save, ScoreSheet]]:
    """The latest first. A damaged one is set aside."""
    sheets = []
    for save in storage.sheets():
        try:
            sheets.append((save, read_sheet(save)))
        except KnavesError as error:
            save.set_aside(str(error))
    return sheets


class ScoreKeeper:
    """A change that the rules do not allow raises KnavesError and changes nothing. Any other is saved at once."""

    def __init__(self, save: Save, sheet: ScoreSheet) -> None:
        self.save, self.sheet = save, sheet
        self.table = SheetTable.of(sheet)
        self.ledger = score_match(self.table, sheet.matches[-1])  # Of the last match, which is the one in play.
        self._earlier: list[ScoreSheet] = []

    @classmethod
    def start(cls, storage: Storage, sheet: ScoreSheet) -> Self:
        keeper = cls(storage.new_sheet(), sheet)
        keeper._store(sheet)
        return keeper

    def ledger_of(self, match: int) -> Ledger:
        return score_match(self.table, self.sheet.matches[match])

    def current_scorer(self) -> Scorer:
        """Of the deal that is being entered. The match is not over."""
        return self.table.scorer(self.ledger.standing, self.ledger.match.current.marks)

    def add(self, *marks: Mark) -> None:
        """Writes marks on the deal that is being entered. Once they tell the whole deal, the next begins."""
        current = self._open_line()
        line = replace(current, marks=(*current.marks, *marks))
        result = self.table.scorer(self.ledger.standing, line.marks).result
        if result is None:
            self._change(-1, replace(self.ledger.match, current=line))
        else:
            self._finish(replace(line, points=result.points))

    def add_by_hand(self, points: Sequence[int]) -> None:
        """Ends the deal that is being entered with this result, whatever its marks."""
        line = self._open_line()
        self._finish(replace(line, points=self._checked_points(self.ledger.standing, points), by_hand=True))

    def set_dealer(self, seat: int, place: LinePlace | None = None) -> None:
        """For a finished line, or else for the deal that is being entered."""
        standing = self._standing_before(place) if place else self.ledger.standing
        if seat not in self.table.blank_deal(standing).possible_dealers():
            raise IllegalActionError(gettext("{name} is out.", name=self.sheet.names[seat]))
        if place:
            self._replace_line(place, replace(self.line(place), dealer=seat))
        else:
            self._change(-1, replace(self.ledger.match, current=replace(self._open_line(), dealer=seat)))

    def set_score(self, seat: int, score: int) -> None:
        """Corrects a total by hand. The difference is written on the last line."""
        match, standing = self.ledger.match, self.ledger.standing
        change = [(score - standing.scores[seat]) * (other == seat) for other in range(len(standing.scores))]
        last = self.ledger.lines[-1] if self.ledger.lines else None
        if last is None and score in self.table.rules.score_range() and abs(score) <= LARGEST_POINTS:
            self._change(-1, replace(match, scores=_sum(standing.scores, change)))
        elif last is None or last.totals != standing.scores:  # There is no line of this game yet to write it on.
            line = DealLine(points=self._checked_points(standing, change), by_hand=True)
            self._change(
                -1, replace(match, lines=(*match.lines, line), current=replace(match.current, dealer=standing.dealer))
            )
        else:
            self.set_points(
                LinePlace(len(self.sheet.matches) - 1, len(self.ledger.lines) - 1), _sum(last.points, change)
            )

    def set_points(self, place: LinePlace, points: Sequence[int]) -> None:
        """Corrects what a finished deal added. What was noted of it stays, and with that its winner."""
        points = self._checked_points(self._standing_before(place), points)
        scored = self.ledger_of(place.match).lines[place.line]
        if scored.scorer and scored.scorer.result:
            correction = _sum(points, [-each for each in scored.scorer.result.points])
            self._replace_line(place, replace(scored.line, correction=correction if any(correction) else None))
        else:
            self._replace_line(place, replace(scored.line, points=points, correction=None, by_hand=True))

    def set_marks(self, place: LinePlace, marks: Sequence[Mark]) -> None:
        """Puts the marks of a whole deal in the place of a finished line's."""
        scorer = self.table.scorer(self._standing_before(place), marks)
        if scorer.result is None:
            raise scorer.unknown_mark()
        line = self.line(place)
        self._replace_line(place, DealLine(tuple(marks), scorer.result.points, dealer=line.dealer, cards=line.cards))

    def set_cards(self, place: LinePlace, cards: str) -> None:
        self._replace_line(place, replace(self.line(place), cards=cards))

    def delete(self, place: LinePlace) -> None:
        self._replace_line(place)

    def rename(self, names: Sequence[str]) -> None:
        if len(names) != len(self.sheet.names):
            raise KnavesError(gettext("For another number of players, begin a new sheet."))
        renamed = replace(self.sheet, names=checked_names(names))
        self._remember()
        self._store(renamed)

    def next_match(self) -> None:
        """The deal goes on round the table. A match that was not finished counts for nobody."""
        if not self.ledger.lines:
            raise IllegalActionError(gettext("This match has not begun yet."))
        dealer = self.ledger.standing.dealer
        if self.ledger.winners and self.table.game.deal_type.winner_deals:
            last = self.ledger.lines[-1].scorer
            dealer = dealer if not last or not last.result or last.result.winner is None else last.result.winner
        self._remember()
        self._store(replace(self.sheet, matches=(*self.sheet.matches, SheetMatch(current=DealLine(dealer=dealer)))))

    def line(self, place: LinePlace) -> DealLine:
        return self.sheet.matches[place.match].lines[place.line]

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier) or self._without_last_mark() is not None

    def undo(self) -> None:
        """Takes back the last change. Beyond those made since the sheet was opened, it takes back tap after tap."""
        sheet = self._earlier.pop() if self._earlier else self._without_last_mark()
        if sheet is None:
            raise IllegalActionError(gettext("There is nothing to undo."))
        self._store(sheet)

    def _without_last_mark(self) -> ScoreSheet | None:
        *before, match = self.sheet.matches
        if match.current.marks and not match.winners:
            match = replace(match, current=replace(match.current, marks=match.current.marks[:-1]))
        elif match.lines:
            last = match.lines[-1]
            marks = last.marks if last.by_hand else last.marks[:-1]
            match = replace(
                match, lines=match.lines[:-1], current=DealLine(marks, dealer=last.dealer, cards=last.cards)
            )
        else:
            return replace(self.sheet, matches=tuple(before)) if before else None
        return replace(self.sheet, matches=(*before, match))

    def _open_line(self) -> DealLine:
        if self.ledger.winners:
            raise IllegalActionError(gettext("The match is over."))
        return self.ledger.match.current

    def _standing_before(self, place: LinePlace) -> Standing:
        lines = self.ledger_of(place.match).lines
        if place.line >= len(lines):
            raise IllegalActionError(gettext("The match was over before this deal."))
        return lines[place.line].before

    def _checked_points(self, standing: Standing, points: Sequence[int]) -> tuple[int, ...]:
        names, deal = self.sheet.names, self.table.blank_deal(standing)
        if len(points) != len(names):
            raise KnavesError(gettext("Give a number each for {names}.", names=listed(names)))
        for seat, own in enumerate(points):
            if abs(own) > LARGEST_POINTS // 2:
                raise KnavesError(gettext("{number} is too large for a score.", number=own))
            if deal.why_not_result([own * (other == seat) for other in range(len(names))]):
                raise KnavesError(
                    gettext("{name} is out.", name=names[seat])
                    if own > 0
                    else gettext("The score of {name} would fall below 0.", name=names[seat])
                )
        return tuple(points)

    def _finish(self, line: DealLine) -> None:
        match = self.ledger.match
        self._change(-1, replace(match, lines=(*match.lines, line), current=DealLine()))

    def _replace_line(self, place: LinePlace, *lines: DealLine) -> None:
        match = self.sheet.matches[place.match]
        self._change(
            place.match, replace(match, lines=(*match.lines[: place.line], *lines, *match.lines[place.line + 1 :]))
        )

    def _change(self, number: int, match: SheetMatch) -> None:
        matches = list(self.sheet.matches)
        matches[number] = score_match(self.table, match).match
        sheet = replace(self.sheet, matches=tuple(matches))
        self._remember()
        self._store(sheet)

    def _remember(self) -> None:
        self._earlier.append(self.sheet)

    def _store(self, sheet: ScoreSheet) -> None:
        self.table = SheetTable.of(sheet)
        self.ledger = score_match(self.table, sheet.matches[-1])
        self.sheet = replace(sheet, matches=(*sheet.matches[:-1], self.ledger.match))
        self.save.write(self.table.game.title, ", ".join(sheet.names), unstructure(self.sheet))


def _sum(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    return tuple(one + other for one, other in zip(first, second, strict=True))
