/* The root probe's memory, and its steps from one ply to the next. */
#include "search/lookup/root_probe.h"

#include "base/layout.h"
#include "search/lookup/lookup.h"
#include "search/probe.h"

enum { PROBE_PLIES = BOUGH_MAX_DEPTH + 2, MOST_NODES = 1 << 21 };

static root_probe *lay_out_root_probe(layout *l, const bough_game *game)
{
    root_probe *p = carve(l, sizeof *p);
    char *states = carve(l, state_stride(game) * PROBE_PLIES);
    bough_move *moves = carve(l, sizeof *moves * game->max_moves * PROBE_PLIES);
    probed_move *root_moves = carve(l, sizeof *root_moves * game->max_moves);
    if (!p)
        return NULL;
    memset(p, 0, sizeof *p);
    p->states = states;
    p->moves = moves;
    p->root_moves = root_moves;
    return p;
}

size_t bough_lookup_bytes(const search *s)
{
    layout measured = {0};
    lay_out_root_probe(&measured, &s->game);
    return measured.used;
}

/* Looking up is no search, so it has a limit on nodes of its own. */
static uint64_t poll_root_probe(rules *r)
{
    const root_probe *p = r->owner;
    return bough_thread_has_time(p->search->threads) ? MOST_NODES - min_u64(r->nodes, MOST_NODES)
                                                     : 0;
}

static void *create_root_probe(search *s)
{
    char *block = bough_budget_take_unzeroed(&s->memory, bough_lookup_bytes(s));
    root_probe *p = lay_out_root_probe(&(layout){.block = block}, &s->game);
    if (!p)
        return NULL;
    bough_rules_init(&p->rules, &s->threads->game, poll_root_probe, p, &s->threads->error);
    p->search = s;
    return p;
}

static void destroy_root_probe(void *d)
{
    bough_budget_release(&((root_probe *)d)->search->memory, d);
}

root_probe *bough_root_probe_of(search *s)
{
    static const workspace_kind kind = {create_root_probe, NULL, destroy_root_probe};
    return bough_search_workspace(s, &kind);
}

/* A win gets nearer with each ply, so it cannot meet a position that is further from the end. That
 * is not so where the loser may choose a wider margin, or where a counter changes the distance. */
static uint32_t distance_of_drawing(root_probe *p, const void *state)
{
    const bough_database *database = p->search->database;
    const bough_game *game = &p->rules.game;
    bough_entry found;
    count_node(&p->rules);
    if (p->rules.stopped || !database || counts_margin(game) ||
        (has_hidden_counters(game) && database_sees_counters(database)) ||
        !bough_database_hit(p->search->threads, &p->rules, database, state, &found) ||
        found.is_partial)
        return 0;
    return found.verdict == BOUGH_DRAW ? UINT32_MAX : found.distance;
}

static void find_nearest_drawing(root_probe *p, const bough_record *record)
{
    const played_positions *played = &p->search->played;
    const uint64_t *keys = record->keys.data;
    p->nearest_drawing = UINT32_MAX;
    for (int back = 0; played->drawing_hash && back <= played->look_back && p->nearest_drawing;
         back++) {
        uint32_t ply = record->plies - (uint32_t)back;
        if (bough_times_played(played, keys[ply]) + 1 >= p->rules.game.repetitions)
            p->nearest_drawing = (uint32_t)min_u64(
                p->nearest_drawing, distance_of_drawing(p, bough_record_state_at(record, ply)));
    }
}

bough_status bough_prepare_lookup(search *s, const bough_record *record, bough_error *error)
{
    root_probe *p = bough_root_probe_of(s);
    if (!p)
        return out_of_memory(error, "looking moves up");
    memcpy(state_at(p, 0), bough_record_state(record), s->game.state_size);
    bough_rules_restart(&p->rules);
    bough_key_stack_begin(&p->keys, &p->rules, &s->played, state_at(p, 0));
    p->salt++;
    find_nearest_drawing(p, record);
    return thread_status(s->threads, error);
}

const void *bough_lookup_root(search *s)
{
    return state_at(bough_root_probe_of(s), 0);
}

int bough_root_probe_moves(root_probe *p, int ply)
{
    return rules_open_moves(&p->rules, state_at(p, ply), moves_at(p, ply));
}

int bough_root_probe_mover(root_probe *p, int ply)
{
    return rules_player(&p->rules, state_at(p, ply));
}

/* Fills in the worth and the distance from the position after the move. */
static bool judge(root_probe *p, int ply, int maker, probed_move *m)
{
    const void *state = state_at(p, ply);
    bough_entry found;
    if (bough_root_probe_moves(p, ply) == 0) {
        m->reward = rules_reward(&p->rules, state, maker);
        return true;
    }
    if (repetition_at(&p->keys, &p->rules, ply) == DRAWING_POSITION)
        return true;
    if (!bough_database_hit(p->search->threads, &p->rules, p->database, state, &found))
        return false;
    m->reward = found.expected[maker];
    m->distance += found.distance;
    m->is_partial = found.is_partial;
    return true;
}

bool bough_root_probe_try(root_probe *p, int ply, probed_move *m)
{
    rules *r = &p->rules;
    *m = (probed_move){.move = m->move, .winner = NO_WINNER, .distance = 1};
    if (r->stopped)
        return false;
    int maker = bough_root_probe_mover(p, ply);
    rules_play_copy(r, state_at(p, ply), m->move, state_at(p, ply + 1));
    key_stack_push(&p->keys, r, ply + 1, state_at(p, ply + 1), false);
    bool is_known = judge(p, ply + 1, maker, m) && !r->stopped;
    count_node(r);
    if (m->reward != 0 && !has_chance(&r->game) && r->game.players <= 2)
        m->winner = m->reward > 0 ? maker : !maker;
    return is_known;
}

bool bough_finds_long_play(search *s)
{
    enum { WALKS = 16 };
    root_probe *p = bough_root_probe_of(s);
    rules *r = &p->rules;
    uint64_t seed = s->seed;
    for (int walk = 0; walk < WALKS; walk++)
        for (int ply = 0, count; !r->stopped && (count = bough_root_probe_moves(p, ply));) {
            bough_move move = moves_at(p, ply)[bough_random_below(&seed, (uint32_t)count)];
            rules_play_copy(r, state_at(p, ply), move, state_at(p, ply + 1));
            count_node(r);
            ply++;
            key_stack_push(&p->keys, r, ply, state_at(p, ply), false);
            if (ply == BOUGH_MAX_DEPTH || closes_a_cycle(&p->keys, ply))
                return true;
        }
    return false;
}
