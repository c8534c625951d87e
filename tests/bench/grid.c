/* The speed of grids, in CPU time.
 *
 *     bench-grid terrain MAP SCEN    the scenarios, on the map as it is and with other costs
 *     bench-grid short               short paths, against plain A*
 *     bench-grid budget SIDE         the longest call under a budget of 1 ms
 *     bench-grid chase               two hundred units that chase their neighbours
 *
 * With HAS_LIBTCOD, `terrain` also times libtcod's A* on every tenth scenario. */
#include "bench/bench.h"

#include <bough/grid.h>
#include <bough/module.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef HAS_LIBTCOD
#include <libtcod/path.h>
#endif

enum { MOST_SCENARIOS = 4096, UNITS = 200, TICKS = 200 };

static uint64_t seed = 1;
static size_t bytes_held;

static void *count_bytes(void *user, void *block, size_t old_size, size_t new_size)
{
    bytes_held += new_size - old_size;
    return bough_resize(NULL, block, old_size, new_size);
}

static const bough_allocator counting = {sizeof counting, .resize = count_bytes};

static int below(int bound)
{
    return (int)bough_random_below(&seed, (uint32_t)bound);
}

static bough_cell any_cell(const bough_grid *grid)
{
    int x = below(bough_grid_size(grid).x);
    return (bough_cell){x, below(bough_grid_size(grid).y)};
}

static bough_cell open_cell(const bough_grid *grid)
{
    for (;;) {
        bough_cell c = any_cell(grid);
        if (bough_grid_cost(grid, c) != BOUGH_WALL)
            return c;
    }
}

static bough_grid *walled_grid(uint32_t side, uint32_t moves, int walls_in_thousand)
{
    bough_grid *grid;
    require(bough_grid_create(&(bough_grid_options){sizeof(bough_grid_options), moves, side, side},
                              &grid, &error));
    for (long i = 0; i < (long)side * side * walls_in_thousand / 1000; i++)
        require(bough_grid_set(grid, any_cell(grid), BOUGH_WALL, &error));
    return grid;
}

static bough_grid_finder *finder_for(bough_grid *grid)
{
    bough_grid_finder *finder;
    require(bough_grid_finder_create(grid, &finder, &error));
    return finder;
}

/* Returns the milliseconds for each query, and adds their costs up. It uses a new finder. */
static double time_queries(bough_grid *grid, const bough_grid_query *queries, int count,
                           uint32_t flags, double *total, size_t *bytes)
{
    bough_grid_finder *finder = finder_for(grid);
    double began = cpu_ms();
    for (int i = 0; i < count; i++) {
        bough_grid_query q = queries[i];
        bough_grid_path path = {.size = sizeof path};
        q.flags = flags;
        require(bough_grid_find(finder, &q, &path, &error));
        *total += path.cost;
    }
    double spent = cpu_ms() - began;
    *bytes = bytes_held;
    bough_grid_finder_destroy(finder);
    return spent / count;
}

enum { UNIFORM, ONE_DEAR, ONE_CHEAP, PATCHES, SPECKLED, TERRAINS };

static void paint(bough_grid *grid, bough_cell c, double cost)
{
    if (bough_grid_cost(grid, c) != BOUGH_WALL)
        require(bough_grid_set(grid, c, cost, &error));
}

/* Round patches of mud, forest and road cover about half of the map. */
static void paint_terrain(bough_grid *grid, int kind)
{
    int cells = bough_grid_size(grid).x * bough_grid_size(grid).y;
    if (kind == ONE_DEAR || kind == ONE_CHEAP)
        paint(grid, open_cell(grid), kind == ONE_DEAR ? 4 : 0.5);
    for (int i = 0; kind == SPECKLED && i < cells / 10; i++)
        paint(grid, any_cell(grid), 4);
    for (int i = 0; kind == PATCHES && i <= cells / 2500; i++) {
        bough_cell middle = any_cell(grid);
        int radius = 8 + below(28);
        for (int y = -radius; y <= radius; y++)
            for (int x = -radius; x <= radius; x++)
                if (x * x + y * y <= radius * radius)
                    paint(grid, (bough_cell){middle.x + x, middle.y + y},
                          (const double[]){4, 2, 0.5}[i % 3]);
    }
}

