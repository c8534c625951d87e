/* Levels below the top one look less far, misjudge positions, and now and then move at random. */
#include "engine/engine.h"

static const struct level {
    int depth;
    int noise;        /* percent of the game's scale */
    uint32_t blunder; /* moves in a hundred */
} levels[BOUGH_MAX_LEVEL] = {
    {1, 400, 45}, {1, 250, 15}, {2, 180, 6}, {3, 130, 2}, {4, 100, 0},
    {5, 80, 0},   {7, 65, 0},   {9, 55, 0},  {12, 45, 0}, {BOUGH_MAX_DEPTH, 0, 0},
};

void bough_apply_level(search *s, const algorithm *a)
{
    const bough_search *r = &s->request;
    const struct level *level = &levels[(r->level && !a->exact ? r->level : BOUGH_MAX_LEVEL) - 1];
    s->handicap =
        (handicap){level->depth, level->noise, level->noise ? mix(r->seed + r->level) : 0};

    uint64_t seed = s->handicap.salt ^ mix(s->seed);
    if (r->lines <= 1 && s->root_move_count > 1 &&
        bough_random_below(&seed, 100) < level->blunder) {
        s->root_moves[0] = s->root_moves[bough_random_below(&seed, (uint32_t)s->root_move_count)];
        s->root_move_count = 1;
    }
}
