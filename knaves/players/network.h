/* The network, which scores each option of a decision. `_network.pxd` describes it.
 *
 * All its arithmetic is on whole numbers, so every processor and every width of vector gives the same scores. */
#ifndef KN_NETWORK_H
#define KN_NETWORK_H
#include <stdint.h>

enum { KN_HIDDEN = 64, KN_WIDE = 2 * KN_HIDDEN, KN_TOP = 32 };
enum { KN_MAX_ROWS = 31, KN_MAX_GROUPS = 12, KN_MAX_OPTIONS = 72 };
/* The bits after the binary point: of a unit, an embedding or a bias, and of a weight that multiplies a unit. */
enum { KN_UNIT_BITS = 8, KN_FACTOR_BITS = 11 };

typedef struct { uint16_t size, rows[KN_MAX_ROWS]; } kn_rows;

typedef struct {
    int group_count, option_count;
    kn_rows table, groups[KN_MAX_GROUPS], options[KN_MAX_OPTIONS];
    int8_t group_of[KN_MAX_OPTIONS]; /* The group of each option, or -1 for none. */
} kn_features;

/* The dense layers, which come first among the weights. The embedding tables follow: rows of KN_HIDDEN weights for
 * options, then rows of KN_WIDE for the card table and the groups.
 *
 * Processors multiply two inputs and add the products in one step, so a matrix is stored by pair of inputs, then by
 * output, then by the input within the pair. */
typedef struct {
    int16_t summary[KN_HIDDEN * KN_HIDDEN], context[KN_HIDDEN * KN_HIDDEN], top[KN_HIDDEN * KN_TOP], output[KN_TOP];
    int16_t summary_bias[KN_HIDDEN], top_bias[KN_TOP];
} kn_layers;

typedef struct { kn_layers *layers; int16_t *option_rows, *wide_rows; } kn_weights;

#ifdef __GNUC__
#define KN_ALIGNED __attribute__((aligned(64)))
#else
#define KN_ALIGNED
#endif

/* The units after each ReLU, which training needs to go backwards. */
typedef struct KN_ALIGNED {
    int16_t groups[KN_MAX_GROUPS][KN_HIDDEN], pool[KN_HIDDEN], summary[KN_HIDDEN];
    struct { int16_t hidden[KN_HIDDEN], top[KN_TOP]; } options[KN_MAX_OPTIONS];
} kn_activations;

typedef void (*kn_scorer)(const kn_weights *, const kn_features *, kn_activations *, float *);
#endif
