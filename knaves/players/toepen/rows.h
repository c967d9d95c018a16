/* The network's inner loop. Left to itself, GCC keeps the sums in memory, which is three times slower.
   Both forms add the same terms in the same order. Include _search/machine.h first. */

#define KN_MAX_COLUMNS 32

/* Adds the chosen rows of a matrix, each times its factor if there are any, to `columns` sums: a multiple of 4. */
static inline void kn_add_rows(
    float *sums, int columns, const float *matrix, int stride, const int *rows, const float *factors, int size) {
#ifdef KN_X86
    __m128 held[KN_MAX_COLUMNS / 4];
    for (ptrdiff_t j = 0; j < columns / 4; j++) held[j] = _mm_loadu_ps(sums + 4 * j);
    for (ptrdiff_t i = 0; i < size; i++) {
        const float *row = matrix + (ptrdiff_t)rows[i] * stride;
        __m128 factor = _mm_set1_ps(factors ? factors[rows[i]] : 1);
        for (ptrdiff_t j = 0; j < columns / 4; j++) {
            __m128 terms = _mm_loadu_ps(row + 4 * j);
            held[j] = _mm_add_ps(held[j], factors ? _mm_mul_ps(terms, factor) : terms);
        }
    }
    for (ptrdiff_t j = 0; j < columns / 4; j++) _mm_storeu_ps(sums + 4 * j, held[j]);
#else
    for (ptrdiff_t i = 0; i < size; i++) {
        const float *row = matrix + (ptrdiff_t)rows[i] * stride;
        float factor = factors ? factors[rows[i]] : 1;
        for (ptrdiff_t j = 0; j < columns; j++) sums[j] += row[j] * factor;
    }
#endif
}
