/* The network's forward pass on vectors of KN_LANES floats. `network.h` includes it once for each width. */

#ifdef __GNUC__
typedef float KN(vector) __attribute__((vector_size(4 * KN_LANES), aligned(4)));
typedef int32_t KN(mask) __attribute__((vector_size(4 * KN_LANES)));
#define KN_INLINE KN_TARGET static inline __attribute__((always_inline))
#define KN_UNROLLED _Pragma("GCC unroll 16")
#define KN_WHERE_LIT(value, gate) ((KN(vector))((KN(mask))(value) & ((gate) > 0)))
#else
typedef float KN(vector);
#define KN_INLINE static __forceinline
#define KN_UNROLLED
#define KN_WHERE_LIT(value, gate) ((gate) > 0 ? (value) : 0)
#endif
#define KN_AT(floats) ((KN(vector) *)(floats))
#define KN_EACH(part, width) KN_UNROLLED for (int part = 0; part < (width) / KN_LANES; part++)
/* The number of units that are summed at a time, so that the sums stay in registers. */
#define KN_CHUNK(width) ((width) < 8 * KN_LANES ? (width) : 8 * KN_LANES)

KN_INLINE void KN(add_rows)(float *total, const float *start, const float *rows, const kn_rows *chosen, int width) {
    for (int first = 0; first < width; first += KN_CHUNK(width)) {
        KN(vector) sum[8];
        KN_EACH(part, KN_CHUNK(width)) sum[part] = KN_AT(start + first)[part];
        for (int index = 0; index < chosen->size; index++) {
            KN_EACH(part, KN_CHUNK(width)) sum[part] += KN_AT(rows + width * chosen->rows[index] + first)[part];
        }
        KN_EACH(part, KN_CHUNK(width)) KN_AT(total + first)[part] = sum[part];
    }
}

/* Even and odd inputs are summed apart, so that two additions are under way at once. */
KN_INLINE void KN(multiply)(float *total, const float *start, const float *in, const float *rows, int ins, int width) {
    const int chunk = width < 4 * KN_LANES ? width : 4 * KN_LANES;
    for (int first = 0; first < width; first += chunk) {
        KN(vector) even[4], odd[4];
        KN_EACH(part, chunk) even[part] = KN_AT(start + first)[part], odd[part] = KN_AT(kn_zeros)[0];
        for (int index = 0; index < ins; index += 2) {
            KN_EACH(part, chunk) even[part] += in[index] * KN_AT(rows + width * index + first)[part];
            KN_EACH(part, chunk) odd[part] += in[index + 1] * KN_AT(rows + width * (index + 1) + first)[part];
        }
        KN_EACH(part, chunk) KN_AT(total + first)[part] = even[part] + odd[part];
    }
}

/* Zeroes each value whose gate is not positive. With the values as their own gates, that is the ReLU. */
KN_INLINE void KN(gate)(float *out, const float *values, const float *gates, int width) {
    KN_EACH(part, width) KN_AT(out)[part] = KN_WHERE_LIT(KN_AT(values)[part], KN_AT(gates)[part]);
}

KN_INLINE void KN(add)(float *out, const float *first, const float *second, int width) {
    KN_EACH(part, width) KN_AT(out)[part] = KN_AT(first)[part] + KN_AT(second)[part];
}

KN_TARGET static void KN(forward)(const kn_weights *weights, const kn_features *in, kn_activations *at, float *scores) {
    const kn_layers *layers = weights->layers;
    KN_ALIGNED float context[KN_HIDDEN], sum[KN_HIDDEN];
    KN(add_rows)(at->table, kn_zeros, weights->wide_rows, &in->table, KN_WIDE);
    KN(add)(at->pool, kn_zeros, kn_zeros, KN_HIDDEN);
    for (int group = 0; group < in->group_count; group++) {
        KN(add_rows)(at->groups[group], at->table, weights->wide_rows, &in->groups[group], KN_WIDE);
        KN(gate)(sum, at->groups[group], at->groups[group], KN_HIDDEN);
        KN(add)(at->pool, at->pool, sum, KN_HIDDEN);
    }
    KN(multiply)(sum, layers->summary_bias, at->pool, layers->summary[0], KN_HIDDEN, KN_HIDDEN);
    KN(gate)(at->summary, sum, sum, KN_HIDDEN);
    KN(multiply)(context, kn_zeros, at->summary, layers->context[0], KN_HIDDEN, KN_HIDDEN);
    for (int option = 0; option < in->option_count; option++) {
        const float *own = (in->group_of[option] < 0 ? at->table : at->groups[in->group_of[option]]) + KN_HIDDEN;
        KN(add)(sum, context, own, KN_HIDDEN);
        KN(add_rows)(sum, sum, weights->option_rows, &in->options[option], KN_HIDDEN);
        KN(gate)(at->options[option].hidden, sum, sum, KN_HIDDEN);
    }
    for (int option = 0; option < in->option_count; option++) {
        float *top = at->options[option].top, quarters[4] = {0};
        KN(multiply)(sum, layers->top_bias, at->options[option].hidden, layers->top[0], KN_HIDDEN, KN_TOP);
        KN(gate)(top, sum, sum, KN_TOP);
        KN_EACH(part, KN_TOP) KN_AT(sum)[part] = KN_AT(top)[part] * KN_AT(layers->output)[part];
        KN_UNROLLED for (int unit = 0; unit < KN_TOP; unit += 4) {
            for (int lane = 0; lane < 4; lane++) quarters[lane] += sum[unit + lane];
        }
        scores[option] = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
    }
}
