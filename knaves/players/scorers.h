/* The network's forward pass, once for each width of vector that a processor may have.
 *
 * KN_PAIR_SUMS multiplies the 16-bit numbers of two vectors and adds each pair of neighbouring products. */
#include <string.h>

#include "network.h"

/* Dense layers give no more than this, which leaves room in 16 bits for the embeddings that are added to them. */
enum { KN_LARGEST_UNIT = 64 << KN_UNIT_BITS };

static const KN_ALIGNED int16_t kn_zeros[KN_WIDE] = {0};

#define KN_TARGET
#define KN(name) kn_##name
#define KN_BYTES 16
#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define KN_PAIR_SUMS(one, other) _mm_madd_epi16((__m128i)(one), (__m128i)(other))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define KN_PAIR_SUMS(one, other) wasm_i32x4_dot_i16x8((v128_t)(one), (v128_t)(other))
#elif defined(__GNUC__) && defined(__aarch64__)
#include <arm_neon.h>
#define KN_PAIR_SUMS(one, other) \
    vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)(one)), vget_low_s16((int16x8_t)(other))), \
               vmull_high_s16((int16x8_t)(one), (int16x8_t)(other)))
#endif
#include "forward.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define KN_TARGET __attribute__((target("avx2")))
#define KN(name) kn_##name##_avx2
#define KN_BYTES 32
#define KN_PAIR_SUMS(one, other) _mm256_madd_epi16((__m256i)(one), (__m256i)(other))
#include "forward.h"

#define KN_TARGET __attribute__((target("avx512f,avx512bw")))
#define KN(name) kn_##name##_avx512
#define KN_BYTES 64
#define KN_PAIR_SUMS(one, other) _mm512_madd_epi16((__m512i)(one), (__m512i)(other))
#include "forward.h"

static kn_scorer kn_widest_scorer(int bits) {
    if (bits >= 512 && __builtin_cpu_supports("avx512bw")) return kn_forward_avx512;
    if (bits >= 256 && __builtin_cpu_supports("avx2")) return kn_forward_avx2;
    return kn_forward;
}
#else
static kn_scorer kn_widest_scorer(int bits) { return kn_forward; }
#endif
