/* A grid that needs no callbacks: a path, its smoothing, a flow field, and two hundred units that
 * chase each other through swinging doors, drawn as an animated SVG.
 *
 *     crowd > crowd.svg */
#include <bough/grid.h>
#include <bough/module.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 22, HEIGHT = 13, CELL = 18, GAP = 24, MUD = 4 };
enum { ROOM = 9, ROOMS_ACROSS = 9, ROOMS_DOWN = 3, SMALL_CELL = 10, UNITS = 200, TICKS = 40 };
enum { DOORS = (ROOMS_ACROSS - 1) * ROOMS_DOWN };

/* clang-format off */
static const char *const map[HEIGHT] = {
    "......................",
    "......#...............",
    "......#......~~~......",
    "......#.....~~~~~.....",
    "......#.....~~~~~~....",
    "......#......~~~~~....",
    "......#.......~~~.....",
    "..#####...............",
    "..........######..###.",
    "..........#.........#.",
    "..........#.........#.",
    "....~~~...#.........#.",
    "...~~~~~..#...........",
};
/* clang-format on */

static const bough_cell start = {2, 3}, goal = {13, 11};
static bough_error error;

static void check(bough_status status)
{
    if (status)
        exit(fprintf(stderr, "crowd: %s\n", error.message) > 0);
}

static bough_grid *make_grid(void)
{
    bough_grid_options options = {.size = sizeof options, .width = WIDTH, .height = HEIGHT};
    bough_grid *grid;
    check(bough_grid_create(&options, &grid, &error));
    for (bough_cell c = {0, 0}; c.y < HEIGHT; c.y++)
        for (c.x = 0; c.x < WIDTH; c.x++)
            if (map[c.y][c.x] != '.')
                check(bough_grid_set(grid, c, map[c.y][c.x] == '#' ? BOUGH_WALL : MUD, &error));
    return grid;
}

/* Within a panel, a cell's middle is at its own numbers. */
static void begin_panel(const bough_grid *grid, int index, const char *title)
{
    int left = GAP + index * (WIDTH * CELL + GAP);
    printf("<text x='%d' y='%d'>%s</text>\n", left, GAP, title);
    printf("<g transform='translate(%d %d) scale(%d) translate(.5 .5)'>\n", left, GAP + 10, CELL);
    for (bough_cell c = {0, 0}; c.y < HEIGHT; c.y++)
        for (c.x = 0; c.x < WIDTH; c.x++) {
            double cost = bough_grid_cost(grid, c);
            printf("<rect x='%g' y='%g' width='.96' height='.96' fill='%s'/>\n", c.x - 0.48,
                   c.y - 0.48,
                   cost == BOUGH_WALL ? "#444"
                   : cost > 1         ? "#d9bf94"
                                      : "#eee");
        }
    printf("<circle cx='%d' cy='%d' r='.4' fill='#1b9e4b'/>\n", goal.x, goal.y);
}

static void draw_line(const bough_cell *points, uint32_t count, const char *colour)
{
    printf("<polyline fill='none' stroke='%s' stroke-width='.16' points='", colour);
    for (uint32_t i = 0; i < count; i++)
        printf("%d,%d ", points[i].x, points[i].y);
    printf("'/>\n");
}

static void draw_path(bough_grid_finder *finder)
{
    bough_grid_query query = {
        .size = sizeof query, .flags = BOUGH_GRID_SMOOTH, .start = start, .goal = goal};
    bough_grid_path path = {.size = sizeof path};
    check(bough_grid_find(finder, &query, &path, &error));
    draw_line(path.cells, path.cell_count, "#3b82d6");
    draw_line(path.waypoints, path.waypoint_count, "#d62839");
}

/* One search serves any number of units: each only asks where to go next. */
static void draw_field(bough_grid_finder *finder)
{
    bough_grid_query query = {.size = sizeof query, .goal = goal};
    check(bough_grid_flow(finder, &query, &(bough_grid_path){.size = sizeof(bough_grid_path)},
                          &error));
    for (bough_cell c = {0, 0}, next; c.y < HEIGHT; c.y++)
        for (c.x = 0; c.x < WIDTH; c.x++) {
            double cost = bough_grid_look_up(finder, c, &next);
            if (cost > 0 && cost != BOUGH_WALL)
                printf("<path d='M-.3-.18L.35 0-.3.18z' fill='#3b82d6' "
                       "transform='translate(%d %d) rotate(%.0f)'/>\n",
                       c.x, c.y, atan2(next.y - c.y, next.x - c.x) * 45 / atan(1));
        }
}

/* Rooms have a gap in their upper wall. Their doors come later. It prints the walls too. */
static bough_grid *make_rooms(void)
{
    bough_grid_options options = {
        .size = sizeof options, .width = ROOMS_ACROSS * ROOM + 1, .height = ROOMS_DOWN * ROOM + 1};
    bough_grid *grid;
    check(bough_grid_create(&options, &grid, &error));
    for (bough_cell c = {0, 0}; c.y <= ROOMS_DOWN * ROOM; c.y++)
        for (c.x = 0; c.x <= ROOMS_ACROSS * ROOM; c.x++) {
            int is_gap = c.x % ROOM == ROOM / 2 && c.y % (ROOMS_DOWN * ROOM);
            if (c.x % ROOM == 0 || (c.y % ROOM == 0 && !is_gap)) {
                check(bough_grid_set(grid, c, BOUGH_WALL, &error));
                printf("M%d %dh.01", c.x, c.y);
            }
        }
    return grid;
}

