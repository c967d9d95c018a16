/* Backpropagation through players/network.h, one decision at a time: its rows are too sparse for a matrix library. */
#include "players/network.h"

/* The trainer is built for the processor that runs it, so it uses that processor's own vector width. */
#undef KN_TARGET
#undef KN
#undef KN_LANES
#define KN_TARGET
#define KN(name) kn_##name
#define KN_LANES KN_OWN_LANES

/* The transposed layers, for the backward pass. */
typedef struct KN_ALIGNED {
    float summary[KN_HIDDEN][KN_HIDDEN], context[KN_HIDDEN][KN_HIDDEN], top[KN_TOP][KN_HIDDEN];
} kn_transposed;

static void kn_transpose(const kn_layers *layers, kn_transposed *back) {
    for (int in = 0; in < KN_HIDDEN; in++) {
        for (int out = 0; out < KN_HIDDEN; out++) {
            back->summary[out][in] = layers->summary[in][out];
            back->context[out][in] = layers->context[in][out];
            if (out < KN_TOP) back->top[out][in] = layers->top[in][out];
        }
    }
}

KN_INLINE void kn_add_scaled(float *total, float factor, const float *gradient, int width) {
    KN_EACH(part, width) KN_AT(total)[part] += factor * KN_AT(gradient)[part];
}

KN_INLINE void kn_scatter(float *restrict rows, const kn_rows *chosen, const float *restrict gradient, int width) {
    for (int index = 0; index < chosen->size; index++) kn_add_scaled(rows + width * chosen->rows[index], 1, gradient, width);
}

KN_INLINE void kn_outer(float *restrict rows, const float *restrict in, const float *restrict gradient, int width) {
    int lit[KN_HIDDEN], count = 0;
    for (int index = 0; index < KN_HIDDEN; index++) lit[count] = index, count += in[index] != 0;
    while (count--) kn_add_scaled(rows + width * lit[count], in[lit[count]], gradient, width);
}

/* Adds to `total` the gradient of the scores, each weighed by the gradient of the objective for that score. */
static void kn_backward(
    const kn_weights *weights, const kn_transposed *back, const kn_features *in, const kn_activations *at,
    const float *gradients, kn_weights *total
) {
    kn_layers *layers = total->layers;
    KN_ALIGNED float hidden[KN_HIDDEN], context[KN_HIDDEN] = {0}, summary[KN_HIDDEN], pool[KN_HIDDEN];
    KN_ALIGNED float table[KN_WIDE] = {0}, groups[KN_MAX_GROUPS][KN_WIDE];
    for (int group = 0; group < in->group_count; group++) kn_add(groups[group], kn_zeros, kn_zeros, KN_WIDE);
    for (int option = 0; option < in->option_count; option++) {
        const float *lit = at->options[option].top, *below = at->options[option].hidden;
        KN_ALIGNED float top[KN_TOP] = {0};
        float *own = (in->group_of[option] < 0 ? table : groups[in->group_of[option]]) + KN_HIDDEN;
        if (gradients[option] == 0) continue;
        kn_add_scaled(layers->output, gradients[option], lit, KN_TOP);
        kn_add_scaled(top, gradients[option], weights->layers->output, KN_TOP);
        kn_gate(top, top, lit, KN_TOP);
        kn_add_scaled(layers->top_bias, 1, top, KN_TOP);
        kn_outer(layers->top[0], below, top, KN_TOP);
        kn_multiply(hidden, kn_zeros, top, back->top[0], KN_TOP, KN_HIDDEN);
        kn_gate(hidden, hidden, below, KN_HIDDEN);
        kn_scatter(total->option_rows, &in->options[option], hidden, KN_HIDDEN);
        kn_add_scaled(context, 1, hidden, KN_HIDDEN);
        kn_add_scaled(own, 1, hidden, KN_HIDDEN);
    }
    kn_outer(layers->context[0], at->summary, context, KN_HIDDEN);
    kn_multiply(summary, kn_zeros, context, back->context[0], KN_HIDDEN, KN_HIDDEN);
    kn_gate(summary, summary, at->summary, KN_HIDDEN);
    kn_add_scaled(layers->summary_bias, 1, summary, KN_HIDDEN);
    kn_outer(layers->summary[0], at->pool, summary, KN_HIDDEN);
    kn_multiply(pool, kn_zeros, summary, back->summary[0], KN_HIDDEN, KN_HIDDEN);
    for (int group = 0; group < in->group_count; group++) {
        kn_gate(groups[group], pool, at->groups[group], KN_HIDDEN);
        kn_scatter(total->wide_rows, &in->groups[group], groups[group], KN_WIDE);
        kn_add_scaled(table, 1, groups[group], KN_WIDE);
    }
    kn_scatter(total->wide_rows, &in->table, table, KN_WIDE);
}
