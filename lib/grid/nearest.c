/* Finds the cells that are nearest to a goal in a straight line, among those that the flood does
 * not rule out. They become the aims, so the search ends at the cheapest of them. */
#include "grid/finder.h"

static void consider_as_aim(bough_grid_finder *f, bough_cell c, bough_cell goal)
{
    int64_t distance = squared_distance(f->grid->moves, c, goal);
    if (distance < f->nearest.distance) {
        f->nearest.distance = distance;
        f->aims.count = 0;
    }
    if (distance == f->nearest.distance)
        append_cell(f, &f->aims, c);
}

/* A complete flood is either the start's region, or regions that the start is not in. */
static uint64_t candidates_in(const bough_grid_finder *f, size_t word)
{
    uint64_t flooded = flooded_word(&f->flood, word);
    return is_flooded(&f->flood, f->attempt.from) ? flooded
                                                  : bough_free_word(&f->flood, word) & ~flooded;
}

/* Considers the first candidate in a row, from a cell on, to the right or to the left. */
static void scan_row(bough_grid_finder *f, bough_cell from, int direction, bough_cell goal)
{
    for (bough_cell c = from;
         is_on_map(f->grid, c) && squared_distance(f->grid->moves, c, goal) <= f->nearest.distance;
         f->fuel -= 2) {
        size_t bit = layer_bit(f->flood.layer, 0, c);
        int place = (int)(bit % 64);
        uint64_t ahead = candidates_in(f, bit / 64) &
                         (direction > 0 ? UINT64_MAX << place : UINT64_MAX >> (63 - place));
        if (ahead) {
            c.x += (direction > 0 ? lowest_bit(ahead) : highest_bit(ahead)) - place;
            consider_as_aim(f, c, goal);
            return;
        }
        c.x += direction > 0 ? 64 - place : -place - 1;
    }
}

static void scan_both_ways(bough_grid_finder *f, int y, bough_cell goal)
{
    /* On hexagons, the first cell that is not left of the goal depends on the rows. */
    int x = goal.x + (is_hexagonal(f->grid) && (goal.y & 1) > (y & 1));
    scan_row(f, (bough_cell){x, y}, 1, goal);
    scan_row(f, (bough_cell){x - 1, y}, -1, goal);
}

/* The regions that are ruled out stay in the flood, which goes on from the new aims. */
static void aim_at_nearest(bough_grid_finder *f)
{
    bool holds_start = is_flooded(&f->flood, f->attempt.from);
    bough_cell start = f->attempt.from;
    for (uint32_t i = 0; i < f->aims.count && !holds_start; i++)
        bough_flood_from(&f->flood, &f->memory, cells_in(&f->aims)[i]);
    f->flood.version *= holds_start;
    bough_begin_attempt(f, start);
    f->attempt.has_flood = true;
    f->attempt.floods_from_aims = !holds_start;
}

void bough_scan_for_nearest(bough_grid_finder *f)
{
    nearest_scan *s = &f->nearest;
    if (!is_layer_ready(f->grid, f->layer))
        bough_take_up_aids(f, 0);
    if (!is_layer_ready(f->grid, f->layer))
        return;
    if (!f->attempt.has_flood)
        bough_flood_restart(&f->flood, f->layer);
    f->attempt.has_flood = true;
    for (; f->fuel > 0 && s->goal < f->goals.count; f->fuel -= 2) {
        bough_cell goal = f->query.goals[s->goal];
        if (s->rows == 0)
            consider_as_aim(f, f->attempt.from, goal);
        scan_both_ways(f, goal.y + s->rows, goal);
        if (s->rows++ > 0)
            scan_both_ways(f, goal.y - s->rows + 1, goal);
        if (3 * (int64_t)s->rows * s->rows > s->distance) {
            s->goal++;
            s->rows = 0;
        }
    }
    if (s->goal == f->goals.count && !f->is_out_of_memory)
        aim_at_nearest(f);
}
