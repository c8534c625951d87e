/* Seeded random numbers: a counter, mixed. */
#include "base/common.h"

uint64_t bough_random(uint64_t *seed)
{
    *seed += 0xd1342543de82ef95;
    return mix(*seed);
}

uint32_t bough_random_below(uint64_t *seed, uint32_t bound)
{
    return (uint32_t)((bough_random(seed) >> 32) * bound >> 32);
}
