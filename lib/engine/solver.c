/* The solver for a game that can go round in circles. A depth-first search follows each circle
 * again and again, and may never settle even a tiny game. So if its first turn proves nothing, the
 * table's memory is lent to an atlas of all states. If they do not fit, the search goes on. */
#include "engine/engine.h"
#include "knowledge/database.h"
#include "search/alphabeta/alphabeta.h"
#include "search/lookup/lookup.h"

enum { FIRST_TURN_NODES = 1 << 16, WALKS = 16, LONGEST_WALK = 128, TINY_BYTES = 32 << 10 };

/* Random play, on a record of its own. */
static bough_status walk(bough_record *path, uint64_t *seed, bool *circles, bough_error *error)
{
    bough_status status = BOUGH_OK;
    for (bool played = true; played && !status && !*circles && path->plies < LONGEST_WALK;) {
        status = bough_record_play_random(path, seed, &played, error);
        *circles = find_move(path->keys.data, (int)path->plies, record_key(path)) >= 0;
    }
    return status;
}

static bough_status look_for_circles(search *s, const void *root, bool *circles, bough_error *error)
{
    bough_record *path;
    uint64_t seed = s->seed;
    bough_status status = bough_record_create(&s->game, root, &s->memory.allocator, &path, error);
    for (int i = 0; i < WALKS && !status && !*circles; i++) {
        bough_record_restart(path, root);
        status = walk(path, &seed, circles, error);
    }
    bough_record_destroy(path);
    return status;
}

static bough_status never_pause(void *user, const atlas *a, bough_error *error)
{
    (void)user;
    (void)a;
    (void)error;
    return BOUGH_OK;
}

/* Random play may miss a circle. For a tiny game the atlas costs nothing, so it is not left to
 * luck.
 */
static bough_status check_if_tiny(search *s, const void *root, bool *is_tiny, bough_error *error)
{
    atlas a = {.game = &s->seats->game, .pause = never_pause};
    bough_error reason;
    char *block = bough_budget_take_unzeroed(&s->memory, TINY_BYTES);
    if (!block)
        return out_of_memory(error, "the solver");
    bough_status status = bough_atlas_explore(&a, root, block, TINY_BYTES, &reason);
    bough_budget_release(&s->memory, block);
    *is_tiny = !status;
    return status == BOUGH_ERROR_CALLBACK ? bough_fail(error, status, "%s", reason.message)
                                          : BOUGH_OK;
}

/* A game that counts its plies is finite, and too many of its states differ only in that count. */
static bool may_use_atlas(const search *s)
{
    return !s->request.depth && !s->request.on_trace && !s->game.claim_plies &&
           !bough_atlas_obstacle(&s->game) &&
           bough_lookup_bytes(s) + TINY_BYTES < bough_budget_room(&s->memory);
}

static bough_status prepare(search *s, const bough_record *record, bough_error *error)
{
    bough_engine *engine = engine_of(s);
    bough_status status = bough_solve_algorithm.prepare(s, record, error);
    const void *root = bough_record_state(record);
    bool *wanted = &engine->wants_atlas;
    *wanted = false;
    if (!status && may_use_atlas(s) && !(status = check_if_tiny(s, root, wanted, error)) &&
        !*wanted)
        status = look_for_circles(s, root, wanted, error);
    return status || !*wanted ? status : bough_prepare_lookup(s, record, error);
}

static bough_status poll_seat(void *t, const atlas *a, bough_error *error)
{
    (void)a;
    (void)error;
    return bough_seat_poll(t) ? BOUGH_OK : BOUGH_END;
}

static bool solve_by_atlas(seat *t)
{
    search *s = t->search;
    atlas a = {.game = &t->game, .pause = poll_seat, .user = t};
    bough_error error;
    bough_status status = bough_atlas_explore(&a, bough_lookup_root(s), (char *)s->table.slots,
                                              (size_t)s->table.buckets * CACHE_LINE, &error);
    if (!status)
        status = bough_atlas_settle(&a, &error);
    if (status == BOUGH_ERROR_CALLBACK)
        bough_seat_check(t, status, &error);
    bool is_solved = !status && bough_look_up(s, &(bough_database){.game = t->game, .atlas = &a});
    bough_search_forget(s);
    return is_solved;
}

static void run(seat *t)
{
    if (!engine_of(t->search)->wants_atlas)
        bough_solve_algorithm.run(t);
    else if (!bough_solve_for(t, FIRST_TURN_NODES) && bough_seat_poll(t) && !solve_by_atlas(t) &&
             bough_seat_poll(t))
        bough_solve_for(t, UINT64_MAX);
}

static size_t bytes(const search *s)
{
    return bough_solve_algorithm.bytes(s);
}

const algorithm bough_solver = {.bytes = bytes, .exact = true, .prepare = prepare, .run = run};
