/* Chooses the terms of a search's estimate, which expand.h adds up. */
#include "grid/expand.h"

enum { MOST_CHEAP_CELLS = 64 }; /* each may make the search go over some ground again */

/* A path enters each cell once. So it costs at least its length at the usual cost, less all that
 * the few cheaper cells can save. This takes the usual cost that says most at the start. */
static void weigh_costs(const cost_classes *c, double length, grid_estimate *e)
{
    double cheap_cells = 0, their_cost = 0;
    int i = next_cost_class(c, 0);
    e->least_cost = e->usual_cost = i < COST_CLASSES ? c->least[i] : 0;
    e->savings = 0;
    for (; i < COST_CLASSES; i = next_cost_class(c, i + 1)) {
        double savings = DIAGONAL_LENGTH * (cheap_cells * c->least[i] - their_cost);
        if (length * c->least[i] - savings > length * e->usual_cost - e->savings) {
            e->usual_cost = c->least[i];
            e->savings = savings;
        }
        cheap_cells += c->counts[i];
        their_cost += (double)c->counts[i] * c->least[i];
        if (cheap_cells > MOST_CHEAP_CELLS)
            break;
    }
}

void bough_aim_estimate(bough_grid_finder *f)
{
    grid_estimate *e = &f->estimate;
    const bough_cell *aims = cells_in(&f->aims);
    e->landmarks = NULL;
    e->box = (area){*aims, *aims};
    for (uint32_t i = 1; i < f->aims.count; i++)
        e->box = area_around(e->box, (area){aims[i], aims[i]});
    weigh_costs(&f->grid->classes, length_to_aims(f, f->grid->moves, f->attempt.from), e);
}

void bough_adopt_landmarks(bough_grid_finder *f, const landmarks *m)
{
    grid_estimate *e = &f->estimate;
    if (!(e->landmarks = m))
        return;
    e->revision = m->revision;
    for (uint32_t aim = 0; aim < f->aims.count; aim++) {
        size_t index = cell_index(f->grid, cells_in(&f->aims)[aim]);
        e->aim_cost = aim ? fminf(e->aim_cost, f->grid->costs[index]) : f->grid->costs[index];
        for (int i = 0; i < LANDMARKS; i++) {
            e->least[i] = min_int(aim ? e->least[i] : MOST_QUANTA, m->distances[index][i]);
            e->most[i] = max_int(aim ? e->most[i] : 0, m->distances[index][i]);
        }
    }
    if (e->aim_cost == INFINITY)
        e->landmarks = NULL;
}

bool bough_revise_estimate(bough_grid_finder *f)
{
    grid_estimate old = f->estimate;
    const grid_estimate *e = &f->estimate;
    bough_aim_estimate(f);
    if (old.landmarks)
        bough_adopt_landmarks(f, bough_ask_for_landmarks(f->grid, f->attempt.from, 0));
    return e->least_cost >= old.least_cost &&
           (old.savings == 0 || (e->usual_cost >= old.usual_cost && e->savings <= old.savings)) &&
           (!old.landmarks ||
            (e->landmarks && e->revision == old.revision && e->aim_cost >= old.aim_cost));
}
