/* A worker's memory, and its contact with the world outside the search. */
#include "base/layout.h"
#include "engine/engine.h"
#include "engine/steps.h"
#include "game/record.h"

enum {
    PLIES = BOUGH_MAX_DEPTH + 1,
    SPARE_FRAMES = 2, /* at both ends, so that f[-2] and f[2] always exist */
    MOST_NODES_BETWEEN_POLLS = 128,
    MICROSECONDS_BETWEEN_POLLS = 100
};

static worker *lay_out(layout *l, const bough_game *game, const bough_network *network)
{
    size_t listed = (size_t)PLIES * game->max_moves;
    worker *w = carve(l, sizeof *w);
    frame *frames = carve(l, sizeof *frames * (PLIES + 2 * SPARE_FRAMES));
    char *states = carve(l, state_stride(game) * PLIES);
    bough_move *lines = carve(l, sizeof *lines * PLIES * (PLIES + 1) / 2);
    bough_move *moves = carve(l, sizeof *moves * listed);
    bough_hint *hints = carve(l, sizeof *hints * listed);
    int64_t *ranks = carve(l, sizeof *ranks * 2 * listed);
    root_move *root_moves = carve(l, sizeof *root_moves * game->max_moves);
    history *past = carve(l, history_bytes(game->hint_slots));
    void *thread_user = carve(l, game->thread_user_size);
    char *views = carve(l, bough_views_bytes(network));
    if (!w)
        return NULL;

    w->game = *game;
    w->network = network;
    w->views = views;
    w->stride = state_stride(game);
    w->root = frames + SPARE_FRAMES;
    w->moves = moves;
    w->hints = hints;
    w->ranks = ranks;
    w->root_moves = root_moves;
    w->history = past;
    past->slots = game->hint_slots;
    for (int ply = 0; ply < PLIES; ply++) {
        w->root[ply] =
            (frame){.ply = ply, .state = states + w->stride * (size_t)ply, .line = lines};
        lines += PLIES - ply;
    }
    if (game->thread_start) {
        game->thread_start(game->user, thread_user);
        w->game.user = thread_user;
    }
    return w;
}

worker *bough_worker_create(bough_engine *engine)
{
    const bough_game *game = &engine->game;
    layout measured = {0};
    lay_out(&measured, game, engine->network);
    layout real = {.block = bough_budget_take(&engine->memory, measured.used)};
    worker *w = lay_out(&real, game, engine->network);
    if (!w)
        return NULL;
    w->engine = engine;
    w->announces_end = game->over && game->forced;
    w->prunes = (game->evaluate || w->network) && game->scale && game->forced;
    bough_views_clear(w);
    /* ln(i) - ln(i - 1) is close to 2 / (2i - 1), and integers agree on every platform. */
    for (int i = 2; i < REDUCTION_STEPS; i++)
        w->logarithms[i] = (int16_t)(w->logarithms[i - 1] + 2100 / (2 * i - 1));
    return w;
}

void bough_worker_destroy(worker *w)
{
    if (!w)
        return;
    bough_buffer_release(&w->engine->memory, &w->key_memory);
    bough_budget_release(&w->engine->memory, w);
}

void bough_worker_forget(worker *w)
{
    history_clear(w->history, w->game.hint_slots);
    memset(w->evaluations, 0, sizeof w->evaluations);
}

/* Algorithms never read each other's entries, nor do evaluations. What the solver proves in a game
 * with repetitions holds only after these same earlier positions. */
static uint64_t table_salt(const worker *w, size_t earlier)
{
    uint32_t algorithm = w->engine->search.algorithm;
    uint64_t salt = mix(algorithm + 1);
    if (w->network != w->engine->network)
        salt = mix(salt);
    if (algorithm == BOUGH_SOLVE && w->game.repetitions)
        salt ^= hash_bytes(w->keys - earlier, sizeof *w->keys * (earlier + 1));
    return salt;
}

static bool prefers_evaluate(worker *w)
{
    const bough_game *game = &w->game;
    return w->engine->network && game->prefers_evaluate &&
           checked(w, "prefers_evaluate", game->prefers_evaluate(game->user, w->root->state), 0,
                   INT32_MAX);
}

