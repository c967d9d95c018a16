# A network in training: its forward pass, and the gradient that it accumulates.

from knaves.players._network cimport MAX_OPTIONS, Activations, Features, Layers, Network, Weights


cdef extern from "gradient.h" nogil:
    ctypedef struct Transposed "kn_transposed":
        pass
    void kn_transpose(const Layers* layers, Transposed* back)
    void kn_backward(
        const Weights* weights, const Transposed* back, const Features* features, const Activations* activations,
        const float* gradients, Weights* total
    )
    void kn_forward(const Weights* weights, const Features* features, Activations* activations, float* scores)

ctypedef struct ForwardPass:
    Features features
    Activations activations
    float scores[MAX_OPTIONS]


cdef void* aligned(bytearray memory):
    return <void*>((<size_t><char*>memory + 63) & ~<size_t>63)


cdef class TrainedNetwork:
    """A network in training, with the gradient that has accumulated since the last step."""

    cdef readonly Network network
    cdef readonly Network gradient
    cdef Transposed* back
    cdef bytearray memory

    def __init__(self, Network network):
        self.network, self.gradient = network, Network(network.option_rows, network.wide_rows)
        self.memory = bytearray(sizeof(Transposed) + 64)
        self.back = <Transposed*>aligned(self.memory)
        self.changed()

    def changed(self):
        """Call this after the weights change, to refresh the transposed copy that backpropagation uses."""
        kn_transpose(self.network.weights.layers, self.back)

    cdef inline void learn(self, const ForwardPass* seen, const float* gradients) noexcept nogil:
        kn_backward(
            &self.network.weights, self.back, &seen.features, &seen.activations, gradients, &self.gradient.weights
        )


cdef inline void forward(Network network, ForwardPass* seen) noexcept nogil:
    kn_forward(&network.weights, &seen.features, &seen.activations, seen.scores)
