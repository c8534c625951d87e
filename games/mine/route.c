/* The rules of a walk: what each action costs and gains. */
#include "mine/walker.h"

#include <stdlib.h>

const char *bough_mine_action_name(int action)
{
    static const char *const names[] = {"C", "E", "D", "B", "PO"};
    return action >= 0 && action <= BOUGH_MINE_PICK_UP ? names[action] : NULL;
}

/* Only the A* agent reads the sums. */
static void count_in_spread(walker *w, place gold, int64_t sign)
{
    for (int line = 1; w->options.method == BOUGH_MINE_A_STAR && line <= (int)w->mine->size;
         line++) {
        w->spread[0][line] += sign * abs(line - gold.row);
        w->spread[1][line] += sign * abs(line - gold.column);
    }
}

static bool act(walker *w, int action)
{
    bough_mine_route *route = w->route;
    if (!bough_reserve(&route->allocator, &route->actions, &route->capacity,
                       (size_t)route->report.steps + 1, 1))
        return false;
    route->actions[route->report.steps++] = (uint8_t)action;
    if (w->options.on_action)
        w->options.on_action(w->options.user, action);
    return true;
}

static bool pick_up_any_gold(walker *w)
{
    uint32_t cell = cell_index(w->mine, w->at);
    if (w->cells[cell] < GOLD)
        return true;
    place last = w->gold[--w->gold_left];
    w->gold[w->gold_rank[cell]] = last;
    w->gold_rank[cell_index(w->mine, last)] = w->gold_rank[cell];
    w->cells[cell] = FREE;
    count_in_spread(w, w->at, -1);
    w->route->report.gold++;
    w->route->report.score += recharge(w);
    return act(w, BOUGH_MINE_PICK_UP);
}

bough_status bough_walker_follow(walker *w, const bough_path *path)
{
    for (uint32_t i = 0; i < path->length; i++) {
        int action = (int)path->steps[i].action;
        w->at = step_from(w->at, action);
        w->route->report.moves++;
        w->route->report.score--;
        if (!act(w, action) || !pick_up_any_gold(w))
            return out_of_memory(w->error, "the route");
    }
    return BOUGH_OK;
}

static void replace_gold(walker *w)
{
    const bough_mine *mine = w->mine;
    memcpy(w->cells, mine->cells, cell_count(mine->size));
    for (int axis = 0; axis < 2; axis++)
        memset(w->spread[axis], 0, sizeof(int64_t) * (mine->size + 2));
    w->gold_left = 0;
    for (place at = entrance; at.row <= mine->size; at.row++)
        for (at.column = 1; at.column <= mine->size; at.column++)
            if (mine->cells[cell_index(mine, at)] == GOLD) {
                w->gold_rank[cell_index(mine, at)] = w->gold_left;
                w->gold[w->gold_left++] = at;
                count_in_spread(w, at, 1);
            }
}

bough_status bough_walker_restart(walker *w)
{
    bough_mine_route_destroy(w->route);
    w->route = allocate(w->options.allocator, 1, sizeof *w->route);
    if (!w->route)
        return out_of_memory(w->error, "the route");
    bough_struct_read(&w->route->allocator, sizeof w->route->allocator, w->options.allocator, "",
                      NULL);
    w->route->report.score = bough_mine_battery(w->mine);
    w->at = entrance;
    replace_gold(w);
    return pick_up_any_gold(w) ? BOUGH_OK : out_of_memory(w->error, "the route");
}

static bough_status walk(walker *w)
{
    static const uint32_t algorithms[] = {[BOUGH_MINE_DFS] = BOUGH_DEPTH_FIRST,
                                          [BOUGH_MINE_BFS] = BOUGH_BREADTH_FIRST,
                                          [BOUGH_MINE_BEST_FIRST] = BOUGH_BEST_FIRST,
                                          [BOUGH_MINE_A_STAR] = BOUGH_A_STAR};
    if (w->options.method == BOUGH_MINE_OPTIMAL)
        return bough_walk_optimally(w);
    return bough_walk_legs(w, algorithms[w->options.method]);
}

bough_status bough_mine_solve(const bough_mine *mine, const bough_mine_options *options,
                              bough_mine_route **route, bough_error *error)
{
    if (route)
        *route = NULL;
    if (!mine || !route)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "solving needs a mine and a place for the route");
    bough_mine_options o;
    bough_status status = bough_struct_read(&o, sizeof o, options, "bough_mine_options", error);
    if (status)
        return status;
    if (o.method > BOUGH_MINE_A_STAR || (o.flags & ~(uint32_t)BOUGH_MINE_RETURN))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "bough_mine_options has an unknown method or flag");

    walker w;
    if (!(status = bough_walker_open(&w, mine, &o, error)) && !(status = walk(&w))) {
        bough_mine_report *report = &w.route->report;
        report->explored = w.explored;
        report->walled_in = mine->gold - w.reachable_gold;
        report->out_of_range = w.reachable_gold - report->gold;
        report->actions = w.route->actions;
        *route = w.route;
        w.route = NULL;
    }
    bough_walker_close(&w);
    return status;
}

void bough_mine_route_report(const bough_mine_route *route, bough_mine_report *report)
{
    bough_struct_write(report, &route->report, sizeof route->report);
}

void bough_mine_route_destroy(bough_mine_route *route)
{
    if (!route)
        return;
    bough_allocator allocator = route->allocator;
    bough_resize(&allocator, route->actions, route->capacity, 0);
    release(&allocator, route, 1, sizeof *route);
}
