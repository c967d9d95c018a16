"""How `knaves advise` finds its view and shows the advice."""

from typing import Any

from knaves.cli.output import emit, emit_json, say
from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.records import Reading, played_to
from knaves.matches.replaying import unspoken_action
from knaves.players.advice import advise
from knaves.support.errors import KnavesError


def show_advice(reading: Reading, at: int | None, level: str | None, seed: int, as_json: bool) -> None:
    view = _mover_view(reading, at)
    advice = advise(view, seed, level=level)
    if as_json:
        for each in advice:
            emit_json(each._asdict())
        return
    width = max(len(action) for action in ("action", *view.legal))
    points = "lives" if view.game == "toepen" else "points"
    name = reading.name(view.seat) if reading.written.names else f"Seat {view.seat}"
    emit(f"{name} in deal {view.deal_number} holds {' '.join(view.hand) or 'no card'}.")
    emit(f"{'action':{width}}     win  {points:>6}  {'loss (95% interval)':20}  why")
    for each in advice:
        low, high = (f"{100 * end:.1f}" for end in each.loss_interval)
        loss = "best" if each is advice[0] else f"{each.loss:.1%} ({low}-{high})"
        emit(f"{each.action:{width}}  {each.win:6.1%}  {each.points:6.2f}  {loss:20}  {each.reason}")


def _mover_view(reading: Reading, at: int | None) -> View:
    match, written = played_to(reading.match, at), len(reading.written.deals)
    if match.to_move is None:
        raise KnavesError("there is nothing to advise: the match is over; --at N goes back")
    if 0 < written < match.deal.standing.deal_number:
        raise KnavesError(f"there is nothing to advise: deal {written}, the record's last, is over; --at N goes back")
    deal, asked = match.deal.copy(), match.to_move
    if no_turn := reading.known(deal).why_no_turn():
        raise KnavesError(
            f"nobody can be advised: {reading.known(deal).why_no_view(_writer(reading, deal)) or no_turn}"
        )
    refusal = None
    while isinstance(view := (known := reading.known(deal)).view(seat := deal.to_move or 0), str):
        # The seat whose hand is written is most likely the one that asks.
        if refusal is None or seat == _writer(reading, deal):
            refusal = KnavesError(f"{reading.name(seat)} is to move, and cannot be advised: {view}")
        # Someone who writes down a real game leaves out the others' passes.
        unspoken = unspoken_action(deal.legal) if at is None else None
        if not unspoken or not deal.take(unspoken) or deal.to_move is None:
            raise refusal
    if seat != asked:
        say(f"taking it that nobody speaks before {reading.name(seat)}")
    for note in known.notes():
        say(note)
    return view


def _writer(reading: Reading, deal: Deal[Any]) -> int:
    """The first seat whose hand the deal gives."""
    hands = reading.written.deal(deal.standing.deal_number).hands
    return next((seat for seat, hand in enumerate(hands) if all(hand)), deal.to_move or 0)
