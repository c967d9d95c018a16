"""What `run.py` runs: `python tests/fuzz/targets.py TARGET CORPUS [libFuzzer's flags]`."""

import io
import json
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["knaves"]):
    import knaves
    from knaves import _solver
    from knaves.engine.cards import DECK
    from knaves.games import GAMES
    from knaves.matches.records import read_record
    from knaves.matches.to_text import text_lines, tidy_record
    from knaves.solver import builds as core
    from knaves.solver._notation import read_plain
    from knaves.solver.measuring import _depth, _states
    from knaves.solver.notation import parse_position, parse_typed
    from knaves.solver.position import Position
    from knaves.studies.packs import open_pack
    from knaves.studies.proof_checker import Flaw, check_proof, read_proof
    from knaves.studies.proofs import spell_proof
    from knaves.studies.verify import verify_pack
    from knaves.support.files import read_lines
    from knaves.support.jsontext import parse_json
    from knaves.support.text import printable

POSITIONS = [
    "knaves AJ.K..2 Q.3.9. .A.J.T4 trump=none leader=1 trick=JH hero=0 jacks=1,2,3,4 last=-2",
    "toepen T7.J.. 9.Q.A. 8..7.K leader=2 hero=0",
    "Knaves AS, JS / ♠Q♥J / 10 of hearts,c2 trump = ♦ # note",
]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    2**70,
    1.5,
    "",
    "AS",
    "1",
    "?",
    "\ud800",
    "\x1b",
    [],
    [[]],
    {},
    {"": 0},
    ["AS"] * 3,
]
SCRATCH = Path(sys.argv[2]).with_suffix(".input")


def sample_record(game: str, actions: int) -> dict:
    match, player = knaves.new_match(game, 1), knaves.computer("random")
    for _ in range(actions):
        match.play(player.choose(match.view(match.to_move)))
    return match.record()


RECORDS = [json.dumps(sample_record(game, 12)) for game in GAMES]
TEXTS = [
    "Friday\ntoepen players=4 laundry=seven # a\ndeal T7.J..Q / ? / AS,? / ? stock=?,7C\n"
    '#: {"b": 1}\n1 exchange 2 challenge 0 TS',
    "knaves13 dealer=2\ndeal 3.AQT8.QJ543.J32 ? ? trump=C\n0 3S, 1 show:AS 2H, 2 4S, 0 call # c\n2 5S 0 AH 2 demand:AS",
    "rush deck=36\ndeal 6S,7S,8H,9H,TC ? stock=6C,?\nreshuffle=?,6S\n6S draw 7S AH=red 8H",
    *("\n".join(text_lines(read_record(record))) for record in RECORDS),
]
STUDY = {"position": POSITIONS[1], "target": 1, "title": "T", "record": sample_record("toepen", 6)}
PACKS = [json.dumps({"format": 1, "studies": [STUDY]}), "\n".join(POSITIONS) + " target=1"]
PROOFS = [spell_proof(parse_position(POSITIONS[1]), knaves.solve(POSITIONS[1]).value)]


def altered(source, samples: list[str]) -> object:
    """A sample with some of its parts replaced, which byte mutations seldom reach without breaking the JSON."""
    document = json.loads(source.PickValueInList(samples))
    for _ in range(source.ConsumeIntInRange(1, 3)):
        holder = document
        key = source.PickValueInList(list(holder))
        while isinstance(part := holder[key], list | dict) and part and source.ConsumeIntInRange(0, 3):
            holder, key = part, source.PickValueInList(list(part) if isinstance(part, dict) else list(range(len(part))))
        if isinstance(holder[key], str) and source.ConsumeBool():
            cut = source.ConsumeIntInRange(0, len(holder[key]))
            holder[key] = (
                holder[key][:cut] + source.ConsumeUnicode(source.ConsumeIntInRange(0, 4)) + holder[key][cut + 1 :]
            )
        else:
            holder[key] = json.loads(json.dumps(source.PickValueInList(ODD_VALUES)))
    return document


def position(data: bytes) -> None:
    text = data.decode("utf-8", "surrogateescape")
    if plain := read_plain(text):
        with suppress(knaves.KnavesError):
            assert plain == (parse_typed(text), str(plain[0]))
            return
        raise AssertionError("only the fast reader takes it")
    parsed = parse_typed(text)
    assert parse_position(str(parsed)) == parsed
    knaves.solve(parsed, moves=True, best_line=True, max_nodes=500)


def lines(data: bytes) -> None:
    numbers = [line.number for line in read_lines(io.BytesIO(data))]
    assert numbers == list(range(1, len(numbers) + 1))


