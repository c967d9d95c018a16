/* The network, which scores each option of a decision. `_network.pxd` describes it.
 *
 * Every sum is taken unit by unit in one fixed order, and the build forbids fused multiply-add, so vectors of any
 * width give the same bits. */
#ifndef KN_NETWORK_H
#define KN_NETWORK_H
#include <stdint.h>

enum { KN_HIDDEN = 64, KN_WIDE = 2 * KN_HIDDEN, KN_TOP = 32 };
enum { KN_MAX_ROWS = 31, KN_MAX_GROUPS = 12, KN_MAX_OPTIONS = 72 };

typedef struct { uint16_t size, rows[KN_MAX_ROWS]; } kn_rows;

typedef struct {
    int group_count, option_count;
    kn_rows table, groups[KN_MAX_GROUPS], options[KN_MAX_OPTIONS];
    int8_t group_of[KN_MAX_OPTIONS]; /* The group of each option, or -1 for none. */
} kn_features;

/* The dense layers, which come first among the weights. The embedding tables follow: rows of KN_HIDDEN floats for
 * options, then rows of KN_WIDE floats for the card table and the groups. */
typedef struct {
    float summary[KN_HIDDEN][KN_HIDDEN], summary_bias[KN_HIDDEN];
    float context[KN_HIDDEN][KN_HIDDEN];
    float top[KN_HIDDEN][KN_TOP], top_bias[KN_TOP], output[KN_TOP];
} kn_layers;

typedef struct { kn_layers *layers; float *option_rows, *wide_rows; } kn_weights;

#ifdef __GNUC__
#define KN_ALIGNED __attribute__((aligned(64)))
#else
#define KN_ALIGNED
#endif

typedef struct KN_ALIGNED {
    float table[KN_WIDE], groups[KN_MAX_GROUPS][KN_WIDE];
    float pool[KN_HIDDEN], summary[KN_HIDDEN];
    struct { float hidden[KN_HIDDEN], top[KN_TOP]; } options[KN_MAX_OPTIONS];
} kn_activations;

static const KN_ALIGNED float kn_zeros[KN_WIDE] = {0};

typedef void (*kn_scorer)(const kn_weights *, const kn_features *, kn_activations *, float *);

/* The forward pass, once for each width of vector that a processor may have. */
#define KN_TARGET
#define KN(name) kn_##name
#if !defined(__GNUC__)
#define KN_OWN_LANES 1
#elif defined(__AVX512F__)
#define KN_OWN_LANES 16
#elif defined(__AVX2__)
#define KN_OWN_LANES 8
#else
#define KN_OWN_LANES 4
#endif
#define KN_LANES KN_OWN_LANES
#include "forward.h"

#if defined(__GNUC__) && defined(__x86_64__) && !defined(__AVX2__)
#undef KN_TARGET
#undef KN
#undef KN_LANES
#define KN_TARGET __attribute__((target("avx2")))
#define KN(name) kn_##name##_avx2
#define KN_LANES 8
#include "forward.h"

#undef KN_TARGET
#undef KN
#undef KN_LANES
#define KN_TARGET __attribute__((target("avx512f")))
#define KN(name) kn_##name##_avx512
#define KN_LANES 16
#include "forward.h"

static inline kn_scorer kn_widest_scorer(int bits) {
    if (bits >= 512 && __builtin_cpu_supports("avx512f")) return kn_forward_avx512;
    return bits >= 256 && __builtin_cpu_supports("avx2") ? kn_forward_avx2 : kn_forward;
}
#else
static inline kn_scorer kn_widest_scorer(int bits) { return kn_forward; }
#endif
#endif
