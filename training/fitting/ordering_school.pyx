"""The compiled part of training/fit_ordering.py."""

from libc.math cimport logf

import numpy as np

include "../../knaves/solver/search/all.pxi"
include "../../knaves/solver/search/arguments.pxi"
include "lessons.pxi"
include "examples.pxi"

ROWS, UNITS, MOST_CARDS = ALL_ROWS, sizeof(Row), MOST_TRICKS
POSITION_SLICES = [slice(seat * SEAT_ROWS, seat * SEAT_ROWS + POSITION_ROWS) for seat in range(3)]
# For each seat and kind of play, the row that holds the output weights.
OUTPUT_ROWS = [
    seat * SEAT_ROWS + POSITION_ROWS + kind * KIND_ROWS + CARD_ROWS for seat in range(3) for kind in range(KINDS)
]
