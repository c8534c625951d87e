/* The solver. If the first turn of its depth-first search proves nothing, the table's memory is
 * lent to a state graph of all states. If they do not fit, the search goes on. */
#include "engine/engine.h"
#include "search/alphabeta/alphabeta.h"

enum { FIRST_TURN_NODES = 1 << 16 };

static bough_status prepare_solver(search *s, const bough_record *record, bough_error *error)
{
    bough_status status = bough_solve_algorithm.prepare(s, record, error);
    return status ? status : bough_prepare_enumeration(s, record, error);
}

static void run_solver(search_thread *t)
{
    search *s = t->search;
    bool is_first_turn = engine_of(s)->may_enumerate;
    (void)RESUMES(&s->pause, is_first_turn);
    if (is_first_turn && !bough_solve_for(t, FIRST_TURN_NODES) && !is_unwinding(&s->pause))
        is_first_turn =
            !bough_thread_poll(t) || bough_solve_by_state_graph(s) || !bough_thread_poll(t);
    if (!is_first_turn)
        bough_solve_for(t, UINT64_MAX);
    (void)SUSPENDS(&s->pause, is_first_turn);
}

static size_t solver_bytes(const search *s)
{
    return bough_solve_algorithm.bytes(s);
}

const algorithm bough_solver = {
    .bytes = solver_bytes, .exact = true, .prepare = prepare_solver, .run = run_solver};
