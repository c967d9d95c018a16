"""The compiled core again, built for processors with BMI2 and AVX2."""

include "_solver.pyx"
