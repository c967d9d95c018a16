/* All that depends on the compiler, the processor or the system. */
#include <stddef.h>
#include <stdint.h>

#include "engine/bits.h"

/* Vectors of the ordering network: rows of 8-bit weights, added up in 16 bits */

enum { KN_UNITS = 32 };
typedef struct { int8_t units[KN_UNITS]; } kn_row;

#ifdef KN_FAST_BITS
typedef struct { __m256i low, high; } kn_sums;
static inline kn_sums kn_widen(const kn_row *row) {
    const __m128i *halves = (const __m128i *)row;
    kn_sums sums = {_mm256_cvtepi8_epi16(_mm_loadu_si128(halves)), _mm256_cvtepi8_epi16(_mm_loadu_si128(halves + 1))};
    return sums;
}
static inline kn_sums kn_plus(kn_sums a, kn_sums b) {
    kn_sums sums = {_mm256_add_epi16(a.low, b.low), _mm256_add_epi16(a.high, b.high)};
    return sums;
}
static inline int kn_positive_dot(kn_sums a, kn_sums b) {
    __m256i zero = _mm256_setzero_si256();
    __m256i eight = _mm256_add_epi32(_mm256_madd_epi16(_mm256_max_epi16(a.low, zero), b.low),
                                     _mm256_madd_epi16(_mm256_max_epi16(a.high, zero), b.high));
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_add_epi32(four, _mm_shuffle_epi32(four, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 0xB1)));
}
#elif defined(KN_X86) /* Every x86-64 processor has SSE2. */
typedef struct { __m128i parts[KN_UNITS / 8]; } kn_sums;
static inline kn_sums kn_widen(const kn_row *row) {
    kn_sums sums;
    for (int i = 0; i < KN_UNITS / 16; i++) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)row + i), signs = _mm_cmpgt_epi8(_mm_setzero_si128(), bytes);
        sums.parts[2 * i] = _mm_unpacklo_epi8(bytes, signs);
        sums.parts[2 * i + 1] = _mm_unpackhi_epi8(bytes, signs);
    }
    return sums;
}
static inline kn_sums kn_plus(kn_sums a, kn_sums b) {
    for (int i = 0; i < KN_UNITS / 8; i++) a.parts[i] = _mm_add_epi16(a.parts[i], b.parts[i]);
    return a;
}
static inline int kn_positive_dot(kn_sums a, kn_sums b) {
    __m128i zero = _mm_setzero_si128(), four = zero;
    for (int i = 0; i < KN_UNITS / 8; i++) {
        four = _mm_add_epi32(four, _mm_madd_epi16(_mm_max_epi16(a.parts[i], zero), b.parts[i]));
    }
    __m128i two = _mm_add_epi32(four, _mm_shuffle_epi32(four, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 0xB1)));
}
#elif defined(__aarch64__)
#include <arm_neon.h>
typedef struct { int16x8_t parts[KN_UNITS / 8]; } kn_sums;
static inline kn_sums kn_widen(const kn_row *row) {
    kn_sums sums;
    for (int i = 0; i < KN_UNITS / 8; i++) sums.parts[i] = vmovl_s8(vld1_s8(row->units + 8 * i));
    return sums;
}
static inline kn_sums kn_plus(kn_sums a, kn_sums b) {
    for (int i = 0; i < KN_UNITS / 8; i++) a.parts[i] = vaddq_s16(a.parts[i], b.parts[i]);
    return a;
}
static inline int kn_positive_dot(kn_sums a, kn_sums b) {
    int32x4_t four = vdupq_n_s32(0);
    for (int i = 0; i < KN_UNITS / 8; i++) {
        int16x8_t positive = vmaxq_s16(a.parts[i], vdupq_n_s16(0));
        four = vmlal_high_s16(vmlal_s16(four, vget_low_s16(positive), vget_low_s16(b.parts[i])), positive, b.parts[i]);
    }
    return vaddvq_s32(four);
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
typedef struct { v128_t parts[KN_UNITS / 8]; } kn_sums;
static inline kn_sums kn_widen(const kn_row *row) {
    kn_sums sums;
    for (int i = 0; i < KN_UNITS / 8; i++) sums.parts[i] = wasm_i16x8_load8x8(row->units + 8 * i);
    return sums;
}
static inline kn_sums kn_plus(kn_sums a, kn_sums b) {
    for (int i = 0; i < KN_UNITS / 8; i++) a.parts[i] = wasm_i16x8_add(a.parts[i], b.parts[i]);
    return a;
}
static inline int kn_positive_dot(kn_sums a, kn_sums b) {
    v128_t zero = wasm_i32x4_splat(0), four = zero;
    for (int i = 0; i < KN_UNITS / 8; i++) {
        four = wasm_i32x4_add(four, wasm_i32x4_dot_i16x8(wasm_i16x8_max(a.parts[i], zero), b.parts[i]));
    }
    v128_t two = wasm_i32x4_add(four, wasm_i32x4_shuffle(four, four, 2, 3, 0, 1));
    return wasm_i32x4_extract_lane(two, 0) + wasm_i32x4_extract_lane(two, 1);
}
#else
typedef struct { int16_t units[KN_UNITS]; } kn_sums;
static inline kn_sums kn_widen(const kn_row *row) {
    kn_sums sums;
    for (int i = 0; i < KN_UNITS; i++) sums.units[i] = row->units[i];
    return sums;
}
static inline kn_sums kn_plus(kn_sums a, kn_sums b) {
    for (int i = 0; i < KN_UNITS; i++) a.units[i] += b.units[i];
    return a;
}
static inline int kn_positive_dot(kn_sums a, kn_sums b) {
    int total = 0;
    for (int i = 0; i < KN_UNITS; i++) a.units[i] = a.units[i] > 0 ? a.units[i] : 0;
    for (int i = 0; i < KN_UNITS; i++) total += a.units[i] * b.units[i];
    return total;
}
#endif

/* The bits of a word that a mask selects, moved down; and which of eight words share no bit with a ninth */

#ifdef KN_FAST_BITS
#define kn_extract(word, mask) _pext_u64(word, mask)
static inline unsigned kn_disjoint(const uint64_t *eight, uint64_t word) {
    __m256i wide = _mm256_set1_epi64x((long long)word), zero = _mm256_setzero_si256();
    __m256i low = _mm256_cmpeq_epi64(_mm256_and_si256(_mm256_loadu_si256((const __m256i *)eight), wide), zero);
    __m256i high = _mm256_cmpeq_epi64(_mm256_and_si256(_mm256_loadu_si256((const __m256i *)eight + 1), wide), zero);
    return (unsigned)(_mm256_movemask_pd(_mm256_castsi256_pd(low)) | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4);
}
#else
static inline uint64_t kn_extract(uint64_t word, uint64_t mask) {
    uint64_t bits = 0;
    for (uint64_t place = 1; mask; mask &= mask - 1, place += place) bits |= word & mask & (0 - mask) ? place : 0;
    return bits;
}
static inline unsigned kn_disjoint(const uint64_t *eight, uint64_t word) {
    unsigned found = 0;
#ifdef KN_X86
    /* SSE2 compares at most 32 bits at once, so each word's two halves are joined first. */
    for (int i = 0; i < 8; i += 4) {
        __m128i wide = _mm_set1_epi64x((long long)word);
        __m128 low = _mm_castsi128_ps(_mm_and_si128(_mm_loadu_si128((const __m128i *)(eight + i)), wide));
        __m128 high = _mm_castsi128_ps(_mm_and_si128(_mm_loadu_si128((const __m128i *)(eight + i + 2)), wide));
        __m128i shared = _mm_castps_si128(_mm_or_ps(_mm_shuffle_ps(low, high, 0x88), _mm_shuffle_ps(low, high, 0xDD)));
        found |= (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(shared, _mm_setzero_si128()))) << i;
    }
#elif defined(__aarch64__)
    static const uint16_t place_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32x4_t shares[2];
    for (int i = 0; i < 2; i++) {
        uint64x2_t low = vtstq_u64(vld1q_u64(eight + 4 * i), vdupq_n_u64(word));
        shares[i] = vmovn_high_u64(vmovn_u64(low), vtstq_u64(vld1q_u64(eight + 4 * i + 2), vdupq_n_u64(word)));
    }
    found = vaddvq_u16(vbicq_u16(vld1q_u16(place_bits), vmovn_high_u32(vmovn_u32(shares[0]), shares[1])));
#elif defined(__wasm_simd128__)
    for (int i = 0; i < 8; i += 2) {
        v128_t shared = wasm_v128_and(wasm_v128_load(eight + i), wasm_u64x2_splat(word));
        found |= wasm_i64x2_bitmask(wasm_i64x2_eq(shared, wasm_i64x2_splat(0))) << i;
    }
#else
    for (int i = 0; i < 8; i++) found |= (unsigned)!(eight[i] & word) << i;
#endif
    return found;
}
#endif

