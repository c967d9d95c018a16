"""How `knaves advise` finds its view and shows the advice."""

from knaves.cli.output import emit, emit_json, say
from knaves.engine.view import View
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
    emit(f"Seat {view.seat} in deal {view.deal_number} holds {' '.join(view.hand) or 'no card'}.")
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
    asked, unknown = match.to_move, reading.why_no_view(match.deal, match.to_move)
    while reading.why_no_view(match.deal, match.to_move):
        # Someone who writes down a real game leaves out the others' passes.
        unspoken = unspoken_action(match.legal_actions()) if at is None else None
        if not unspoken or not match.deal.take(unspoken) or match.to_move is None:
            raise KnavesError(f"seat {asked} is to move, and cannot be advised: {unknown}")
    if match.to_move != asked:
        say(f"taking it that nobody speaks before seat {match.to_move}")
    for assumption in reading.assumptions(match.deal):
        say(assumption)
    return match.view(match.to_move)