bool bough_worker_prepare(worker *w, const bough_record *record)
{
    const bough_search *search = &w->engine->search;
    size_t earlier = bough_record_look_back(record);
    if (!buffer_fit(&w->engine->memory, &w->key_memory, sizeof *w->keys * (earlier + PLIES)))
        return false;
    w->keys = (uint64_t *)w->key_memory.data + earlier;
    memcpy(w->key_memory.data, (const uint64_t *)record->keys.data + record->plies - earlier,
           sizeof *w->keys * (earlier + 1));

    w->table = w->engine->table;
    w->flags = search->flags;
    w->exact = search->algorithm != BOUGH_SELECTIVE;
    w->trace = w->leads ? search->on_trace : NULL;
    w->nodes = w->leads;
    w->shared_nodes = w->nodes;
    w->next_poll = w->poll_interval = 1;
    w->last_poll = w->engine->started;
    w->deepest = w->iteration = 0;
    w->stopped = false;
    if (w->status)
        bough_worker_forget(w); /* it may have kept what stood in for a bad answer */
    w->status = BOUGH_OK;

    for (frame *f = w->root - SPARE_FRAMES; f < w->root + PLIES; f++) {
        f->slot = w->game.hint_slots;
        f->estimate = NO_VALUE;
        f->killers[0] = f->killers[1] = UINT64_MAX;
    }
    memcpy(w->root->state, bough_record_state(record), w->game.state_size);
    w->network = prefers_evaluate(w) ? NULL : w->engine->network;
    w->salt = table_salt(w, earlier);
    describe_frame(w, w->root, (int)earlier);
    return true;
}

uint64_t bough_total_nodes(const bough_engine *engine)
{
    uint64_t nodes = engine->workers[0]->nodes;
    for (int i = 1; i < engine->worker_count; i++)
        nodes += load_word(&engine->workers[i]->shared_nodes);
    return nodes;
}

/* Polls come about ten times a millisecond, however long a node takes. */
static void pace_polls(worker *w, uint64_t now)
{
    if (now - w->last_poll > MICROSECONDS_BETWEEN_POLLS)
        w->poll_interval = w->poll_interval * MICROSECONDS_BETWEEN_POLLS / (now - w->last_poll) + 1;
    else if (w->poll_interval < MOST_NODES_BETWEEN_POLLS)
        w->poll_interval += w->poll_interval / 4 + 1;
    w->last_poll = now;
    w->next_poll = w->nodes + w->poll_interval;
}

void bough_worker_poll(worker *w)
{
    bough_engine *engine = w->engine;
    uint64_t now = bough_now();
    pace_polls(w, now);
    atomic_store_explicit(&w->shared_nodes, w->nodes, memory_order_relaxed);
    w->stopped |= engine->halted || engine->stop_requested ||
                  (now >= engine->limits.deadline && now >= w->grace);
    if (!w->leads)
        return;
    uint64_t node_limit = engine->limits.nodes;
    if (w->next_poll > node_limit)
        w->next_poll = node_limit;
    w->stopped |= w->iteration > engine->limits.depth ||
                  (node_limit != UINT64_MAX && bough_total_nodes(engine) >= node_limit);
}

static bool is_first_failure(worker *w)
{
    w->stopped = true;
    w->engine->halted = true;
    return w->status == BOUGH_OK;
}

void bough_worker_fail(worker *w, const char *callback, int returned)
{
    if (is_first_failure(w))
        w->status = bough_game_bad_return(callback, returned, &w->error);
}

void bough_worker_fail_count(worker *w, const char *callback, int count)
{
    if (is_first_failure(w))
        w->status = bough_game_bad_count(&w->game, callback, count, &w->error);
}

void bough_worker_fail_slot(worker *w, unsigned slot_given)
{
    if (is_first_failure(w))
        w->status = bough_fail(&w->error, BOUGH_ERROR_CALLBACK,
                               "hints() gave slot %u, which is not below the hint_slots of %u",
                               slot_given, w->game.hint_slots);
}

void bough_worker_trace(worker *w, const frame *f, uint32_t kind, value score)
{
    bough_line described;
    bough_describe_value(w, score, false, &described);
    bough_trace_event event = {.size = sizeof event,
                               .kind = kind,
                               .state = f->state,
                               .move = f->ply && !f->passed ? f->move : 0,
                               .ply = (uint32_t)f->ply,
                               .passed = f->passed,
                               .score = described.score,
                               .verdict = described.verdict,
                               .distance = described.distance,
                               .skipped = (uint32_t)f->skipped};
    w->trace(w->engine->search.user, &event);
}
