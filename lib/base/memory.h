/* An object's memory: its allocator, and the limit that it stays within. */
#ifndef LIB_BASE_MEMORY_H
#define LIB_BASE_MEMORY_H

#include "base/common.h"

typedef struct budget {
    bough_allocator allocator;
    size_t limit;
    size_t used;
} budget;

/* A limit of 0 is none. */
bough_status bough_budget_init(budget *b, const bough_allocator *allocator, uint64_t limit,
                               bough_error *error);

/* Zeroed memory that starts on a cache line, or NULL. */
void *bough_budget_take(budget *b, size_t size);

/* The same, for a large block of which little may be used: only what is touched costs time. */
void *bough_budget_take_unzeroed(budget *b, size_t size);

/* Gives back what either of those gave, or NULL. `b` may lie inside the block. */
void bough_budget_release(budget *b, void *block);

/* The largest block that bough_budget_take could still give. */
size_t bough_budget_room(const budget *b);

/* A block that grows, and keeps its contents. */
typedef struct buffer {
    void *data;
    size_t capacity; /* bytes */
} buffer;

bool bough_buffer_grow(budget *b, buffer *block, size_t size);
void bough_buffer_release(budget *b, buffer *block);

static inline bool buffer_fit(budget *b, buffer *block, size_t size)
{
    return !UNLIKELY(size > block->capacity) || bough_buffer_grow(b, block, size);
}

#endif
