/* The root probe's memory, and its steps from one ply to the next. */
#include "search/lookup/root_probe.h"

#include "base/layout.h"
#include "search/lookup/lookup.h"
#include "search/probe.h"

enum { PROBE_PLIES = BOUGH_MAX_DEPTH + 2, MOST_NODES = 1 << 21 };

static root_probe *lay_out_root_probe(layout *l, const bough_game *game)
{
    root_probe *d = carve(l, sizeof *d);
    char *states = carve(l, state_stride(game) * PROBE_PLIES);
    bough_move *moves = carve(l, sizeof *moves * game->max_moves * PROBE_PLIES);
    probed_move *root_moves = carve(l, sizeof *root_moves * game->max_moves);
    if (!d)
        return NULL;
    memset(d, 0, sizeof *d);
    d->states = states;
    d->moves = moves;
    d->root_moves = root_moves;
    return d;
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
    const root_probe *d = r->owner;
    return bough_thread_has_time(d->search->threads) ? MOST_NODES - min_u64(r->nodes, MOST_NODES)
                                                     : 0;
}

static void *create_root_probe(search *s)
{
    char *block = bough_budget_take_unzeroed(&s->memory, bough_lookup_bytes(s));
    root_probe *d = lay_out_root_probe(&(layout){.block = block}, &s->game);
    if (!d)
        return NULL;
    bough_rules_init(&d->rules, &s->threads->game, poll_root_probe, d, &s->threads->error);
    d->search = s;
    return d;
}

static void forget_root_probe(void *d)
{
    (void)d; /* it keeps nothing from one search for the next */
}

static void destroy_root_probe(void *d)
{
    bough_budget_release(&((root_probe *)d)->search->memory, d);
}

root_probe *bough_root_probe_of(search *s)
{
    static const workspace_kind kind = {create_root_probe, forget_root_probe, destroy_root_probe};
    return bough_search_workspace(s, &kind);
}

/* A win gets nearer with each ply, so it cannot meet a position that is further from the end. That
 * is not so where the loser may choose a wider margin, or where a counter changes the distance. */
static uint32_t distance_of_drawing(root_probe *d, const void *state)
{
    const bough_database *database = d->search->database;
    const bough_game *game = &d->rules.game;
    bough_entry found;
    count_node(&d->rules);
    if (d->rules.stopped || !database || counts_margin(game) ||
        (has_hidden_counters(game) && database_sees_counters(database)) ||
        !bough_database_hit(d->search->threads, &d->rules, database, state, &found) ||
        found.is_partial)
        return 0;
    return found.verdict == BOUGH_DRAW ? UINT32_MAX : found.distance;
}

static void find_nearest_drawing(root_probe *d, const bough_record *record)
{
    const played_positions *played = &d->search->played;
    const uint64_t *keys = record->keys.data;
    d->nearest_drawing = UINT32_MAX;
    for (int back = 0; played->drawing_hash && back <= played->look_back && d->nearest_drawing;
         back++) {
        uint32_t ply = record->plies - (uint32_t)back;
        if (bough_times_played(played, keys[ply]) + 1 >= d->rules.game.repetitions)
            d->nearest_drawing = (uint32_t)min_u64(
                d->nearest_drawing, distance_of_drawing(d, bough_record_state_at(record, ply)));
    }
}

bough_status bough_prepare_lookup(search *s, const bough_record *record, bough_error *error)
{
    root_probe *d = bough_root_probe_of(s);
    if (!d)
        return out_of_memory(error, "looking moves up");
    memcpy(state_at(d, 0), bough_record_state(record), s->game.state_size);
    bough_rules_restart(&d->rules);
    bough_key_stack_begin(&d->keys, &d->rules, &s->played, state_at(d, 0));
    d->salt++;
    find_nearest_drawing(d, record);
    return thread_status(s->threads, error);
}

const void *bough_lookup_root(search *s)
{
    return state_at(bough_root_probe_of(s), 0);
}

int bough_root_probe_moves(root_probe *d, int ply)
{
    return rules_open_moves(&d->rules, state_at(d, ply), moves_at(d, ply));
}

int bough_root_probe_mover(root_probe *d, int ply)
{
    return rules_player(&d->rules, state_at(d, ply));
}

/* Fills in the worth and the distance from the position after the move. */
static bool judge(root_probe *d, int ply, int maker, probed_move *o)
{
    const void *state = state_at(d, ply);
    bough_entry found;
    if (bough_root_probe_moves(d, ply) == 0) {
        o->reward = rules_reward(&d->rules, state, maker);
        return true;
    }
    if (repetition_at(&d->keys, &d->rules, ply) == DRAWING_POSITION)
        return true;
    if (!bough_database_hit(d->search->threads, &d->rules, d->database, state, &found))
        return false;
    o->reward = found.expected[maker];
    o->distance += found.distance;
    o->is_partial = found.is_partial;
    return true;
}

bool bough_root_probe_try(root_probe *d, int ply, probed_move *o)
{
    rules *r = &d->rules;
    *o = (probed_move){.move = o->move, .winner = NO_WINNER, .distance = 1};
    if (r->stopped)
        return false;
    int maker = bough_root_probe_mover(d, ply);
    rules_play_copy(r, state_at(d, ply), o->move, state_at(d, ply + 1));
    key_stack_push(&d->keys, r, ply + 1, state_at(d, ply + 1), false);
    bool is_known = judge(d, ply + 1, maker, o) && !r->stopped;
    count_node(r);
    if (o->reward != 0 && !has_chance(&r->game) && r->game.players <= 2)
        o->winner = o->reward > 0 ? maker : !maker;
    return is_known;
}

bool bough_finds_circle(search *s)
{
    enum { WALKS = 16, LONGEST_WALK = 128 };
    root_probe *d = bough_root_probe_of(s);
    rules *r = &d->rules;
    uint64_t seed = s->seed;
    for (int walk = 0; walk < WALKS; walk++)
        for (int ply = 0, count;
             ply < LONGEST_WALK && !r->stopped && (count = bough_root_probe_moves(d, ply));) {
            bough_move move = moves_at(d, ply)[bough_random_below(&seed, (uint32_t)count)];
            rules_play_copy(r, state_at(d, ply), move, state_at(d, ply + 1));
            count_node(r);
            ply++;
            key_stack_push(&d->keys, r, ply, state_at(d, ply), false);
            if (has_come_full_circle(&d->keys, ply))
                return true;
        }
    return false;
}