#ifdef HAS_LIBTCOD
static float tcod_cost(int x, int y, int to_x, int to_y, void *grid)
{
    double cost = bough_grid_cost(grid, (bough_cell){to_x, to_y});
    bool grazes = x != to_x && y != to_y &&
                  (bough_grid_cost(grid, (bough_cell){x, to_y}) == BOUGH_WALL ||
                   bough_grid_cost(grid, (bough_cell){to_x, y}) == BOUGH_WALL);
    return cost == BOUGH_WALL || grazes ? 0 : (float)cost;
}

static void compare_with_libtcod(bough_grid *grid, const bough_grid_query *queries, int count,
                                 double ours)
{
    bough_cell size = bough_grid_size(grid);
    TCOD_path_t path = TCOD_path_new_using_function(size.x, size.y, tcod_cost, grid, 1.41421356F);
    double began = cpu_ms();
    for (int i = 5; i < count; i += 10)
        TCOD_path_compute(path, queries[i].start.x, queries[i].start.y, queries[i].goal.x,
                          queries[i].goal.y);
    printf(", %.1f times libtcod", (cpu_ms() - began) * 10 / count / ours);
    TCOD_path_delete(path);
}
#endif

static void measure_terrain(const char *map, const char *scenarios)
{
    static const char *const names[] = {"uniform", "one dear cell", "one cheap cell", "patches",
                                        "a tenth dear"};
    static bough_grid_query queries[MOST_SCENARIOS];
    bough_scenario s = {.size = sizeof s};
    int count = 0;
    text_file in = open_text(scenarios);
    while (count < MOST_SCENARIOS && !bough_grid_read_scenario(in.reader, &s, &error))
        queries[count++] = (bough_grid_query){sizeof *queries, .start = s.start, .goal = s.goal};
    close_text(in);
    for (int kind = 0; kind < TERRAINS; kind++) {
        bough_grid *grid;
        double total = 0;
        size_t bytes;
        in = open_text(map);
        require(bough_grid_read(
            in.reader, &(bough_grid_options){sizeof(bough_grid_options), .allocator = &counting},
            &grid, &error));
        close_text(in);
        paint_terrain(grid, kind);
        double ms = time_queries(grid, queries, count, 0, &total, &bytes);
        printf("  %-15s %7.1f us a path, all costing %.1f, %.1f bytes a cell", names[kind],
               1000 * ms, total, (double)bytes / bough_grid_size(grid).x / bough_grid_size(grid).y);
#ifdef HAS_LIBTCOD
        compare_with_libtcod(grid, queries, count, ms);
#endif
        printf("\n");
        bough_grid_destroy(grid);
    }
}

static void measure_short_paths(void)
{
    static bough_grid_query queries[MOST_SCENARIOS];
    for (int kind = 0; kind < 4; kind++) {
        bough_grid *grid =
            walled_grid(1024, kind % 2 ? BOUGH_GRID_FOUR : BOUGH_GRID_EIGHT, kind / 2 * 10);
        printf("  %s ways, %d%% walls; times A*'s time at", kind % 2 ? "four" : "eight", kind / 2);
        for (int reach = 6; reach < 500; reach *= 4) {
            double total = 0;
            size_t bytes;
            for (int i = 0; i < MOST_SCENARIOS; i++) {
                bough_cell start = {below(1024 - reach), below(1024 - reach)};
                queries[i] = (bough_grid_query){sizeof *queries, .start = start,
                                                .goal = {start.x + reach, start.y + below(reach)}};
            }
            time_queries(grid, queries, MOST_SCENARIOS / 4, 0, &total, &bytes);
            printf(" %d cells: %.2f", reach,
                   time_queries(grid, queries, MOST_SCENARIOS, 0, &total, &bytes) /
                       time_queries(grid, queries, MOST_SCENARIOS, BOUGH_GRID_NO_JUMPS, &total,
                                    &bytes));
        }
        printf("\n");
        bough_grid_destroy(grid);
    }
}

/* `door`, if given, swings in every frame. */
static void time_calls(const char *name, bough_grid *grid, bough_grid_finder *finder,
                       bough_grid_query q, bool is_flow, const bough_cell *door)
{
    bough_grid_path path = {.size = sizeof path};
    double longest = 0;
    int calls = 0;
    q.size = sizeof q;
    q.milliseconds = 1;
    do {
        double began = cpu_ms();
        if (door)
            require(bough_grid_set(grid, *door, calls % 2 ? 1 : BOUGH_WALL, &error));
        require(calls++ ? bough_grid_continue(finder, &path, &error)
                        : (is_flow ? bough_grid_flow : bough_grid_find)(finder, &q, &path, &error));
        longest = fmax(longest, cpu_ms() - began);
    } while (path.can_continue);
    printf("  %-30s ending %u after %5d calls, the longest %.2f ms\n", name, path.ending, calls,
           longest);
}

