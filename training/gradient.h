/* Backpropagation through players/network.h, in floats and as if the forward pass did not round.
 * `bench/speed/gradients.py` compares its results and its speed with PyTorch's. */
#include <stddef.h>
#include <string.h>

#include "players/network.h"

enum { KN_LANES = 8, KN_PARTS = KN_HIDDEN / KN_LANES, KN_TOP_PARTS = KN_TOP / KN_LANES, KN_MOST_WAITING = 16 };

typedef float kn_floats __attribute__((vector_size(KN_LANES * sizeof(float))));
typedef int32_t kn_mask __attribute__((vector_size(KN_LANES * sizeof(int32_t))));
typedef int16_t kn_shorts __attribute__((vector_size(KN_LANES * sizeof(int16_t))));

#define KN_STEP static inline __attribute__((always_inline))
#define KN_FOR(index, count) _Pragma("GCC unroll 16") for (int index = 0; index < (count); index++)

/* One dense layer. Its inputs and gradients wait until several can be added to its total in one go, which is quicker. */
typedef struct {
    kn_floats transposed[KN_HIDDEN][KN_PARTS], total[KN_HIDDEN][KN_PARTS];
    kn_floats inputs[KN_MOST_WAITING][KN_PARTS], gradients[KN_MOST_WAITING][KN_PARTS];
    int waiting;
} kn_dense_gradient;

typedef struct {
    kn_dense_gradient summary, context, top;
    kn_floats output_factors[KN_TOP_PARTS], output[KN_TOP_PARTS], summary_bias[KN_PARTS], top_bias[KN_TOP_PARTS];
    /* Each is a part of one array of floats, which is laid out like the weights. */
    float *layers;
    kn_floats *option_rows, *wide_rows;
} kn_gradient;

KN_STEP kn_floats kn_units(const int16_t *units, int part) {
    kn_mask whole = __builtin_convertvector(((const kn_shorts *)units)[part], kn_mask);
    return __builtin_convertvector(whole, kn_floats) * (1.0f / (1 << KN_UNIT_BITS));
}

/* The gradient passes a ReLU only where its unit is lit. */
KN_STEP kn_floats kn_where_lit(kn_floats gradient, const int16_t *units, int part) {
    return (kn_floats)((kn_mask)gradient & (__builtin_convertvector(((const kn_shorts *)units)[part], kn_mask) > 0));
}

KN_STEP int kn_place(int in, int out, int parts) { return (in / 2 * parts * KN_LANES + out) * 2 + in % 2; }

static void kn_begin_dense(kn_dense_gradient *layer, const int16_t *factors, int parts) {
    memset(layer->total, 0, sizeof layer->total);
    for (int out = 0; out < parts * KN_LANES; out++) {
        for (int in = 0; in < KN_HIDDEN; in++) {
            ((float *)layer->transposed[out])[in] = (float)factors[kn_place(in, out, parts)] / (1 << KN_FACTOR_BITS);
        }
    }
}

KN_STEP void kn_add_waiting(kn_dense_gradient *layer, int parts) {
    /* A block of four rows by two vectors stays in the processor's registers. */
    for (int first = 0; first < KN_HIDDEN; first += 4) {
        for (int left = 0; left < parts; left += 2) {
            kn_floats sums[4][2];
            KN_FOR(row, 4) KN_FOR(part, 2) sums[row][part] = layer->total[first + row][left + part];
            for (int index = 0; index < layer->waiting; index++) {
                const float *inputs = (const float *)layer->inputs[index] + first;
                KN_FOR(row, 4) KN_FOR(part, 2) sums[row][part] += inputs[row] * layer->gradients[index][left + part];
            }
            KN_FOR(row, 4) KN_FOR(part, 2) layer->total[first + row][left + part] = sums[row][part];
        }
    }
    layer->waiting = 0;
}

static void kn_end_dense(kn_dense_gradient *layer, float *stored, int parts) {
    kn_add_waiting(layer, parts);
    for (int in = 0; in < KN_HIDDEN; in++) {
        for (int out = 0; out < parts * KN_LANES; out++) stored[kn_place(in, out, parts)] = ((float *)layer->total[in])[out];
    }
}

/* Takes the gradient of a layer's outputs, and writes that of its inputs. */
KN_STEP void kn_back_dense(
    kn_dense_gradient *layer, kn_floats *restrict below, const int16_t *inputs, const kn_floats *gradient, int parts
) {
    const float *outs = (const float *)layer->gradients[layer->waiting];
    kn_floats sums[KN_PARTS] = {0};
    KN_FOR(part, KN_PARTS) layer->inputs[layer->waiting][part] = kn_units(inputs, part);
    KN_FOR(part, parts) layer->gradients[layer->waiting][part] = gradient[part];
    for (int out = 0; out < parts * KN_LANES; out++) {
        KN_FOR(part, KN_PARTS) sums[part] += outs[out] * layer->transposed[out][part];
    }
    KN_FOR(part, KN_PARTS) below[part] = sums[part];
    if (++layer->waiting == KN_MOST_WAITING) kn_add_waiting(layer, parts);
}

