#include "path/frontier.h"

#define NO_LINK UINT32_MAX

enum {
    HEAP_SHARE = 12, /* each refill moves about one waiting entry in this many */
    SAMPLES = 4 * HEAP_SHARE,
    SAMPLES_KEPT = SAMPLES / HEAP_SHARE
};

typedef struct link {
    uint32_t node, next;
} link;

typedef struct bucket {
    uint32_t first, last;
} bucket;

typedef struct row {
    uint64_t filled[BUCKET_KEYS / 64]; /* a bucket's fields mean something only if its bit is set */
    bucket buckets[BUCKET_KEYS];
} row;

void bough_frontier_reset(frontier *f, bool has_tie_break)
{
    f->uses_buckets = !has_tie_break;
    f->count = f->heap_count = f->waiting_count = 0;
    f->link_count = f->row_count = f->lowest_row = f->next_age = 0;
    f->free_link = NO_LINK;
    f->threshold = 0;
}

void bough_frontier_release(frontier *f, budget *memory)
{
    bough_buffer_release(memory, &f->rows);
    bough_buffer_release(memory, &f->links);
    bough_buffer_release(memory, &f->heap);
    bough_buffer_release(memory, &f->waiting);
}

static bool is_bucket_key(double key)
{
    return key < BUCKET_KEYS && key == (int)key;
}

static bool bucket_push(frontier *f, budget *memory, uint32_t node, uint32_t priority,
                        uint32_t estimate)
{
    if (!buffer_fit(memory, &f->rows, sizeof(row) * (priority + 1)) ||
        !buffer_fit(memory, &f->links, sizeof(link) * ((size_t)f->link_count + 1)))
        return false;
    row *rows = f->rows.data;
    link *links = f->links.data;
    for (; f->row_count <= priority; f->row_count++)
        memset(rows[f->row_count].filled, 0, sizeof rows->filled);
    if (priority < f->lowest_row)
        f->lowest_row = priority;

    uint32_t added = f->free_link;
    if (added == NO_LINK)
        added = f->link_count++;
    else
        f->free_link = links[added].next;
    links[added] = (link){node, NO_LINK};

    bucket *b = &rows[priority].buckets[estimate];
    uint64_t *word = &rows[priority].filled[estimate / 64];
    uint64_t bit = (uint64_t)1 << estimate % 64;
    *(*word & bit ? &links[b->last].next : &b->first) = added;
    b->last = added;
    *word |= bit;
    return true;
}

/* The buckets are not empty. The priority of what is taken is left in `lowest_row`. */
static uint32_t bucket_pop(frontier *f, uint32_t *estimate)
{
    row *r = (row *)f->rows.data + f->lowest_row;
    uint32_t word = 0;
    while (!r->filled[word]) {
        word = (word + 1) % (BUCKET_KEYS / 64);
        r += word == 0;
        f->lowest_row += word == 0;
    }
    *estimate = word * 64 + (uint32_t)__builtin_ctzll(r->filled[word]);
    bucket *b = &r->buckets[*estimate];
    link *taken = (link *)f->links.data + b->first;
    uint32_t next = taken->next;
    taken->next = f->free_link;
    f->free_link = b->first;
    b->first = next;
    if (next == NO_LINK)
        r->filled[word] &= r->filled[word] - 1;
    return taken->node;
}

static ALWAYS_INLINE bool goes_before(const open_entry *a, const open_entry *b)
{
    if (UNLIKELY(((a->priority ^ b->priority) | (a->estimate ^ b->estimate)) == 0))
        return a->tie_break != b->tie_break ? a->tie_break < b->tie_break
                                            : (int32_t)(a->age - b->age) < 0;
    return a->priority < b->priority + (a->estimate < b->estimate);
}

