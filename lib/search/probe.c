#include "search/probe.h"

#include "knowledge/database.h"

enum {
    PLIES_IN_SIGHT = 16, /* a search sees for itself a count that draws sooner than this */
    FARTHEST = 700       /* plies; all wins beyond that rank alike */
};

bool bough_database_hit(search_thread *t, rules *r, const bough_database *d, const void *state,
                        bough_entry *found)
{
    bough_error error;
    bough_status status = bough_database_find(d, state, found, &error);
    if (status == BOUGH_END || bough_rules_check(r, status, &error))
        return false;
    store_relaxed(&t->database_hits, load_relaxed(&t->database_hits) + 1);
    return true;
}

static uint64_t poll_clock(rules *r)
{
    return bough_thread_has_time(r->owner) ? UINT32_MAX : 0;
}

/* The check is made once for all searches, so its nodes are not counted as this one's. */
bool bough_database_is_trusted(search_thread *t, rules *r, const bough_database *d,
                               const void *state)
{
    if (!awaits_spot_check(d))
        return true;
    rules uncounted;
    bough_rules_init(&uncounted, &r->game, poll_clock, t, r->error);
    bough_spot_check(d, &uncounted, state);
    r->stopped |= uncounted.stopped;
    r->failed |= uncounted.failed;
    return !r->stopped;
}

static bool is_count_in_sight(const bough_game *game, const ply_info *position)
{
    return game->claim_plies && position->reversible > (int)game->claim_plies - PLIES_IN_SIGHT;
}

bool bough_probe_database(search_thread *t, rules *r, const key_stack *keys, int ply,
                          const void *state, probe_result *out)
{
    const search *s = t->search;
    const bough_entry *e = &out->entry;
    if (!bough_database_hit(t, r, s->database, state, &out->entry) ||
        !bough_database_is_trusted(t, r, s->database, state))
        return false;
    bool is_decided = e->verdict == BOUGH_WIN || e->verdict == BOUGH_LOSS;
    uint32_t plies =
        is_decided && !e->is_partial ? database_plies_to_draw(s->database, r, state) : UINT32_MAX;
    out->is_certain =
        !is_decided || (e->distance < plies && !bough_repetition_threatens(keys, r, ply));
    bool is_overtaken = e->distance >= plies &&
                        (s->root_is_overtaken || is_count_in_sight(&r->game, &keys->plies[ply]));
    out->lateness = is_overtaken ? e->distance - plies + 1 : 0;
    return true;
}

value bough_value_of_probe_result(const bough_game *game, const probe_result *r, int mover, int ply)
{
    const bough_entry *e = &r->entry;
    if (counts_margin(game) || e->verdict == BOUGH_DRAW)
        return (value)e->expected[mover];
    int nearness = FARTHEST - (int)min_u64(e->distance, FARTHEST);
    value win = WIN - ply - (FARTHEST - nearness);
    if (r->lateness)
        win = learned_scale(game) / (value)(16 + min_u64(r->lateness, FARTHEST));
    else if (!r->is_certain)
        win = likely_win(game) + nearness;
    else if (e->is_partial || nearness == 0)
        win = KNOWN_WIN + nearness;
    return e->verdict == BOUGH_WIN ? win : -win;
}
