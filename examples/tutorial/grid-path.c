/* A* on a grid with eight neighbours, for the maps and scenarios of the Moving AI benchmarks.
 *
 *     grid-path MAP SCEN           through callbacks
 *     grid-path --jump MAP SCEN    by the library's own grid
 *
 * The callbacks show a dense index in place of hashing, and one pathfinder reused for many queries.
 */
#include <bough/bough.h>
#include <bough/module.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DIRECTIONS = 8 };

static const double diagonal = 1.4142135623730951;

/* The four straight directions, then the four that lie between them. */
static const int across[DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int down[DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};

/* A cell is its own index: its row, shifted, and its column. */
typedef uint32_t cell;

typedef struct grid {
    int shift;
    uint8_t *exits; /* for each cell, a bit for each direction that is open */
    cell strides[DIRECTIONS];
    cell goal;
} grid;

static cell cell_at(const grid *g, long x, long y)
{
    return (cell)(y * (1L << g->shift) + x);
}

static int column_of(const grid *g, cell at)
{
    return (int)(at & ((1U << g->shift) - 1));
}

static int row_of(const grid *g, cell at)
{
    return (int)(at >> g->shift);
}

/* Of equal paths, only the one that goes diagonally first is needed (a canonical ordering). It goes
 * on as it came, and turns from a straight way only to a side that its parent could not take. */
static unsigned ways_on(const grid *g, cell at, cell parent)
{
    static const uint8_t ahead[3][3] = {{0x4c, 0x08, 0x89}, {0x04, 0, 0x01}, {0x26, 0x02, 0x13}};
    static const uint8_t sides[3][3] = {{0, 0x05, 0}, {0x0a, 0, 0x0a}, {0, 0x05, 0}};
    int dx = column_of(g, at) - column_of(g, parent) + 1;
    int dy = row_of(g, at) - row_of(g, parent) + 1;
    unsigned turns = sides[dy][dx] & ~(unsigned)g->exits[parent];
    unsigned straight = ahead[dy][dx] | turns;
    return straight | (straight & (straight >> 1 | straight << 3) & 15) << 4;
}

static int successors(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    const grid *g = user;
    cell at = *(const cell *)state;
    unsigned exits = g->exits[at] & (parent ? ways_on(g, at, *(const cell *)parent) : 255);
    int count = 0;
    for (; exits; exits &= exits - 1, count++) {
        int way = __builtin_ctz(exits);
        ((cell *)states)[count] = at + g->strides[way];
        steps[count] = (bough_step){(uint64_t)way, way < 4 ? 1 : diagonal};
    }
    return count;
}

static int is_goal(void *user, const void *state)
{
    return *(const cell *)state == ((const grid *)user)->goal;
}

/* The length of the way if nothing were in it. */
static double estimate(void *user, const void *state)
{
    const grid *g = user;
    cell at = *(const cell *)state;
    int dx = abs(column_of(g, at) - column_of(g, g->goal));
    int dy = abs(row_of(g, at) - row_of(g, g->goal));
    return dx + dy + (diagonal - 2) * (dx < dy ? dx : dy);
}

/* Ships keep to the water, and walkers to the land. */
static int may_enter(const bough_grid *map, bough_cell from, int dx, int dy)
{
    bough_cell to = {from.x + dx, from.y + dy};
    return bough_grid_cost(map, to) != BOUGH_WALL &&
           bough_grid_terrain(map, to) == bough_grid_terrain(map, from);
}

/* A diagonal step needs both cells beside it free. */
static uint8_t exits_of(const bough_grid *map, bough_cell from)
{
    unsigned exits = 0;
    for (int way = 0; way < DIRECTIONS; way++)
        if (way < 4 || (exits >> (way - 4) & exits >> (way - 3) % 4 & 1))
            exits |= (unsigned)may_enter(map, from, across[way], down[way]) << way;
    return (uint8_t)exits;
}

typedef struct solver {
    int jumps;
    bough_grid *map, *scaled;
    bough_grid_finder *jumper;
    grid grid;
    bough_pathfinder *finder;
    double expanded;
} solver;

static bough_status describe_problem(solver *s, bough_error *error)
{
    grid *g = &s->grid;
    bough_cell size = bough_grid_size(s->scaled);
    for (g->shift = 0; 1 << g->shift < size.x;)
        g->shift++;
    if (!(g->exits = calloc(cell_at(g, 0, size.y), 1)))
        return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for the map");
    for (int way = 0; way < DIRECTIONS; way++)
        g->strides[way] = cell_at(g, across[way], down[way]);
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x; x++)
            if (bough_grid_cost(s->scaled, (bough_cell){x, y}) != BOUGH_WALL)
                g->exits[cell_at(g, x, y)] = exits_of(s->scaled, (bough_cell){x, y});
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(cell),
                             .user = g,
                             .successors = successors,
                             .is_goal = is_goal,
                             .estimate = estimate,
                             .index_count = cell_at(g, 0, size.y),
                             .max_successors = DIRECTIONS};
    return bough_pathfinder_create(&problem, NULL, &s->finder, error);
}

