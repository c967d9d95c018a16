/* A layer of 16-bit units. Left to itself, GCC adds rows one unit at a time, which is ten times slower. */
#include <stdint.h>
#include <string.h>

#define KN_UNITS 32

#ifdef __GNUC__
typedef int16_t kn_lanes __attribute__((vector_size(16)));
#else
typedef int16_t kn_lanes;
#endif
#define KN_GROUPS (KN_UNITS * sizeof(int16_t) / sizeof(kn_lanes))

typedef union {
    kn_lanes groups[KN_GROUPS];
    int16_t units[KN_UNITS];
} kn_layer;

/* sum = start + the chosen rows */
static inline void kn_add_rows(kn_layer *sum, const kn_layer *start, const int16_t *rows, const int *chosen, int count) {
    kn_layer total = *start;
    for (int index = 0; index < count; index++) {
        const int16_t *row = rows + (size_t)(unsigned)chosen[index] * KN_UNITS;
        for (size_t group = 0; group < KN_GROUPS; group++) {
            kn_lanes lanes;
            memcpy(&lanes, row + group * (KN_UNITS / KN_GROUPS), sizeof lanes);
            total.groups[group] += lanes;
        }
    }
    *sum = total;
}
