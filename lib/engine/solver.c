/* The solver for a game that has cycles. A depth-first search follows each cycle again and again,
 * and may never settle even a tiny game. So if its first turn proves nothing, the table's memory is
 * lent to a state graph of all states. If they do not fit, the search goes on. */
#include "engine/engine.h"
#include "knowledge/database.h"
#include "search/alphabeta/alphabeta.h"
#include "search/lookup/lookup.h"

enum { FIRST_TURN_NODES = 1 << 16, TINY_BYTES = 32 << 10, GROWTH = 4 };

/* A game that counts its plies is finite, and too many of its states differ only in that count. */
static bough_status prepare_solver(search *s, const bough_record *record, bough_error *error)
{
    bough_status status = bough_solve_algorithm.prepare(s, record, error);
    engine_of(s)->may_use_state_graph =
        !s->request.depth && !s->request.on_trace && !s->root_verdict && !s->game.claim_plies &&
        !bough_state_graph_obstacle(&s->game) &&
        bough_lookup_bytes(s) + TINY_BYTES < bough_budget_room(&s->memory);
    if (status || !engine_of(s)->may_use_state_graph ||
        (status = bough_prepare_lookup(s, record, error)))
        return status;
    return buffer_fit(&s->memory, &engine_of(s)->tiny_state_graph, TINY_BYTES + CACHE_LINE)
               ? BOUGH_OK
               : out_of_memory(error, "the solver");
}

typedef struct enumeration {
    search_thread *thread;
    rules rules;
    state_graph state_graph;
    uint64_t reported_nodes;
    bool counts_nodes; /* while it plays moves, and not while it works their values out */
} enumeration;

static uint64_t poll_enumeration(rules *r)
{
    enumeration *e = r->owner;
    if (!e->counts_nodes)
        return bough_thread_has_time(e->thread) ? UINT32_MAX : 0;
    thread_add_nodes(e->thread, r->nodes - e->reported_nodes);
    e->reported_nodes = r->nodes;
    return bough_thread_poll(e->thread);
}

/* BOUGH_OK if the state graph has answered the search, and BOUGH_ERROR_MEMORY if it needs more
 * room. */
static bough_status solve_in(enumeration *e, char *block, size_t size)
{
    search *s = e->thread->search;
    e->counts_nodes = true;
    e->reported_nodes = e->rules.nodes;
    bough_rules_poll(&e->rules);
    bough_status status =
        bough_state_graph_explore(&e->state_graph, bough_lookup_root(s), block, size, NULL);
    poll_enumeration(&e->rules);
    e->counts_nodes = false;
    if (status || (status = bough_state_graph_solve(&e->state_graph, NULL)))
        return status;
    return bough_look_up(s,
                         &(bough_database){.game = e->rules.game, .state_graph = &e->state_graph})
               ? BOUGH_OK
               : BOUGH_END;
}

/* Random play may miss a cycle. For a tiny game the state graph costs nothing, so it is not left
 * to luck. A larger one takes ever more of the table, so that no more is cleared than was used. */
static bool solve_by_state_graph(search_thread *t)
{
    search *s = t->search;
    enumeration e = {.thread = t, .state_graph.rules = &e.rules};
    bough_rules_init(&e.rules, &t->game, poll_enumeration, &e, &t->error);
    char *tiny = engine_of(s)->tiny_state_graph.data;
    bough_status status = solve_in(&e, tiny + -(uintptr_t)tiny % CACHE_LINE, TINY_BYTES);
    if (status != BOUGH_ERROR_MEMORY || !bough_finds_cycle(s))
        return !status;
    size_t room = (size_t)s->table.buckets * CACHE_LINE;
    for (size_t size = TINY_BYTES; status == BOUGH_ERROR_MEMORY && size < room;) {
        size = size < room / GROWTH ? size * GROWTH : room;
        status = solve_in(&e, (char *)s->table.slots, size);
        bough_state_graph_clear(&e.state_graph);
    }
    return !status;
}

/* The state graph is made in one piece, however long a step that makes. */
static void run_solver(search_thread *t)
{
    pause_state *pause = &t->search->pause;
    bool is_first_turn = engine_of(t->search)->may_use_state_graph;
    (void)RESUMES(pause, is_first_turn);
    if (is_first_turn && !bough_solve_for(t, FIRST_TURN_NODES) && !is_unwinding(pause))
        is_first_turn = !bough_thread_poll(t) || solve_by_state_graph(t) || !bough_thread_poll(t);
    if (!is_first_turn)
        bough_solve_for(t, UINT64_MAX);
    (void)SUSPENDS(pause, is_first_turn);
}

static size_t solver_bytes(const search *s)
{
    return bough_solve_algorithm.bytes(s);
}

const algorithm bough_solver = {
    .bytes = solver_bytes, .exact = true, .prepare = prepare_solver, .run = run_solver};
