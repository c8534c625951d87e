#include "search/monte-carlo/tree.h"

enum {
    UNIT = 8,              /* a link counts these, from 1; 0 ends a chain */
    BYTES_PER_CHAIN = 256, /* of nodes */
    MOST_SPARED_AT_ONCE = 16
};

void bough_tree_init(tree *t, char *block, size_t size)
{
    size = (size_t)min_u64(size, (uint64_t)UINT32_MAX * UNIT);
    size_t chain_count = size / BYTES_PER_CHAIN / 2 * 2;
    size_t chain_bytes = sizeof(uint32_t) * chain_count;
    *t = (tree){.chains = memset(block, 0, chain_bytes),
                .chain_count = chain_count,
                .nodes = block + chain_bytes,
                .capacity = chain_count ? size - chain_bytes : 0};
}

static uint32_t *chain_of(const tree *t, uint64_t key)
{
    return &t->chains[(key >> 32) * t->chain_count >> 32];
}

static mcts_node *linked(const tree *t, uint32_t link)
{
    return (mcts_node *)(t->nodes + (size_t)(link - 1) * UNIT);
}

static uint32_t link_to(size_t offset)
{
    return (uint32_t)(offset / UNIT + 1);
}

mcts_node *bough_tree_find(const tree *t, uint64_t key)
{
    for (uint32_t link = t->end | t->write ? *chain_of(t, key) : 0; link;) {
        mcts_node *n = linked(t, link);
        if (n->key == key)
            return n;
        link = n->next;
    }
    return NULL;
}

static size_t room(const tree *t)
{
    return (t->read < t->end ? t->read : t->capacity) - t->write;
}

mcts_node *bough_tree_add(tree *t, uint64_t key, int capacity)
{
    size_t size = node_bytes((size_t)capacity);
    if (size > t->wanted / 2 && size < t->capacity / 4)
        t->wanted = 2 * size;
    if (size > room(t))
        return NULL;
    uint32_t *chain = chain_of(t, key);
    mcts_node *n = (mcts_node *)(t->nodes + t->write);
    *n = (mcts_node){.key = key, .next = *chain, .proof = NO_VALUE, .capacity = (uint16_t)capacity};
    *chain = link_to(t->write);
    t->write += size;
    assert(t->write <= t->capacity && (t->read == t->end || t->write <= t->read));
    return n;
}

/* The second-chance rule: the oldest node goes, unless it has been used since it was last spared.
 * Returns whether it was spared. */
static bool recycle_oldest(tree *t)
{
    mcts_node *n = (mcts_node *)(t->nodes + t->read);
    size_t size = node_bytes(n->capacity);
    uint32_t *link = chain_of(t, n->key);
    for (; *link != link_to(t->read); link = &linked(t, *link)->next)
        assert(*link); /* every node is on its chain */
    t->read += size;
    n->credit /= 4;
    if (!n->credit) {
        *link = n->next;
        return false;
    }
    *link = link_to(t->write);
    memmove(t->nodes + t->write, n, size);
    t->write += size;
    return true;
}

void bough_tree_make_room(tree *t)
{
    for (int spared = 0; room(t) < t->wanted && spared < MOST_SPARED_AT_ONCE;) {
        if (t->read == t->end) {
            t->end = t->write;
            t->read = t->write = 0;
        }
        spared += recycle_oldest(t);
    }
}
