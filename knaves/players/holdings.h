/* What the models' features need in order to be quick. Writing them costs about as much as the network itself. */
#ifndef KN_HOLDINGS_H
#define KN_HOLDINGS_H
#include <stdint.h>

/* A model writes its features in several methods. Only when all are inlined does the writer stay in registers. */
#ifdef __GNUC__
#undef CYTHON_INLINE
#define CYTHON_INLINE __inline__ __attribute__((always_inline))
#endif

/* The length of every holding of 13 ranks. Each macro lists all the values of its bits, after `n` higher ones. */
#define KN_BITS_1(n) n, n + 1
#define KN_BITS_3(n) KN_BITS_1(n), KN_BITS_1(n + 1), KN_BITS_1(n + 1), KN_BITS_1(n + 2)
#define KN_BITS_5(n) KN_BITS_3(n), KN_BITS_3(n + 1), KN_BITS_3(n + 1), KN_BITS_3(n + 2)
#define KN_BITS_7(n) KN_BITS_5(n), KN_BITS_5(n + 1), KN_BITS_5(n + 1), KN_BITS_5(n + 2)
#define KN_BITS_9(n) KN_BITS_7(n), KN_BITS_7(n + 1), KN_BITS_7(n + 1), KN_BITS_7(n + 2)
#define KN_BITS_11(n) KN_BITS_9(n), KN_BITS_9(n + 1), KN_BITS_9(n + 1), KN_BITS_9(n + 2)
static const uint8_t kn_lengths[1 << 13] = {KN_BITS_11(0), KN_BITS_11(1), KN_BITS_11(1), KN_BITS_11(2)};
#endif
