/* A* on a grid with eight neighbours, for the maps and scenarios of the Moving AI benchmarks.
 *
 *     grid-path MAP SCEN
 *
 * It shows a dense index in place of hashing, and one pathfinder reused for many queries. */
#include <bough/bough.h>
#include <bough/module.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LARGEST_SIDE = 16384, DIRECTIONS = 8 };

/* The root of 2, cut to 30 binary places. Sums of it are then exact, so equal paths tie exactly. */
static const double diagonal = 1518500250.0 / (1 << 30);

/* The four straight directions, then the four that lie between them. */
static const int across[DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int down[DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};

/* A cell is its own index: its row, shifted, and its column. */
typedef uint32_t cell;

typedef struct grid {
    int width, height;
    int shift;
    char *is_free;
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

/* The way back is no use, and nor are the two cells beside it, which are one straight step from the
 * parent. */
static unsigned ways_back(const grid *g, cell at, cell parent)
{
    static const uint8_t by_last_step[3][3] = {
        {0x13, 0x32, 0x26}, {0x91, 0, 0x64}, {0x89, 0xc8, 0x4c}};
    return by_last_step[row_of(g, at) - row_of(g, parent) + 1]
                       [column_of(g, at) - column_of(g, parent) + 1];
}

static int successors(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    const grid *g = user;
    cell at = *(const cell *)state;
    unsigned exits = g->exits[at] & ~ways_back(g, at, parent ? *(const cell *)parent : at);
    int count = 0;
    /* Each is written, and counted only if it is open, so there is no branch to mispredict. */
    for (int way = 0; way < DIRECTIONS; way++) {
        ((cell *)states)[count] = at + g->strides[way];
        steps[count] = (bough_step){(uint64_t)way, way < 4 ? 1 : diagonal};
        count += (int)(exits >> way & 1);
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

static int is_free(const grid *g, long x, long y)
{
    return x >= 0 && x < g->width && y >= 0 && y < g->height && g->is_free[y * g->width + x];
}

/* A diagonal step needs both cells beside it free. */
static void find_exits(grid *g)
{
    for (int way = 0; way < DIRECTIONS; way++)
        g->strides[way] = cell_at(g, across[way], down[way]);
    for (int y = 0; y < g->height; y++)
        for (int x = 0; x < g->width; x++)
            for (int way = 0; way < DIRECTIONS; way++)
                if (is_free(g, x + across[way], y + down[way]) && is_free(g, x + across[way], y) &&
                    is_free(g, x, y + down[way]))
                    g->exits[cell_at(g, x, y)] |= (uint8_t)(1 << way);
}

static bough_status refuse(bough_reader *reader, const char *why, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_INPUT, "%s", why);
    bough_error_locate(error, bough_reader_line_number(reader), 0);
    return BOUGH_ERROR_INPUT;
}

/* The next line that is not blank, without its indentation. */
static bough_status next_line(bough_reader *reader, const char **line, bough_error *error)
{
    bough_status status;
    while (!(status = bough_reader_line(reader, line, error)) && !*(*line += strspn(*line, " \t")))
        continue;
    return status;
}

static bough_status read_map(bough_reader *reader, grid *g, bough_error *error)
{
    const char *line;
    long width = 0;
    long height = 0;
    while (!next_line(reader, &line, error) && strncmp(line, "map", 3) != 0) {
        width = strncmp(line, "width", 5) == 0 ? strtol(line + 5, NULL, 10) : width;
        height = strncmp(line, "height", 6) == 0 ? strtol(line + 6, NULL, 10) : height;
    }
    if (width < 1 || width > LARGEST_SIDE || height < 1 || height > LARGEST_SIDE)
        return refuse(reader, "expected a width and a height from 1 to 16384, then \"map\"", error);
    *g = (grid){.width = (int)width, .height = (int)height};
    while (1 << g->shift < width)
        g->shift++;
    g->is_free = calloc((size_t)(width * height), 1);
    g->exits = calloc(cell_at(g, 0, height), 1);
    if (!g->is_free || !g->exits)
        return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for the map");
    for (long y = 0; y < height; y++) {
        if (next_line(reader, &line, error) || (long)strcspn(line, " \t") != width)
            return refuse(reader, "a row is missing, or is not as long as the width", error);
        for (long x = 0; x < width; x++)
            g->is_free[y * width + x] = (char)(strchr(".GS", line[x]) != NULL);
    }
    find_exits(g);
    return BOUGH_OK;
}

/* A line ends with start x, start y, goal x, goal y and length. The map's name may hold spaces. */
static int read_scenario(const char *line, grid *g, cell *start, double *length)
{
    double last[5] = {0};
    int numbers = 0;
    for (char *end; *(line += strspn(line, " \t")); line += strcspn(line, " \t")) {
        memmove(last, last + 1, 4 * sizeof *last);
        last[4] = strtod(line, &end);
        numbers =
            end == line + strcspn(line, " \t") && last[4] >= 0 && last[4] < 1e9 ? numbers + 1 : 0;
    }
    if (numbers < 7 || !is_free(g, (long)last[0], (long)last[1]) ||
        !is_free(g, (long)last[2], (long)last[3]))
        return 0;
    *start = cell_at(g, (long)last[0], (long)last[1]);
    g->goal = cell_at(g, (long)last[2], (long)last[3]);
    *length = last[4];
    return 1;
}

static bough_status run_scenarios(bough_reader *reader, grid *g, int *all_solved,
                                  bough_error *error)
{
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(cell),
                             .user = g,
                             .successors = successors,
                             .is_goal = is_goal,
                             .estimate = estimate,
                             .index_count = cell_at(g, 0, g->height),
                             .max_successors = DIRECTIONS};
    bough_pathfinder *finder;
    bough_status status = bough_pathfinder_create(&problem, NULL, &finder, error);
    int solved = 0;
    int total = 0;
    double expanded = 0;
    clock_t began = clock();
    for (const char *line; !status && !(status = next_line(reader, &line, error));) {
        cell start;
        double length;
        bough_query query = {.size = sizeof query, .starts = &start};
        bough_path path = {.size = sizeof path};
        if (strncmp(line, "version", 7) == 0)
            continue;
        if (!read_scenario(line, g, &start, &length))
            status = refuse(
                reader, "expected bucket, map, width, height, two free cells and a length", error);
        if (status || (status = bough_pathfinder_search(finder, &query, &path, error)))
            break;
        total++;
        expanded += (double)path.expanded;
        if (path.ending == BOUGH_PATH_FOUND && fabs(path.cost - length) <= 1e-4 + 1e-5 * length)
            solved++;
        else
            printf("line %u: expected %.5f, found %.5f\n", bough_reader_line_number(reader), length,
                   path.ending == BOUGH_PATH_FOUND ? path.cost : INFINITY);
    }
    bough_pathfinder_destroy(finder);
    if (status != BOUGH_END)
        return status;
    printf("%.0f expansions in %.4f CPU seconds\n", expanded,
           (double)(clock() - began) / CLOCKS_PER_SEC);
    printf("solved %d of %d\n", solved, total);
    *all_solved = solved == total && total > 0;
    return BOUGH_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        int wants_help = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("Usage: grid-path MAP SCEN\n", wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    grid g = {0};
    int all_solved = 0;
    int failed = 0;
    for (int i = 1; i <= 2 && !failed; i++) {
        FILE *file = strcmp(argv[i], "-") == 0 ? stdin : fopen(argv[i], "rb");
        bough_reader *reader = NULL;
        bough_error error;
        failed = !file || bough_reader_create(bough_read_file, file, NULL, &reader, &error) ||
                 (i == 1 ? read_map(reader, &g, &error)
                         : run_scenarios(reader, &g, &all_solved, &error));
        if (!file)
            perror(argv[i]);
        else if (failed)
            fprintf(stderr, "grid-path: %s: %s\n", argv[i], error.message);
        bough_reader_destroy(reader);
        if (file)
            fclose(file);
    }
    free(g.is_free);
    free(g.exits);
    return !all_solved;
}
