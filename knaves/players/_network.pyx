"""`_network.pxd` describes the network. This module allocates its weights, and reads and writes their file."""

import struct
from array import array

from libc.stdint cimport uint8_t


cdef extern from "players/scorers.h" nogil:
    Scorer widest_scorer "kn_widest_scorer"(int bits)

HEADER = struct.Struct("<4sHHH")
MAGIC, FORMAT = b"KNET", 2


cdef class Network:
    def __cinit__(self, int option_rows, int wide_rows, int vector_bits=512):
        cdef size_t layer_size = sizeof(Layers) // sizeof(int16_t)
        size = layer_size + option_rows * HIDDEN + wide_rows * WIDE
        self._storage = array("h", bytes(2 * (size + 32)))
        start = -self._storage.buffer_info()[0] % 64 // 2  # Rows that straddle cache lines are much slower.
        self.parameters = memoryview(self._storage)[start : start + size]
        cdef int16_t[::1] weights = self.parameters
        self.weights.layers = <Layers*>&weights[0]
        self.weights.option_rows = &weights[0] + layer_size
        self.weights.wide_rows = self.weights.option_rows + option_rows * HIDDEN
        self.option_rows, self.wide_rows, self.scorer = option_rows, wide_rows, widest_scorer(vector_bits)

    def to_bytes(self):
        """All the low bytes come first. With 128 added, nearly every high byte is 0, so the file compresses well."""
        stored = struct.pack(f"<{len(self.parameters)}H", *[weight + 128 & 0xFFFF for weight in self.parameters])
        return HEADER.pack(MAGIC, FORMAT, self.option_rows, self.wide_rows) + stored[::2] + stored[1::2]

    def read(self, bytes stored):
        cdef int16_t[::1] weights = self.parameters
        cdef const uint8_t* low = stored
        cdef Py_ssize_t index, size = len(weights)
        header = HEADER.pack(MAGIC, FORMAT, self.option_rows, self.wide_rows)
        if not stored.startswith(header) or len(stored) != len(header) + 2 * size:
            raise ImportError("a computer player's weights are damaged: install knaves again")
        low += <size_t>len(header)
        for index in range(size):
            weights[index] = <int16_t>((low[index] | low[size + index] << 8) - 128)
