/* The fifteen-puzzle by IDA*, or by A*.
 *
 *     fifteen [--astar] FILE [ID...]
 *
 * A line of FILE is an id and sixteen tiles, row by row, with 0 for the blank. The Manhattan
 * distance and the shortest length may follow, as in Korf's table. The goal is 0 1 2 ... 15. */
#include <bough/bough.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CELLS = 16, LENGTH_FIELD = CELLS + 2, MOST_FIELDS = CELLS + 4 };

static const uint64_t goal = 0xfedcba9876543210; /* four bits for each cell */

/* IDA* stores only its path, so its state can carry what would be slow to work out again. A* stores
 * every state, so it gets the first eight bytes alone. */
typedef struct puzzle {
    uint64_t tiles;
    uint32_t blank;
    int32_t distance;
} puzzle;

/* Filled in once: how far each tile is from home in each cell, and where the blank can go. */
static int8_t distances[CELLS][CELLS];
static struct {
    int count;
    uint32_t cells[4];
} neighbours[CELLS];

static void fill_tables(void)
{
    static const int up_left_right_down[] = {-4, -1, 1, 4};
    for (int cell = 0; cell < CELLS; cell++) {
        for (int tile = 1; tile < CELLS; tile++)
            distances[tile][cell] = (int8_t)(abs(tile / 4 - cell / 4) + abs(tile % 4 - cell % 4));
        for (int way = 0; way < 4; way++) {
            int next = cell + up_left_right_down[way];
            if (next >= 0 && next < CELLS && (next / 4 == cell / 4 || next % 4 == cell % 4))
                neighbours[cell].cells[neighbours[cell].count++] = (uint32_t)next;
        }
    }
}

static puzzle unpack(uint64_t tiles)
{
    puzzle p = {.tiles = tiles};
    for (uint32_t cell = 0; cell < CELLS; cell++, tiles >>= 4) {
        p.blank += cell * !(tiles & 15);
        p.distance += distances[tiles & 15][cell];
    }
    return p;
}

/* The action is the cell that the blank goes to. The way back is written, but not counted. */
static int successors(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    puzzle p = *(const puzzle *)state;
    uint64_t before = parent ? *(const uint64_t *)parent : 0;
    int count = 0;
    for (int i = 0; i < neighbours[p.blank].count; i++) {
        uint32_t cell = neighbours[p.blank].cells[i];
        uint64_t tile = p.tiles >> 4 * cell & 15;
        puzzle next = {p.tiles ^ tile << 4 * cell ^ tile << 4 * p.blank, cell,
                       p.distance + distances[tile][p.blank] - distances[tile][cell]};
        ((puzzle *)states)[count] = next;
        steps[count] = (bough_step){cell, 1};
        count += next.tiles != before;
    }
    return count;
}

static int is_goal(void *user, const void *state)
{
    return *(const uint64_t *)state == goal;
}

static double estimate(void *user, const void *state)
{
    return ((const puzzle *)state)->distance;
}

static int packed_successors(void *user, const void *state, const void *parent, void *states,
                             bough_step *steps, int capacity)
{
    puzzle p = unpack(*(const uint64_t *)state);
    puzzle next[4];
    int count = successors(user, &p, parent, next, steps, capacity);
    for (int i = 0; i < count; i++)
        ((uint64_t *)states)[i] = next[i].tiles;
    return count;
}

static double packed_estimate(void *user, const void *state)
{
    return unpack(*(const uint64_t *)state).distance;
}

/* Half of all arrangements cannot be solved, and IDA* would never find that out. */
static const char *read_puzzle(const long *fields, int count, puzzle *out)
{
    uint64_t tiles = 0;
    unsigned seen = 0;
    int parity = 0;
    for (int cell = 0; cell < CELLS && cell + 1 < count; cell++) {
        long tile = fields[cell + 1];
        seen |= tile >= 0 && tile < CELLS ? 1U << tile : 0;
        tiles |= (uint64_t)(tile & 15) << 4 * cell;
        for (int earlier = 0; earlier < cell; earlier++)
            parity ^= fields[earlier + 1] > tile;
    }
    if (seen != 0xffff)
        return "expected an id, and each tile from 0 to 15 once";
    *out = unpack(tiles);
    return parity == (int)(out->blank / 4 + out->blank % 4) % 2
               ? NULL
               : "this arrangement cannot be solved";
}

