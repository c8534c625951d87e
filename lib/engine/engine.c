/* An engine's life: making it, and starting, watching and ending its searches. */
#include "engine/engine.h"

#include "base/sized.h"
#include "game/record.h"
#include "learn/network.h"

#include <inttypes.h>

enum {
    DEFAULT_TABLE_BYTES = 16 << 20,
    SMALLEST_TABLE_BYTES = 1 << 10,
    GRACE_MICROSECONDS = 500,        /* even a thread that starts late gets a look at its moves */
    SEARCH_RESERVE_BYTES = 16 << 10, /* for each thread, for the lines and keys of a search */
    KNOWN_FLAGS = BOUGH_NO_ORDERING | (2 * BOUGH_NO_FORCED_EXTENSION - BOUGH_NO_ASPIRATION)
};

static bool make_workers(bough_engine *engine, uint32_t threads)
{
    engine->workers = bough_budget_take(&engine->memory, sizeof(worker *) * threads);
    for (; engine->workers && engine->worker_count < (int)threads; engine->worker_count++) {
        worker *w = engine->workers[engine->worker_count] = bough_worker_create(engine);
        if (!w)
            return false;
        w->leads = engine->worker_count == 0;
    }
    return engine->workers;
}

static bool make_table(bough_engine *engine, uint64_t bytes)
{
    if (bytes == 0) {
        size_t reserve = (size_t)engine->worker_count * SEARCH_RESERVE_BYTES;
        size_t room = bough_budget_room(&engine->memory);
        bytes = room > reserve ? room - reserve : 0;
        bytes = bytes < DEFAULT_TABLE_BYTES ? bytes : DEFAULT_TABLE_BYTES;
    }
    uint64_t buckets = (bytes < SMALLEST_TABLE_BYTES ? SMALLEST_TABLE_BYTES : bytes) / CACHE_LINE;
    if (buckets > UINT32_MAX || buckets > SIZE_MAX / CACHE_LINE)
        return false;
    engine->table.buckets = buckets;
    engine->table.slots = bough_budget_take(&engine->memory, buckets * CACHE_LINE);
    return engine->table.slots;
}

static bough_status choose_network(bough_engine *engine, const bough_engine_options *o,
                                   bough_error *error)
{
    const bough_game *game = &engine->game;
    if (o->evaluation == BOUGH_EVALUATION_HANDWRITTEN)
        return BOUGH_OK;
    if ((engine->network = o->network))
        return check_network(o->network, game, error);
    if (!game->network && o->evaluation == BOUGH_EVALUATION_LEARNED)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "%s has no network of its own, and none was given",
                          game->name ? game->name : "the game");
    if (!game->network)
        return BOUGH_OK;
    bough_status status =
        bough_network_decode(game, game->network, (size_t)game->network_size, "the game's network",
                             &engine->memory, &engine->own_network, error);
    engine->network = engine->own_network;
    return status;
}

static bough_status equip(bough_engine *engine, const bough_engine_options *o, bough_error *error)
{
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "an engine has at most 256 threads");
    if (o->evaluation > BOUGH_EVALUATION_LEARNED)
        return bad_argument(error, "bough_engine_options.evaluation is not one that exists");
    bough_status status = check_reserved(o->reserved, "bough_engine_options", error);
    if (status || (status = choose_network(engine, o, error)))
        return status;
    if (!make_workers(engine, o->threads ? o->threads : 1))
        return out_of_memory(error, "the engine's threads");
    return make_table(engine, o->table_bytes) ? BOUGH_OK
                                              : out_of_memory(error, "the engine's table");
}

