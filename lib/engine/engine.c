/* Starts, watches and ends an engine's searches. */
#include "engine/engine.h"

#include "base/sized.h"
#include "search/lines.h"
#include "search/lookup/lookup.h"

enum {
    GRACE_MICROSECONDS = 500, /* even a thread that starts late gets a look at its moves */
    KNOWN_FLAGS = BOUGH_NO_ORDERING | BOUGH_NO_MONTE_CARLO | BOUGH_NO_BOOK |
                  (2 * BOUGH_NO_FORCED_EXTENSION - BOUGH_NO_ASPIRATION)
};

static bough_status engine_is_busy(const bough_engine *engine, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_BUSY,
                      engine->is_between_steps
                          ? "the engine's last search has not ended; call bough_engine_step until "
                            "it has, after bough_engine_stop to end it at once"
                          : "the engine's last search has not been waited for");
}

static bough_status no_engine(bough_error *error)
{
    return bad_argument(error, "the engine is NULL");
}

bough_status bough_engine_clear(bough_engine *engine, bough_error *error)
{
    if (!engine)
        return no_engine(error);
    if (engine->busy)
        return engine_is_busy(engine, error);
    bough_search_forget(&engine->search);
    return BOUGH_OK;
}

static bough_status read_search(bough_search *ours, const bough_search *theirs, bough_error *error)
{
    bough_status status = bough_struct_read(ours, sizeof *ours, theirs, "bough_search", error);
    if (status)
        return status;
    if (ours->depth > BOUGH_MAX_DEPTH)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "depth %u is past the limit of %d", ours->depth,
                          BOUGH_MAX_DEPTH);
    if (ours->lines > BOUGH_MAX_LINES)
        return bad_argument(error, "a search gives at most 256 lines");
    if (ours->level > BOUGH_MAX_LEVEL)
        return bad_argument(error, "the level must be from 1 to 10");
    if (ours->elo && (ours->elo < BOUGH_MIN_ELO || ours->elo > BOUGH_MAX_ELO))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the rating must be from %d to %d",
                          BOUGH_MIN_ELO, BOUGH_MAX_ELO);
    if (ours->flags & ~(uint32_t)KNOWN_FLAGS)
        return bad_argument(error, "bough_search.flags has an unknown bit");
    if (ours->root_move_count > UINT16_MAX || (ours->root_move_count && !ours->root_moves))
        return bad_argument(error, "bough_search.root_moves does not hold root_move_count moves");
    return BOUGH_OK;
}

/* A trace is of a search, so it gets one. */
static bool looks_up_root(const search *s)
{
    return s->probes_in_tree && !s->request.on_trace;
}

static bough_status prepare_search(bough_engine *engine, const bough_record *record,
                                   const bough_search *request, bough_error *error)
{
    search *s = &engine->search;
    if (!record || !is_same_game(&record->game, &s->game))
        return bad_argument(error, "the search needs a record of the engine's game");
    bough_status status = read_search(&s->request, request, error);
    if (status || (status = bough_choose_algorithm(engine, &s->request, error)) ||
        (status = bough_search_begin(s, record, error)) ||
        (status = bough_open_book(engine, bough_record_state(record), error)))
        return status;
    bough_apply_level(s, engine->algorithm);
    bool searches = s->root_move_count && !engine->is_answered;
    s->grace = bough_now() + GRACE_MICROSECONDS;
    if (searches && looks_up_root(s) && !(status = bough_prepare_lookup(s, record, error)))
        bough_narrow_root_moves(s);
    if (status || (status = thread_status(s->threads, error)) ||
        (status = bough_begin_lines(s, bough_record_state(record), error)))
        return status;
    if (engine->is_answered)
        draft_at(s, 0)->source = BOUGH_FROM_BOOK;
    if (!searches || (status = bough_follow_strategy(engine, record, error)) || engine->is_answered)
        return status;
    status = engine->algorithm->prepare(s, record, error);
    return status || !engine->looks_for_tiny_game ? status
                                                  : bough_prepare_enumeration(s, record, error);
}

/* After this, the search needs nothing that the caller passed. */
static bough_status begin_search(bough_engine *engine, const bough_record *record,
                                 const bough_search *request, bough_error *error)
{
    if (!engine)
        return no_engine(error);
    if (add_and_load(&engine->busy, 1U) > 1)
        return engine_is_busy(engine, error);
    bough_status status = prepare_search(engine, record, request, error);
    engine->running = !status;
    engine->busy = !status;
    return status;
}

static void run_thread(void *argument)
{
    search_thread *t = argument;
    if (bough_thread_poll(t))
        engine_of(t->search)->algorithm->run(t);
    if (t->error.status)
        t->search->halted = true;
}

static void run_threads(bough_engine *engine)
{
    search *s = &engine->search;
    search_thread *leader = s->threads;
    int threads = engine->algorithm->exact || s->pause.due != UINT64_MAX ? 1 : s->thread_count;
    bool is_open = false;
    if (!RESUMES(&s->pause, is_open) || !is_open) {
        if (engine->algorithm->open && bough_thread_poll(leader))
            engine->algorithm->open(leader);
        if (SUSPENDS(&s->pause, is_open))
            return;
        s->grace = UINT64_MAX;
        for (int i = 1; i < threads && !leader->error.status; i++)
            bough_pool_give(engine->pool, i, run_thread, &s->threads[i], &leader->error);
        s->grace = bough_now() + GRACE_MICROSECONDS;
        is_open = true;
    }
    run_thread(leader);
    if (SUSPENDS(&s->pause, is_open))
        return;
    s->halted = true;
    for (int i = 1; i < threads; i++)
        bough_pool_wait(engine->pool, i);
}

