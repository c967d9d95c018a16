/* The network's forward pass on vectors of KN_BYTES. `scorers.h` includes it once for each width.
 * Without KN_PAIR_SUMS it works on single numbers, and leaves any vectors to the compiler. */

#ifdef KN_PAIR_SUMS
typedef int16_t KN(units) __attribute__((vector_size(KN_BYTES), aligned(2)));
typedef int32_t KN(sums) __attribute__((vector_size(KN_BYTES), aligned(4)));
#define KN_INLINE KN_TARGET static inline __attribute__((always_inline))
#define KN_UNROLLED _Pragma("GCC unroll 16")
#define KN_RELU(units) ((units) & ((units) > 0))

KN_INLINE KN(sums) KN(pair_products)(const int16_t *pair, const int16_t *factors) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return (KN(sums))KN_PAIR_SUMS((KN(sums)){0} + both, *(const KN(units) *)factors);
}
#else
typedef int16_t KN(units);
typedef int32_t KN(sums);
#define KN_INLINE static inline
#define KN_UNROLLED
#define KN_RELU(units) ((units) > 0 ? (units) : 0)

KN_INLINE int32_t KN(pair_products)(const int16_t *pair, const int16_t *factors) {
    return pair[0] * factors[0] + pair[1] * factors[1];
}
#endif

#define KN_UNITS(address) ((KN(units) *)(address))
#define KN_UNIT_LANES ((int)(sizeof(KN(units)) / sizeof(int16_t)))
#define KN_SUM_LANES ((int)(sizeof(KN(sums)) / sizeof(int32_t)))
#define KN_EACH(part, parts) KN_UNROLLED for (int part = 0; part < (parts); part++)
#define KN_EACH_HIDDEN(part) KN_EACH(part, KN_HIDDEN / KN_UNIT_LANES)
/* The number of vectors that are summed at a time, so that the sums stay in registers. */
#define KN_AT_ONCE(vectors) ((vectors) < 8 ? (vectors) : 8)

KN_INLINE void KN(add_rows)(int16_t *total, const int16_t *start, const int16_t *rows, const kn_rows *chosen, int width) {
    const int parts = KN_AT_ONCE(width / KN_UNIT_LANES);
    for (int first = 0; first < width; first += parts * KN_UNIT_LANES) {
        KN(units) sum[8];
        KN_EACH(part, parts) sum[part] = KN_UNITS(start + first)[part];
        for (int index = 0; index < chosen->size; index++) {
            KN_EACH(part, parts) sum[part] += KN_UNITS(rows + width * chosen->rows[index] + first)[part];
        }
        KN_EACH(part, parts) KN_UNITS(total + first)[part] = sum[part];
    }
}

/* A dense layer of KN_HIDDEN inputs. With 0 as the `lowest` output, it ends in a ReLU. */
KN_INLINE void KN(dense)(
    int16_t *restrict out, const int16_t *in, const int16_t *factors, const int16_t *restrict bias, int width, int lowest
) {
    const int parts = KN_AT_ONCE(width / KN_SUM_LANES);
    KN_ALIGNED int32_t totals[KN_HIDDEN];
    for (int first = 0; first < width; first += parts * KN_SUM_LANES) {
        KN(sums) sum[8];
        KN_EACH(part, parts) sum[part] = (KN(sums)){0} + (1 << (KN_FACTOR_BITS - 1));
        for (int index = 0; index < KN_HIDDEN; index += 2) {
            const int16_t *row = factors + width * index + 2 * first;
            KN_EACH(part, parts) sum[part] += KN(pair_products)(in + index, row + 2 * KN_SUM_LANES * part);
        }
        KN_EACH(part, parts) ((KN(sums) *)(totals + first))[part] = sum[part];
    }
    for (int unit = 0; unit < width; unit++) {
        int32_t value = (totals[unit] >> KN_FACTOR_BITS) + bias[unit];
        value = value < lowest ? lowest : value;
        out[unit] = (int16_t)(value > KN_LARGEST_UNIT ? KN_LARGEST_UNIT : value);
    }
}

KN_TARGET static void KN(forward)(const kn_weights *weights, const kn_features *in, kn_activations *at, float *scores) {
    const kn_layers *layers = weights->layers;
    /* The first half of a sum of wide rows goes to the pool, and the second half straight to the options. */
    KN_ALIGNED int16_t table[KN_WIDE], groups[KN_MAX_GROUPS][KN_WIDE], context[KN_HIDDEN];
    KN(add_rows)(table, kn_zeros, weights->wide_rows, &in->table, KN_WIDE);
    KN_EACH_HIDDEN(part) KN_UNITS(at->pool)[part] = KN_UNITS(kn_zeros)[part];
    for (int group = 0; group < in->group_count; group++) {
        KN(add_rows)(groups[group], table, weights->wide_rows, &in->groups[group], KN_WIDE);
        KN_EACH_HIDDEN(part) KN_UNITS(at->groups[group])[part] = KN_RELU(KN_UNITS(groups[group])[part]);
        KN_EACH_HIDDEN(part) KN_UNITS(at->pool)[part] += KN_UNITS(at->groups[group])[part];
    }
    KN(dense)(at->summary, at->pool, layers->summary, layers->summary_bias, KN_HIDDEN, 0);
    KN(dense)(context, at->summary, layers->context, kn_zeros, KN_HIDDEN, -KN_LARGEST_UNIT);
    for (int option = 0; option < in->option_count; option++) {
        const int16_t *own = (in->group_of[option] < 0 ? table : groups[in->group_of[option]]) + KN_HIDDEN;
        KN_ALIGNED int16_t sum[KN_HIDDEN];
        KN(add_rows)(sum, own, weights->option_rows, &in->options[option], KN_HIDDEN);
        KN_EACH_HIDDEN(part) KN_UNITS(sum)[part] += KN_UNITS(context)[part];
        KN_EACH_HIDDEN(part) KN_UNITS(at->options[option].hidden)[part] = KN_RELU(KN_UNITS(sum)[part]);
    }
    for (int option = 0; option < in->option_count; option++) {
        int16_t *top = at->options[option].top;
        int32_t score = 0;
        KN(dense)(top, at->options[option].hidden, layers->top, layers->top_bias, KN_TOP, 0);
        for (int unit = 0; unit < KN_TOP; unit++) score += top[unit] * layers->output[unit];
        scores[option] = (float)score / (1 << (KN_UNIT_BITS + KN_FACTOR_BITS));
    }
}

#undef KN_TARGET
#undef KN
#undef KN_BYTES
#undef KN_PAIR_SUMS
