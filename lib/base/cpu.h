/* Which of the vector kernels this CPU can run. */
#ifndef LIB_BASE_CPU_H
#define LIB_BASE_CPU_H

#include "base/common.h"

/* On Windows gcc does not align the stack for wide vectors, so it needs the assembler's
 * -muse-unaligned-vector-move. A build that gives that defines BOUGH_UNALIGNED_VECTORS. */
#if HAS_EXTENSIONS && defined(__x86_64__) && !defined(_MSC_VER) && \
    (!defined(_WIN32) || defined(__clang__) || defined(BOUGH_UNALIGNED_VECTORS))
#define HAS_WIDE_VECTORS 1
#else
#define HAS_WIDE_VECTORS 0
#endif

/* The baseline is SSE2, NEON or WebAssembly's vectors, by the target, or else plain C. */
typedef enum vector_level { BASELINE_VECTORS, AVX2_VECTORS, AVX512_VECTORS } vector_level;

vector_level bough_vector_level(void);

/* The copy of something in a file of kernels that this CPU runs fastest. See each_isa.h. */
#if HAS_WIDE_VECTORS
#define FOR_THIS_CPU(name)                                  \
    (bough_vector_level() == AVX512_VECTORS ? name##_avx512 \
     : bough_vector_level() == AVX2_VECTORS ? name##_avx2   \
                                            : name##_baseline)
#else
#define FOR_THIS_CPU(name) name##_baseline
#endif

#endif
