#include "path/visited.h"

enum { FIRST_SLOTS = 256, LOOK_AHEAD = 16 };

static bool rebuild_table(visited *v, budget *memory, size_t slot_count)
{
    if (!buffer_fit(memory, &v->table, slot_count * sizeof(uint32_t)))
        return false;
    uint32_t *slots = memset(v->table.data, 0, slot_count * sizeof(uint32_t));
    v->mask = (uint32_t)(slot_count - 1);
    /* Each slot is fetched a few states before it is needed. */
    uint64_t hashes[LOOK_AHEAD] = {0};
    for (size_t next = 0; next < (size_t)v->count + LOOK_AHEAD; next++) {
        uint64_t *hash = &hashes[next % LOOK_AHEAD];
        if (next >= LOOK_AHEAD) {
            uint32_t at = (uint32_t)*hash & v->mask;
            while (slots[at])
                at = (at + 1) & v->mask;
            slots[at] = slot_tag(v, *hash) | (uint32_t)(next - LOOK_AHEAD + 1);
        }
        if (next < v->count) {
            *hash = hash_bytes(node_at(v, (uint32_t)next)->state, v->state_size);
            visited_prefetch(v, *hash);
        }
    }
    return true;
}

bool bough_visited_grow(visited *v, budget *memory, size_t count)
{
    uint64_t slots = (uint64_t)v->mask + 1;
    while (count >= slots - slots / 4)
        slots *= 2;
    if (slots > UINT32_MAX || !buffer_fit(memory, &v->pool, count * v->stride))
        return false;
    return slots == (uint64_t)v->mask + 1 || rebuild_table(v, memory, (size_t)slots);
}

bool bough_visited_reset(visited *v, budget *memory, const bough_problem *problem)
{
    v->state_size = problem->state_size;
    v->stride = sizeof(path_node) + round_up(problem->state_size, sizeof(double));
    v->count = 0;
    if (!problem->index)
        return rebuild_table(v, memory, FIRST_SLOTS);

    size_t bytes = problem->index_count * v->stride;
    if (!buffer_fit(memory, &v->pool, bytes))
        return false;
    if (v->stamp == 0 || v->stamp == UINT32_MAX - 1) {
        memset(v->pool.data, 0, bytes);
        v->stamp = 0;
    }
    v->stamp += 2;
    return true;
}

void bough_visited_release(visited *v, budget *memory)
{
    bough_buffer_release(memory, &v->pool);
    bough_buffer_release(memory, &v->table);
}

uint32_t bough_visited_find(const visited *v, const bough_problem *problem, const void *state)
{
    if (v->count == 0 || (!problem->index && !v->table.data))
        return NO_NODE;
    if (!problem->index)
        return visited_find_hashed(v, state, hash_bytes(state, v->state_size), &(uint32_t){0});
    uint32_t id = problem->index(problem->user, state);
    return id < problem->index_count && (node_at(v, id)->mark ^ v->stamp) <= CLOSED ? id : NO_NODE;
}