static void solve_or_search(bough_engine *engine)
{
    search *s = &engine->search;
    bool is_enumerating = engine->looks_for_tiny_game && engine->may_enumerate;
    (void)RESUMES(&s->pause, is_enumerating);
    if (is_enumerating && !bough_solve_tiny_game(s))
        is_enumerating = is_unwinding(&s->pause);
    if (!is_enumerating)
        run_threads(engine);
    (void)SUSPENDS(&s->pause, is_enumerating);
}

static void run_search(void *argument)
{
    bough_engine *engine = argument;
    search *s = &engine->search;
    if (!is_resuming(&s->pause))
        s->grace = bough_now() + GRACE_MICROSECONDS;
    if (engine->is_answered) {
        bough_publish_lines(s, 0, s->line_count);
        bough_announce_lines(s, 0, s->line_count);
    } else if (is_resuming(&s->pause) ||
               (s->root_move_count > 0 && !(looks_up_root(s) && bough_look_up(s, s->database)))) {
        solve_or_search(engine);
    }
    bough_stamp_lines(s);
    if (is_unwinding(&s->pause) && !s->threads->error.status)
        return;
    engine->running = false;
    if (s->request.on_finished)
        s->request.on_finished(s->request.user);
}

static bough_status collect(bough_engine *engine, bough_line *best, bough_error *error)
{
    search *s = &engine->search;
    bough_status status = BOUGH_OK;
    for (int i = 0; i < s->thread_count && !status; i++)
        status = thread_status(&s->threads[i], error);
    bough_read_line(s, 0, best);
    s->stop_requested = false;
    engine->busy = false;
    return status;
}

bough_status bough_engine_search(bough_engine *engine, const bough_record *record,
                                 const bough_search *request, bough_line *best, bough_error *error)
{
    bough_status status = check_output(best, "bough_line", error);
    if (status || (status = begin_search(engine, record, request, error)))
        return status;
    run_search(engine);
    return collect(engine, best, error);
}

bough_status bough_engine_start(bough_engine *engine, const bough_record *record,
                                const bough_search *request, bough_error *error)
{
    bough_status status = begin_search(engine, record, request, error);
    if (status)
        return status;
    status = bough_pool_give(engine->pool, 0, run_search, engine, error);
    engine->in_background = !status;
    if (status) {
        engine->running = false;
        engine->busy = false;
    }
    return status;
}

bough_status bough_engine_wait(bough_engine *engine, bough_line *best, bough_error *error)
{
    bough_status status = engine ? check_output(best, "bough_line", error) : no_engine(error);
    if (status)
        return status;
    if (!engine->in_background)
        return bad_argument(error, "bough_engine_wait needs a search that bough_engine_start has "
                                   "started in the background");
    bough_pool_wait(engine->pool, 0);
    engine->in_background = false;
    return collect(engine, best, error);
}

bough_status bough_engine_begin(bough_engine *engine, const bough_record *record,
                                const bough_search *request, bough_error *error)
{
    bough_status status = begin_search(engine, record, request, error);
    if (status)
        return status;
    engine->is_between_steps = true;
    engine->paused_at = bough_now();
    return BOUGH_OK;
}

bough_status bough_engine_step(bough_engine *engine, uint32_t microseconds, bough_line *best,
                               bough_error *error)
{
    bough_status status = engine ? check_output(best, "bough_line", error) : no_engine(error);
    if (status)
        return status;
    if (!engine->is_between_steps)
        return bad_argument(error, "bough_engine_step needs a search that bough_engine_begin has "
                                   "begun, and that has not ended");
    search *s = &engine->search;
    uint64_t now = bough_now();
    engine->is_between_steps = false;
    bough_search_skip_time(s, now - engine->paused_at);
    s->pause.due = now + microseconds;
    if (is_unwinding(&s->pause)) {
        s->pause.stage = RESUMING;
        s->pause.paused->stopped = false;
    }
    run_search(engine);
    if (!engine->running)
        return (status = collect(engine, best, error)) ? status : BOUGH_END;
    bough_read_line(s, 0, best);
    engine->is_between_steps = true;
    engine->paused_at = bough_now();
    return BOUGH_OK;
}

int bough_engine_poll(bough_engine *engine, bough_line *best)
{
    bool running = engine->running;
    bough_engine_line(engine, 0, best);
    return running;
}

int bough_engine_line(bough_engine *engine, uint32_t rank, bough_line *line)
{
    return bough_read_line(&engine->search, rank, line);
}

uint32_t bough_engine_table_use(const bough_engine *engine)
{
    return table_use(&engine->search.table);
}

void bough_engine_stop(bough_engine *engine)
{
    engine->search.stop_requested = true;
}

void bough_engine_forget_stop(bough_engine *engine)
{
    engine->search.stop_requested = false;
}

bough_status bough_engine_set_limits(bough_engine *engine, const bough_search *request,
                                     bough_error *error)
{
    bough_search fresh;
    bough_status status = engine ? read_search(&fresh, request, error) : no_engine(error);
    if (!status)
        bough_limits_set(&engine->search.limits, &fresh, bough_now());
    return status;
}
