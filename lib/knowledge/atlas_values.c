/* Value iteration: every site takes the best, or the average, of those that it leads to, until
 * nothing changes. Values start at 0, so play that never ends is a draw. Going from the last site
 * found to the first, and using each new value at once (Gauss-Seidel), few sweeps are needed. */
#include "knowledge/atlas.h"

#include <math.h>

enum { MOST_SWEEPS = 20000 }; /* beyond one for each site, which is enough without chance */

static const double settled = 1e-13, equal = 1e-9;

/* Returns how far it moved the site. */
typedef double step(const atlas *a, site *s);

static double value_for(const bough_game *game, const site *s, int player)
{
    if (game->players == 2)
        return player == 1 ? -s->values[0] : s->values[0];
    return s->values[player];
}

static const site *end_of_road(const atlas *a, const site *s, int index)
{
    return site_at(a, *road_of(a, s, index));
}

static double average(const atlas *a, const site *s, int player)
{
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < s->road_count; i++) {
        sum += *weight_of_road(a, s, i) * end_of_road(a, s, i)->values[player];
        weights += *weight_of_road(a, s, i);
    }
    return sum / weights;
}

static const site *best_choice(const atlas *a, const site *s)
{
    const site *best = end_of_road(a, s, 0);
    for (int i = 1; i < s->road_count; i++)
        if (value_for(a->game, end_of_road(a, s, i), s->player) >
            value_for(a->game, best, s->player))
            best = end_of_road(a, s, i);
    return best;
}

static double revalue(const atlas *a, site *s)
{
    const site *best = s->player == BOUGH_CHANCE ? NULL : best_choice(a, s);
    double change = 0;
    for (int player = 0; player < values_kept(a->game); player++) {
        double fresh = best ? best->values[player] : average(a, s, player);
        change += fabs(fresh - s->values[player]) / (1 + fabs(fresh));
        s->values[player] = fresh;
    }
    return change;
}

/* A move that keeps the value may still go round in a circle, but not one that also gets nearer the
 * end. A loser puts the end off; with chance, the distance is that of the luckiest run. */
static double remeasure(const atlas *a, site *s)
{
    bool is_chance = s->player == BOUGH_CHANCE;
    double own = is_chance ? 0 : value_for(a->game, s, s->player);
    bool resists = own < 0 && is_classic(a->game);
    uint32_t distance = resists ? 0 : ENDLESS;
    for (int i = 0; i < s->road_count; i++) {
        const site *next = end_of_road(a, s, i);
        uint32_t by_it = next->distance + (next->distance < ENDLESS);
        if ((is_chance || value_for(a->game, next, s->player) >= own - equal) &&
            (resists ? by_it > distance : by_it < distance))
            distance = by_it;
    }
    double change = distance != s->distance;
    s->distance = distance;
    return change;
}

static bough_status iterate(atlas *a, step *update, uint64_t most_sweeps, bough_error *error)
{
    for (uint64_t sweep = 0; sweep < most_sweeps; sweep++, a->sweeps++) {
        bool has_changed = false;
        for (uint32_t i = a->count; i-- > 0;) {
            bough_status status = pause_at(a, i, error);
            if (status)
                return status;
            has_changed |= site_at(a, i)->road_count && update(a, site_at(a, i)) > settled;
        }
        if (!has_changed)
            return BOUGH_OK;
    }
    return bough_fail(error, BOUGH_ERROR_LIMIT,
                      "the game's values have not settled after %u sweeps over its states",
                      a->sweeps);
}

bough_status bough_atlas_settle(atlas *a, bough_error *error)
{
    bool is_finite = !has_chance(a->game) && a->game->players <= 2;
    bough_status status = iterate(a, revalue, is_finite ? UINT64_MAX : MOST_SWEEPS, error);
    for (uint32_t i = 0; i < a->count; i++)
        site_at(a, i)->distance = site_at(a, i)->road_count ? ENDLESS : 0;
    return status ? status : iterate(a, remeasure, UINT64_MAX, error);
}

void bough_describe_site(const bough_game *game, const site *s, bough_entry *entry)
{
    *entry = (bough_entry){.size = sizeof *entry, .distance = s->distance};
    for (int player = 0; player < (int)game->players; player++)
        entry->expected[player] = value_for(game, s, player);
    if (has_chance(game) || game->players > 2)
        return;
    double own = entry->expected[s->player];
    entry->verdict = own > 0 ? BOUGH_WIN : own < 0 ? BOUGH_LOSS : BOUGH_DRAW;
    entry->distance = own != 0 ? s->distance : 0;
}
