/* String pulling: a straight line takes the place of as much of the path as it can, without meeting
 * a wall or costing more. */
#include "grid/finder.h"

static const double rounding = 1 + 1e-9;

/* A cell's middle in whole numbers: half cells across, and rows down. */
typedef struct point {
    int64_t x, y;
} point;

typedef struct line {
    const bough_grid_finder *finder;
    point start, direction;
    int64_t row_weight; /* the square of the distance between rows, in half cells */
} line;

/* The line leaves a cell at this fraction of its length, for one neighbour or between two. */
typedef struct crossing {
    int64_t over, under;
    bough_cell into[2];
    int count;
} crossing;

static point middle_of(const line *l, bough_cell c)
{
    return (point){2 * c.x + (is_hexagonal(l->finder->grid) ? c.y & 1 : 0) - l->start.x,
                   c.y - l->start.y};
}

static int64_t dot_product(const line *l, point a, point b)
{
    return a.x * b.x + l->row_weight * a.y * b.y;
}

/* A border is where a neighbour's middle is as near as the cell's own. */
static crossing leave_cell(const line *l, bough_cell c)
{
    bool hexagons = is_hexagonal(l->finder->grid);
    point own = middle_of(l, c);
    crossing first = {.over = 1};
    for (int way = 0; way < (hexagons ? HEXAGON_WAYS : STRAIGHT_WAYS); way++) {
        bough_cell next = hexagons ? hexagon_step(c, way, 1) : square_step(c, way, 1);
        point other = middle_of(l, next);
        int64_t over = dot_product(l, other, other) - dot_product(l, own, own);
        int64_t under = 2 * dot_product(l, l->direction, (point){other.x - own.x, other.y - own.y});
        if (under > 0 && over * first.under < first.over * under)
            first = (crossing){over, under, {next}, 1};
        else if (under > 0 && over * first.under == first.over * under)
            first.into[first.count++ % 2] = next;
    }
    return first;
}

/* Through a corner, squares keep to the corner rule. Hexagons need both cells, and pay for the
 * dearer. False at a wall. */
static bool cross(const bough_grid_finder *f, const crossing *x, bough_cell *c)
{
    bough_cell one = x->into[0];
    bough_cell other = x->into[x->count > 1];
    bool passes = may_pass(x->count > 1 ? f->grid->moves : BOUGH_GRID_FOUR, is_passable(f, one),
                           is_passable(f, other));
    if (passes && x->count > 1 && !is_hexagonal(f->grid))
        *c = (bough_cell){one.x + other.x - c->x, one.y + other.y - c->y};
    else if (passes)
        *c = price_at(f, one) >= price_at(f, other) ? one : other;
    return passes && is_passable(f, *c);
}

/* Whether a body that slides along the line comes over a part of what it covers at this place. A
 * square does within one cell on both axes, and a hexagon is taken to within one row. */
static bool is_swept(const line *l, bough_cell place)
{
    point own = middle_of(l, place), end = l->direction;
    int64_t aside = llabs(own.x * end.y - own.y * end.x);
    if (is_hexagonal(l->finder->grid))
        return aside * aside < dot_product(l, end, end) && dot_product(l, own, end) > 0 &&
               dot_product(l, own, end) < dot_product(l, end, end);
    return aside < llabs(end.x) + 2 * llabs(end.y) && own.x * (end.x - own.x) >= 0 &&
           own.y * (end.y - own.y) >= 0;
}

/* A single cell is a point, but a wider unit has a body, which must keep clear all the way. */
static bool keeps_body_clear(const line *l, bough_cell c)
{
    uint32_t moves = is_hexagonal(l->finder->grid) ? BOUGH_GRID_HEXAGONAL : BOUGH_GRID_EIGHT;
    for (int way = 0; l->finder->query.unit_size > 1 && way < ways_of(moves); way++) {
        bough_cell beside = cell_along(moves, c, way, 1);
        if (is_swept(l, beside) && !is_passable(l->finder, beside))
            return false;
    }
    return true;
}

static double cost_of_line(bough_grid_finder *f, bough_cell from, bough_cell to)
{
    line l = {.finder = f, .row_weight = is_hexagonal(f->grid) ? 3 : 4};
    l.start = middle_of(&l, from);
    l.direction = middle_of(&l, to);
    double done = 0;
    double cost = 0;
    for (bough_cell c = from; !is_same_cell(c, to);) {
        crossing x = leave_cell(&l, c);
        cost += ((double)x.over / (double)x.under - done) * price_at(f, c);
        done = (double)x.over / (double)x.under;
        f->fuel -= 4 + 8 * (price_fuel(f) - 1);
        if (!keeps_body_clear(&l, c) || !cross(f, &x, &c))
            return INFINITY;
    }
    return (cost + (1 - done) * price_at(f, to)) * straight_distance(f->grid->moves, from, to);
}

/* A single step of the path is allowed, even where the corner rule lets a body graze a wall. */
static double cost_of_leg(bough_grid_finder *f, bough_cell from, bough_cell to)
{
    int way = way_between(f->grid->moves, from, to);
    if (way < 0)
        return cost_of_line(f, from, to);
    return clears_corners(f, from, way) ? step_length(f->grid->moves, way) *
                                              ((double)price_at(f, from) + price_at(f, to)) / 2
                                        : INFINITY;
}

