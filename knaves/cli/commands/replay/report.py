"""How `knaves replay` shows where a record stands."""

from collections.abc import Iterator
from typing import Any

from knaves.cli.output import emit, emit_json
from knaves.engine.cards import SUITS
from knaves.games.clues import needs_cards
from knaves.games.deal import Deal
from knaves.matches.match import Match
from knaves.matches.records import Reading, played_to
from knaves.matches.replaying import pass_until
from knaves.matches.written import UNSEEN, spell_written_hand
from knaves.support.text import counted, listed

SHOWN_CHOICES = 8
_STATES = ("folded", "poor", "out")

Row = dict[str, Any]


def show_standing(reading: Reading, at: int | None, as_json: bool) -> None:
    match, total = played_to(reading.match, at), sum(len(deal.actions()) for deal in reading.match.deals)
    row = _standing(reading, match, total if at is None else at)
    if as_json:
        emit_json(row)
        return
    emit(f"{match.game.title}, deal {row['deal']}, after {row['actions']} of {counted(total, 'action')}")
    emit(*_seats(row), *_state(row), *_ending_in_passes(reading, match), *_choices(row["seed_chose"]))
    emit(*(f"{note[0].upper()}{note[1:]}." for note in row["notes"]), *filter(None, [row["position"]]))


def _standing(reading: Reading, match: Match, actions: int) -> Row:
    """A record whose last deal is finished stands at the end of that deal, and not in one that the seed makes up."""
    deals = match.deals
    deal = deals[: max(1, len(reading.written.deals))][-1]
    finished = deal if deal.outcome else deals[-2] if len(deals) > 1 and not deal.actions() else None
    no_scores, table = reading.why_no_scores(deal), deal.table(0)
    no_position = reading.why_no_position(deal) if deal.to_move is not None and not match.game.reshuffles else None
    position = None if no_position else deal.position()
    face_up = () if deal.outcome and not match.winners else deal.face_up()
    is_seen = deal.to_move is None or reading.is_seen(deal, *deal.hand(deal.to_move), *face_up)
    return {
        "game": match.game.name,
        "actions": actions,
        "deal": deal.standing.deal_number,
        "dealer": deal.standing.dealer,
        "hands": [_hand(reading, deal, seat) for seat in range(match.seats)],
        "table": [card if reading.is_seen(deal, card) else UNSEEN for card in face_up],
        "trump": _trump(table) if "trump" in table and reading.is_seen(deal, table["turned_up"]) else None,
        "scores": None if no_scores else match.scores,
        "games_won": None if no_scores else (deal.outcome or deal.standing).games_won,
        "to_move": deal.to_move,
        "legal_actions": deal.legal if is_seen else _open_to_any_hand(deal),
        "winners": None if no_scores else match.winners,
        "position": position and str(position),
        "result": None if no_scores else finished and _result(finished),
        **{name: [seat for seat, flag in enumerate(table.get(name, ())) if flag] for name in _STATES},
        "seed_chose": list(reading.seed_choices(match)),
        "notes": list(filter(None, [*reading.assumptions(deal), no_scores, no_position])),
    }


def _hand(reading: Reading, deal: Deal[Any], seat: int) -> str:
    cards = tuple(card if reading.is_seen(deal, card) else None for card in deal.hand(seat))
    return spell_written_hand(cards, reading.match.game.ranks)


def _trump(table: Row) -> str:
    return "none" if table["trump"] is None else SUITS[table["trump"]]


def _open_to_any_hand(deal: Deal[Any]) -> list[str]:
    """The legal actions that tell nothing of the cards, and a `?` for any others."""
    return [*(action for action in deal.legal if not needs_cards(action)), UNSEEN]


def _result(deal: Deal[Any]) -> Row:
    ending = next(event for event in reversed(deal.events) if event.kind == "deal_over")
    return {"deal": deal.standing.deal_number, "winner": ending.seat, "points": ending.values}


def _seats(row: Row) -> Iterator[str]:
    width = max(map(len, row["hands"]))
    for seat, hand in enumerate(row["hands"]):
        facts = [f"score {row['scores'][seat] if row['scores'] else UNSEEN}"]
        if any(row["games_won"] or ()):
            facts.append(f"{counted(row['games_won'][seat], 'game')} won")
        facts += ["dealer"] * (seat == row["dealer"])
        facts += ["out"] if seat in row["out"] else [name for name in _STATES if seat in row[name]]
        yield f"  seat {seat}  {hand:{width}}  {', '.join(facts)}"


def _outcome(game: str, result: Row) -> str:
    winner = "" if result["winner"] is None else f", won by seat {result['winner']}"
    points = listed(f"{points} for seat {seat}" for seat, points in enumerate(result["points"]))
    return f"{winner}. {'Lives lost' if game == 'toepen' else 'Points'}: {points}."


def _state(row: Row) -> Iterator[str]:
    if row["result"]:
        yield f"Deal {row['result']['deal']} is over{_outcome(row['game'], row['result'])}"
    if row["winners"]:
        yield f"The match is over, won by seat{'s' * (len(row['winners']) > 1)} {listed(row['winners'])}."
    elif row["to_move"] is None and not row["result"]:
        yield f"Deal {row['deal']} is over."
    elif row["to_move"] is not None:
        if row["trump"] and not row["position"]:
            yield f"Trump: {row['trump']}"
        if row["table"]:
            yield f"On the table: {' '.join(row['table'])}"
        yield f"Seat {row['to_move']} is to move: {' '.join(row['legal_actions'])}"


def _ending_in_passes(reading: Reading, match: Match) -> Iterator[str]:
    """People leave out the passes after the last card too."""
    ahead = match.deal.copy()
    pass_until(ahead, 0, "")
    if ahead.outcome and not match.winners and not reading.why_no_scores(match.deal):
        yield f"If all pass, the deal is over{_outcome(match.game.name, _result(ahead))}"


def _choices(choices: list[str]) -> Iterator[str]:
    yield from (f"The seed chose {choice}." for choice in choices[:SHOWN_CHOICES])
    if len(choices) > SHOWN_CHOICES:
        yield f"The seed made {counted(len(choices) - SHOWN_CHOICES, 'more such choice')}, which --json lists."
