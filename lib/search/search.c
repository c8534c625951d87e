#include "search/search.h"

#include "base/layout.h"

#include <inttypes.h>

/* Threads that share a limit on nodes take no more than this from it at a time. */
enum { MOST_NODES_BETWEEN_POLLS = 512 };

static void lay_out_search(search *s, layout *l)
{
    s->threads = carve(l, sizeof *s->threads * (size_t)s->thread_count);
    s->root_moves = carve(l, (sizeof *s->root_moves + sizeof(bool)) * s->game.max_moves);
    for (int i = 0; i < s->thread_count; i++) {
        void *thread_user = carve(l, (size_t)s->game.thread_user_size);
        if (!s->threads)
            continue;
        s->threads[i] = (search_thread){.search = s, .game = s->game, .index = i};
        if (s->game.thread_start) {
            s->game.thread_start(s->game.user, thread_user);
            s->threads[i].game.user = thread_user;
        }
    }
}

bool bough_search_allocate(search *s, int threads)
{
    layout measured = {0};
    s->thread_count = threads;
    lay_out_search(s, &measured);
    lay_out_search(s, &(layout){.block = bough_budget_take(&s->memory, measured.used)});
    return s->threads;
}

void bough_search_release(search *s)
{
    for (int i = 0; i < MAX_WORKSPACES && s->workspaces[i].kind; i++)
        s->workspaces[i].kind->destroy(s->workspaces[i].memory);
    bough_buffer_release(&s->memory, &s->played.slots);
    bough_buffer_release(&s->memory, &s->pause.locals);
    bough_buffer_release(&s->memory, &s->drafts);
    bough_buffer_release(&s->memory, &s->lines);
    bough_budget_release(&s->memory, s->table.slots);
    bough_budget_release(&s->memory, s->threads);
}

void *bough_search_workspace(search *s, const workspace_kind *kind)
{
    int i = 0;
    while (s->workspaces[i].kind && s->workspaces[i].kind != kind)
        i++;
    if (!s->workspaces[i].kind && (s->workspaces[i].memory = kind->create(s)))
        s->workspaces[i].kind = kind;
    return s->workspaces[i].memory;
}

void bough_search_forget(search *s)
{
    memset(s->table.slots, 0, (size_t)s->table.buckets * CACHE_LINE);
    s->table.age = 0;
    for (int i = 0; i < MAX_WORKSPACES && s->workspaces[i].kind; i++)
        if (s->workspaces[i].kind->forget)
            s->workspaces[i].kind->forget(s->workspaces[i].memory);
}

void bough_search_divide(search *s, int table_percent)
{
    uint64_t whole = s->table.buckets + s->tree_bytes / CACHE_LINE;
    uint64_t buckets = table_percent ? whole * (uint64_t)table_percent / 100 : 1;
    bool changes = buckets != s->table.buckets;
    s->table.buckets = buckets;
    s->tree_memory = (char *)s->table.slots + buckets * CACHE_LINE;
    s->tree_bytes = (size_t)(whole - buckets) * CACHE_LINE;
    if (changes && !s->is_blank)
        bough_search_forget(s);
    s->is_blank = false;
}

static bough_status list_root_moves(search *s, const void *state, bough_error *error)
{
    const bough_move *chosen = s->request.root_moves;
    int chosen_count = (int)s->request.root_move_count;
    int count;
    bough_status status =
        bough_game_list_moves(&s->threads->game, state, s->root_moves, &count, error);
    s->root_move_count = count;
    if (status || !chosen_count)
        return status;
    /* Each search goes on from the last find, so a list in the game's own order takes one pass. */
    bool *is_chosen = (bool *)(s->root_moves + s->game.max_moves);
    memset(is_chosen, 0, (size_t)count);
    for (int i = 0, at = 0; i < chosen_count; i++) {
        int ahead = find_move(s->root_moves + at, count - at, chosen[i]);
        if ((at = ahead < 0 ? find_move(s->root_moves, at, chosen[i]) : at + ahead) < 0)
            return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE,
                              "root move %" PRIu64 " is not legal in this position", chosen[i]);
        is_chosen[at] = true;
    }
    s->root_move_count = 0;
    for (int i = 0; i < count; i++)
        if (is_chosen[i])
            s->root_moves[s->root_move_count++] = s->root_moves[i];
    return BOUGH_OK;
}

/* Without a seed the generator moves on from search to search. A search by the clock does not
 * repeat anyway, so there even a new engine's first lot cannot be foreseen. */
