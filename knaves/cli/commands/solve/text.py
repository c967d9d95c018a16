"""The answers of `knaves solve` as text for a person."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from knaves.engine.cards import SUIT_NAMES, SUIT_SYMBOLS
from knaves.solver.measures import MAX_CARDS
from knaves.solver.notation import parse_position
from knaves.solver.position import Position
from knaves.solver.solving import TRUMPS, Options, Solution
from knaves.support.text import counted

BAR_WIDTH = 40


def solution_lines(solution: Solution, options: Options) -> Iterator[str]:
    position = parse_position(solution.position)
    yield solution.position if solution.id is None else f"{solution.position} id={solution.id}"
    yield from _hands(position)
    yield from _verdict(solution, position)
    if solution.moves:
        yield f"Value after each card of seat {position.to_move}:"
        yield from (
            f"  {card}  {'unknown' if value is None else f'{value:>3}'}" for card, value in solution.moves.items()
        )
    if solution.table:
        yield "Value for each hero under each trump:"
        yield from _table(solution.table, "d")
    if solution.best_line:
        yield "Best line:"
        yield from _tricks(solution, position)
    if solution.decision_states is not None:
        yield f"Decision states: {solution.decision_states}. Choice depth: {solution.choice_depth}."
    elif options.measures and position.size > MAX_CARDS:
        yield f"Decision states and choice depth are not measured past {MAX_CARDS} cards a hand."
    time = f"{solution.seconds:.2f} s" if solution.seconds >= 1 else f"{1000 * solution.seconds:.3g} ms"
    yield f"Searched {solution.nodes:,} nodes in {time}."


def summary_lines(summary: Mapping[str, Any]) -> Iterator[str]:
    count, histogram = summary["count"], summary["histogram"]
    yield f"Solved {count:,} position{'s' * (count != 1)}."
    if count:
        interval = "95% interval {:.3f} to {:.3f}".format(*span) if (span := summary["interval"]) else "no interval"
        yield f"Mean value: {summary['mean']:.3f} ({interval})."
        values, tallest = list(map(int, histogram)), max(histogram.values())
        for value in range(values[0], values[-1] + 1):
            times = histogram.get(str(value), 0)
            bar = "#" * -(-BAR_WIDTH * times // tallest)
            yield f"  {value:>4}  {times:>{len(f'{tallest:,}')},}  {times / count:>6.1%}  {bar}".rstrip()
    if "table" in summary:
        yield "Mean for each hero under each trump:"
        yield from _table(summary["table"], ".3f")
    if summary["unknown"]:
        bounds = "from {:.3f} to {:.3f}".format(*summary["bounds"])
        yield f"Left out: {summary['unknown']:,} that reached a limit. With them the mean is {bounds}."
    if summary["errors"]:
        yield f"Left out: {counted(summary['errors'], 'bad line')}."


def _table(table: Mapping[str, Sequence[float | None]], style: str) -> Iterator[str]:
    yield f"  {'trump':<8}" + "".join(f"{f'seat {hero}':>9}" for hero in range(3))
    for trump, values in table.items():
        name = trump if (suit := TRUMPS[trump]) is None else SUIT_NAMES[suit]
        yield f"  {name:<8}" + "".join(f"{'unknown' if value is None else format(value, style):>9}" for value in values)


def _hands(position: Position) -> Iterator[str]:
    holdings = [
        ["".join(card[0] for card in position.hand(seat) if card.suit == suit) or "-" for suit in range(4)]
        for seat in range(3)
    ]
    widths = [max(map(len, column)) for column in zip(*holdings, strict=True)]
    for seat, hand in enumerate(holdings):
        suits = "  ".join(f"{SUIT_SYMBOLS[suit]} {ranks:<{widths[suit]}}" for suit, ranks in enumerate(hand))
        roles = ["hero"] * (seat == position.hero) + ["to play"] * (seat == position.to_move)
        if (place := (seat - position.leader) % 3) < len(position.trick):
            roles.append(f"{'played' if place else 'led'} {position.trick[place]}")
        yield f"  Seat {seat}  {suits}  {', '.join(roles)}".rstrip()
    if position.game == "knaves":
        yield f"Trump: {'none' if position.trump is None else SUIT_NAMES[position.trump]}."


def _verdict(solution: Solution, position: Position) -> Iterator[str]:
    value, hero = solution.lower, f"Seat {position.hero}"
    if value < solution.upper:
        yield f"Value: unknown, from {value} to {solution.upper}. The search reached its limit."
        return
    if position.game == "toepen":
        yield f"Value: {value}. {hero} {'can' if value else 'cannot'} make sure of the last trick."
    else:
        yield f"Value: {value}. {hero} can make sure of {counted(value, 'point')} from here, and no more."
    if solution.best:
        yield f"Best card for seat {position.to_move}: {solution.best}."
    else:
        yield "The search reached its limit, so the rest is unknown."


def _tricks(solution: Solution, position: Position) -> Iterator[str]:
    number = net = 0
    for card in solution.best_line or ():
        leader, cards = position.leader, (*position.trick, card)
        position, gain = position.after(card)
        if not position.trick:
            number, net = number + 1, net + gain
            line = f"  {number:>2}. seat {leader} leads  {' '.join(cards)}  seat {position.leader} wins"
            counts = position.game == "knaves" and position.leader == position.hero
            yield f"{line}  {gain:+d}, net {net}" if counts else line
