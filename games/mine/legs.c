/* The four agents that go leg by leg: each leg is one search, to whichever gold it finds. */
#include "mine/walker.h"

static place end_of(const bough_path *path)
{
    return ((const place *)path->states)[path->length];
}

static bool is_in_range(const walker *w, const bough_path *path)
{
    return path->ending == BOUGH_PATH_FOUND && path->length <= battery_left(w);
}

static bool would_strand(const walker *w, const bough_path *path)
{
    uint64_t after = battery_left(w) - path->length + recharge(w);
    return returns_home(w) && after < w->home[cell_index(w->mine, end_of(path))];
}

/* The shortest way to gold that leaves the agent able to get home. */
static bough_status find_shortest_leg(walker *w, bough_path *path)
{
    bough_status status;
    bool shunned = false;
    while (!(status = bough_walker_search(w, BOUGH_BREADTH_FIRST, AT_GOLD, path)) &&
           is_in_range(w, path) && would_strand(w, path)) {
        w->cells[cell_index(w->mine, end_of(path))] = SHUNNED_GOLD;
        shunned = true;
    }
    for (uint32_t i = 0; shunned && i < w->gold_left; i++)
        w->cells[cell_index(w->mine, w->gold[i])] = GOLD;
    return status;
}

static bough_status find_leg(walker *w, uint32_t algorithm, bough_path *path)
{
    if (algorithm == BOUGH_BREADTH_FIRST)
        return find_shortest_leg(w, path);
    bough_status status = bough_walker_search(w, algorithm, AT_GOLD, path);
    if (status || path->ending != BOUGH_PATH_FOUND ||
        (is_in_range(w, path) && !would_strand(w, path)))
        return status;
    return find_shortest_leg(w, path);
}

static bough_status walk_home(walker *w, uint32_t algorithm)
{
    bough_path path;
    w->target = entrance;
    bough_status status = bough_walker_search(w, algorithm, AT_TARGET, &path);
    if (!status && !is_in_range(w, &path))
        status = bough_walker_search(w, BOUGH_BREADTH_FIRST, AT_TARGET, &path);
    return status ? status : bough_walker_follow(w, &path);
}

bough_status bough_walk_legs(walker *w, uint32_t algorithm)
{
    bough_path path;
    bough_status status = bough_walker_restart(w);
    while (!status && w->gold_left > 0 && !(status = find_leg(w, algorithm, &path)) &&
           is_in_range(w, &path)) {
        status = bough_walker_follow(w, &path);
        report_progress(w, (double)w->route->report.gold / w->reachable_gold);
    }
    return !status && returns_home(w) ? walk_home(w, algorithm) : status;
}