static void measure_budgets(int side)
{
    bough_grid *grid = walled_grid((uint32_t)side, BOUGH_GRID_EIGHT, 0);
    bough_grid_finder *f = finder_for(grid);
    bough_cell far = {side - 1, 0}, gap = {side / 2, side - 1};
    time_calls("the first query", grid, f, (bough_grid_query){.goal = {side - 1, side / 2}}, false,
               NULL);
    require(bough_grid_fill(grid, (bough_cell){side / 2, 0}, (bough_cell){side / 2, side - 2},
                            BOUGH_WALL, &error));
    time_calls("round a wall, smoothed", grid, f,
               (bough_grid_query){.goal = far, .flags = BOUGH_GRID_SMOOTH}, false, NULL);
    time_calls("a first unit of size 32", grid, f,
               (bough_grid_query){
                   .goal = {side / 3, side - 40}, .unit_size = 32, .flags = BOUGH_GRID_SMOOTH},
               false, NULL);
    for (long i = 0; i < (long)side * side / 20; i++)
        require(bough_grid_set(grid, (bough_cell){3 + below(side - 6), below(side - 3)}, BOUGH_WALL,
                               &error));
    time_calls("among 5% walls", grid, f, (bough_grid_query){.goal = {side / 2 - 1, side - 2}},
               false, NULL);
    time_calls("a far door swings", grid, f, (bough_grid_query){.goal = {side / 2 - 1, side - 2}},
               false, &(bough_cell){side - 1, 5});
    time_calls("a near door swings", grid, f, (bough_grid_query){.goal = {side / 2 - 1, side - 2}},
               false, &(bough_cell){1, 1});
    require(bough_grid_set(grid, gap, BOUGH_WALL, &error));
    time_calls("cut off", grid, f, (bough_grid_query){.goal = far}, false, NULL);
    time_calls("cut off, to the nearest", grid, f,
               (bough_grid_query){.goal = far, .flags = BOUGH_GRID_NEAREST}, false, NULL);
    time_calls("a flow field, a door swinging", grid, f, (bough_grid_query){.goal = far}, true,
               &(bough_cell){side - 1, 50});
    bough_grid_finder_destroy(f);
    bough_grid_destroy(grid);
}

/* Each unit is an obstacle to the others, and chases one that began near it. A door swings. */
static void measure_chase(void)
{
    bough_grid *grid = walled_grid(512, BOUGH_GRID_EIGHT, 100);
    bough_grid_finder *finder = finder_for(grid);
    bough_obstacle units[UNITS];
    double spent = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < UNITS && tick % 5 == 0; i++) {
            bough_cell c = open_cell(grid);
            units[i] = (bough_obstacle){i % 2 ? (bough_cell){abs(units[i - 1].cell.x - below(20)),
                                                             abs(units[i - 1].cell.y - below(20))}
                                              : c,
                                        BOUGH_WALL};
        }
        double began = cpu_ms();
        require(bough_grid_set(grid, (bough_cell){200, 200}, tick % 2 ? 1 : BOUGH_WALL, &error));
        for (int i = 0; i < UNITS; i++) {
            bough_grid_query q = {sizeof q,          BOUGH_GRID_NEAREST, units[i].cell,
                                  units[i ^ 1].cell, .obstacles = units, .obstacle_count = UNITS};
            bough_grid_path path = {.size = sizeof path};
            require(bough_grid_find(finder, &q, &path, &error));
            units[i].cell = path.cell_count > 2 ? path.cells[1] : units[i].cell;
        }
        spent += cpu_ms() - began;
    }
    printf("  %.2f ms a tick\n", spent / TICKS);
    bough_grid_finder_destroy(finder);
    bough_grid_destroy(grid);
}

int main(int argc, char **argv)
{
    if (argc == 4 && strcmp(argv[1], "terrain") == 0)
        measure_terrain(argv[2], argv[3]);
    else if (argc == 3 && strcmp(argv[1], "budget") == 0)
        measure_budgets((int)strtol(argv[2], NULL, 10));
    else if (argc == 2 && strcmp(argv[1], "short") == 0)
        measure_short_paths();
    else if (argc == 2 && strcmp(argv[1], "chase") == 0)
        measure_chase();
    else
        return fputs("Usage: bench-grid terrain MAP SCEN | short | budget SIDE | chase\n", stderr),
               2;
    return 0;
}
