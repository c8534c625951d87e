/* Lays arrays end to end in one block, so that there is one allocation to fail and to free. Run the
 * same code twice: first with no block, which only measures, then with one of that size. */
#ifndef LIB_BASE_LAYOUT_H
#define LIB_BASE_LAYOUT_H

#include "base/common.h"

typedef struct layout {
    char *block;
    size_t used;
} layout;

static inline void *carve(layout *l, size_t size)
{
    void *piece = l->block ? l->block + l->used : NULL;
    /* A sum that would wrap around stays at a size that no budget grants. */
    size_t most = SIZE_MAX / 2 + 1;
    l->used += round_up((size_t)min_u64(size, most - l->used), CACHE_LINE);
    return piece;
}

#endif
