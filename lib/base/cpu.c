/* Which compiled level of the hot code this CPU can run. BOUGH_CPU=baseline or BOUGH_CPU=avx2 in
 * the environment asks for a lower one. */
#include "base/cpu.h"

#include <stdlib.h>

#if HAS_WIDE_VECTORS
static bool is_cpu_limited_to(const char *level)
{
    const char *wanted = getenv("BOUGH_CPU");
    return wanted && strcmp(wanted, level) == 0;
}

vector_level bough_vector_level(void)
{
    if (is_cpu_limited_to("baseline") || !__builtin_cpu_supports("avx2") ||
        !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return BASELINE_VECTORS;
    /* CPUs from before VBMI2 slow their clocks for the widest vectors. */
    return !is_cpu_limited_to("avx2") && __builtin_cpu_supports("avx512bw") &&
                   __builtin_cpu_supports("avx512vbmi2")
               ? AVX512_VECTORS
               : AVX2_VECTORS;
}

/* Before Zen 3, AMD runs PEXT in microcode, and a game's portable code is faster. */
int bough_cpu_level(void)
{
    bool slow_pext = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
    return bough_vector_level() >= AVX2_VECTORS && !slow_pext ? BOUGH_CPU_AVX2 : BOUGH_CPU_BASELINE;
}
#else
vector_level bough_vector_level(void)
{
    return BASELINE_VECTORS;
}

int bough_cpu_level(void)
{
    return BOUGH_CPU_BASELINE;
}
#endif
