"""How `knaves replay` shows where a record stands."""

from collections.abc import Callable, Iterator
from typing import Any

from knaves.cli.output import emit, emit_json
from knaves.engine.cards import SUITS
from knaves.matches.match import Match
from knaves.matches.records import Reading, played_to
from knaves.matches.replaying import after_all_passes
from knaves.matches.unknown_cards.known import KnownDeal
from knaves.matches.written import spell_written_hand
from knaves.matches.written_actions import UNSEEN
from knaves.support.text import counted, listed

SHOWN_CHOICES = 8
_STATES = ("folded", "poor", "out")

Fields = dict[str, Any]
Namer = Callable[[int], str]


def show_standing(reading: Reading, at: int | None, as_json: bool) -> None:
    match, total = played_to(reading.match, at), sum(len(deal.actions()) for deal in reading.match.deals)
    row = _standing(reading, match, total if at is None else at)
    if as_json:
        emit_json(row)
        return
    emit(f"{match.game.title}, deal {row['deal']}, after {row['actions']} of {counted(total, 'action')}")
    emit(*_seats(row, reading.name), *_state(row, reading.name), *_ending_in_passes(reading, match))
    emit(*_choices(row["seed_chose"]))
    emit(*(f"{_capitalised(note)}." for note in row["notes"]), *filter(None, [row["position"]]))


def _standing(reading: Reading, match: Match, actions: int) -> Fields:
    """A record whose last deal is finished stands at the end of that deal, and not in one that the seed makes up."""
    deals = match.deals[: max(1, len(reading.written.deals))]
    known, seats = reading.known(deals[-1]), range(match.seats)
    is_between_deals = len(deals) > 1 and not known.is_over and not deals[-1].actions()
    finished = reading.known(deals[-2]) if is_between_deals else known
    no_position = None if known.is_over or match.game.reshuffles else known.why_no_position()
    position = None if known.is_over else known.position()
    face_up = () if known.is_over and (known.was_cut_short or not known.winners) else known.face_up()
    notes = [*known.notes(), known.why_no_scores(), known.why_no_turn(), no_position]
    return {
        "game": match.game.name,
        "names": list(reading.written.names) or None,
        "actions": actions,
        "deal": known.number,
        "dealer": known.dealer,
        "hands": [spell_written_hand(known.hand(seat), match.game.ranks) for seat in seats],
        "table": [card or UNSEEN for card in face_up],
        "trump": next(("none" if trump is None else SUITS[trump] for trump in known.trump), None),
        "scores": known.scores,
        "games_won": known.games_won,
        "to_move": known.to_move,
        "legal_actions": known.legal_actions(),
        "winners": known.winners,
        "position": position and str(position),
        "result": _result(finished),
        **{state: known.seats_that(state) for state in _STATES},
        "seed_chose": list(reading.seed_choices(match)),
        "notes": list(dict.fromkeys(filter(None, notes))),
    }


def _result(known: KnownDeal) -> Fields | None:
    return None if known.points is None else {"deal": known.number, "winner": known.winner, "points": known.points}


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _seats(row: Fields, name: Namer) -> Iterator[str]:
    names = [name(seat) for seat in range(len(row["hands"]))]
    name_width, width = max(map(len, names)), max(map(len, row["hands"]))
    for seat, hand in enumerate(row["hands"]):
        facts = [f"score {row['scores'][seat] if row['scores'] else UNSEEN}"]
        if any(row["games_won"] or ()):
            facts.append(f"{counted(row['games_won'][seat], 'game')} won")
        facts += ["dealer"] * (seat == row["dealer"])
        states = [state for state in _STATES if seat in (row[state] or ())]
        facts += ["out"] if "out" in states else states
        yield f"  {names[seat]:{name_width}}  {hand:{width}}  {', '.join(facts)}"


def _outcome(game: str, result: Fields, name: Namer) -> str:
    winner = "" if result["winner"] is None else f", won by {name(result['winner'])}"
    points = listed(f"{points} for {name(seat)}" for seat, points in enumerate(result["points"]))
    return f"{winner}. {'Lives lost' if game == 'toepen' else 'Points'}: {points}."


def _state(row: Fields, name: Namer) -> Iterator[str]:
    if row["result"]:
        yield f"Deal {row['result']['deal']} is over{_outcome(row['game'], row['result'], name)}"
    if winners := row["winners"]:
        seats = f"seat{'s' * (len(winners) > 1)} {listed(winners)}"
        yield f"The match is over, won by {listed(map(name, winners)) if row['names'] else seats}."
    elif not row["legal_actions"] and not row["result"]:
        yield f"Deal {row['deal']} is over."
    elif row["legal_actions"]:
        if row["trump"] and not row["position"]:
            yield f"Trump: {row['trump']}"
        if row["table"]:
            yield f"On the table: {' '.join(row['table'])}"
        if (seat := row["to_move"]) is not None:
            yield f"{name(seat) if row['names'] else f'Seat {seat}'} is to move: {' '.join(row['legal_actions'])}"


def _ending_in_passes(reading: Reading, match: Match) -> Iterator[str]:
    """People leave out the passes after the last card too."""
    if not match.deal.outcome and (result := _result(reading.known(after_all_passes(match.deal)))):
        yield f"If all pass, the deal is over{_outcome(match.game.name, result, reading.name)}"


def _choices(choices: list[str]) -> Iterator[str]:
    yield from (f"The seed chose {choice}." for choice in choices[:SHOWN_CHOICES])
    if len(choices) > SHOWN_CHOICES:
        yield f"The seed made {counted(len(choices) - SHOWN_CHOICES, 'more such choice')}, which --json lists."