/* The sums of the path's costs grow as far as they are needed. */
static double cost_along_path(bough_grid_finder *f, uint32_t from, uint32_t to)
{
    const bough_cell *cells = cells_in(&f->cells);
    double *sums = f->costs_so_far.data;
    for (uint32_t *i = &f->smoothing.summed; *i < to; ++*i, f->fuel -= 4 * price_fuel(f))
        sums[*i + 1] = sums[*i] + cost_of_leg(f, cells[*i], cells[*i + 1]);
    return sums[to] - sums[from];
}

/* A line is tried in one go, so a search that can pause keeps them to what fits in a slice. */
static uint32_t longest_line(const bough_grid_finder *f)
{
    enum { LONGEST_LINE_FUEL = 1 << 16 };
    return f->is_sliced ? (uint32_t)(LONGEST_LINE_FUEL / (4 + 8 * (price_fuel(f) - 1)))
                        : UINT32_MAX;
}

static void begin_line_at(bough_grid_finder *f, uint32_t from)
{
    f->smoothing.from = from;
    f->smoothing.good = from + 1;
    f->smoothing.bad = 0;
}

void bough_begin_smoothing(bough_grid_finder *f)
{
    if (!buffer_fit(&f->memory, &f->costs_so_far, sizeof(double) * f->cells.count)) {
        run_out_of_memory(f);
        return;
    }
    *(double *)f->costs_so_far.data = f->smoothing.cost = 0;
    f->smoothing.summed = f->pulled.count = 0;
    f->smoothing.version = f->grid->changes.version;
    append_cell(f, &f->pulled, *cells_in(&f->cells));
    begin_line_at(f, 0);
    f->stage = SMOOTHING;
}

/* Adds a waypoint, and drops those before it that a line can do without. */
static void add_waypoint(bough_grid_finder *f, bough_cell c)
{
    const bough_cell *points = cells_in(&f->pulled);
    uint32_t count = f->pulled.count;
    double last_leg = cost_of_leg(f, points[count - 1], c);
    for (; count > 1 && straight_distance(f->grid->moves, points[count - 2], c) < longest_line(f);
         count--) {
        double direct = cost_of_line(f, points[count - 2], c);
        double earlier_leg =
            direct < INFINITY ? cost_of_leg(f, points[count - 2], points[count - 1]) : 0;
        if (direct == INFINITY || direct > (earlier_leg + last_leg) * rounding)
            break;
        f->smoothing.cost -= earlier_leg;
        last_leg = direct;
    }
    f->smoothing.cost += last_leg;
    f->pulled.count = count;
    append_cell(f, &f->pulled, c);
}

/* It tries the farthest cell, then doubles its reach until that fails, and then halves the doubt.
 */
static void try_one_line(bough_grid_finder *f)
{
    const bough_cell *cells = cells_in(&f->cells);
    uint32_t from = f->smoothing.from, good = f->smoothing.good, bad = f->smoothing.bad;
    uint32_t next = bad ? good + (uint32_t)min_u64(good - from, (bad - good) / 2)
                        : (uint32_t)min_u64(f->cells.count - 1, (uint64_t)from + longest_line(f));
    double direct = next > good ? cost_of_line(f, cells[from], cells[next]) : INFINITY;
    if (direct < INFINITY && direct <= cost_along_path(f, from, next) * rounding)
        f->smoothing.good = next;
    else
        f->smoothing.bad = next;
    if (f->smoothing.bad > f->smoothing.good + 1)
        return;
    add_waypoint(f, cells[f->smoothing.good]);
    begin_line_at(f, f->smoothing.good);
}

/* If a change has closed one of the lines, the path keeps its own turns. */
static void finish_smoothing(bough_grid_finder *f)
{
    const bough_cell *points = cells_in(&f->pulled);
    double cost = f->smoothing.cost;
    f->stage = FINISHED;
    if (f->smoothing.version != f->grid->changes.version) {
        cost = 0;
        for (uint32_t i = 1; i < f->pulled.count; i++)
            cost += cost_of_leg(f, points[i - 1], points[i]);
    }
    if (!(cost <= f->path.waypoint_cost * rounding))
        return;
    cell_list turns = f->waypoints;
    f->waypoints = f->pulled;
    f->pulled = turns;
    f->path.waypoint_count = f->waypoints.count;
    f->path.waypoint_cost = cost;
}

void bough_smooth_route(bough_grid_finder *f)
{
    if (f->history.route_is_touched) {
        bough_reprice_route(f);
        if (f->path.cell_count < f->cells.count) {
            f->path.ending = BOUGH_PATH_LIMIT;
            bough_mend_route(f);
            return;
        }
    }
    while (f->fuel > 0 && f->smoothing.from + 1 < f->cells.count)
        try_one_line(f);
    if (f->smoothing.from + 1 == f->cells.count && !f->is_out_of_memory)
        finish_smoothing(f);
}
