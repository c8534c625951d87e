/* Every state that a search has seen, open or closed, packed in one pool and linked by 32-bit ids.
 *
 * With a dense index a state's id is its index, and a stamp tells this query's nodes from stale
 * ones. Otherwise ids count up from 0, and an open-addressed table finds them. That table starts
 * small in every query and is rebuilt from the pool as it grows, so nothing large is ever cleared
 * for a small query. */
#ifndef LIB_PATH_VISITED_H
#define LIB_PATH_VISITED_H

#include "base/memory.h"
#include "path/problem.h"

#define NO_NODE UINT32_MAX

enum { CLOSED = 1 };

typedef struct path_node {
    double cost;
    uint32_t parent; /* depth-first search, which needs none, keeps the depth here */
    uint32_t mark;   /* the query's stamp, plus CLOSED once expanded */
    unsigned char state[];
} path_node;

typedef struct visited {
    buffer pool;
    buffer table;  /* a slot holds id + 1 in its low bits, and more of the hash above them */
    uint32_t mask; /* slots - 1 */
    uint32_t count;
    uint32_t stamp; /* even */
    size_t stride;
    size_t state_size;
} visited;

/* Each returns false when memory runs out. */
bool bough_visited_reset(visited *v, budget *memory, const bough_problem *problem);
bool bough_visited_grow(visited *v, budget *memory, size_t count);

void bough_visited_release(visited *v, budget *memory);

/* The id of `state`, or NO_NODE. It changes nothing. */
uint32_t bough_visited_find(const visited *v, const bough_problem *problem, const void *state);

static inline path_node *node_at(const visited *v, uint32_t id)
{
    return (path_node *)((char *)v->pool.data + id * v->stride);
}

static inline bool is_closed(const visited *v, uint32_t id)
{
    return node_at(v, id)->mark & CLOSED;
}

/* Makes room for `more` hashed states, so that adding them cannot fail or move the pool. */
static inline bool visited_reserve(visited *v, budget *memory, size_t more)
{
    size_t count = v->count + more;
    return (count <= v->mask - v->mask / 4 && count * v->stride <= v->pool.capacity) ||
           bough_visited_grow(v, memory, count);
}

static inline void visited_prefetch(const visited *v, uint64_t hash)
{
    PREFETCH((const uint32_t *)v->table.data + (hash & v->mask));
}

static inline uint32_t slot_tag(const visited *v, uint64_t hash)
{
    return (uint32_t)(hash >> 32) & ~v->mask;
}

static inline void visited_admit(visited *v, path_node *node, const void *state)
{
    node->mark = v->stamp;
    copy_problem_state(node->state, state, v->state_size);
    v->count++;
}

/* The id of `state`; or NO_NODE, and `*at` is then the slot for it. */
static ALWAYS_INLINE uint32_t visited_find_hashed(const visited *v, const void *state,
                                                  uint64_t hash, uint32_t *at)
{
    const uint32_t *slots = v->table.data;
    for (*at = (uint32_t)hash & v->mask; slots[*at]; *at = (*at + 1) & v->mask) {
        uint32_t id = (slots[*at] ^ slot_tag(v, hash)) - 1;
        if (id < v->mask && same_state(node_at(v, id)->state, state, v->state_size))
            return id;
    }
    return NO_NODE;
}

/* The id of `state`, which is added if it is new. */
static inline uint32_t visited_add_hashed(visited *v, const void *state, uint64_t hash,
                                          bool *is_new)
{
    uint32_t at;
    uint32_t id = visited_find_hashed(v, state, hash, &at);
    *is_new = false;
    if (id != NO_NODE)
        return id;
    id = v->count;
    ((uint32_t *)v->table.data)[at] = slot_tag(v, hash) | (id + 1);
    visited_admit(v, node_at(v, id), state);
    *is_new = true;
    return id;
}

static inline uint32_t visited_add_indexed(visited *v, const void *state, uint32_t id, bool *is_new)
{
    path_node *node = node_at(v, id);
    *is_new = (node->mark & ~(uint32_t)CLOSED) != v->stamp;
    if (*is_new)
        visited_admit(v, node, state);
    return id;
}

#endif
