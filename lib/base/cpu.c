/* Which compiled level of the hot code this CPU can run. BOUGH_CPU=baseline or BOUGH_CPU=avx2 in
 * the environment asks for a lower one. */
#include "base/cpu.h"

#include "base/atomics.h"

#include <stdlib.h>

#if HAS_WIDE_VECTORS
#include <cpuid.h>

static bool is_cpu_limited_to(const char *level)
{
    const char *wanted = getenv("BOUGH_CPU");
    return wanted && strcmp(wanted, level) == 0;
}

enum { IS_KNOWN = 1, HAS_AVX2 = 2, HAS_AVX512 = 4, HAS_SLOW_PEXT = 8 };

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* __builtin_cpu_supports would need a runtime library that some compilers, such as zig, lack. */
static unsigned ask_cpu(void)
{
    enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 }; /* registers that the system keeps */
    unsigned vendor, version, basic, extended, more, saved, unused;
    if (__get_cpuid_max(0, &vendor) < 7)
        return IS_KNOWN;
    __cpuid(1, version, unused, basic, unused);
    __cpuid_count(7, 0, unused, extended, more, unused);
    if (!has_all(basic, bit_OSXSAVE | bit_FMA | bit_POPCNT))
        return IS_KNOWN;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
    bool avx2 = has_all(saved, SAVES_AVX) && has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2);
    /* CPUs from before VBMI2 slow their clocks for the widest vectors. */
    bool avx512 = has_all(saved, SAVES_AVX512) && extended & bit_AVX512BW && more & bit_AVX512VBMI2;
    /* Before Zen 3, AMD runs PEXT in microcode, and a game's portable code is faster. */
    bool slow_pext =
        vendor == signature_AMD_ebx && (version >> 8 & 15) + (version >> 20 & 255) < 0x19;
    return IS_KNOWN | (avx2 ? HAS_AVX2 : 0) | (avx512 ? HAS_AVX512 : 0) |
           (slow_pext ? HAS_SLOW_PEXT : 0);
}

/* Asking is slow in a virtual machine. Threads that race here store the same answer. */
static unsigned cpu_features(void)
{
    static ATOMIC(unsigned) features;
    if (!load_relaxed(&features))
        store_relaxed(&features, ask_cpu());
    return load_relaxed(&features);
}

vector_level bough_vector_level(void)
{
    if (is_cpu_limited_to("baseline") || !(cpu_features() & HAS_AVX2))
        return BASELINE_VECTORS;
    return !is_cpu_limited_to("avx2") && cpu_features() & HAS_AVX512 ? AVX512_VECTORS
                                                                     : AVX2_VECTORS;
}

int bough_cpu_level(void)
{
    bool is_fast = bough_vector_level() >= AVX2_VECTORS && !(cpu_features() & HAS_SLOW_PEXT);
    return is_fast ? BOUGH_CPU_AVX2 : BOUGH_CPU_BASELINE;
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
