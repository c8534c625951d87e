/* The desk's memory, and its steps from one ply to the next. */
#include "search/lookup/desk.h"

#include "base/layout.h"
#include "search/lookup/lookup.h"

enum { PLIES = BOUGH_MAX_DEPTH + 2, NODES_BETWEEN_POLLS = 64, LONGEST_LOOK_BACK = 4096 };

static desk *lay_out(layout *l, const bough_game *game)
{
    desk *d = carve(l, sizeof *d);
    char *states = carve(l, state_stride(game) * PLIES);
    bough_move *moves = carve(l, sizeof *moves * game->max_moves * PLIES);
    option *options = carve(l, sizeof *options * game->max_moves);
    if (!d)
        return NULL;
    memset(d, 0, sizeof *d);
    d->states = states;
    d->moves = moves;
    d->options = options;
    return d;
}

size_t bough_lookup_bytes(const search *s)
{
    layout measured = {0};
    lay_out(&measured, &s->game);
    return measured.used;
}

static void *create_desk(search *s)
{
    char *block = bough_budget_take_unzeroed(&s->memory, bough_lookup_bytes(s));
    desk *d = lay_out(&(layout){.block = block}, &s->game);
    if (d)
        d->search = s;
    return d;
}

static void forget_desk(void *d)
{
    (void)d; /* it keeps nothing from one search for the next */
}

static void destroy_desk(void *d)
{
    bough_budget_release(&((desk *)d)->search->memory, d);
}

desk *bough_desk_of(search *s)
{
    static const equipment desks = {create_desk, forget_desk, destroy_desk};
    return bough_search_equip(s, &desks);
}

static bough_status note_pitfall(desk *d, const void *state, uint64_t key, bough_error *error)
{
    const bough_database *database = d->search->database;
    bough_entry found = {.is_partial = true};
    bough_status status =
        database ? bough_database_find(database, state, &found, error) : BOUGH_END;
    if (status && status != BOUGH_END)
        return status;
    if (status || found.is_partial)
        d->nearest_pitfall = 0;
    else if (found.verdict != BOUGH_DRAW)
        d->nearest_pitfall = (uint32_t)min_u64(d->nearest_pitfall, found.distance);
    d->pitfalls[d->pitfall_count++] = key;
    return BOUGH_OK;
}

/* With too many to keep, the desk is spent before it begins. */
static bough_status find_pitfalls(desk *d, const bough_record *record, bough_error *error)
{
    const uint64_t *keys = record->keys.data;
    uint32_t repetitions = d->search->game.repetitions;
    uint32_t first = record->plies - bough_record_look_back(record);
    bough_status status = BOUGH_OK;
    d->pitfall_count = 0;
    d->nearest_pitfall = UINT32_MAX;
    d->is_spent = record->plies - first > LONGEST_LOOK_BACK;
    for (uint32_t ply = first; repetitions && ply <= record->plies && !d->is_spent && !status;
         ply++) {
        uint32_t times = 0;
        for (uint32_t earlier = first; earlier <= ply; earlier++)
            times += keys[earlier] == keys[ply];
        if (times + 1 == repetitions)
            status = note_pitfall(d, bough_record_state_at(record, ply), keys[ply], error);
        d->is_spent = d->pitfall_count == MOST_PITFALLS;
    }
    return status;
}

bough_status bough_prepare_lookup(search *s, const bough_record *record, bough_error *error)
{
    desk *d = bough_desk_of(s);
    if (!d)
        return out_of_memory(error, "looking moves up");
    memcpy(state_at(d, 0), bough_record_state(record), s->game.state_size);
    d->nodes = 0;
    d->salt++;
    return find_pitfalls(d, record, error);
}

const void *bough_lookup_root(search *s)
{
    return state_at(bough_desk_of(s), 0);
}

static bool succeeds(desk *d, bough_status status, const bough_error *error)
{
    d->is_spent |= bough_seat_check(d->search->seats, status, error) != BOUGH_OK;
    return !status;
}

int bough_desk_moves(desk *d, int ply)
{
    bough_error error;
    int count;
    succeeds(d,
             bough_game_open_moves(&d->search->seats->game, state_at(d, ply), moves_at(d, ply),
                                   &count, &error),
             &error);
    return count;
}

int bough_desk_mover(desk *d, int ply)
{
    bough_error error;
    int mover;
    succeeds(d, bough_game_mover(&d->search->seats->game, state_at(d, ply), &mover, &error),
             &error);
    return mover;
}

static bool is_pitfall(const desk *d, const void *state)
{
    return d->pitfall_count > 0 &&
           find_move(d->pitfalls, d->pitfall_count, state_key(&d->search->seats->game, state)) >= 0;
}

/* Fills in the worth and the distance from the position after the move. */
static bough_status judge(desk *d, int ply, int maker, option *o, bough_error *error)
{
    const void *state = state_at(d, ply);
    bough_entry found;
    if (bough_desk_moves(d, ply) == 0)
        return d->search->seats->status
                   ? BOUGH_END
                   : bough_game_reward(&d->search->seats->game, state, maker, &o->worth, error);
    if (is_pitfall(d, state))
        return BOUGH_OK;
    bough_status status = bough_database_find(d->database, state, &found, error);
    if (status)
        return status;
    o->worth = found.expected[maker];
    o->distance += found.distance;
    o->is_partial = found.is_partial;
    return BOUGH_OK;
}

bool bough_desk_try(desk *d, int ply, option *o)
{
    seat *t = d->search->seats;
    bough_error error;
    int maker = bough_desk_mover(d, ply);
    *o = (option){.move = o->move, .winner = NOBODY, .distance = 1};
    if (t->status)
        return false;
    bough_status status =
        bough_game_play_copy(&t->game, state_at(d, ply), o->move, state_at(d, ply + 1), &error);
    if (!status)
        status = judge(d, ply + 1, maker, o, &error);
    if (++d->nodes % NODES_BETWEEN_POLLS == 0)
        d->is_spent |= !bough_seat_poll(t);
    if (o->worth != 0 && !has_chance(&t->game) && t->game.players <= 2)
        o->winner = o->worth > 0 ? maker : !maker;
    return status != BOUGH_END && succeeds(d, status, &error);
}
