/* Vectors of one level, for each_isa.h, which includes this file once for each.
 *
 * The types u16_vector, i32_vector and f32_vector take C's arithmetic operators, and may lie at any
 * address. In plain C they have a single lane. Beside them there are:
 *
 *     KERNEL                  begins a function that may use this level's instructions
 *     MIN_I16, MAX_I16        which take the lanes as signed
 *     TIMES_U16(v, n)         each lane times a signed number, wrapping around
 *     SUM_I32(v)              the sum of the lanes
 *     MULTIPLY_ADD(a, b)      the products of signed 16-bit lanes, summed into 32-bit lanes
 *     MIN_F32, MAX_F32, SQRT_F32
 *     BELOW_F32(a, b, v)      v in the lanes in which a is below b, and 0 in the rest
 *     DIFFERING_BYTES(a, b)   a bit for each of the 64 bytes at a that differs from b's
 *
 * Every level gives the same results. */
#ifndef LIB_BASE_SIMD_H
#define LIB_BASE_SIMD_H

#include "base/bytes.h"

#include <math.h>

#define WITH_LEVEL_EXPANDED(name, level) name##_##level
#define WITH_LEVEL(name, level) WITH_LEVEL_EXPANDED(name, level)
#define PER_ISA(name) WITH_LEVEL(name, VECTOR_LEVEL)

#define u16_vector PER_ISA(u16_lanes)
#define i32_vector PER_ISA(i32_lanes)
#define f32_vector PER_ISA(f32_lanes)
#define U16_LANES (sizeof(u16_vector) / sizeof(uint16_t))
#define F32_LANES (sizeof(f32_vector) / sizeof(float))

#if HAS_EXTENSIONS && defined(__SSE2__)
#define HAS_VECTORS 1
#include <immintrin.h>

static inline int32_t sum_of_four_lanes(__m128i v)
{
    v = _mm_add_epi32(v, _mm_shuffle_epi32(v, 0x4e));
    return _mm_cvtsi128_si32(_mm_add_epi32(v, _mm_shuffle_epi32(v, 0xb1)));
}
#elif HAS_EXTENSIONS && defined(__aarch64__)
#define HAS_VECTORS 1
#include <arm_neon.h>
#elif HAS_EXTENSIONS && defined(__wasm_simd128__)
#define HAS_VECTORS 1
#include <wasm_simd128.h>
#else
#define HAS_VECTORS 0
#endif

static inline uint64_t differing_bytes_by_words(const void *a, const void *b)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    uint64_t places = 0;
    for (int at = 0; at < 64; at += 8) {
        uint64_t x = little_endian_word((const unsigned char *)a + at) ^
                     little_endian_word((const unsigned char *)b + at);
        x = (((x & low_bits) + low_bits) | x) & ~low_bits;
        places |= (x >> 7) * 0x0102040810204080 >> 56 << at;
    }
    return places;
}
#endif

#undef KERNEL
#undef X86
#undef X86_INTEGERS
#undef EQUAL_BYTES
#undef MIN_I16
#undef MAX_I16
#undef TIMES_U16
#undef SUM_I32
#undef MULTIPLY_ADD
#undef MIN_F32
#undef MAX_F32
#undef SQRT_F32
#undef BELOW_F32
#undef DIFFERING_BYTES

#if HAS_VECTORS
typedef uint16_t u16_vector __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(2)));
typedef int32_t i32_vector __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(4)));
typedef float f32_vector __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(4)));
#define TIMES_U16(v, n) ((v) * (uint16_t)(n))
#define BELOW_F32(a, b, v) ((f32_vector)(((a) < (b)) & (i32_vector)(v)))
#else
typedef uint16_t u16_vector;
typedef int32_t i32_vector;
typedef float f32_vector;
#define TIMES_U16(v, n) ((v) * (n))
#define SUM_I32(v) (v)
#define BELOW_F32(a, b, v) ((a) < (b) ? (v) : 0)
#endif

#if VECTOR_BYTES == 64
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 && \
    __clang_major__ < 22
/* To these versions the width is a feature of its own, which zig turns off. */
#define KERNEL static __attribute__((target("avx512f,avx512bw,evex512,bmi,bmi2,popcnt")))
#else
#define KERNEL static __attribute__((target("avx512f,avx512bw,bmi,bmi2,popcnt")))
#endif
#define X86(operation) _mm512_##operation
#define X86_INTEGERS __m512i
#define SUM_I32(v) _mm512_reduce_add_epi32((__m512i)(v))
#define DIFFERING_BYTES(a, b) \
    ((uint64_t)_mm512_cmpneq_epi8_mask(_mm512_loadu_si512(a), _mm512_loadu_si512(b)))
