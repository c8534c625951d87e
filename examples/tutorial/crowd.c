/* A grid that needs no callbacks: a path, its smoothing and a flow field, drawn as SVG.
 *
 *     crowd > crowd.svg */
#include <bough/grid.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 22, HEIGHT = 13, CELL = 18, GAP = 24, MUD = 4 };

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
                       c.x, c.y, atan2(next.y - c.y, next.x - c.x) * 180 / M_PI);
        }
}

int main(void)
{
    bough_grid *grid = make_grid();
    bough_grid_finder *finder;
    check(bough_grid_finder_create(grid, &finder, &error));
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-size='14' "
           "font-family='sans-serif'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
           2 * WIDTH * CELL + 3 * GAP, HEIGHT * CELL + 2 * GAP);
    begin_panel(grid, 0, "The cheapest path in blue, and smoothed in red");
    draw_path(finder);
    printf("</g>\n");
    begin_panel(grid, 1, "The flow field; mud costs four times as much");
    draw_field(finder);
    printf("</g>\n</svg>\n");
    bough_grid_finder_destroy(finder);
    bough_grid_destroy(grid);
    return fflush(stdout) != 0;
}
