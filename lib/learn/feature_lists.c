/* Self-play data of version 1, which holds only the quiet positions, as their features.
 *
 * A position is a byte for the mover and how the game ended for them, two for the points that the
 * search expected, and for each player the features that changed since the last position: a count
 * and their numbers, of two bytes each. */
#include "learn/packed_score.h"

enum { ALL_POINTS = 65534, NO_SCORE = 65535 };

static float reward_of_points(const bough_game *game, uint32_t code)
{
    float points = (float)code / ALL_POINTS;
    if (code == NO_SCORE)
        return NOT_SCORED;
    return counts_margin(game) ? (float)(learned_scale(game) * lead_of_expected(2 * points - 1))
                               : 2 * points - 1;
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
    if (!game->planes || !is_classic(game))
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: one with planes and two players, without luck",
                          source);
    for (cursor c = body_of(b); !status;) {
        uint32_t first = take_number(&c, 1);
        e.expected = reward_of_points(game, take_number(&c, 2));
        e.mover = (int)(first & 1);
        e.rewards[e.mover] = reward_of_points(game, first / 2 % 3 * ALL_POINTS / 2);
        e.rewards[!e.mover] = -e.rewards[e.mover];
        for (int player = 0; player < 2; player++)
            take_changes(&c, planes[player], game->plane_count);
        if (c.overran)
            break;
        status = use(user, &e, error);
    }
    return status;
}
