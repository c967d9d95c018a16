"""A sheet as a record or as CSV. Both are in English, whatever the reader's language."""

import csv
import io
import json
from datetime import datetime
from typing import Any

from knaves.matches.match import RECORD_FORMAT
from knaves.matches.records import read_record
from knaves.sheets.ledger import Ledger, ScoredLine, SheetTable, score_match
from knaves.sheets.lines import ScoreSheet
from knaves.support.errors import KnavesError
from knaves.support.jsontext import parse_json
from knaves.support.language import ENGLISH, gettext, reading_in
from knaves.support.text import spreadsheet_text

Json = dict[str, Any]


def results_record(ledger: Ledger, deals: int | None = None) -> Json:
    """The match as a record of its first `deals` deals, or of all, each with only its result and its dealer."""
    table, lines = ledger.table, ledger.lines[:deals]
    start = ledger.lines[0].before if ledger.lines else ledger.standing
    return {
        "format": RECORD_FORMAT,
        "game": table.game.name,
        "rules": table.rules.spelled(),
        "names": list(table.names),
        "dealer": start.dealer,
        "scores": list(start.scores),
        "deals": [{"dealer": line.before.dealer, "result": list(line.points)} for line in lines],
    }


def deal_record(ledger: Ledger, number: int, cards: str | None = None) -> Json:
    """A record that ends with that deal, counted from 0, with its cards or else with these. It is not checked."""
    record = results_record(ledger, number + 1)
    record["deals"][number] = (
        _cards_of(ledger.lines[number].line.cards if cards is None else cards) | record["deals"][number]
    )
    return record


def cards_text(deal: Json) -> str:
    """A record's deal as a line keeps it: without what the sheet knows itself."""
    return json.dumps({name: value for name, value in deal.items() if name not in ("dealer", "result")})


def _cards_of(text: str) -> Json:
    cards = parse_json(text, gettext("the deal's cards")) if text else {}
    return cards if isinstance(cards, dict) else {}


def match_record(ledger: Ledger) -> tuple[Json, list[str]]:
    """The record with all the cards that were given, and a sentence for each deal whose cards no longer fit."""
    record, problems = results_record(ledger), []
    for number, scored in enumerate(ledger.lines):
        if scored.line.cards:
            try:
                read_record(with_cards := deal_record(ledger, number))
            except KnavesError as error:
                problems.append(
                    gettext("The cards of deal {number} are left out: {problem}", number=number + 1, problem=error)
                )
            else:
                record["deals"][number] = with_cards["deals"][number]
    return record, problems


def story(scored: ScoredLine) -> str:
    """What happened in a deal, in the reader's language."""
    if scored.scorer is None:
        return (
            gettext("Entered by hand.")
            if scored.line.by_hand
            else gettext("Kept as it was scored before a change above.")
        )
    return " ".join([*scored.scorer.sentences(), *[gettext("Corrected by hand.")] * bool(scored.line.correction)])


def csv_text(sheet: ScoreSheet) -> str:
    """A row for each deal of each match, with each player's points and total."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")

    def write(*cells: object) -> None:
        writer.writerow(spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in cells)

    names, table = sheet.names, SheetTable.of(sheet)
    write(
        "date",
        "game",
        "match",
        "deal",
        "dealer",
        *(f"{name} points" for name in names),
        *(f"{name} total" for name in names),
        "winners",
        "note",
    )
    with reading_in(ENGLISH):
        for number, match in enumerate(sheet.matches, start=1):
            day = datetime.fromtimestamp(match.started_at).date().isoformat()
            for deal, scored in enumerate(score_match(table, match).lines, start=1):
                winners = ", ".join(names[seat] for seat in scored.after.winners)
                write(
                    day,
                    sheet.game,
                    number,
                    deal,
                    names[scored.before.dealer],
                    *scored.points,
                    *scored.totals,
                    winners,
                    story(scored),
                )
    return output.getvalue()
