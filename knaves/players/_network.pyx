"""`_network.pxd` describes the network. This module allocates its weights, and reads and writes their file."""

import struct
from array import array

from libc.stdint cimport int16_t, uint8_t

cdef double STEP = 1.0 / 2048  # A file stores each weight as a 16-bit multiple of this step.
HEADER = struct.Struct("<4sHHH")
MAGIC, FORMAT = b"KNET", 1
LAYER_SIZE = sizeof(Layers) // sizeof(float)


cdef class Network:
    def __cinit__(self, int option_rows, int wide_rows, int vector_bits=512):
        size = LAYER_SIZE + option_rows * HIDDEN + wide_rows * WIDE
        self._storage = array("f", bytes(4 * (size + 16)))
        start = -self._storage.buffer_info()[0] % 64 // 4  # Rows that straddle cache lines are much slower.
        self.parameters = memoryview(self._storage)[start : start + size]
        cdef float[::1] floats = self.parameters
        self.weights.layers = <Layers*>&floats[0]
        self.weights.option_rows = &floats[0] + <size_t>LAYER_SIZE
        self.weights.wide_rows = self.weights.option_rows + option_rows * HIDDEN
        self.option_rows, self.wide_rows, self.scorer = option_rows, wide_rows, widest_scorer(vector_bits)

    def to_bytes(self):
        steps = [max(-32767, min(round(weight / STEP), 32767)) for weight in self.parameters]
        return HEADER.pack(MAGIC, FORMAT, self.option_rows, self.wide_rows) + struct.pack(f"<{len(steps)}h", *steps)

    def read(self, bytes stored):
        cdef float[::1] floats = self.parameters
        cdef const uint8_t* pairs = stored
        cdef Py_ssize_t index
        header = HEADER.pack(MAGIC, FORMAT, self.option_rows, self.wide_rows)
        if not stored.startswith(header) or len(stored) != len(header) + 2 * len(floats):
            raise ImportError("a computer player's weights are damaged: install knaves again")
        pairs += <size_t>len(header)
        for index in range(len(floats)):
            floats[index] = <int16_t>(pairs[2 * index] | pairs[2 * index + 1] << 8) * STEP
