/* A queue for priorities and estimates that are small whole numbers: a first-in, first-out list for
 * each pair of them. Nothing is ever compared. */
#ifndef LIB_PATH_BUCKETS_H
#define LIB_PATH_BUCKETS_H

#include "path/visited.h"

enum { BUCKET_KEYS = 256 };

typedef struct buckets {
    buffer rows; /* one for each priority */
    buffer links;
    uint32_t link_count, free_link;
    uint32_t row_count, lowest_row;
    size_t count;
} buckets;

static inline void buckets_reset(buckets *q)
{
    *q = (buckets){.rows = q->rows, .links = q->links, .free_link = NO_NODE};
}

static inline void buckets_release(buckets *q, budget *memory)
{
    bough_buffer_release(memory, &q->rows);
    bough_buffer_release(memory, &q->links);
}

typedef struct bucket_link {
    uint32_t node, next;
} bucket_link;

typedef struct bucket {
    uint32_t first, last;
} bucket;

typedef struct row {
    uint64_t filled[BUCKET_KEYS / 64]; /* a bucket's fields mean something only if its bit is set */
    bucket buckets[BUCKET_KEYS];
} row;

static inline bool is_bucket_key(double key)
{
    return key < BUCKET_KEYS && key == (int)key;
}

static inline bool buckets_push(buckets *q, budget *memory, uint32_t node, uint32_t priority,
                                uint32_t estimate)
{
    if (!buffer_fit(memory, &q->rows, sizeof(row) * (priority + 1)) ||
        !buffer_fit(memory, &q->links, sizeof(bucket_link) * ((size_t)q->link_count + 1)))
        return false;
    row *rows = q->rows.data;
    bucket_link *links = q->links.data;
    for (; q->row_count <= priority; q->row_count++)
        memset(rows[q->row_count].filled, 0, sizeof rows->filled);
    if (priority < q->lowest_row)
        q->lowest_row = priority;

    uint32_t added = q->free_link;
    if (added == NO_NODE)
        added = q->link_count++;
    else
        q->free_link = links[added].next;
    links[added] = (bucket_link){node, NO_NODE};

    bucket *b = &rows[priority].buckets[estimate];
    uint64_t *word = &rows[priority].filled[estimate / 64];
    uint64_t bit = (uint64_t)1 << estimate % 64;
    *(*word & bit ? &links[b->last].next : &b->first) = added;
    b->last = added;
    *word |= bit;
    q->count++;
    return true;
}

/* The buckets are not empty. The priority of what is taken is left in `lowest_row`. */
static inline uint32_t buckets_pop(buckets *q, uint32_t *estimate)
{
    row *r = (row *)q->rows.data + q->lowest_row;
    uint32_t word = 0;
    while (!r->filled[word]) {
        word = (word + 1) % (BUCKET_KEYS / 64);
        r += word == 0;
        q->lowest_row += word == 0;
    }
    *estimate = word * 64 + (uint32_t)lowest_bit(r->filled[word]);
    bucket *b = &r->buckets[*estimate];
    bucket_link *taken = (bucket_link *)q->links.data + b->first;
    uint32_t next = taken->next;
    taken->next = q->free_link;
    q->free_link = b->first;
    b->first = next;
    if (next == NO_NODE)
        r->filled[word] &= r->filled[word] - 1;
    q->count--;
    return taken->node;
}

#endif
