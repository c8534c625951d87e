/* Random mines. */
#include "mine/walker.h"

enum { ROCK_PERCENT = 28 };

static void scatter_rock(bough_mine *mine, uint64_t *seed)
{
    for (place at = entrance; at.row <= mine->size; at.row++)
        for (at.column = 1; at.column <= mine->size; at.column++)
            mine->cells[cell_index(mine, at)] = bough_random_below(seed, 100) < ROCK_PERCENT;
    mine->cells[cell_index(mine, entrance)] = FREE;
}

/* Buries the gold in cells that the agent can get to, if those are at least half of the mine. */
static bool bury_gold(bough_mine *mine, const uint32_t *home, uint64_t *seed)
{
    uint32_t cells = cell_count(mine->size);
    uint32_t open = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        open += home[cell] != UNREACHED;
    if (2 * open < mine->size * mine->size)
        return false;
    while (mine->gold < mine->size / 2) {
        uint32_t cell = bough_random_below(seed, cells);
        if (home[cell] != UNREACHED && home[cell] > 0 && mine->cells[cell] == FREE) {
            mine->cells[cell] = GOLD;
            mine->gold++;
        }
    }
    return true;
}

bough_status bough_mine_generate(uint32_t size, uint64_t seed, const bough_allocator *allocator,
                                 bough_mine **mine, bough_error *error)
{
    bough_status status = bough_mine_carve(size, allocator, mine, error);
    if (status)
        return status;
    bough_mine_options options = {.allocator = allocator};
    for (bool buried = false; !buried && !status;) {
        walker w;
        scatter_rock(*mine, &seed);
        status = bough_walker_open(&w, *mine, &options, error);
        uint32_t *home = w.home;
        w.home = NULL; /* the walker must not outlive a change in the amount of gold */
        bough_walker_close(&w);
        buried = !status && bury_gold(*mine, home, &seed);
        release(allocator, home, cell_count(size), sizeof *home);
    }
    if (status) {
        bough_mine_destroy(*mine);
        *mine = NULL;
    }
    return status;
}
