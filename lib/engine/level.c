/* Levels below the top one look less far, misjudge positions, and now and then move at random. */
#include "engine/engine.h"
#include "engine/steps.h"

static const struct level {
    int depth;
    int noise;        /* percent of the game's scale */
    uint32_t blunder; /* moves in a hundred */
} levels[BOUGH_MAX_LEVEL] = {
    {1, 400, 45}, {1, 250, 15}, {2, 180, 6}, {3, 130, 2}, {4, 100, 0},
    {5, 80, 0},   {7, 65, 0},   {9, 55, 0},  {12, 45, 0}, {BOUGH_MAX_DEPTH, 0, 0},
};

void bough_apply_level(worker *w)
{
    bough_engine *engine = w->engine;
    const bough_search *search = &engine->search;
    bool weakened = search->level && search->algorithm == BOUGH_SELECTIVE;
    const struct level *level = &levels[(weakened ? search->level : BOUGH_MAX_LEVEL) - 1];
    engine->level_depth = level->depth;
    w->noise = level->noise && w->game.scale ? percent_of_scale(w, level->noise) : 0;
    if (level->noise)
        w->salt ^= mix(search->seed + search->level);

    uint64_t seed = w->salt ^ mix(w->root->key);
    if (search->lines <= 1 && w->root_move_count > 1 &&
        bough_random_below(&seed, 100) < level->blunder) {
        w->root_moves[0] = w->root_moves[bough_random_below(&seed, (uint32_t)w->root_move_count)];
        w->root_move_count = 1;
    }
}
