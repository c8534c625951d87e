/* A small map of roads, searched in seven ways. doc/path-tutorial.md walks through this file.
 */
#include <bough/bough.h>

#include <math.h>
#include <stdio.h>

typedef uint32_t town;
enum { ASHBY, BROOK, CLIFF, DALE, ELMS, FORD, GLEN, HAVEN, TOWNS };

static const struct {
    const char *name;
    double x, y;
} towns[TOWNS] = {{"Ashby", 0, 0}, {"Brook", -2, 3}, {"Cliff", 5, 1}, {"Dale", 2, -2},
                  {"Elms", 3, 6},  {"Ford", 5, -3},  {"Glen", 8, -2}, {"Haven", 10, 0}};

static const struct {
    town ends[2];
    double length;
} roads[] = {{{ASHBY, BROOK}, 4}, {{ASHBY, CLIFF}, 7}, {{ASHBY, DALE}, 3},  {{BROOK, ELMS}, 6},
             {{ELMS, CLIFF}, 6},  {{ELMS, HAVEN}, 11}, {{CLIFF, HAVEN}, 9}, {{DALE, FORD}, 4},
             {{FORD, GLEN}, 4},   {{GLEN, HAVEN}, 3},  {{DALE, CLIFF}, 5}};

/* A state is a town, and an action is the number of a road. */
static int successors(void *user, const void *state, const void *parent, void *states,
                      bough_step *steps, int capacity)
{
    int count = 0;
    for (size_t road = 0; road < sizeof roads / sizeof *roads; road++)
        for (int end = 0; end < 2; end++)
            if (roads[road].ends[end] == *(const town *)state && count++ < capacity) {
                ((town *)states)[count - 1] = roads[road].ends[!end];
                steps[count - 1] = (bough_step){road, roads[road].length};
            }
    return count;
}

static int is_goal(void *user, const void *state)
{
    return *(const town *)state == *(const town *)user;
}

/* No road is shorter than the straight line, so this never overestimates. */
static double estimate(void *user, const void *state)
{
    town here = *(const town *)state;
    town goal = *(const town *)user;
    return hypot(towns[here].x - towns[goal].x, towns[here].y - towns[goal].y);
}

static const struct {
    const char *name;
    bough_query query;
} searches[] = {
    {"depth-first", {.algorithm = BOUGH_DEPTH_FIRST}},
    {"depth-limited to 3", {.algorithm = BOUGH_DEPTH_FIRST, .max_depth = 3}},
    {"breadth-first", {.algorithm = BOUGH_BREADTH_FIRST}},
    {"iterative deepening", {.algorithm = BOUGH_ITERATIVE_DEEPENING}},
    {"uniform cost", {.algorithm = BOUGH_UNIFORM_COST}},
    {"greedy best-first", {.algorithm = BOUGH_BEST_FIRST}},
    {"A*", {.algorithm = BOUGH_A_STAR}},
    {"A*, weight 3", {.algorithm = BOUGH_A_STAR, .weight = 3}},
    {"IDA*", {.algorithm = BOUGH_IDA_STAR}},
};

int main(void)
{
    town start = ASHBY;
    town goal = HAVEN;
    bough_problem problem = {.size = sizeof problem,
                             .state_size = sizeof(town),
                             .user = &goal,
                             .successors = successors,
                             .is_goal = is_goal,
                             .estimate = estimate};
    bough_pathfinder *finder = NULL;
    bough_error error;
    int failed = bough_check_problem(&problem, &start, NULL, &error) ||
                 bough_pathfinder_create(&problem, NULL, &finder, &error);

    printf("%-20s %6s %9s  route\n", "algorithm", "length", "expanded");
    for (size_t i = 0; i < sizeof searches / sizeof *searches && !failed; i++) {
        bough_query query = searches[i].query;
        query.size = sizeof query;
        query.starts = &start;
        bough_path path = {.size = sizeof path};
        if ((failed = bough_pathfinder_search(finder, &query, &path, &error)))
            break;
        printf("%-20s %6g %9d ", searches[i].name, path.cost, (int)path.expanded);
        for (uint32_t step = 0; step <= path.length; step++)
            printf(" %s", towns[((const town *)path.states)[step]].name);
        printf("\n");
    }
    if (failed)
        fprintf(stderr, "roads: %s\n", error.message);
    bough_pathfinder_destroy(finder);
    return failed != 0;
}