def json_text(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    assert parse_json(text, "input") == json.loads(text)


def record(data: bytes) -> None:
    written = knaves.load_match(altered(atheris.FuzzedDataProvider(data), RECORDS)).record()
    assert knaves.load_match(written).record() == written


def text(data: bytes) -> None:
    """A record as text, with unseen cards. Whatever is read must come back the same from both forms."""
    reading = read_record(data.decode("utf-8", "replace"))
    tidy = tidy_record(reading)
    for again in (read_record(tidy), read_record("\n".join(text_lines(reading)))):
        assert tidy_record(again) == tidy
        assert again.match.record() == reading.match.record()
    for deal in reading.match.deals:
        known = reading.known(deal)
        known.view(0), known.position(), known.notes()


def pack(data: bytes) -> None:
    if data[:1] < b"A":
        data = json.dumps(altered(atheris.FuzzedDataProvider(data[1:]), PACKS[:1])).encode()
    SCRATCH.write_bytes(data)
    opened = open_pack(SCRATCH)
    if all(study.position.size < 7 for study in opened.studies()):
        values = {verdict.number: verdict.value for verdict in verify_pack(opened)}
        opened.with_targets(values)


def proof(data: bytes) -> None:
    with suppress(Flaw):
        check_proof(read_proof(altered(atheris.FuzzedDataProvider(data), PROOFS)))


def raw_position(source, most_cards: int) -> Position:
    """Mostly a legal position, and now and then one with any numbers at all."""
    deck, size = list(DECK), source.ConsumeIntInRange(0, most_cards)
    hands = [[deck.pop(source.ConsumeIntInRange(0, len(deck) - 1)) for _ in range(size)] for _ in range(3)]
    leader, hero, trump = (source.ConsumeIntInRange(0, most) for most in (2, 2, 4))
    trick = tuple(hands[(leader + place) % 3].pop() for place in range(source.ConsumeIntInRange(0, 2 * bool(size))))
    numbers = [*(sum(card.bit for card in hand) for hand in hands), trump, leader, hero]
    numbers += [*source.ConsumeIntListInRange(4, 0, 9), source.ConsumeIntInRange(-20, 20)]
    if source.ConsumeIntInRange(0, 3) == 3:
        numbers[source.ConsumeIntInRange(0, len(numbers) - 1)] ^= source.ConsumeInt(source.ConsumeIntInRange(1, 9))
    game = "toepen" if source.ConsumeIntInRange(0, 9) == 9 else "knaves"
    return Position(game, tuple(numbers[:3]), *numbers[3:5], trick, numbers[5], tuple(numbers[6:10]), numbers[10])


def search(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    build = source.PickValueInList([core.Searcher, _solver.Searcher])
    searcher = build(source.ConsumeIntInRange(0, 300_000), source.ConsumeIntInRange(1, 2))
    searcher.begin(source.ConsumeIntInRange(0, 5000))
    target = source.ConsumeInt(1)
    _, hands, trump, leader, trick, hero, jacks, last = raw_position(source, 17)
    codes = [card.code for card in trick]
    with suppress(ValueError, OverflowError):
        _solver.trick_winner(codes, trump)
        _solver.legal_cards(hands[0], leader)
    with suppress(ValueError):
        searcher.load(hands, trump, leader, codes, hero, jacks, last)
    searcher.reaches(target)
    lower, upper, _ = searcher.solve()
    assert lower <= upper
    searcher.moves()
    searcher.best_line()


def measures(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    target, memory, given = source.ConsumeInt(1) // 8, source.ConsumeIntInRange(0, 50_000), raw_position(source, 6)
    with suppress(ValueError, OverflowError):
        _states.decision_states(given, None)
        _depth.choice_depth(given, target, memory, None)


def players(data: bytes) -> None:
    """The players' and the sampler's extensions, from wherever any run of legal actions leads."""
    source = atheris.FuzzedDataProvider(data)
    match = knaves.new_match(source.PickValueInList(list(GAMES)), source.ConsumeUInt(2))
    while source.remaining_bytes() and match.to_move is not None:
        match.play(source.PickValueInList(list(match.legal_actions())))
    if match.to_move is not None:
        view = match.view(match.to_move)
        assert view.sample(seed=1).view(view.seat) == view
        assert knaves.computer("normal").choose(view) in view.legal_actions()


TARGETS = {
    "position": (position, POSITIONS),
    "lines": (lines, ["a\r\nb\n".encode(encoding).decode("latin-1") for encoding in ("utf-8-sig", "utf-16")]),
    "json": (json_text, [PACKS[0], '{"a": 1, "a": [1e9, NaN]}']),
    "record": (record, ["\0" * 64]),
    "text": (text, TEXTS),
    "pack": (pack, [*PACKS, "\0" * 64]),
    "proof": (proof, ["\0" * 64]),
    "search": (search, ["7" * 100]),
    "measures": (measures, ["4" * 100]),
    "players": (players, [letter * 50 for letter in "01234"]),
}


def run(data: bytes) -> None:
    try:
        TARGETS[sys.argv[1]][0](data)
    except knaves.KnavesError as error:
        assert printable(str(error)) == str(error), ascii(error)


if __name__ == "__main__":
    for number, sample in enumerate(TARGETS[sys.argv[1]][1]):
        Path(sys.argv[2], str(number)).write_bytes(sample.encode("latin-1" if sys.argv[1] == "lines" else "utf-8"))
    atheris.Setup([sys.argv[0], *sys.argv[2:]], atheris.instrument_func(run))
    atheris.Fuzz()
