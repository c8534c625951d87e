/* Self-play data of version 1, which holds only the quiet positions, as their features.
 *
 * A position is a byte for the mover and how the game ended for them, two for the points that the
 * search expected, and for each player the features that changed since the last position: a count
 * and their numbers, of two bytes each. */
#include "learn/lead.h"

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

static uint32_t code_of(const bough_game *game, float reward)
{
    if (reward == NOT_SCORED)
        return NO_SCORE;
    float points = counts_margin(game) ? bough_points_of_scales(reward / (float)learned_scale(game))
                                       : (1 + reward) / 2;
    return (uint32_t)lroundf(points * ALL_POINTS);
}

static float reward_of(const bough_game *game, uint32_t code)
{
    float points = (float)code / ALL_POINTS;
    if (code == NO_SCORE)
        return NOT_SCORED;
    return counts_margin(game) ? (float)learned_scale(game) * bough_scales_of_points(points)
                               : 2 * points - 1;
}

bough_status bough_add_feature_lists(void *writer, example *e, bough_error *error)
{
    list_writer *w = writer;
    const bough_game *game = w->game;
    size_t longest = 3 + 4 * (1 + (size_t)game->plane_count * PLANE_BITS);
    if (w->block->size + longest > LARGEST_BLOCK_BYTES)
        return BOUGH_OK; /* the rest of so long a game is left out */
    unsigned char *out = block_room(w->block, w->memory, longest);
    if (!out)
        return out_of_memory(error, "the positions of a game");
    int half_points = (e->rewards[e->mover] > 0) + (e->rewards[e->mover] >= 0);
    out = put_number(out, (uint32_t)(e->mover + 2 * half_points), 1);
    out = put_number(out, code_of(game, e->expected), 2);
    for (int player = 0; player < 2; player++) {
        uint64_t planes[MAX_PLANES] = {0};
        game->planes(game->user, e->state, player, planes);
        out = put_changes(out, w->last[player], planes, game->plane_count);
        memcpy(w->last[player], planes, sizeof planes);
    }
    block_ends_at(w->block, out);
    return BOUGH_OK;
}

static void take_changes(cursor *c, uint64_t *planes, size_t plane_count)
{
    for (uint32_t count = take_number(c, 2); count > 0 && !c->overran; count--) {
        uint32_t feature = take_number(c, 2);
        planes[feature / PLANE_BITS % plane_count] ^= (uint64_t)1 << feature % PLANE_BITS;
    }
}

bough_status bough_read_feature_lists(const replayer *r, const block *b, const char *source,
                                      example_fn *use, void *user, bough_error *error)
{
    const bough_game *game = r->game;
    uint64_t planes[2][MAX_PLANES] = {0};
    example e = {.planes = (const uint64_t(*)[MAX_PLANES])planes};
    bough_status status = BOUGH_OK;
    if (!fits_feature_lists(game))
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: one with planes and two players, without luck",
                          source);
    for (cursor c = body_of(b); !status;) {
        uint32_t first = take_number(&c, 1);
        e.expected = reward_of(game, take_number(&c, 2));
        e.mover = (int)(first & 1);
        e.rewards[e.mover] = reward_of(game, first / 2 % 3 * ALL_POINTS / 2);
        e.rewards[!e.mover] = -e.rewards[e.mover];
        for (int player = 0; player < 2; player++)
            take_changes(&c, planes[player], game->plane_count);
        if (c.overran)
            break;
        status = use(user, &e, error);
    }
    return status;
}