/* Whether the BMI2 build both runs and pays here: AMD before Zen 3 (family 0x19) has a very slow bit extract. */

#ifdef KN_X86
#ifdef _MSC_VER
#define kn_cpuid(leaf, r) __cpuidex((int *)(r), leaf, 0)
#define kn_saved_registers() _xgetbv(0)
#else
#include <cpuid.h>
#define kn_cpuid(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
static inline unsigned kn_saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif
static inline int kn_has_fast_bits(void) {
    const unsigned popcnt_xsave_avx = 1u << 23 | 1u << 27 | 1u << 28, bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    unsigned vendor[4], basic[4], extended[4];
    kn_cpuid(0, vendor);
    if (vendor[0] < 7) return 0;
    kn_cpuid(1, basic);
    kn_cpuid(7, extended);
    if (~basic[2] & popcnt_xsave_avx || ~extended[1] & bmi_avx2_bmi2 || ~kn_saved_registers() & 6) return 0;
    return vendor[1] == 0x756E6547 /* Intel */ || (basic[0] >> 8 & 15) + (basic[0] >> 20 & 255) >= 0x19;
}
#else
#define kn_has_fast_bits() 0
#endif

/* The clock, and address space: it costs nothing while reserved, and reads as zeros once committed */

#ifdef _WIN32
#include <windows.h>
static inline double kn_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#define kn_reserve(size) VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS)
#define kn_commit(start, size) (VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL)
#define kn_release(start, size) VirtualFree(start, 0, MEM_RELEASE)
#define kn_yield() SwitchToThread()
#else
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
static inline double kn_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
static inline void *kn_reserve(size_t size) {
    char *start = (char *)mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
    const size_t small = 1 << 18; /* A tiny position should not pay for clearing a huge page. */
    if (size > small) madvise(start + small, size - small, MADV_HUGEPAGE);
#endif
    return start;
}
#define kn_commit(start, size) (mprotect(start, size, PROT_READ | PROT_WRITE) == 0)
#define kn_release(start, size) munmap(start, size)
#define kn_yield() sched_yield()
#endif

