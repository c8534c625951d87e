/* bough-mine: solves a gold mine, or makes one. */
#include "mine/result.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { METHODS = 5, ALL = METHODS, SAMPLE_SIZE = 16, SLOW_DFS_SIZE = 512 };

static const struct method {
    const char *name;
    uint32_t code;
} methods[METHODS] = {{"dfs", BOUGH_MINE_DFS},
                      {"bfs", BOUGH_MINE_BFS},
                      {"best-first", BOUGH_MINE_BEST_FIRST},
                      {"astar", BOUGH_MINE_A_STAR},
                      {"optimal", BOUGH_MINE_OPTIMAL}};

typedef struct settings {
    bough_number method, states, seed;
    const char *svg;
    int returns, json, watch, help, version;
} settings;

#define AT(field) offsetof(settings, field)

/* clang-format off */
static const bough_option options[] = {
    {"method", "dfs|bfs|best-first|astar|optimal|all", "which agent to run (default all)", 1, BOUGH_OPTION_CHOICE, AT(method), 0, 0},
    {"return", NULL, "the route must end at the start", 1, BOUGH_OPTION_FLAG, AT(returns), 0, 0},
    {"states", "N", "what optimal may store for its proof (default 200000)", 1, BOUGH_OPTION_NUMBER, AT(states), 1, UINT32_MAX},
    {"json", NULL, "print one JSON object for each method", 1, BOUGH_OPTION_FLAG, AT(json), 0, 0},
    {"svg", "FILE", "draw each method's explored cells and route", 1, BOUGH_OPTION_TEXT, AT(svg), 0, 0},
    {"watch", NULL, "animate the search and the walk", 1, BOUGH_OPTION_FLAG, AT(watch), 0, 0},
    {"seed", "S", "which mine to generate (default 1)", 1, BOUGH_OPTION_NUMBER, AT(seed), 0, UINT64_MAX},
    {"help", NULL, "show this help", 1, BOUGH_OPTION_FLAG, AT(help), 0, 0},
    {"version", NULL, "show the version", 1, BOUGH_OPTION_FLAG, AT(version), 0, 0},
    {0},
};
/* clang-format on */

static int print_help(void)
{
    printf("Usage: bough-mine [FILE] [OPTION]...\n"
           "       bough-mine generate N [--seed S]\n\n"
           "Collects the gold in a mine, or prints a random mine of N by N cells.\n"
           "A FILE gives the size, then rows of 0 (free), 1 (rock) and * (gold). Without\n"
           "one it reads standard input, or on a terminal solves a sample mine.\n"
           "The actions are E left, D right, C up, B down and PO pick up.\n");
    bough_print_options(options, 1);
    return BOUGH_EXIT_DONE;
}

static int generate(const settings *s, char **operands)
{
    uint64_t size;
    if (!operands[0] || operands[1] ||
        !bough_parse_number(operands[0], 1, BOUGH_MINE_MAX_SIZE, &size))
        return bough_usage_error("generate needs one size, from 1 to %d", BOUGH_MINE_MAX_SIZE);
    bough_mine *mine;
    bough_error error;
    if (bough_mine_generate((uint32_t)size, s->seed.value, NULL, &mine, &error))
        return bough_complain("%s", error.message);
    bough_mine_write(mine, bough_write_file, stdout, NULL); /* a failure shows in the flush */
    bough_mine_destroy(mine);
    return BOUGH_EXIT_DONE;
}

/* NULL after a complaint. */
static bough_mine *load(const settings *s, const char *path)
{
    bough_mine *mine = NULL;
    bough_error error;
    bough_input *in;
    if (!path && isatty(STDIN_FILENO)) {
        if (bough_mine_generate(SAMPLE_SIZE, s->seed.value, NULL, &mine, &error))
            bough_complain("%s", error.message);
    } else if ((in = bough_input_open(path ? path : "-", NULL))) {
        if (bough_mine_read(bough_input_reader(in), NULL, &mine, &error))
            bough_complain("%s: %s", bough_input_name(in), error.message);
        bough_input_close(in);
    }
    return mine;
}