bough_status bough_engine_create(const bough_game *game, const bough_engine_options *options,
                                 bough_engine **engine, bough_error *error)
{
    if (!engine)
        return bad_argument(error, "there is no place for the new engine");
    *engine = NULL;
    bough_game adopted;
    bough_engine_options o;
    budget memory;
    bough_status status = bough_game_adopt(&adopted, game, error);
    if (status ||
        (status = bough_struct_read(&o, sizeof o, options, "bough_engine_options", error)) ||
        (status = bough_budget_init(&memory, o.allocator, o.memory_limit, error)))
        return status;

    bough_engine *made = bough_budget_take(&memory, sizeof *made);
    if (!made)
        return out_of_memory(error, "an engine");
    made->game = adopted;
    made->memory = memory;
    bough_mutex_init(&made->lock);
    status = equip(made, &o, error);
    if (status == BOUGH_ERROR_MEMORY && o.memory_limit && error)
        bough_fail(error, status, "%s, with a memory_limit of %" PRIu64 " bytes", error->message,
                   o.memory_limit);
    if (status)
        bough_engine_destroy(made);
    else
        *engine = made;
    return status;
}

void bough_engine_destroy(bough_engine *engine)
{
    if (!engine)
        return;
    bough_engine_stop(engine);
    bough_thread_join(&engine->background);
    for (int i = 0; i < engine->worker_count; i++)
        bough_worker_destroy(engine->workers[i]);
    bough_mutex_destroy(&engine->lock);
    bough_buffer_release(&engine->memory, &engine->drafts);
    bough_buffer_release(&engine->memory, &engine->lines);
    bough_budget_release(&engine->memory, engine->workers);
    bough_budget_release(&engine->memory, engine->own_network);
    bough_budget_release(&engine->memory, engine->table.slots);
    bough_budget_release(&engine->memory, engine);
}

static bough_status busy(bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_BUSY, "the engine's last search has not been waited for");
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
        return busy(error);
    memset(engine->table.slots, 0, engine->table.buckets * CACHE_LINE);
    engine->table.age = 0;
    for (int i = 0; i < engine->worker_count; i++)
        bough_worker_forget(engine->workers[i]);
    return BOUGH_OK;
}

static bough_status read_search(bough_search *ours, const bough_search *theirs, bough_error *error)
{
    bough_status status = bough_struct_read(ours, sizeof *ours, theirs, "bough_search", error);
    if (status)
        return status;
    if (ours->algorithm > BOUGH_SOLVE)
        return bad_argument(error, "bough_search.algorithm is not one that exists");
    if (ours->depth > BOUGH_MAX_DEPTH)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "depth %u is past the limit of %d", ours->depth,
                          BOUGH_MAX_DEPTH);
    if (ours->lines > BOUGH_MAX_LINES)
        return bad_argument(error, "a search gives at most 256 lines");
    if (ours->level > BOUGH_MAX_LEVEL)
        return bad_argument(error, "the level must be from 1 to 10");
    if (ours->flags & ~(uint32_t)KNOWN_FLAGS)
        return bad_argument(error, "bough_search.flags has an unknown bit");
    if (ours->root_move_count > UINT16_MAX || (ours->root_move_count && !ours->root_moves))
        return bad_argument(error, "bough_search.root_moves does not hold root_move_count moves");
    return BOUGH_OK;
}

/* One game may come with other callbacks, for another CPU or another evaluation. */
static bool is_same_game(const bough_game *a, const bough_game *b)
{
    bool named_apart = a->name && b->name && strcmp(a->name, b->name) != 0;
    return a->state_size == b->state_size && (a->moves == b->moves || !named_apart);
}

static bough_status prepare(bough_engine *engine, const bough_record *record,
                            const bough_search *search, bough_error *error)
{
    if (!record || !is_same_game(&record->game, &engine->game))
        return bad_argument(error, "the search needs a record of the engine's game");
    bough_status status = read_search(&engine->search, search, error);
    if (status)
        return status;
    engine->started = bough_now();
    engine->halted = false;
    engine->table.age = (engine->table.age + 1) % AGES;
    bough_limits_set(&engine->limits, &engine->search, engine->started);
    for (int i = 0; i < engine->worker_count; i++) {
        if (!bough_worker_prepare(engine->workers[i], record))
            return out_of_memory(error, "the game's earlier positions");
        if ((status = bough_list_root_moves(engine->workers[i], error)))
            return status;
        bough_apply_level(engine->workers[i]);
    }
    return bough_begin_lines(engine->workers[0]) ? BOUGH_OK
                                                 : out_of_memory(error, "the search's lines");
}

