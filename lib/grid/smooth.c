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
        bough_cell next = hexagons ? hexagon_step(c, way) : square_step(c, way, 1);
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
    bool passes = may_pass(x->count > 1 ? f->grid->moves : BOUGH_GRID_FOUR, is_open(f->layer, one),
                           is_open(f->layer, other));
    if (passes && x->count > 1 && !is_hexagonal(f->grid))
        *c = (bough_cell){one.x + other.x - c->x, one.y + other.y - c->y};
    else if (passes)
        *c = entry_cost(f, one) >= entry_cost(f, other) ? one : other;
    return passes && is_open(f->layer, *c);
}

static double cost_of_line(const bough_grid_finder *f, bough_cell from, bough_cell to)
{
    line l = {.finder = f, .row_weight = is_hexagonal(f->grid) ? 3 : 4};
    l.start = middle_of(&l, from);
    l.direction = middle_of(&l, to);
    double done = 0;
    double cost = 0;
    for (bough_cell c = from; !is_same_cell(c, to);) {
        crossing x = leave_cell(&l, c);
        cost += ((double)x.over / (double)x.under - done) * entry_cost(f, c);
        done = (double)x.over / (double)x.under;
        if (!cross(f, &x, &c))
            return INFINITY;
    }
    return (cost + (1 - done) * entry_cost(f, to)) * straight_distance(f->grid, from, to);
}

static bool is_short_cut(const bough_grid_finder *f, uint32_t from, uint32_t to)
{
    const bough_cell *cells = f->cells.data;
    const double *so_far = f->costs_so_far.data;
    return cost_of_line(f, cells[from], cells[to]) <= (so_far[to] - so_far[from]) * rounding;
}

/* It tries the end, then doubles its reach until that fails, and then halves the doubt. */
static uint32_t farthest_short_cut(const bough_grid_finder *f, uint32_t from)
{
    uint32_t good = from + 1;
    uint32_t bad = f->path.cell_count - 1;
    if (good == bad || is_short_cut(f, from, bad))
        return bad;
    while (bad - good > 1) {
        uint32_t next = good + (uint32_t)min_u64(good - from, (bad - good) / 2);
        *(is_short_cut(f, from, next) ? &good : &bad) = next;
    }
    return good;
}

static bool is_needless(const bough_grid_finder *f, const bough_cell three[3])
{
    return cost_of_line(f, three[0], three[2]) <=
           (cost_of_line(f, three[0], three[1]) + cost_of_line(f, three[1], three[2])) * rounding;
}

static void add_up_costs(const bough_grid_finder *f, double *so_far)
{
    const bough_cell *cells = f->cells.data;
    so_far[0] = 0;
    for (uint32_t i = 1; i < f->path.cell_count; i++)
        so_far[i] = so_far[i - 1] + straight_distance(f->grid, cells[i - 1], cells[i]) *
                                        (entry_cost(f, cells[i - 1]) + entry_cost(f, cells[i])) / 2;
}

bool bough_smooth_route(bough_grid_finder *f)
{
    if (!buffer_fit(&f->memory, &f->waypoints, sizeof(bough_cell) * f->path.cell_count) ||
        !buffer_fit(&f->memory, &f->costs_so_far, sizeof(double) * f->path.cell_count))
        return false;
    add_up_costs(f, f->costs_so_far.data);
    const bough_cell *cells = f->cells.data;
    bough_cell *points = f->waypoints.data;
    uint32_t count = 1;
    points[0] = cells[0];
    for (uint32_t at = 0; at + 1 < f->path.cell_count;) {
        points[count++] = cells[at = farthest_short_cut(f, at)];
        for (; count > 2 && is_needless(f, points + count - 3); count--)
            points[count - 2] = points[count - 1];
    }
    f->path.waypoint_count = count;
    f->path.waypoint_cost = 0;
    for (uint32_t i = 1; i < count; i++)
        f->path.waypoint_cost += cost_of_line(f, points[i - 1], points[i]);
    return true;
}
