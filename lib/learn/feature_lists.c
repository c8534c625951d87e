/* Self-play data of version 1, which holds only the quiet positions, as their features.
 *
 * A position is a byte for the mover and how the game ended for them, two for the points that the
 * search expected, and for each player the features that changed since the last position: a count
 * and their numbers, of two bytes each. */
#include "learn/example.h"

#include <math.h>

enum { ALL_POINTS = 65534, NO_SCORE = 65535 };

static unsigned char *put_changes(unsigned char *out, const uint64_t *before, const uint64_t *after,
                                  size_t plane_count)
{
    unsigned char *list = out += 2;
    for (size_t plane = 0; plane < plane_count; plane++)
        for (uint64_t bits = before[plane] ^ after[plane]; bits; bits &= bits - 1)
            out =
                put_number(out, (uint32_t)(plane * PLANE_BITS + (size_t)__builtin_ctzll(bits)), 2);
    put_number(list - 2, (uint32_t)(out - list) / 2, 2);
    return out;
}

bool bough_add_feature_lists(void *writer, const example *e)
{
    list_writer *w = writer;
    size_t longest = 3 + 4 * (1 + w->plane_count * PLANE_BITS);
    if (w->block->size + longest > LARGEST_BLOCK_BYTES)
        return true; /* the rest of so long a game is left out */
    unsigned char *out = block_room(w->block, w->memory, longest);
    if (!out)
        return false;
    out = put_number(out, (uint32_t)(e->mover + 2 * (int)(2 * e->points)), 1);
    out = put_number(
        out, e->expected == NOT_SCORED ? NO_SCORE : (uint32_t)lroundf(e->expected * ALL_POINTS), 2);
    for (int player = 0; player < 2; player++)
        out = put_changes(out, w->last.planes[player], e->planes[player], w->plane_count);
    block_ends_at(w->block, out);
    w->last = *e;
    return true;
}

static void take_changes(cursor *c, uint64_t *planes, size_t plane_count)
{
    for (uint32_t count = take_number(c, 2); count > 0 && !c->overran; count--) {
        uint32_t feature = take_number(c, 2);
        planes[feature / PLANE_BITS % plane_count] ^= (uint64_t)1 << feature % PLANE_BITS;
    }
}

bough_status bough_read_feature_lists(const replayer *r, const block *b, example_fn *use,
                                      void *user, bough_error *error)
{
    example e = {0};
    for (cursor c = body_of(b);;) {
        uint32_t first = take_number(&c, 1);
        uint32_t expected = take_number(&c, 2);
        e.mover = (int)(first & 1);
        e.points = (float)(first / 2 % 3) / 2;
        e.expected = expected == NO_SCORE ? NOT_SCORED : (float)expected / ALL_POINTS;
        for (int player = 0; player < 2; player++)
            take_changes(&c, e.planes[player], r->game->plane_count);
        if (c.overran)
            return BOUGH_OK;
        if (!use(user, &e))
            return out_of_memory(error, "the positions of a game");
    }
}
