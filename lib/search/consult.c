#include "search/consult.h"

#include "knowledge/database.h"

enum {
    LONGEST_LOOK_BACK = 32, /* that is searched for a position about to recur once too often */
    PLIES_IN_SIGHT = 16,    /* a search sees for itself a count that draws sooner than this */
    LIKELY_WIN_SCALES = 10,
    FARTHEST = 700 /* plies; all wins beyond that rank alike */
};

/* A winner's best play repeats nothing of its own, so only an earlier position can draw it. */
static bool may_be_repeated(const bough_game *game, const uint64_t *key, int look_back)
{
    for (int back = 1; back <= look_back; back++) {
        uint32_t times = 1;
        for (int other = 0; other < back; other++)
            times += key[-other] == key[-back];
        if (times + 1 >= game->repetitions || back == LONGEST_LOOK_BACK)
            return true;
    }
    return false;
}

static bool is_count_in_sight(const bough_game *game, const void *state)
{
    return game->claim_plies &&
           game->reversible_plies(game->user, state) > (int)game->claim_plies - PLIES_IN_SIGHT;
}

bool bough_consult(seat *t, const void *state, const uint64_t *key, int look_back, ruling *out)
{
    const bough_database *d = t->search->database;
    const bough_entry *e = &out->entry;
    uint32_t plies = UINT32_MAX;
    bough_error error;
    bough_status status = bough_database_find(d, state, &out->entry, &error);
    if (status == BOUGH_END)
        return false;
    bool is_decided = !status && (e->verdict == BOUGH_WIN || e->verdict == BOUGH_LOSS);
    if (is_decided && !e->is_partial)
        status = bough_plies_to_draw(d, state, &plies, &error);
    if (status)
        return !bough_seat_check(t, status, &error);
    out->is_certain =
        !is_decided || (e->distance < plies && !may_be_repeated(&t->game, key, look_back));
    return out->is_certain || !is_count_in_sight(&t->game, state);
}

value bough_value_of_ruling(const bough_game *game, const ruling *r, int mover, int ply)
{
    const bough_entry *e = &r->entry;
    if (counts_margin(game) || e->verdict == BOUGH_DRAW)
        return (value)e->expected[mover];
    int nearness = FARTHEST - (int)min_u64(e->distance, FARTHEST);
    value win = WIN - ply - (FARTHEST - nearness);
    if (!r->is_certain)
        win = min_int(LIKELY_WIN_SCALES * learned_scale(game), BOUGH_SCORE_MAX - 2 * FARTHEST) +
              nearness;
    else if (e->is_partial || nearness == 0)
        win = KNOWN_WIN + nearness;
    return e->verdict == BOUGH_WIN ? win : -win;
}