#elif VECTOR_BYTES == 32
#define KERNEL static __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define X86(operation) _mm256_##operation
#define X86_INTEGERS __m256i
#define SUM_I32(v)                                                        \
    sum_of_four_lanes(_mm_add_epi32(_mm256_castsi256_si128((__m256i)(v)), \
                                    _mm256_extracti128_si256((__m256i)(v), 1)))
#define DIFFERING_BYTES(a, b) (~(EQUAL_BYTES(a, b, 0) | EQUAL_BYTES(a, b, 1)))
#elif HAS_VECTORS && defined(__SSE2__)
#define KERNEL static
#define X86(operation) _mm_##operation
#define X86_INTEGERS __m128i
#define SUM_I32(v) sum_of_four_lanes((__m128i)(v))
#define DIFFERING_BYTES(a, b) \
    (~(EQUAL_BYTES(a, b, 0) | EQUAL_BYTES(a, b, 1) | EQUAL_BYTES(a, b, 2) | EQUAL_BYTES(a, b, 3)))
#else
#define KERNEL static
#define DIFFERING_BYTES differing_bytes_by_words
#endif

#ifdef X86
#define EQUAL_BYTES(a, b, i)                                                                      \
    ((uint64_t)(uint32_t)X86(movemask_epi8)(X86(cmpeq_epi8)(                                      \
         (X86_INTEGERS)((const u16_vector *)(a))[i], (X86_INTEGERS)((const u16_vector *)(b))[i])) \
     << VECTOR_BYTES * (i))
#define MIN_I16(a, b) ((u16_vector)X86(min_epi16)((X86_INTEGERS)(a), (X86_INTEGERS)(b)))
#define MAX_I16(a, b) ((u16_vector)X86(max_epi16)((X86_INTEGERS)(a), (X86_INTEGERS)(b)))
#define MULTIPLY_ADD(a, b) ((i32_vector)X86(madd_epi16)((X86_INTEGERS)(a), (X86_INTEGERS)(b)))
#define MIN_F32 X86(min_ps)
#define MAX_F32 X86(max_ps)
#define SQRT_F32 X86(sqrt_ps)
#elif HAS_VECTORS && defined(__aarch64__)
#define MIN_I16(a, b) ((u16_vector)vminq_s16((int16x8_t)(a), (int16x8_t)(b)))
#define MAX_I16(a, b) ((u16_vector)vmaxq_s16((int16x8_t)(a), (int16x8_t)(b)))
#define MULTIPLY_ADD(a, b)                                                                     \
    ((i32_vector)vmlal_high_s16(                                                               \
        vmull_s16(vget_low_s16((int16x8_t)(a)), vget_low_s16((int16x8_t)(b))), (int16x8_t)(a), \
        (int16x8_t)(b)))
#define SUM_I32(v) vaddvq_s32((int32x4_t)(v))
#define MIN_F32 vminq_f32
#define MAX_F32 vmaxq_f32
#define SQRT_F32 vsqrtq_f32
#elif HAS_VECTORS
#define MIN_I16(a, b) ((u16_vector)wasm_i16x8_min((v128_t)(a), (v128_t)(b)))
#define MAX_I16(a, b) ((u16_vector)wasm_i16x8_max((v128_t)(a), (v128_t)(b)))
#define MULTIPLY_ADD(a, b) ((i32_vector)wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b)))
#define SUM_I32(v) ((v)[0] + (v)[1] + (v)[2] + (v)[3])
#define MIN_F32(a, b) ((f32_vector)wasm_f32x4_pmin((v128_t)(a), (v128_t)(b)))
#define MAX_F32(a, b) ((f32_vector)wasm_f32x4_pmax((v128_t)(a), (v128_t)(b)))
#define SQRT_F32(a) ((f32_vector)wasm_f32x4_sqrt((v128_t)(a)))
#else
#define MIN_I16(a, b) ((uint16_t)min_int((int16_t)(a), (int16_t)(b)))
#define MAX_I16(a, b) ((uint16_t)max_int((int16_t)(a), (int16_t)(b)))
#define MULTIPLY_ADD(a, b) ((int16_t)(a) * (int16_t)(b))
#define MIN_F32(a, b) ((a) < (b) ? (a) : (b))
#define MAX_F32(a, b) ((a) > (b) ? (a) : (b))
#define SQRT_F32 sqrtf
#endif
