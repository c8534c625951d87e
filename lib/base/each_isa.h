/* Compiles the file that KERNEL_FILE names once for each level of vector instructions. That file
 * is written once, in the terms of simd.h, and names what it defines with PER_ISA. No compiler
 * flag is needed, so any build keeps the choice at run time. */
#include "base/cpu.h"

#define VECTOR_LEVEL baseline
#define VECTOR_BYTES 16
#include "base/simd.h"
#include KERNEL_FILE
#undef VECTOR_LEVEL
#undef VECTOR_BYTES

#if HAS_WIDE_VECTORS
#define VECTOR_LEVEL avx2
#define VECTOR_BYTES 32
#include "base/simd.h"
#include KERNEL_FILE
#undef VECTOR_LEVEL
#undef VECTOR_BYTES

#define VECTOR_LEVEL avx512
#define VECTOR_BYTES 64
#include "base/simd.h"
#include KERNEL_FILE
#undef VECTOR_LEVEL
#undef VECTOR_BYTES
#endif

#undef KERNEL_FILE
#undef KERNEL /* which hides parts of the system headers on macOS */
