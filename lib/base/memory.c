#include "base/memory.h"

#include "base/sized.h"
#include "base/system.h"

#include <stdlib.h>

void *bough_resize(const bough_allocator *allocator, void *block, size_t old_size, size_t new_size)
{
    if (!block && new_size == 0)
        return NULL;
    if (allocator && allocator->resize)
        return allocator->resize(allocator->user, block, old_size, new_size);
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

int bough_reserve(const bough_allocator *allocator, void *array, size_t *capacity, size_t count,
                  size_t element_size)
{
    if (count <= *capacity)
        return 1;
    if (count > SIZE_MAX / 4 / element_size)
        return 0;
    size_t wanted = count + count / 2 + 8;
    void *block;
    memcpy(&block, array, sizeof block);
    block = bough_resize(allocator, block, *capacity * element_size, wanted * element_size);
    if (!block)
        return 0;
    memcpy(array, &block, sizeof block);
    *capacity = wanted;
    return 1;
}

bough_status bough_budget_init(budget *b, const bough_allocator *allocator, uint64_t limit,
                               bough_error *error)
{
    b->limit = limit && limit < SIZE_MAX / 2 ? (size_t)limit : SIZE_MAX / 2;
    b->used = 0;
    bough_status status =
        bough_struct_read(&b->allocator, sizeof b->allocator, allocator, "bough_allocator", error);
    b->allocator.size = sizeof b->allocator; /* so that it can be passed on */
    return status ? status : check_reserved(b->allocator.reserved, "bough_allocator", error);
}

/* Stands just before an aligned block, and says what the allocator gave. */
typedef struct block_origin {
    void *block;
    size_t size;
} block_origin;

enum { ALIGNMENT_ROOM = sizeof(block_origin) + CACHE_LINE };

size_t bough_budget_room(const budget *b)
{
    size_t room = b->limit - b->used;
    return room > ALIGNMENT_ROOM ? room - ALIGNMENT_ROOM : 0;
}

void *bough_budget_take_unzeroed(budget *b, size_t size)
{
    if (size >= bough_budget_room(b))
        return NULL;
    block_origin from = {.size = size + ALIGNMENT_ROOM};
    from.block = bough_resize(&b->allocator, NULL, 0, from.size);
    if (!from.block)
        return NULL;
    b->used += from.size;
    char *aligned = (char *)from.block + sizeof from;
    aligned += -(uintptr_t)aligned % CACHE_LINE;
    memcpy(aligned - sizeof from, &from, sizeof from);
    return aligned;
}

void *bough_budget_take(budget *b, size_t size)
{
    void *block = bough_budget_take_unzeroed(b, size);
    if (!block)
        return NULL;
    bough_prefer_large_pages(block, size);
    return memset(block, 0, size);
}

void bough_budget_release(budget *b, void *block)
{
    if (!block)
        return;
    block_origin from;
    memcpy(&from, (char *)block - sizeof from, sizeof from);
    b->used -= from.size;
    bough_allocator allocator = b->allocator;
    bough_resize(&allocator, from.block, from.size, 0);
}

bool bough_buffer_grow(budget *b, buffer *block, size_t size)
{
    size_t most = b->limit - b->used + block->capacity;
    if (size > most)
        return false;
    /* Growing by an eighth wastes little. Near the limit, other buffers need their share. */
    size_t spare = size / 8 + 256;
    if (spare > (most - size) / 4)
        spare = (most - size) / 4;
    void *data = bough_resize(&b->allocator, block->data, block->capacity, size + spare);
    if (!data)
        return false;
    b->used += size + spare - block->capacity;
    *block = (buffer){data, size + spare};
    return true;
}

void bough_buffer_release(budget *b, buffer *block)
{
    bough_resize(&b->allocator, block->data, block->capacity, 0);
    b->used -= block->capacity;
    *block = (buffer){0};
}
