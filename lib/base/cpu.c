/* Which compiled level of the hot code this CPU can run. */
#include "base/common.h"

#include <stdlib.h>

static bool has_avx2_level(void)
{
#ifdef __x86_64__
    /* Before Zen 3, AMD runs PEXT in microcode, and the portable code is faster. */
    bool slow_pext = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt") && !slow_pext;
#else
    return false;
#endif
}

int bough_cpu_level(void)
{
    const char *wanted = getenv("BOUGH_CPU");
    if (wanted && strcmp(wanted, "baseline") == 0)
        return BOUGH_CPU_BASELINE;
    return has_avx2_level() ? BOUGH_CPU_AVX2 : BOUGH_CPU_BASELINE;
}
