/* The mine as a problem: a state is a place, and every step costs 1. */
#include "mine/walker.h"

#include <stdlib.h>

static int successors(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    (void)parent;
    (void)capacity; /* it is 4 */
    const walker *w = user;
    int count = 0;
    for (int action = BOUGH_MINE_UP; action <= BOUGH_MINE_DOWN; action++) {
        place next = step_from(*(const place *)state, action);
        ((place *)states)[count] = next;
        steps[count] = (bough_step){(uint64_t)action, 1};
        count += w->cells[cell_index(w->mine, next)] != ROCK;
    }
    return count;
}

static int is_goal(void *user, const void *state)
{
    const walker *w = user;
    place at = *(const place *)state;
    if (w->aim == AT_GOLD)
        return w->cells[cell_index(w->mine, at)] == GOLD;
    return w->aim == AT_TARGET && same_place(at, w->target);
}

static int manhattan(place a, place b)
{
    return abs(a.row - b.row) + abs(a.column - b.column);
}

static bool has_gold_at_distance(const walker *w, place at, int distance)
{
    for (int down = -distance; down <= distance; down++) {
        int row = at.row + down;
        for (int side = -1; side <= 1; side += 2) {
            int column = at.column + side * (distance - abs(down));
            if ((uint32_t)(row - 1) < w->mine->size && (uint32_t)(column - 1) < w->mine->size &&
                w->cells[cell_index(w->mine, (place){(uint16_t)row, (uint16_t)column})] >= GOLD)
                return true;
        }
    }
    return false;
}

/* Where gold is plentiful, looking around is quicker than going through the list. */
static int distance_to_gold(const walker *w, place at)
{
    for (int distance = 0; 64 * (uint32_t)(distance * distance) < w->gold_left; distance++)
        if (has_gold_at_distance(w, at, distance))
            return distance;
    int nearest = 2 * BOUGH_MINE_MAX_SIZE;
    for (uint32_t i = 0; i < w->gold_left; i++) {
        int distance = manhattan(at, w->gold[i]);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

static double estimate(void *user, const void *state)
{
    const walker *w = user;
    place at = *(const place *)state;
    if (w->algorithm != BOUGH_A_STAR && w->algorithm != BOUGH_BEST_FIRST)
        return 0;
    return w->aim == AT_GOLD ? distance_to_gold(w, at) : manhattan(at, w->target);
}

/* Among equals, A* prefers the cell with the smaller sum of distances to all remaining gold. */
static double tie_break(void *user, const void *state)
{
    const walker *w = user;
    place at = *(const place *)state;
    if (w->algorithm != BOUGH_A_STAR)
        return 0;
    return (double)(w->spread[0][at.row] + w->spread[1][at.column]);
}

static uint32_t index_of(void *user, const void *state)
{
    return cell_index(((const walker *)user)->mine, *(const place *)state);
}

static int on_expand(void *user, const void *state, double cost)
{
    const walker *w = user;
    place at = *(const place *)state;
    if (w->options.on_expand)
        w->options.on_expand(w->options.user, at.row - 1U, at.column - 1U);
    return w->aim == AT_NOTHING && w->visit(w->visit_user, at, (uint32_t)cost);
}

static bough_status search_from(walker *w, place from, bough_path *path)
{
    bough_query query = {
        .size = sizeof query, .algorithm = w->algorithm, .starts = &from, .user = w};
    if (w->options.on_expand || w->aim == AT_NOTHING)
        query.on_expand = on_expand;
    *path = (bough_path){.size = sizeof *path};
    bough_status status = bough_pathfinder_search(w->finder, &query, path, w->error);
    w->explored += path->expanded;
    if (!status && path->ending == BOUGH_PATH_OUT_OF_MEMORY)
        return out_of_memory(w->error, "the search of the mine");
    return status;
}

bough_status bough_walker_search(walker *w, uint32_t algorithm, aim at, bough_path *path)
{
    w->algorithm = algorithm;
    w->aim = at;
    return search_from(w, w->at, path);
}

bough_status bough_walker_flood(walker *w, place from,
                                int (*visit)(void *user, place at, uint32_t distance), void *user)
{
    bough_path path;
    w->algorithm = BOUGH_BREADTH_FIRST;
    w->aim = AT_NOTHING;
    w->visit = visit;
    w->visit_user = user;
    return search_from(w, from, &path);
}

static int note_home_distance(void *user, place at, uint32_t distance)
{
    walker *w = user;
    w->home[cell_index(w->mine, at)] = distance;
    w->reachable_gold += w->mine->cells[cell_index(w->mine, at)] == GOLD;
    return 0;
}

/* This survey belongs to no agent, so nobody watches it and it counts for nothing. */
static bough_status survey_cells(walker *w)
{
    bough_mine_options options = w->options;
    memcpy(w->cells, w->mine->cells, cell_count(w->mine->size));
    memset(w->home, 0xff, sizeof *w->home * cell_count(w->mine->size));
    w->options.on_expand = NULL;
    bough_status status = bough_walker_flood(w, entrance, note_home_distance, w);
    w->options = options;
    w->explored = 0;
    return status;
}

bough_status bough_walker_open(walker *w, const bough_mine *mine, const bough_mine_options *options,
                               bough_error *error)
{
    *w = (walker){.mine = mine, .options = *options, .error = error};
    uint32_t cells = cell_count(mine->size);
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(place),
                             .user = w,
                             .successors = successors,
                             .is_goal = is_goal,
                             .estimate = estimate,
                             .tie_break = tie_break,
                             .index = index_of,
                             .index_count = cells,
                             .max_successors = 4};
    bough_pathfinder_options memory = {.size = sizeof memory, .allocator = options->allocator};
    bough_status status = bough_pathfinder_create(&problem, &memory, &w->finder, error);
    if (status)
        return status;
    w->home = allocate(options->allocator, cells, sizeof *w->home);
    w->cells = allocate(options->allocator, cells, sizeof *w->cells);
    w->gold_rank = allocate(options->allocator, cells, sizeof *w->gold_rank);
    w->gold = allocate(options->allocator, mine->gold, sizeof *w->gold);
    for (int axis = 0; axis < 2; axis++)
        w->spread[axis] = allocate(options->allocator, mine->size + 2, sizeof(int64_t));
    if (!w->home || !w->cells || !w->gold_rank || !w->gold || !w->spread[0] || !w->spread[1])
        return out_of_memory(error, "the agent");
    return survey_cells(w);
}

void bough_walker_close(walker *w)
{
    const bough_allocator *allocator = w->options.allocator;
    uint32_t cells = cell_count(w->mine->size);
    bough_pathfinder_destroy(w->finder);
    bough_mine_route_destroy(w->route);
    release(allocator, w->home, cells, sizeof *w->home);
    release(allocator, w->cells, cells, sizeof *w->cells);
    release(allocator, w->gold_rank, cells, sizeof *w->gold_rank);
    release(allocator, w->gold, w->mine->gold, sizeof *w->gold);
    for (int axis = 0; axis < 2; axis++)
        release(allocator, w->spread[axis], w->mine->size + 2, sizeof(int64_t));
}