static bough_status solve_by_callbacks(solver *s, const bough_scenario *task, double *length,
                                       bough_error *error)
{
    cell start = cell_at(&s->grid, task->start.x, task->start.y);
    bough_query query = {.size = sizeof query, .starts = &start};
    bough_path path = {.size = sizeof path};
    s->grid.goal = cell_at(&s->grid, task->goal.x, task->goal.y);
    bough_status status = bough_pathfinder_search(s->finder, &query, &path, error);
    s->expanded += (double)path.expanded;
    *length = path.ending == BOUGH_PATH_FOUND ? path.cost : INFINITY;
    return status;
}

/* This needs none of the above. */
static bough_status solve_by_jumps(solver *s, const bough_scenario *task, double *length,
                                   bough_error *error)
{
    bough_grid_query query = {.size = sizeof query, .start = task->start, .goal = task->goal};
    bough_grid_path path = {.size = sizeof path};
    bough_status status = bough_grid_find(s->jumper, &query, &path, error);
    s->expanded += (double)path.expanded;
    *length = path.ending == BOUGH_PATH_FOUND ? path.cost : INFINITY;
    return status;
}

static void forget_map(solver *s)
{
    bough_pathfinder_destroy(s->finder);
    bough_grid_finder_destroy(s->jumper);
    free(s->grid.exits);
    if (s->scaled != s->map)
        bough_grid_destroy(s->scaled);
    *s = (solver){.jumps = s->jumps, .map = s->map, .expanded = s->expanded};
}

static int has_size(const bough_grid *map, bough_cell size)
{
    return map && bough_grid_size(map).x == size.x && bough_grid_size(map).y == size.y;
}

/* A scenario may be for the map at another size. Some give none. */
static bough_status fit_map(solver *s, bough_cell size, bough_error *error)
{
    bough_status status = BOUGH_OK;
    size = size.x && size.y ? size : bough_grid_size(s->map);
    if (has_size(s->scaled, size))
        return status;
    forget_map(s);
    s->scaled = s->map;
    if (!has_size(s->map, size) && (status = bough_grid_scale(s->map, size, &s->scaled, error)))
        return status;
    return s->jumps ? bough_grid_finder_create(s->scaled, &s->jumper, error)
                    : describe_problem(s, error);
}

static bough_status check_end(const bough_grid *map, bough_cell end, bough_error *error)
{
    bough_cell size = bough_grid_size(map);
    if (bough_grid_cost(map, end) != BOUGH_WALL)
        return BOUGH_OK;
    return bough_fail(error, BOUGH_ERROR_INPUT, "the cell (%d, %d) is %s", end.x, end.y,
                      end.x < size.x && end.y < size.y ? "a wall" : "off the map");
}

static bough_status solve(solver *s, const bough_scenario *task, double *length, bough_error *error)
{
    bough_status status = fit_map(s, task->map_size, error);
    if (status || (status = check_end(s->scaled, task->start, error)) ||
        (status = check_end(s->scaled, task->goal, error)))
        return status;
    return (s->jumps ? solve_by_jumps : solve_by_callbacks)(s, task, length, error);
}

static bough_status run_scenarios(bough_reader *reader, solver *s, int *all_solved,
                                  bough_error *error)
{
    bough_scenario task = {.size = sizeof task};
    bough_status status;
    int solved = 0;
    int total = 0;
    clock_t began = clock();
    for (double length; !(status = bough_grid_read_scenario(reader, &task, error)); total++) {
        if ((status = solve(s, &task, &length, error))) {
            bough_error_locate(error, bough_reader_line_number(reader), 0);
            return status;
        }
        if (fabs(length - task.length) <= task.tolerance)
            solved++;
        else
            printf("line %u: expected %.5f, found %.5f\n", bough_reader_line_number(reader),
                   task.length, length);
    }
    if (status != BOUGH_END)
        return status;
    printf("%.0f expansions in %.4f CPU seconds\n", s->expanded,
           (double)(clock() - began) / CLOCKS_PER_SEC);
    printf("solved %d of %d\n", solved, total);
    *all_solved = solved == total && total > 0;
    return BOUGH_OK;
}

int main(int argc, char **argv)
{
    solver s = {.jumps = argc > 1 && strcmp(argv[1], "--jump") == 0};
    if (argc != 3 + s.jumps) {
        int wants_help = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("Usage: grid-path [--jump] MAP SCEN\n", wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    int all_solved = 0;
    int failed = 0;
    for (char **path = argv + 1 + s.jumps; *path && !failed; path++) {
        FILE *file = strcmp(*path, "-") == 0 ? stdin : fopen(*path, "rb");
        bough_reader *reader = NULL;
        bough_error error;
        failed = !file || bough_reader_create(bough_read_file, file, NULL, &reader, &error) ||
                 (s.map ? run_scenarios(reader, &s, &all_solved, &error)
                        : bough_grid_read(reader, NULL, &s.map, &error));
        if (!file)
            perror(*path);
        else if (failed)
            fprintf(stderr, "grid-path: %s: %s\n", *path, error.message);
        bough_reader_destroy(reader);
        if (file)
            fclose(file);
    }
    forget_map(&s);
    bough_grid_destroy(s.map);
    return !all_solved;
}