static int is_taken(const bough_obstacle *units, int count, bough_cell c)
{
    while (count-- > 0)
        if (units[count].cell.x == c.x && units[count].cell.y == c.y)
            return 1;
    return 0;
}

static bough_cell door_of(int door)
{
    return (bough_cell){(door % (ROOMS_ACROSS - 1) + 1) * ROOM,
                        door / (ROOMS_ACROSS - 1) * ROOM + ROOM / 2};
}

/* Each door is shut for one spell in three, unless someone stands in it. */
static void swing_doors(bough_grid *grid, const bough_obstacle *units, int tick, int shut[DOORS])
{
    for (int door = 0; door < DOORS; door++) {
        shut[door] = (tick / 6 + door) % 3 == 0 && !is_taken(units, UNITS, door_of(door));
        check(bough_grid_set(grid, door_of(door), shut[door] ? BOUGH_WALL : 1, &error));
    }
}

/* All units share one list of obstacles, since a query ignores those at its start and its goal. A
 * unit whose way is blocked gets as near as it can. */
static void chase(bough_grid_finder *finder, bough_obstacle *units)
{
    for (int i = 0; i < UNITS; i++) {
        bough_grid_query query = {.size = sizeof query,
                                  .flags = BOUGH_GRID_NEAREST,
                                  .start = units[i].cell,
                                  .goal = units[(i + 1) % UNITS].cell,
                                  .obstacles = units,
                                  .obstacle_count = UNITS};
        bough_grid_path path = {.size = sizeof path};
        check(bough_grid_find(finder, &query, &path, &error));
        if (path.cell_count > 1 && !is_taken(units, UNITS, path.cells[1]))
            units[i].cell = path.cells[1];
    }
}

static void draw_chase(int top)
{
    static bough_cell trails[UNITS][TICKS];
    static int shut[TICKS][DOORS];
    bough_obstacle units[UNITS];
    bough_grid_finder *finder;
    uint64_t seed = 1;
    printf("<text x='%d' y='%d'>Each of 200 units chases the next, through doors that open and "
           "shut</text>\n",
           GAP, top);
    printf("<g transform='translate(%d %d) scale(%d)'>\n", GAP + 5, top + 15, SMALL_CELL);
    printf("<path stroke='#444' stroke-linecap='square' d='");
    bough_grid *grid = make_rooms();
    printf("'/>\n");
    check(bough_grid_finder_create(grid, &finder, &error));
    for (int i = 0; i < UNITS;) {
        int x = (int)bough_random_below(&seed, ROOMS_ACROSS * ROOM);
        units[i] =
            (bough_obstacle){{x, (int)bough_random_below(&seed, ROOMS_DOWN * ROOM)}, BOUGH_WALL};
        i += bough_grid_cost(grid, units[i].cell) == 1 && !is_taken(units, i, units[i].cell);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        swing_doors(grid, units, tick, shut[tick]);
        chase(finder, units);
        for (int i = 0; i < UNITS; i++)
            trails[i][tick] = units[i].cell;
    }
    for (int door = 0; door < DOORS; door++) {
        printf("<rect x='%g' y='%g' width='1.1' height='1' fill='white'><animate "
               "attributeName='fill' calcMode='discrete' "
               "dur='10s' repeatCount='indefinite' values='",
               door_of(door).x - 0.55, door_of(door).y - 0.5);
        for (int tick = 0; tick < TICKS; tick++)
            printf("%s%s", tick ? ";" : "", shut[tick][door] ? "#c33" : "#fff");
        printf("'/></rect>\n");
    }
    for (int i = 0; i < UNITS; i++) {
        bough_cell first = trails[i][0];
        printf("<circle cx='%d' cy='%d' r='.4' fill='#3b82d6'><animateMotion dur='10s' "
               "calcMode='linear' "
               "repeatCount='indefinite' values='",
               first.x, first.y);
        for (int tick = 0; tick < TICKS; tick++)
            printf("%s%d,%d", tick ? ";" : "", trails[i][tick].x - first.x,
                   trails[i][tick].y - first.y);
        printf("'/></circle>\n");
    }
    printf("</g>\n");
    bough_grid_finder_destroy(finder);
    bough_grid_destroy(grid);
}

int main(void)
{
    bough_grid *grid = make_grid();
    bough_grid_finder *finder;
    check(bough_grid_finder_create(grid, &finder, &error));
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-size='14' "
           "font-family='sans-serif'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
           2 * WIDTH * CELL + 3 * GAP,
           HEIGHT * CELL + (ROOMS_DOWN * ROOM + 1) * SMALL_CELL + 4 * GAP);
    begin_panel(grid, 0, "The cheapest path in blue, and smoothed in red");
    draw_path(finder);
    printf("</g>\n");
    begin_panel(grid, 1, "The flow field; mud costs four times as much");
    draw_field(finder);
    printf("</g>\n");
    draw_chase(HEIGHT * CELL + 3 * GAP - 10);
    printf("</svg>\n");
    bough_grid_finder_destroy(finder);
    bough_grid_destroy(grid);
    return fflush(stdout) != 0;
}