KN_STEP void kn_scatter(kn_floats *restrict rows, const kn_rows *chosen, const kn_floats *restrict gradient, int parts) {
    for (int index = 0, size = chosen->size; index < size; index++) {
        kn_floats *row = rows + parts * chosen->rows[index];
        KN_FOR(part, parts) row[part] += gradient[part];
    }
}

/* Starts a batch. `stored` gets its gradient, and must be all zeros. */
static void kn_begin_batch(kn_gradient *total, const kn_weights *weights, float *stored) {
    const int16_t *first = (const int16_t *)weights->layers;
    kn_begin_dense(&total->summary, weights->layers->summary, KN_PARTS);
    kn_begin_dense(&total->context, weights->layers->context, KN_PARTS);
    kn_begin_dense(&total->top, weights->layers->top, KN_TOP_PARTS);
    KN_FOR(part, KN_PARTS) total->summary_bias[part] = (kn_floats){0};
    KN_FOR(part, KN_TOP_PARTS) {
        total->output_factors[part] = kn_units(weights->layers->output, part) / (1 << (KN_FACTOR_BITS - KN_UNIT_BITS));
        total->output[part] = total->top_bias[part] = (kn_floats){0};
    }
    total->layers = stored;
    total->option_rows = (kn_floats *)(stored + (weights->option_rows - first));
    total->wide_rows = (kn_floats *)(stored + (weights->wide_rows - first));
}

#define KN_STORED(field) (total->layers + offsetof(kn_layers, field) / sizeof(int16_t))

static void kn_end_batch(kn_gradient *total) {
    kn_end_dense(&total->summary, KN_STORED(summary), KN_PARTS);
    kn_end_dense(&total->context, KN_STORED(context), KN_PARTS);
    kn_end_dense(&total->top, KN_STORED(top), KN_TOP_PARTS);
    memcpy(KN_STORED(output), total->output, sizeof total->output);
    memcpy(KN_STORED(summary_bias), total->summary_bias, sizeof total->summary_bias);
    memcpy(KN_STORED(top_bias), total->top_bias, sizeof total->top_bias);
}

/* Adds the gradient of one decision's scores, each weighed by the gradient of the objective for that score. */
static void kn_backward(kn_gradient *total, const kn_features *in, const kn_activations *at, const float *gradients) {
    kn_floats hidden[KN_PARTS], context[KN_PARTS] = {0}, summary[KN_PARTS], pool[KN_PARTS];
    kn_floats table[2 * KN_PARTS] = {0}, groups[KN_MAX_GROUPS][2 * KN_PARTS];
    for (int group = 0; group < in->group_count; group++) KN_FOR(part, KN_PARTS) groups[group][KN_PARTS + part] = table[0];
    for (int option = 0; option < in->option_count; option++) {
        kn_floats top[KN_TOP_PARTS], *own = (in->group_of[option] < 0 ? table : groups[in->group_of[option]]) + KN_PARTS;
        if (gradients[option] == 0) continue;
        KN_FOR(part, KN_TOP_PARTS) {
            total->output[part] += gradients[option] * kn_units(at->options[option].top, part);
            top[part] = kn_where_lit(gradients[option] * total->output_factors[part], at->options[option].top, part);
            total->top_bias[part] += top[part];
        }
        kn_back_dense(&total->top, hidden, at->options[option].hidden, top, KN_TOP_PARTS);
        KN_FOR(part, KN_PARTS) {
            hidden[part] = kn_where_lit(hidden[part], at->options[option].hidden, part);
            context[part] += hidden[part];
            own[part] += hidden[part];
        }
        kn_scatter(total->option_rows, &in->options[option], hidden, KN_PARTS);
    }
    kn_back_dense(&total->context, summary, at->summary, context, KN_PARTS);
    KN_FOR(part, KN_PARTS) total->summary_bias[part] += summary[part] = kn_where_lit(summary[part], at->summary, part);
    kn_back_dense(&total->summary, pool, at->pool, summary, KN_PARTS);
    for (int group = 0; group < in->group_count; group++) {
        KN_FOR(part, KN_PARTS) groups[group][part] = kn_where_lit(pool[part], at->groups[group], part);
        KN_FOR(part, 2 * KN_PARTS) table[part] += groups[group][part];
        kn_scatter(total->wide_rows, &in->groups[group], groups[group], 2 * KN_PARTS);
    }
    kn_scatter(total->wide_rows, &in->table, table, 2 * KN_PARTS);
}
