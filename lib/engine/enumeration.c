/* Answers a search by listing every state in a state graph. A tree search follows each cycle again
 * and again, and may never settle even a tiny game; the state graph settles it outright. */
#include "engine/engine.h"
#include "knowledge/database.h"
#include "search/lookup/lookup.h"

enum {
    TINY_BYTES = 32 << 10,
    GROWTH = 4,
    TINY_GAME_PERCENT = 5,      /* of the default search's limits */
    TINY_GAME_UPDATES = 1 << 18 /* of its values, which among three players may never settle */
};

typedef struct enumeration {
    _Alignas(STATE_ALIGNMENT) char tiny_block[TINY_BYTES];
    search_thread *thread;
    rules rules;
    state_graph state_graph;
    uint64_t reported_nodes;
    int percent;       /* of the search's limits, that it may take */
    bool counts_nodes; /* while it plays moves, and not while it works their values out */
} enumeration;

static uint64_t poll_enumeration(rules *r)
{
    enumeration *e = r->owner;
    const limits *l = &e->thread->search->limits;
    if (e->counts_nodes)
        thread_add_nodes(e->thread, r->nodes - e->reported_nodes);
    e->reported_nodes = r->nodes;
    bool has_only_a_share = e->percent < 100;
    if (!bough_thread_has_time(e->thread) ||
        (has_only_a_share && !bough_limits_allow_share(l, e->percent)))
        return 0;
    if (!e->counts_nodes)
        return has_only_a_share ? TINY_GAME_UPDATES - min_u64(r->nodes, TINY_GAME_UPDATES)
                                : UINT32_MAX;
    uint64_t last_node = share_of_nodes(l, UINT32_MAX, e->percent);
    return min_u64(bough_thread_poll(e->thread), last_node - min_u64(last_node, r->nodes));
}

static void *create_enumeration(search *s)
{
    enumeration *e = bough_budget_take_unzeroed(&s->memory, sizeof *e);
    if (e) {
        e->thread = s->threads;
        e->state_graph = (state_graph){.rules = &e->rules};
        bough_rules_init(&e->rules, &e->thread->game, poll_enumeration, e, &e->thread->error);
    }
    return e;
}

static void destroy_enumeration(void *e)
{
    bough_budget_release(&((enumeration *)e)->thread->search->memory, e);
}

static const workspace_kind enumerations = {create_enumeration, NULL, destroy_enumeration};

/* A game that counts its plies is finite, and too many of its states differ only in that count. */
bough_status bough_prepare_enumeration(search *s, const bough_record *record, bough_error *error)
{
    engine_of(s)->may_enumerate =
        !s->request.depth && !s->request.on_trace && !s->root_verdict && !s->game.claim_plies &&
        !bough_state_graph_obstacle(&s->game) &&
        bough_lookup_bytes(s) + sizeof(enumeration) + CACHE_LINE < bough_budget_room(&s->memory);
    if (!engine_of(s)->may_enumerate)
        return BOUGH_OK;
    bough_status status = bough_prepare_lookup(s, record, error);
    if (status || bough_search_workspace(s, &enumerations))
        return status;
    return out_of_memory(error, "the game's states");
}

/* False if the block is too small. */
static bool begin_listing(enumeration *e, char *block, size_t size, int percent)
{
    bough_rules_restart(&e->rules);
    e->reported_nodes = 0;
    e->percent = percent;
    e->counts_nodes = true;
    bough_rules_poll(&e->rules);
    return bough_state_graph_begin(&e->state_graph, bough_lookup_root(e->thread->search), block,
                                   size);
}

/* BOUGH_OK once every state is listed, BOUGH_ERROR_MEMORY if they need more room, and BOUGH_END if
 * the search has stopped or paused. */
static bough_status list_states(enumeration *e, char *block, size_t size, int percent)
{
    state_graph *g = &e->state_graph;
    pause_state *pause = &e->thread->search->pause;
    bool fits = is_resuming(pause) || begin_listing(e, block, size, percent);
    while (fits && g->expanded < g->count && !e->rules.stopped && !pauses(pause, &e->rules))
        fits = bough_state_graph_expand(g);
    if (is_unwinding(pause))
        return BOUGH_END;
    poll_enumeration(&e->rules);
    e->counts_nodes = false;
    return e->rules.stopped ? BOUGH_END : fits ? BOUGH_OK : BOUGH_ERROR_MEMORY;
}

static bough_status answer_from_states(enumeration *e)
{
    bough_database whole = {.game = e->rules.game, .state_graph = &e->state_graph};
    bough_status status = bough_state_graph_solve(&e->state_graph, NULL);
    return status ? status : bough_look_up(e->thread->search, &whole) ? BOUGH_OK : BOUGH_END;
}

/* A short game is left to alpha-beta or expectimax. They soon prove it, and where every move loses
 * they choose the one that resists longest. */
bool bough_solve_tiny_game(search *s)
{
    enumeration *e = bough_search_workspace(s, &enumerations);
    bool proves_short_games = is_classic(&s->game) || engine_of(s)->algorithm != &bough_hybrid;
    return !list_states(e, e->tiny_block, TINY_BYTES, TINY_GAME_PERCENT) &&
           (!proves_short_games ||
            bough_state_graph_has_longer_line(&e->state_graph, BOUGH_MAX_DEPTH)) &&
           !answer_from_states(e);
}

static bough_status solve_in(enumeration *e, char *block, size_t size)
{
    bough_status status = list_states(e, block, size, 100);
    return status ? status : answer_from_states(e);
}

/* Random play may miss a cycle. For a tiny game the state graph costs nothing, so it is not left
 * to luck. A larger one takes ever more of the table, so that no more is cleared than was used. */
bool bough_solve_by_state_graph(search *s)
{
    enumeration *e = bough_search_workspace(s, &enumerations);
    size_t room = (size_t)s->table.buckets * CACHE_LINE;
    s->pause.is_held = true;
    bough_status status = solve_in(e, e->tiny_block, TINY_BYTES);
    bool grows = status == BOUGH_ERROR_MEMORY && bough_finds_long_play(s);
    for (size_t size = TINY_BYTES; grows && status == BOUGH_ERROR_MEMORY && size < room;) {
        size = size < room / GROWTH ? size * GROWTH : room;
        status = solve_in(e, (char *)s->table.slots, size);
        bough_state_graph_clear(&e->state_graph);
    }
    s->pause.is_held = false;
    return !status;
}