/* After this, the search needs nothing that the caller passed. */
static bough_status begin(bough_engine *engine, const bough_record *record,
                          const bough_search *search, bough_error *error)
{
    if (!engine)
        return no_engine(error);
    if (atomic_exchange(&engine->busy, true))
        return busy(error);
    bough_status status = prepare(engine, record, search, error);
    engine->running = !status;
    engine->busy = !status;
    return status;
}

static void *run_helper(void *w)
{
    bough_deepen(w);
    ((worker *)w)->shared_nodes = ((worker *)w)->nodes;
    return NULL;
}

static void run_workers(bough_engine *engine)
{
    worker *leader = engine->workers[0];
    int helpers = engine->search.algorithm == BOUGH_SELECTIVE ? engine->worker_count - 1 : 0;
    for (int i = 1; i <= helpers && !leader->status; i++) {
        worker *w = engine->workers[i];
        leader->status = bough_thread_start(&w->thread, run_helper, w, &leader->error);
    }
    leader->grace = bough_now() + GRACE_MICROSECONDS;
    bough_worker_poll(leader);
    if (!leader->status && !leader->stopped)
        (engine->search.algorithm == BOUGH_SOLVE ? bough_solve : bough_deepen)(leader);
    engine->halted = true;
    for (int i = 1; i <= helpers; i++)
        bough_thread_join(&engine->workers[i]->thread);
}

static void *run(void *argument)
{
    bough_engine *engine = argument;
    if (engine->workers[0]->root_move_count > 0)
        run_workers(engine);
    bough_stamp_lines(engine);
    engine->running = false;
    if (engine->search.on_finished)
        engine->search.on_finished(engine->search.user);
    return NULL;
}

static bough_status collect(bough_engine *engine, bough_line *best, bough_error *error)
{
    bough_status status = BOUGH_OK;
    for (int i = 0; i < engine->worker_count && !status; i++)
        if ((status = engine->workers[i]->status) && error)
            *error = engine->workers[i]->error;
    bough_engine_line(engine, 0, best);
    engine->stop_requested = false;
    engine->busy = false;
    return status;
}

bough_status bough_engine_search(bough_engine *engine, const bough_record *record,
                                 const bough_search *search, bough_line *best, bough_error *error)
{
    bough_status status = check_output(best, "bough_line", error);
    if (status || (status = begin(engine, record, search, error)))
        return status;
    run(engine);
    return collect(engine, best, error);
}

bough_status bough_engine_start(bough_engine *engine, const bough_record *record,
                                const bough_search *search, bough_error *error)
{
    bough_status status = begin(engine, record, search, error);
    if (!status && (status = bough_thread_start(&engine->background, run, engine, error))) {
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
    if (!engine->background.started)
        return bad_argument(error, "the engine has no background search to wait for");
    bough_thread_join(&engine->background);
    return collect(engine, best, error);
}

int bough_engine_poll(bough_engine *engine, bough_line *best)
{
    bool running = engine->running;
    bough_engine_line(engine, 0, best);
    return running;
}

void bough_engine_stop(bough_engine *engine)
{
    engine->stop_requested = true;
}

void bough_engine_forget_stop(bough_engine *engine)
{
    engine->stop_requested = false;
}

bough_status bough_engine_set_limits(bough_engine *engine, const bough_search *search,
                                     bough_error *error)
{
    bough_search fresh;
    bough_status status = engine ? read_search(&fresh, search, error) : no_engine(error);
    if (!status)
        bough_limits_set(&engine->limits, &fresh, bough_now());
    return status;
}