static ALWAYS_INLINE void sift_up(open_entry *heap, size_t hole, const open_entry *entry)
{
    for (; hole > 0 && goes_before(entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *entry;
}

/* The hole goes down to a leaf without a hard-to-predict test, and the last entry rises from it. */
static uint32_t heap_pop(frontier *f)
{
    open_entry *heap = f->heap.data;
    uint32_t node = heap[0].node;
    size_t count = --f->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += goes_before(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    if (hole < count)
        sift_up(heap, hole, &heap[count]);
    return node;
}

static uint64_t bits_of(double number)
{
    uint64_t bits;
    number += 0.0; /* turns -0 into 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* A tie-break may be negative. */
static uint64_t signed_bits_of(double number)
{
    uint64_t bits = bits_of(number);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

/* The heap always has room for all, so that a refill cannot fail. */
static ALWAYS_INLINE bool heap_push(frontier *f, budget *memory, uint32_t node, double priority,
                                    double estimate, double tie_break)
{
    if (!buffer_fit(memory, &f->heap, sizeof(open_entry) * (f->heap_count + f->waiting_count + 1)) ||
        !buffer_fit(memory, &f->waiting, sizeof(open_entry) * (f->waiting_count + 1)))
        return false;
    open_entry entry = {bits_of(priority), bits_of(estimate), signed_bits_of(tie_break),
                        f->next_age++, node};
    if (entry.priority <= f->threshold)
        sift_up(f->heap.data, f->heap_count++, &entry);
    else
        ((open_entry *)f->waiting.data)[f->waiting_count++] = entry;
    return true;
}

/* A priority that about one in HEAP_SHARE of the waiting entries do not exceed. */
static uint64_t sample_threshold(const frontier *f)
{
    const open_entry *waiting = f->waiting.data;
    uint64_t lowest[SAMPLES_KEPT];
    memset(lowest, 0xff, sizeof lowest);
    uint64_t highest = 0;
    size_t step = f->waiting_count / SAMPLES + 1;
    for (size_t i = 0; i < f->waiting_count; i += step) {
        uint64_t priority = waiting[i].priority;
        highest = priority > highest ? priority : highest;
        for (int k = 0; k < SAMPLES_KEPT; k++) {
            uint64_t kept = lowest[k];
            lowest[k] = priority < kept ? priority : kept;
            priority = priority < kept ? kept : priority;
        }
    }
    return lowest[SAMPLES_KEPT - 1] < highest ? lowest[SAMPLES_KEPT - 1] : highest;
}

static bool is_closed(const visited *nodes, uint32_t node)
{
    return node_at(nodes, node)->mark & CLOSED;
}

static void refill_heap(frontier *f, const visited *nodes)
{
    open_entry *waiting = f->waiting.data;
    uint64_t threshold = f->threshold = sample_threshold(f);
    size_t count = f->waiting_count;
    for (size_t i = count; i-- > 0;) {
        if (waiting[i].priority > threshold)
            continue;
        if (!is_closed(nodes, waiting[i].node))
            sift_up(f->heap.data, f->heap_count++, &waiting[i]);
        waiting[i] = waiting[--count];
    }
    f->waiting_count = count;
    f->count = count + f->heap_count;
}

/* Entries leave the buckets in order, so their new ages keep that order. */
static bool leave_buckets(frontier *f, budget *memory)
{
    f->uses_buckets = false;
    for (size_t i = 0; i < f->count; i++) {
        uint32_t estimate;
        uint32_t node = bucket_pop(f, &estimate);
        if (!heap_push(f, memory, node, f->lowest_row, estimate, 0))
            return false;
    }
    return true;
}

bool bough_frontier_push(frontier *f, budget *memory, uint32_t node, double priority,
                         double estimate, double tie_break)
{
    bool pushed;
    if (f->uses_buckets && is_bucket_key(priority) && is_bucket_key(estimate))
        pushed = bucket_push(f, memory, node, (uint32_t)priority, (uint32_t)estimate);
    else
        pushed = (!f->uses_buckets || leave_buckets(f, memory)) &&
                 heap_push(f, memory, node, priority, estimate, tie_break);
    f->count++;
    return pushed;
}

uint32_t bough_frontier_pop(frontier *f, const visited *nodes)
{
    while (f->count > 0) {
        if (!f->uses_buckets && f->heap_count == 0) {
            refill_heap(f, nodes);
            continue;
        }
        uint32_t estimate;
        uint32_t node = f->uses_buckets ? bucket_pop(f, &estimate) : heap_pop(f);
        f->count--;
        if (!is_closed(nodes, node))
            return node;
    }
    return NO_NODE;
}
