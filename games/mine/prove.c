/* The best order of stops, by the library's A* over (last stop, gold taken).
 *
 * A route may end anywhere, at a price for each piece of gold left that outweighs any number of
 * moves. A step that cannot beat the known route is never offered, so if the search finds no goal,
 * that route is the best. */
#include "mine/plan.h"

#include <math.h>
#include <stddef.h>

enum { DEFAULT_STATES = 200000, ENDED = UINT16_MAX, SLICE = 2000 };

static const double price_of_gold = 4294967296.0;
static const double rounding_allowance = 1e-6;

typedef struct progress {
    uint32_t estimate; /* follows from the rest; kept because `successors` has to work it out */
    uint32_t last;
    uint64_t taken[MOST_PROVED / 64];
} progress;

typedef struct prover {
    plan *plan;
    spanning spanning;
    uint64_t first_battery;
    double to_beat;
    double moves; /* that led to the state about to be expanded */
} prover;

static uint32_t list_remaining(const plan *p, const progress *at, uint32_t *remaining)
{
    uint32_t count = 0;
    for (uint32_t gold = 0; gold + 1 < p->stops; gold++)
        if (!(at->taken[gold / 64] >> gold % 64 & 1))
            remaining[count++] = gold + 1;
    return count;
}

/* On a grid, all ways between two cells are alike odd or even. */
static uint32_t round_bound(const plan *p, uint32_t from, double bound)
{
    uint32_t moves = (uint32_t)ceil(fmax(bound - rounding_allowance, 0));
    return moves + (returns_home(p->walker) ? (moves ^ distance_between(p, from, 0)) & 1 : 0);
}

static uint32_t estimate_from(const prover *v, const progress *at)
{
    uint32_t remaining[MOST_PROVED];
    uint32_t count = list_remaining(v->plan, at, remaining);
    if (count == 0)
        return distance_to_end(v->plan, at->last);
    double tree = bough_spanning_tree(&v->spanning, remaining, count);
    return round_bound(v->plan, at->last,
                       bough_spanning_bound(&v->spanning, tree, at->last, remaining, count));
}

/* Gold on the way costs nothing to take, so the trip is as well made in two. */
static bool passes_other_gold(const plan *p, uint32_t from, uint32_t to, const uint32_t *remaining,
                              uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (remaining[i] != to &&
            distance_between(p, from, remaining[i]) + distance_between(p, to, remaining[i]) ==
                distance_between(p, from, to))
            return true;
    return false;
}

static int next_stops(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    (void)parent;
    (void)capacity; /* it is the number of stops */
    prover *v = user;
    const plan *p = v->plan;
    const progress *at = state;
    progress *out = states;
    uint32_t remaining[MOST_PROVED];
    uint32_t count = list_remaining(p, at, remaining);
    double battery =
        (double)(v->first_battery + recharge(p->walker) * (p->stops - 1 - count)) - v->moves;
    double slack = v->to_beat - v->moves;
    v->moves = 0; /* a call that only traces the path back must offer every step */

    int found = 0;
    double ending = distance_to_end(p, at->last) + price_of_gold * count;
    if (distance_to_end(p, at->last) <= battery && ending < slack) {
        out[found] = (progress){.last = ENDED};
        steps[found++] = (bough_step){0, ending};
    }
    /* A route that goes to `next` first is such a tree too, so one tree rules out most steps. */
    double tree = bough_spanning_tree(&v->spanning, remaining, count);
    double way_out = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        way_out =
            fmin(way_out, distance_to_end(p, remaining[i]) + v->spanning.penalty[remaining[i]]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = remaining[i];
        double cost = distance_between(p, at->last, next);
        double bound = cost + v->spanning.penalty[next] + tree + way_out;
        if (cost > battery || round_bound(p, at->last, bound) >= slack ||
            passes_other_gold(p, at->last, next, remaining, count))
            continue;
        out[found] = *at;
        out[found].last = next;
        out[found].taken[(next - 1) / 64] |= (uint64_t)1 << (next - 1) % 64;
        out[found].estimate = estimate_from(v, &out[found]);
        steps[found] = (bough_step){next, cost};
        found += cost + out[found].estimate < slack;
    }
    return found;
}

static int has_ended(void *user, const void *state)
{
    (void)user;
    return ((const progress *)state)->last == ENDED;
}

static double estimate_rest(void *user, const void *state)
{
    (void)user;
    return ((const progress *)state)->estimate;
}

static int note_moves(void *user, const void *state, double cost)
{
    (void)state;
    ((prover *)user)->moves = cost;
    return 0;
}

static bough_status search_orders(prover *v, bough_pathfinder *finder, bough_path *path)
{
    walker *w = v->plan->walker;
    progress start = {0};
    bough_query query = {.size = sizeof query,
                         .starts = &start,
                         .expansions = SLICE,
                         .states = w->options.states ? w->options.states : DEFAULT_STATES,
                         .on_expand = note_moves,
                         .user = v};
    bough_status status = bough_pathfinder_search(finder, &query, path, w->error);
    while (!status && path->can_continue) {
        report_progress(w, 0.9 + 0.1 * (double)path->stored / (double)query.states);
        status = bough_pathfinder_continue(finder, path, w->error);
    }
    w->explored += path->expanded;
    if (!status && path->ending == BOUGH_PATH_OUT_OF_MEMORY)
        return out_of_memory(w->error, "the proof");
    return status;
}

static double length_of_order(const plan *p)
{
    double length = distance_to_end(p, p->order[p->length - 1]);
    for (uint32_t i = 1; i < p->length; i++)
        length += distance_between(p, p->order[i - 1], p->order[i]);
    return length;
}

bough_status bough_plan_prove(plan *p, const bough_mine_report *known, bool *proven)
{
    const bough_mine *mine = p->walker->mine;
    uint32_t at_start = mine->cells[cell_index(mine, entrance)] == GOLD;
    prover v = {.plan = p,
                .first_battery = bough_mine_battery(mine) + at_start * recharge(p->walker),
                .to_beat =
                    (double)known->moves + price_of_gold * (p->stops - 1 + at_start - known->gold)};
    bough_spanning_tune(&v.spanning, p, length_of_order(p));
    p->length = 0;

    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(progress),
                             .user = &v,
                             .successors = next_stops,
                             .is_goal = has_ended,
                             .estimate = estimate_rest,
                             .max_successors = p->stops};
    bough_pathfinder_options options = {.size = sizeof options, .allocator = p->allocator};
    bough_pathfinder *finder;
    bough_path path = {.size = sizeof path};
    bough_status status = bough_pathfinder_create(&problem, &options, &finder, p->walker->error);
    if (!status)
        status = search_orders(&v, finder, &path);
    *proven = path.ending == BOUGH_PATH_FOUND || path.ending == BOUGH_PATH_UNREACHABLE;
    for (; !status && path.ending == BOUGH_PATH_FOUND && p->length < path.length; p->length++)
        p->order[p->length] = ((const progress *)path.states)[p->length].last;
    bough_pathfinder_destroy(finder);
    return status;
}
