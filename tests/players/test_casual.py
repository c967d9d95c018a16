"""`casual` is loose, but never absurd."""

import pytest
from deals import seen

import knaves
from knaves.engine.cards import JACK

KNAVES = "knaves\ndeal AKQ2.AK43.AK32.AKQ32 T9876.JT92.QJT9.T987 J543.Q8765.87654.J65 stock=4C\n"
THIRTEEN = "knaves13 dealer=2\ndeal AKQ.AKQT9876.A.A JT98.J5.KQJT.KQJ 765432..9876.T98 stock=2C\n"


def choices(record):
    match = knaves.load_match(record)
    return {knaves.computer("casual", seed).choose(match.view(match.to_move)) for seed in range(100)}


def test_it_varies_its_play():
    assert len(choices(KNAVES)) > 2


def test_as_last_player_it_takes_a_jack_only_if_it_must():
    taken = 0
    for seed in range(15):
        match, player = knaves.new_match("knaves", seed, {"max_deals": 1}), knaves.computer("casual", seed)
        while match.to_move is not None:
            view = match.view(match.to_move)

            def takes_jack(card, match=match, view=view):
                trial = match.copy()
                trial.play(card)
                trick = seen(trial, "trick")[-1]
                return trick.seat == view.seat and any(each.rank == JACK for each in trick.cards)

            action = player.choose(view)
            if len(view.trick) == 2 and takes_jack(action):
                taken += 1
                assert all(map(takes_jack, view.legal))
            match.play(action)
    assert taken


@pytest.mark.parametrize(
    ("record", "action"),
    [
        (THIRTEEN + "AH show:5H TD 2S stand stand", "call"),
        (THIRTEEN + "AH TD 2S stand stand", "pass"),  # This is a revoke too, but nothing that it has seen proves that.
        ("toepen\ndeal KQ.J..Q ? ?", "exchange"),
        ("toepen\ndeal TQ.J..Q ? ?", "keep"),
        ("rush\ndeal TH,AS,8S,6C,7C 9H,6H,JH,7D,8D stock=9D", "TH"),
    ],
)
def test_it_makes_the_plain_choice(record, action):
    assert choices(record) == {action}
