"""The compiled part of bench/fit_ordering.py."""

from libc.math cimport expf, fabsf, logf, sqrtf
from libc.stdint cimport int64_t

import numpy as np

include "../../knaves/_search/all.pxi"
include "../../knaves/_search/arguments.pxi"
include "lessons.pxi"
include "examples.pxi"
include "descent.pxi"