typedef struct run {
    bough_pathfinder *finder;
    uint32_t algorithm;
    char **ids; /* none means all */
    int solved, total;
    double expanded;
    bough_error error;
} run;

static int is_wanted(const run *r, long id)
{
    for (char **wanted = r->ids; *wanted; wanted++)
        if (strtol(*wanted, NULL, 10) == id)
            return 1;
    return !*r->ids;
}

static void solve_line(run *r, const char *line, uint32_t number)
{
    long fields[MOST_FIELDS] = {0};
    int count = 0;
    for (char *end; count < MOST_FIELDS; line = end + strspn(end, ",;"), count++)
        if (fields[count] = strtol(line, &end, 10), end == line)
            break;
    if (!is_wanted(r, fields[0]))
        return;
    r->total++;
    puzzle start;
    const char *fault = read_puzzle(fields, count, &start);
    bough_query query = {.size = sizeof query,
                         .algorithm = r->algorithm,
                         .starts = &start,
                         .flags = BOUGH_ALLOW_CYCLES};
    bough_path path = {.size = sizeof path};
    if (!fault && bough_pathfinder_search(r->finder, &query, &path, &r->error))
        return;
    if (fault || path.ending != BOUGH_PATH_FOUND) {
        fprintf(stderr, "fifteen: line %u: %s\n", number, fault ? fault : "out of memory");
        return;
    }
    int right = count <= LENGTH_FIELD || fields[LENGTH_FIELD] == (long)path.length;
    printf("%ld: length %u, nodes %" PRIu64, fields[0], path.length, path.generated);
    if (r->algorithm == BOUGH_A_STAR)
        printf(", stored %" PRIu64 ", %.1f bytes each", path.stored,
               (double)path.bytes / (double)path.stored);
    printf("%s\n", right ? "" : ", but the file gives another length");
    fflush(stdout);
    r->solved += right;
    r->expanded += (double)path.expanded;
}

static void solve_file(run *r, FILE *file)
{
    int packed = r->algorithm == BOUGH_A_STAR;
    bough_problem problem = {.size = sizeof problem,
                             .state_size = packed ? sizeof(uint64_t) : sizeof(puzzle),
                             .successors = packed ? packed_successors : successors,
                             .is_goal = is_goal,
                             .estimate = packed ? packed_estimate : estimate,
                             .max_successors = 4};
    bough_pathfinder_options options = {.size = sizeof options, .memory_limit = (uint64_t)4 << 30};
    bough_reader *reader = NULL;
    if (!bough_pathfinder_create(&problem, &options, &r->finder, &r->error))
        bough_reader_create(bough_read_file, file, NULL, &reader, &r->error);
    for (const char *line; !r->error.status && !bough_reader_line(reader, &line, &r->error);)
        if (*(line += strspn(line, " \t")) && *line != '#')
            solve_line(r, line, bough_reader_line_number(reader));
    bough_reader_destroy(reader);
    bough_pathfinder_destroy(r->finder);
}

int main(int argc, char **argv)
{
    run r = {.algorithm = BOUGH_IDA_STAR};
    int operands = 0;
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--astar") == 0)
            r.algorithm = BOUGH_A_STAR;
        else
            argv[operands++] = argv[i];
    argv[operands] = NULL;
    if (operands == 0 || strncmp(argv[0], "--", 2) == 0) {
        int wants_help = operands > 0 && strcmp(argv[0], "--help") == 0;
        fputs("Usage: fifteen [--astar] FILE [ID...]\n", wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    FILE *file = strcmp(argv[0], "-") == 0 ? stdin : fopen(argv[0], "rb");
    if (!file)
        return perror(argv[0]), 1;
    r.ids = argv + 1;
    fill_tables();
    solve_file(&r, file);
    fclose(file);
    if (r.error.status)
        fprintf(stderr, "fifteen: %s\n", r.error.message);
    if (r.total < operands - 1) {
        fprintf(stderr, "fifteen: the file lacks %d of the ids\n", operands - 1 - r.total);
        r.total = operands - 1;
    }
    printf("%.2f million expansions a second\n",
           r.expanded / 1e6 / ((double)(clock() + 1) / CLOCKS_PER_SEC));
    printf("solved %d of %d\n", r.solved, r.total);
    return r.error.status || r.total == 0 || r.solved < r.total;
}
