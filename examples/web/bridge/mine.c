/* The gold mine, for the page. Cells are numbered row by row.
 *
 *     page-mine generate SIZE SEED     prints a new mine
 *     page-mine read                   prints the mine on standard input
 *     page-mine solve|return           prints what each agent does in that mine */
#include "shell/json.h"

#include <bough/console.h>
#include <bough/mine.h>

#include <stdio.h>
#include <string.h>

enum { LARGEST = 64, MOST_EXPANSIONS = 50000, MOST_EVENTS = 100000, MOST_ACTIONS = 5000 };

/* An event is a cell times three, plus one of these. */
enum { EXPLORED, STEPPED, TOOK_GOLD };

typedef struct agent {
    int size, cell;
    uint64_t expansions, actions, events;
} agent;

static void print_event(agent *a, int cell, int kind)
{
    if (a->events++ < MOST_EVENTS)
        bough_json_number(NULL, 3 * cell + kind);
}

static void on_expand(void *user, uint32_t row, uint32_t column)
{
    agent *a = user;
    if (a->expansions++ < MOST_EXPANSIONS)
        print_event(a, (int)row * a->size + (int)column, EXPLORED);
}

static void on_action(void *user, int action)
{
    agent *a = user;
    a->cell += a->size * ((action == BOUGH_MINE_DOWN) - (action == BOUGH_MINE_UP)) +
               (action == BOUGH_MINE_RIGHT) - (action == BOUGH_MINE_LEFT);
    a->actions++;
    print_event(a, a->cell, action == BOUGH_MINE_PICK_UP ? TOOK_GOLD : STEPPED);
}

static bough_status print_agent(const bough_mine *mine, uint32_t method, uint32_t flags,
                                bough_error *error)
{
    agent a = {.size = (int)bough_mine_size(mine)};
    bough_mine_options options = {.size = sizeof options,
                                  .method = method,
                                  .flags = flags,
                                  .user = &a,
                                  .on_expand = on_expand,
                                  .on_action = on_action};
    bough_mine_report report = {.size = sizeof report};
    bough_mine_route *route;
    bough_json_open(NULL, '{');
    bough_json_open("events", '[');
    bough_status status = bough_mine_solve(mine, &options, &route, error);
    if (status)
        return status;
    bough_mine_route_report(route, &report);
    while (a.actions < report.steps) /* the optimal agent walks only when its search is over */
        on_action(&a, report.actions[a.actions]);
    bough_json_close(']');
    bough_json_open("actions", '[');
    for (uint64_t i = 0; i < report.steps && i < MOST_ACTIONS; i++)
        bough_json_text(NULL, bough_mine_action_name(report.actions[i]));
    bough_json_close(']');
    bough_json_number("steps", (double)report.steps);
    bough_json_number("gold", report.gold);
    bough_json_number("score", (double)report.score);
    bough_json_number("moves", (double)report.moves);
    bough_json_number("explored", (double)report.explored);
    bough_json_number("walledIn", report.walled_in);
    bough_json_number("outOfRange", report.out_of_range);
    bough_json_flag("optimal", report.optimal);
    bough_json_close('}');
    bough_mine_route_destroy(route);
    return BOUGH_OK;
}

static bough_status print_agents(const bough_mine *mine, uint32_t flags, bough_error *error)
{
    static const uint32_t methods[] = {BOUGH_MINE_DFS, BOUGH_MINE_BFS, BOUGH_MINE_BEST_FIRST,
                                       BOUGH_MINE_A_STAR, BOUGH_MINE_OPTIMAL};
    bough_status status = BOUGH_OK;
    for (size_t i = 0; i < sizeof methods / sizeof *methods && !status; i++)
        status = print_agent(mine, methods[i], flags, error);
    return status;
}

static void print_mine(const bough_mine *mine)
{
    int size = (int)bough_mine_size(mine);
    bough_json_open(NULL, '{');
    bough_json_number("size", size);
    bough_json_open("cells", '[');
    for (int cell = 0; cell < size * size; cell++)
        bough_json_number(NULL, bough_mine_cell(mine, cell / size, cell % size));
    bough_json_close(']');
    bough_json_close('}');
}

static bough_status load(int argc, char **argv, bough_mine **mine, bough_error *error)
{
    uint64_t size, seed;
    if (argc == 4 && bough_parse_number(argv[2], 0, UINT32_MAX, &size) &&
        bough_parse_number(argv[3], 0, UINT64_MAX, &seed))
        return bough_mine_generate((uint32_t)size, seed, NULL, mine, error);
    if (argc != 2)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a new mine needs a size and a seed");
    bough_reader *reader = NULL;
    bough_status status = bough_reader_create(bough_read_file, stdin, NULL, &reader, error);
    if (!status)
        status = bough_mine_read(reader, NULL, mine, error);
    bough_reader_destroy(reader);
    return status;
}

int main(int argc, char **argv)
{
    bough_mine *mine = NULL;
    bough_error error;
    bough_status status = load(argc, argv, &mine, &error);
    if (!status && bough_mine_size(mine) > LARGEST)
        status = bough_fail(&error, BOUGH_ERROR_LIMIT,
                            "the page shows mines of up to %d cells a side, and this one has %u",
                            LARGEST, bough_mine_size(mine));
    if (!status && bough_find_choice("solve|return", argv[1]) >= 0)
        status = print_agents(mine, strcmp(argv[1], "return") ? 0 : BOUGH_MINE_RETURN, &error);
    else if (!status)
        print_mine(mine);
    bough_mine_destroy(mine);
    return status ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}