static void note_explored(void *user, uint32_t row, uint32_t column)
{
    result *r = user;
    *mark_at(&r->walk, (int)row, (int)column) |= EXPLORED;
    if (r->explorers && r->leg < MOST_LEGS)
        r->explorers[row * (uint32_t)r->walk.size + column] |= 1U << r->leg;
}

static void note_action(void *user, int action)
{
    ((result *)user)->leg += action == BOUGH_MINE_PICK_UP;
}

static void note_progress(void *user, double fraction)
{
    bough_show_progress(-1, "%s, %d%%", ((result *)user)->method, (int)(100 * fraction));
}

static bool solve(const settings *s, const bough_mine *mine, const struct method *method, result *r)
{
    *r =
        (result){.method = method->name, .report.size = sizeof r->report, .walk = begin_walk(mine)};
    size_t size = bough_mine_size(mine);
    if (s->svg && size <= LARGEST_WITH_LEGS && method->code != BOUGH_MINE_OPTIMAL)
        r->explorers = allocate(size * size, sizeof *r->explorers);
    bough_mine_options o = {.size = sizeof o,
                            .method = method->code,
                            .flags = s->returns ? BOUGH_MINE_RETURN : 0,
                            .states = (uint32_t)s->states.value,
                            .user = r,
                            .on_expand = s->svg ? note_explored : NULL,
                            .on_action = r->explorers ? note_action : NULL,
                            .on_progress = note_progress};
    bough_error error;
    if (bough_mine_solve(mine, &o, &r->route, &error))
        return !bough_complain("%s", error.message);
    bough_clear_progress();
    bough_mine_route_report(r->route, &r->report);
    for (uint64_t i = 0; i < r->report.steps; i++)
        follow_action(&r->walk, r->report.actions[i]);
    if (s->watch && watch(mine, &o, r, &error))
        return !bough_complain("%s", error.message);
    (s->json ? print_json : print_route)(r);
    fflush(stdout);
    return true;
}

static int solve_all(const settings *s, const bough_mine *mine)
{
    if (s->watch && !(isatty(STDOUT_FILENO) && picture_fits(mine, true)))
        return bough_complain("--watch needs a terminal of at least %u columns and %u rows",
                              bough_mine_size(mine) + 2, bough_mine_size(mine) + 5);
    if (s->watch)
        bough_catch_interrupts();
    if (s->method.value == ALL && bough_mine_size(mine) > SLOW_DFS_SIZE)
        bough_complain(
            "note: dfs runs first, and its route grows with the cube of the mine's side; to leave "
            "it out, choose another --method");
    result results[METHODS];
    int count = 0;
    bool solved = true;
    for (uint64_t i = 0; i < METHODS && solved && !bough_interrupted(); i++)
        if (s->method.value == ALL || s->method.value == i)
            solved = solve(s, mine, &methods[i], &results[count++]);
    if (solved && !s->json)
        print_table(results, count);
    if (solved && s->svg)
        solved = write_svg(s->svg, results, count);
    for (int i = 0; i < count; i++) {
        bough_mine_route_destroy(results[i].route);
        end_walk(&results[i].walk);
        free(results[i].explorers);
    }
    return solved ? BOUGH_EXIT_DONE : BOUGH_EXIT_FAILED;
}

int main(int argc, char **argv)
{
    bough_console_begin("bough-mine");
    settings s = {.method.value = ALL, .seed.value = 1};
    uint64_t seen;
    int first = bough_parse_options(options, argc, argv, &s, &seen);
    if (first < 0)
        return BOUGH_EXIT_USAGE;
    if (s.help)
        return bough_console_end(print_help());
    if (s.version)
        return bough_console_end(printf("bough-mine %s\n", bough_version()) < 0);
    if (argv[first] && strcmp(argv[first], "generate") == 0)
        return bough_console_end(generate(&s, argv + first + 1));
    if (argc - first > 1)
        return bough_usage_error("one mine at a time, please; \"%s\" is one too many",
                                 argv[first + 1]);
    bough_mine *mine = !s.svg || bough_can_write(s.svg) ? load(&s, argv[first]) : NULL;
    int status = mine ? solve_all(&s, mine) : BOUGH_EXIT_FAILED;
    bough_mine_destroy(mine);
    return bough_console_end(status);
}