/* A block that grows up to a size given beforehand. `kn_grow_block` returns its start, or NULL if memory has run out.
 *
 * Threads read a block while it grows, so it stays in address space that was reserved for it. WebAssembly cannot
 * reserve address space without allocating it, but it has no threads, so there a block may move as it grows. */

#ifdef __EMSCRIPTEN__
#include <stdlib.h>
#define KN_LARGEST_TABLE (1ULL << 27) /* A phone closes a tab that takes much more. */
#define kn_open_block(size) malloc(1)
#define kn_grow_block(start, old_size, new_size) realloc(start, new_size)
#define kn_close_block(start, size) free(start)
#else
#define KN_LARGEST_TABLE (1ULL << (sizeof(size_t) > 4 ? 34 : 30))
#define kn_open_block(size) kn_reserve(size)
#define kn_grow_block(start, old_size, new_size) (kn_commit(start + old_size, new_size - old_size) ? start : NULL)
#define kn_close_block(start, size) kn_release(start, size)
#endif

/* Atomic words */

#ifdef _MSC_VER
#define kn_load(word) ((uint64_t)ReadAcquire64((volatile LONG64 *)(word)))
#define kn_store(word, value) WriteRelease64((volatile LONG64 *)(word), (LONG64)(value))
#define kn_add(word, value) ((uint64_t)InterlockedExchangeAdd64((volatile LONG64 *)(word), (LONG64)(value)))
#define kn_replace(word, old, value) \
    (InterlockedCompareExchange64((volatile LONG64 *)(word), (LONG64)(value), (LONG64)(old)) == (LONG64)(old))
#else
#define kn_load(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define kn_store(word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#define kn_add(word, value) __atomic_fetch_add(word, value, __ATOMIC_SEQ_CST)
#define kn_replace(word, old, value) __sync_bool_compare_and_swap(word, old, value)
#endif
