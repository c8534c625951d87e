/* The database of a game that gives nothing but its rules. */
#include "base/system.h"
#include "builders/builder.h"

#include <inttypes.h>
#include <math.h>

enum { FIRST_BLOCK_BYTES = 1 << 18, GRAPH_GROWTH = 4 };

typedef bough_status state_graph_use(builder *b, state_graph *g, bough_error *error);

typedef struct graph_build {
    builder *builder;
    rules rules;
    state_graph state_graph;
    bough_error error;
} graph_build;

static uint64_t tell_of_state_graph(rules *r)
{
    const graph_build *build = r->owner;
    bough_error error;
    bough_status status =
        bough_report_build(build->builder,
                           (bough_database_progress){.event = BOUGH_DATABASE_WORKING,
                                                     .slice = WHOLE_GAME,
                                                     .fraction = -1,
                                                     .positions = build->state_graph.count},
                           &error);
    if (status != BOUGH_END)
        bough_rules_check(r, status, &error);
    return status ? 0 : UINT32_MAX;
}

static bough_status too_many_states(const builder *b, const state_graph *g, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_MEMORY,
                      "the game has over %u states, which is too many for a memory limit of "
                      "%" PRIu64 " MiB",
                      g->count, b->options.memory_limit >> 20);
}

/* Nobody knows how many states there are, so it begins again in ever larger blocks. */
static bough_status with_state_graph(builder *b, const void *start, state_graph_use *use,
                                     bough_error *error)
{
    graph_build build = {.builder = b, .state_graph.rules = &build.rules};
    state_graph *g = &build.state_graph;
    bough_rules_init(&build.rules, &b->database->game, tell_of_state_graph, &build, &build.error);
    size_t room = bough_budget_room(memory_of(b));
    room -= room > 0;
    for (size_t size = FIRST_BLOCK_BYTES;;
         size = size < room / GRAPH_GROWTH ? size * GRAPH_GROWTH : room) {
        char *block = bough_budget_take_unzeroed(memory_of(b), (size_t)min_u64(size, room));
        if (!block)
            return out_of_memory(error, "the game's states");
        bough_status status =
            bough_state_graph_explore(g, start, block, (size_t)min_u64(size, room), error);
        if (!status)
            status = bough_state_graph_solve(g, error);
        bool is_full = status == BOUGH_ERROR_MEMORY;
        if (!status)
            status = use(b, g, error);
        bough_budget_release(memory_of(b), block);
        if (!is_full || size >= room)
            return is_full ? too_many_states(b, g, error) : status;
    }
}

static bough_status write_state_graph(builder *b, state_graph *g, bough_error *error)
{
    char path[LONGEST_PATH];
    uint64_t fingerprint;
    bough_status status = bough_database_file_path(path, b->options.folder, WHOLE_GAME, error);
    if (status || (status = bough_database_fingerprint(
                       b->database, NULL, state_of(g, graph_node_at(g, 0)), &fingerprint, error)))
        return status;
    return bough_state_graph_write(g, fingerprint, path, error);
}

static bough_status check_start(const builder *b, const void *start, bough_error *error)
{
    bough_status status = bough_database_probe(b->database, start,
                                               &(bough_entry){.size = sizeof(bough_entry)}, error);
    if (status != BOUGH_END)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT, "%s is for another game, or another start",
                      b->database->whole_game.path);
}

bough_status bough_build_whole_game(builder *b, const void *start, bough_error *error)
{
    const database_file *f = &b->database->whole_game;
    uint64_t began = bough_now();
    char path[LONGEST_PATH];
    bough_status status = BOUGH_OK;
    if (!f->path &&
        ((status = with_state_graph(b, start, write_state_graph, error)) ||
         (status = bough_database_file_path(path, b->options.folder, WHOLE_GAME, error)) ||
         (status = bough_database_add(b->database, path, error))))
        return status;
    status = check_start(b, start, error);
    return status ? status : bough_report_file(b, f, (double)(bough_now() - began) / 1e6, error);
}

static bool agree(const bough_entry *a, const bough_entry *b)
{
    for (int player = 0; player < BOUGH_MAX_PLAYERS; player++)
        if (fabs(a->expected[player] - b->expected[player]) >
            1e-8 * (1 + fabs(a->expected[player])))
            return false;
    return a->distance == b->distance;
}

static bough_status compare_with_file(builder *b, state_graph *g, bough_error *error)
{
    for (uint32_t i = 0; i < g->count; i++) {
        bough_entry stored, fresh;
        bough_describe_node(g->game, graph_node_at(g, i), &fresh);
        bough_status status =
            bough_database_find(b->database, state_of(g, graph_node_at(g, i)), &stored, error);
        if (status == BOUGH_END || (!status && !agree(&stored, &fresh)))
            return bough_database_file_disagrees(&b->database->whole_game, error);
        if (status)
            return status;
    }
    return BOUGH_OK;
}

bough_status bough_verify_whole_game(builder *b, const void *start, bough_error *error)
{
    bough_status status = check_start(b, start, error);
    if (status || (status = with_state_graph(b, start, compare_with_file, error)))
        return status;
    return bough_report_file(b, &b->database->whole_game, 0, error);
}
