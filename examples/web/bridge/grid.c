/* Prints what five searches do on one map. Cells are numbered row by row, and # is a wall.
 *
 *     page-grid WIDTH START GOAL CELLS */
#include "shell/json.h"

#include <bough/console.h>
#include <bough/grid.h>

#include <stdlib.h>
#include <string.h>

typedef struct map {
    bough_grid *grid;
    bough_grid_finder *finder;
    uint32_t width, cells, start, goal;
} map;

static bough_cell cell_of(const map *m, uint32_t number)
{
    return (bough_cell){(int32_t)(number % m->width), (int32_t)(number / m->width)};
}

static uint32_t number_of(const map *m, bough_cell cell)
{
    return (uint32_t)cell.y * m->width + (uint32_t)cell.x;
}

/* The grid knows which steps there are: they lead to the cells in a range of one diagonal. */
static int successors(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    (void)parent;
    const map *m = user;
    bough_grid_query query = {
        .size = sizeof query, .start = cell_of(m, *(const uint32_t *)state), .max_cost = 1.5};
    bough_grid_path range = {.size = sizeof range};
    if (bough_grid_range(m->finder, &query, &range, NULL))
        return BOUGH_CALLBACK_FAILED;
    int count = 0;
    for (uint32_t i = 1; i < range.cell_count && count < capacity; i++, count++) {
        ((uint32_t *)states)[count] = number_of(m, range.cells[i]);
        steps[count] = (bough_step){.cost = bough_grid_look_up(m->finder, range.cells[i], NULL)};
    }
    return count;
}

static int is_goal(void *user, const void *state)
{
    return *(const uint32_t *)state == ((const map *)user)->goal;
}

/* The octile distance. */
static double estimate(void *user, const void *state)
{
    const map *m = user;
    bough_cell from = cell_of(m, *(const uint32_t *)state), to = cell_of(m, m->goal);
    int across = abs(from.x - to.x), down = abs(from.y - to.y);
    return across + down - (2 - 1.414213) * fmin(across, down);
}

static int print_state(void *user, const void *state, double cost)
{
    (void)user, (void)cost;
    bough_json_number(NULL, *(const uint32_t *)state);
    return 0;
}

static int print_jump_point(void *user, bough_cell cell, double cost)
{
    (void)cost;
    bough_json_number(NULL, number_of(user, cell));
    return 0;
}

static void begin_report(void)
{
    bough_json_open(NULL, '{');
    bough_json_open("expanded", '[');
}

static void begin_path(double cost)
{
    bough_json_close(']');
    bough_json_number("cost", cost);
    bough_json_open("path", '[');
}

static void end_report(void)
{
    bough_json_close(']');
    bough_json_close('}');
}

static bough_status print_search(map *m, uint32_t algorithm, bough_error *error)
{
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(uint32_t),
                             .user = m,
                             .successors = successors,
                             .is_goal = is_goal,
                             .estimate = estimate,
                             .index_count = m->cells};
    bough_query query = {.size = sizeof query,
                         .algorithm = algorithm,
                         .starts = &m->start,
                         .on_expand = print_state};
    bough_path path = {.size = sizeof path};
    bough_pathfinder *finder;
    begin_report();
    bough_status status = bough_pathfinder_create(&problem, NULL, &finder, error);
    if (!status)
        status = bough_pathfinder_search(finder, &query, &path, error);
    begin_path(path.cost);
    for (uint32_t i = 0; path.ending == BOUGH_PATH_FOUND && i <= path.length; i++)
        bough_json_number(NULL, ((const uint32_t *)path.states)[i]);
    end_report();
    bough_pathfinder_destroy(finder);
    return status;
}

static bough_status print_jumps(map *m, bough_error *error)
{
    bough_grid_query query = {.size = sizeof query,
                              .start = cell_of(m, m->start),
                              .goal = cell_of(m, m->goal),
                              .on_expand = print_jump_point,
                              .user = m};
    bough_grid_path path = {.size = sizeof path};
    begin_report();
    bough_status status = bough_grid_find(m->finder, &query, &path, error);
    begin_path(path.cost);
    for (uint32_t i = 0; i < path.waypoint_count; i++)
        bough_json_number(NULL, number_of(m, path.waypoints[i]));
    end_report();
    return status;
}

static bough_status print_searches(map *m, const char *cells, bough_error *error)
{
    static const uint32_t algorithms[] = {BOUGH_BREADTH_FIRST, BOUGH_DEPTH_FIRST, BOUGH_BEST_FIRST,
                                          BOUGH_A_STAR};
    bough_grid_options options = {
        .size = sizeof options, .width = m->width, .height = m->cells / m->width};
    bough_status status = bough_grid_create(&options, &m->grid, error);
    for (uint32_t i = 0; i < m->cells && !status; i++)
        status = bough_grid_set(m->grid, cell_of(m, i), cells[i] == '#' ? BOUGH_WALL : 1, error);
    if (!status)
        status = bough_grid_finder_create(m->grid, &m->finder, error);
    for (size_t i = 0; i < sizeof algorithms / sizeof *algorithms && !status; i++)
        status = print_search(m, algorithms[i], error);
    return status ? status : print_jumps(m, error);
}

int main(int argc, char **argv)
{
    uint64_t width, start, goal, cells = argc == 5 ? strlen(argv[4]) : 0;
    if (!cells || !bough_parse_number(argv[1], 1, cells, &width) ||
        !bough_parse_number(argv[2], 0, cells - 1, &start) ||
        !bough_parse_number(argv[3], 0, cells - 1, &goal))
        return bough_complain("a map needs its width, a start, a goal and its cells");
    map m = {NULL, NULL, (uint32_t)width, (uint32_t)cells, (uint32_t)start, (uint32_t)goal};
    bough_error error;
    bough_status status = print_searches(&m, argv[4], &error);
    bough_grid_finder_destroy(m.finder);
    bough_grid_destroy(m.grid);
    return status ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}