static double draw_lot(search *s, const bough_record *record)
{
    const bough_search *r = &s->request;
    uint64_t source = r->seed
                          ? mix(r->seed) + record->plies
                          : mix(++s->searches) + (r->milliseconds || r->clock_ms ? s->started : 0);
    return (double)(mix(mix(source) + s->seed + (uint64_t)s->player) >> 11) * 0x1p-53;
}

/* A finished game in which chance would move is seen from the first player's side. */
static bough_status ask_about_root(search *s, const bough_record *record, bough_error *error)
{
    const bough_game *game = &s->threads->game;
    const void *state = bough_record_state(record);
    bough_status status = bough_game_mover(game, state, &s->player, error);
    if (status || (status = list_root_moves(s, state, error)))
        return status;
    if (s->player == BOUGH_CHANCE && s->root_move_count > 0)
        return bough_fail(
            error, BOUGH_ERROR_ILLEGAL_MOVE,
            "chance moves here, so there is nothing to choose; see bough_record_roll");
    s->player = s->player == BOUGH_CHANCE ? 0 : s->player;
    s->seed = mix(s->request.seed) ^
              (has_secrets(game)
                   ? hash_bytes(s->root_moves, sizeof(bough_move) * (size_t)s->root_move_count)
                   : record_key(record));
    s->lot = draw_lot(s, record);
    int prefers = s->network && game->prefers_evaluate && !has_secrets(game)
                      ? game->prefers_evaluate(game->user, state)
                      : 0;
    s->evaluates_by_hand = prefers;
    return prefers < 0 ? bough_game_bad_return("prefers_evaluate", prefers, error) : BOUGH_OK;
}

bough_status bough_search_begin(search *s, const bough_record *record, bough_error *error)
{
    s->started = bough_now();
    s->pause = (pause_state){.due = UINT64_MAX, .memory = &s->memory, .locals = s->pause.locals};
    s->halted = false;
    s->dismissed = false;
    bough_limits_set(&s->limits, &s->request, s->started);
    for (search_thread *t = s->threads; t < s->threads + s->thread_count; t++) {
        t->nodes = t->index == 0; /* the root */
        t->database_hits = 0;
        t->error.status = BOUGH_OK;
    }
    s->probes_in_tree = s->database && !has_secrets(&s->game);
    s->hides_root_moves = s->root_is_overtaken = false;
    s->root_verdict = BOUGH_UNDECIDED;
    if (!bough_played_positions_read(&s->played, record, &s->memory))
        return out_of_memory(error, "the game's earlier positions");
    return ask_about_root(s, record, error);
}

void bough_search_skip_time(search *s, uint64_t microseconds)
{
    bough_mutex_lock(&s->lock);
    uint64_t now = bough_now();
    uint64_t since_limits = min_u64(microseconds, now - min_u64(now, s->limits.origin));
    s->started += microseconds;
    s->grace += microseconds;
    s->limits.origin += since_limits;
    if (s->limits.deadline != UINT64_MAX)
        s->limits.deadline += since_limits;
    bough_mutex_unlock(&s->lock);
}

uint64_t bough_search_nodes(const search *s)
{
    uint64_t nodes = 0;
    for (int i = 0; i < s->thread_count; i++)
        nodes += load_relaxed(&s->threads[i].nodes);
    return nodes;
}

bool bough_thread_has_time(const search_thread *t)
{
    const search *s = t->search;
    if (s->halted || s->stop_requested || t->error.status || (t->index > 0 && s->dismissed))
        return false;
    if (s->limits.deadline == UINT64_MAX)
        return true;
    uint64_t now = bough_now();
    return now < s->limits.deadline || now < s->grace;
}

uint64_t bough_thread_poll(const search_thread *t)
{
    search *s = t->search;
    uint64_t limit = s->limits.nodes;
    if (UNLIKELY(s->pause.due != UINT64_MAX)) {
        if (is_resuming(&s->pause))
            return 1; /* nothing may stop it on its way back down */
        if (s->pause.stage == NOT_PAUSING && bough_now() >= s->pause.due)
            s->pause.stage = PAUSE_WANTED;
    }
    if (!bough_thread_has_time(t))
        return 0;
    if (limit == UINT64_MAX)
        return UINT32_MAX;
    /* The leader chooses the move, so helpers leave it half its share, however late it runs. */
    uint64_t due = t->index > 0 ? limit / 2 / (uint64_t)s->thread_count : 0;
    limit -= due - min_u64(due, load_relaxed(&s->threads[0].nodes));
    return min_u64(MOST_NODES_BETWEEN_POLLS, limit - min_u64(limit, bough_search_nodes(s)));
}
