/* Bit instructions, for any compiler and processor. */
#ifndef KN_BITS_H
#define KN_BITS_H
#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#define KN_X86 1
#include <immintrin.h>
#endif
#if defined(KN_X86) && (defined(__BMI2__) || (defined(_MSC_VER) && defined(__AVX2__)))
#define KN_FAST_BITS 1
#endif

#ifdef _MSC_VER
#include <intrin.h>
static inline int kn_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int kn_highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
#define kn_prefetch(address) ((void)(address))
#else
#define kn_lowest(x) __builtin_ctzll(x)
#define kn_highest(x) (63 ^ __builtin_clzll(x))
#define kn_prefetch(address) __builtin_prefetch(address)
#endif

#ifdef KN_FAST_BITS
#define kn_count(x) ((int)_mm_popcnt_u64(x))
#define kn_close_gaps(x, gaps) _pext_u64(x, ~(gaps))
#define kn_open_gaps(x, gaps) _pdep_u64(x, ~(gaps))
#else
static inline int kn_count(uint64_t x) {
#if defined(__aarch64__) || defined(__wasm__) || defined(__POPCNT__)
    return __builtin_popcountll(x);
#else
#if defined(KN_X86) && defined(__GNUC__)
    /* Nearly every x86-64 processor has this instruction, but a build for all of them must ask first. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(x) : : "cc");
        return (int)x;
    }
#endif
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    return (int)(((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#endif
}
static inline uint64_t kn_close_gaps(uint64_t x, uint64_t gaps) {
    /* Adding the bits under a gap to themselves moves them up into it. */
    int closed = 0;
    for (x &= ~gaps; gaps; gaps &= gaps - 1, closed++) x += x & (gaps ^ (gaps - 1));
    return x >> closed;
}
static inline uint64_t kn_open_gaps(uint64_t x, uint64_t gaps) {
    for (; gaps; gaps &= gaps - 1) x += x & (gaps | (0 - gaps));
    return x;
}
#endif

#endif
