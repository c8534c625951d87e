/* Writes the tree of a game by descent as self-play data: one game for each line. */
#include "learn/descent_tree.h"

/* A node has its target already, so it is marked as if its move only explored. */
static annotation annotation_of(const descent *d, tree_node *n, uint32_t played)
{
    if (!n->teaches)
        return (annotation){.score = NOT_SEARCHED};
    uint32_t best = best_branch(d, n, false);
    n->teaches = false;
    return (annotation){(int16_t)bough_pack_reward(&d->rules.game, n->target),
                        true,
                        best != played,
                        {*move_at(d, best)},
                        {WHOLE_SHARE}};
}

/* Writes the way to a leaf as a game, in which the nodes that were written before are not
 * searched. `one_game` holds the start already. */
static bool write_descent(descent *d, uint32_t leaf, block *out, uint64_t *positions)
{
    const tree_node *end = tree_node_at(d, leaf);
    uint32_t plies = end->ply + end->teaches;
    ply_writer w = {.block = &d->one_game, .is_annotated = true};
    if (!buffer_fit(d->memory, &d->path, sizeof leaf * ((size_t)end->ply + 1)) ||
        !bough_begin_plies(&w, &d->rules.game, (bough_score[]){end->result, -end->result}, plies,
                           d->memory))
        return false;
    uint32_t *path = d->path.data;
    for (uint32_t at = leaf; at; at = tree_node_at(d, at)->parent)
        path[tree_node_at(d, at)->ply] = at;
    uint64_t before = *positions;
    for (uint32_t ply = 0; ply < plies; ply++) {
        tree_node *n = tree_node_at(d, path[ply]);
        uint32_t played =
            ply < end->ply ? tree_node_at(d, path[ply + 1])->entry : best_branch(d, n, false);
        *positions += n->teaches;
        annotation a = annotation_of(d, n, played);
        bough_write_ply(&w, move_at(d, n->first), n->count, *move_at(d, played), &a);
    }
    bough_end_plies(&w);
    size_t size = *positions > before ? d->one_game.size : 0;
    unsigned char *room = block_room(out, d->memory, size + 1);
    if (room)
        block_ends_at(out, (unsigned char *)memcpy(room, d->one_game.bytes.data, size) + size);
    return room;
}

bough_status bough_descent_write(descent *d, const replayer *r, block *out, uint64_t *positions,
                                 bough_error *error)
{
    d->one_game.size = BLOCK_HEADER_BYTES;
    bough_status status = bough_write_start(r, d->settings.start, &d->one_game, d->memory, error);
    size_t start_size = d->one_game.size;
    for (uint32_t i = 0; i < d->leaf_count && !status; i++, d->one_game.size = start_size)
        if (!write_descent(d, ((const uint32_t *)d->leaves.data)[i], out, positions))
            status = out_of_memory(error, "a game of self-play");
    return status;
}
