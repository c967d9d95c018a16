# A network in training: its forward pass, and the gradient that it accumulates.

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from knaves.players._network cimport (
    FACTOR_BITS,
    HIDDEN,
    MAX_OPTIONS,
    TOP,
    UNIT_BITS,
    Activations,
    Features,
    Layers,
    Network,
    Weights,
)


cdef extern from "gradient.h" nogil:
    ctypedef struct GradientTotal "kn_gradient":
        pass
    void kn_begin_batch(GradientTotal* total, const Weights* weights, float* stored)
    void kn_end_batch(GradientTotal* total)
    void kn_backward(GradientTotal* total, const Features* features, const Activations* at, const float* gradients)

# The weights begin with this many factors. The rest are biases and embeddings, which are stored less finely.
FACTOR_COUNT = HIDDEN * (2 * HIDDEN + TOP) + TOP
FACTOR_STEPS, UNIT_STEPS = 1 << FACTOR_BITS, 1 << UNIT_BITS

ctypedef struct ForwardPass:
    Features features
    Activations activations
    float scores[MAX_OPTIONS]


cdef void* aligned(bytearray memory):
    return <void*>((<size_t><char*>memory + 63) & ~<size_t>63)


cdef class TrainedNetwork:
    """One thread's share of a batch. `gradient` has a float for each weight, and starts at a multiple of 64 bytes."""

    cdef readonly Network network
    cdef float[::1] gradient
    cdef GradientTotal* total
    cdef bytearray memory

    def __init__(self, Network network, float[::1] gradient):
        if len(gradient) != len(network.parameters) or <size_t>&gradient[0] % 64:
            raise ValueError("the gradient has the wrong size, or is not aligned")
        self.network, self.gradient = network, gradient
        self.memory = bytearray(sizeof(GradientTotal) + 64)
        self.total = <GradientTotal*>aligned(self.memory)
        self.begin_batch()

    def begin_batch(self):
        """Clears the gradient, and takes up any change of the weights."""
        with nogil:
            self.gradient[:] = 0
            kn_begin_batch(self.total, &self.network.weights, &self.gradient[0])

    def end_batch(self):
        """Completes the gradient."""
        kn_end_batch(self.total)

    cdef inline void learn(self, const ForwardPass* seen, const float* gradients) noexcept nogil:
        kn_backward(self.total, &seen.features, &seen.activations, gradients)


def with_more_rows(Network source, Network larger):
    """Copies a network's weights into one whose embedding tables go on further, and returns that one."""
    memcpy(larger.weights.layers, source.weights.layers, sizeof(Layers))
    memcpy(larger.weights.option_rows, source.weights.option_rows, source.option_rows * HIDDEN * sizeof(int16_t))
    memcpy(larger.weights.wide_rows, source.weights.wide_rows, source.wide_rows * 2 * HIDDEN * sizeof(int16_t))
    return larger


cdef inline void forward(Network network, ForwardPass* seen) noexcept nogil:
    network.scorer(&network.weights, &seen.features, &seen.activations, seen.scores)
