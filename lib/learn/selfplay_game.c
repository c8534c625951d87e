/* Spends a game's nodes where they teach most: not on an opening that has already decided it, nor
 * on the long end of a game whose result is plain. */
#include "learn/selfplay_game.h"

#include "game/record.h"

#include <stdlib.h>

enum {
    LOPSIDED_LEAD = 3 * LEAD_UNIT / 2,
    OPENING_ATTEMPTS = 8, /* after which the start itself must be lopsided */

    HOPELESS_LEAD = 5 * LEAD_UNIT, /* with such a lead... */
    HOPELESS_PLIES = 6,            /* ...for this long, the game is given up... */
    PLAYED_OUT_SHARE = 8,          /* ...but for one in so many, which show how to finish */

    DEAD_LEAD = LEAD_UNIT / 6, /* with no more than this, and nothing changed for good... */
    DEAD_PLIES = 16            /* ...for this long, the game is drawn */
};

/* How a game has been going. */
typedef struct trend {
    int hopeless; /* plies in a row: positive while player 0 is far ahead, negative while behind */
    int level;    /* plies in a row */
    bool plays_out;
} trend;

static bough_status keep_lead(selfplay_game *g, int lead, bough_error *error)
{
    size_t ply = bough_record_plies(g->record);
    if (!buffer_fit(&g->memory, &g->leads, sizeof(int16_t) * (ply + 1)))
        return out_of_memory(error, "a game of self-play");
    ((int16_t *)g->leads.data)[ply] = (int16_t)lead;
    return BOUGH_OK;
}

/* A pass that the limit would cut short is not worth starting. */
static void stop_if_nearly_spent(void *user, const bough_line *line)
{
    const selfplay_game *g = user;
    if (line->nodes > g->options->nodes / 2)
        bough_engine_stop(g->engine);
}

static bough_status search(selfplay_game *g, uint64_t seed, bough_line *best, bough_error *error)
{
    bough_search s = {.size = sizeof s,
                      .nodes = g->options->nodes,
                      .seed = g->game->hints ? 0 : seed,
                      .flags = BOUGH_NO_MONTE_CARLO,
                      .user = g,
                      .on_progress = stop_if_nearly_spent};
    best->size = sizeof *best;
    return bough_engine_search(g->engine, g->record, &s, best, error);
}

static bough_status open_at_random(selfplay_game *g, uint64_t *seed, bough_error *error)
{
    uint32_t plies = g->options->random_plies + bough_random_below(seed, 2);
    bough_status status = BOUGH_OK;
    bough_record_restart(g->record, g->start);
    for (bool played = true; plies-- > 0 && played && !status;)
        if (!(status = keep_lead(g, NOT_SEARCHED, error)))
            status = bough_record_play_random(g->record, seed, &played, error);
    return status;
}

static bough_status open_evenly(selfplay_game *g, uint64_t *seed, bough_error *error)
{
    for (int attempt = 1;; attempt++) {
        bough_line best;
        bough_status status = open_at_random(g, seed, error);
        if (status || !g->has_scores || attempt == OPENING_ATTEMPTS ||
            (status = search(g, *seed, &best, error)) ||
            abs(bough_lead_of(g->game, &best, true)) <= LOPSIDED_LEAD)
            return status;
    }
}

static void follow_trend(const selfplay_game *g, trend *t, int mover, int lead)
{
    const bough_game *game = g->game;
    int first_players = lead == NO_LEAD ? 0 : lead * (1 - 2 * mover);
    if (first_players > HOPELESS_LEAD)
        t->hopeless = max_int(t->hopeless, 0) + 1;
    else
        t->hopeless = first_players < -HOPELESS_LEAD ? min_int(t->hopeless, 0) - 1 : 0;
    t->level = abs(lead) <= DEAD_LEAD && game->reversible_plies ? t->level + 1 : 0;
    if (t->level)
        t->level =
            min_int(t->level, game->reversible_plies(game->user, bough_record_state(g->record)));
}

static bool is_plain(const trend *t)
{
    return (abs(t->hopeless) >= HOPELESS_PLIES && !t->plays_out) || t->level >= DEAD_PLIES;
}

static bough_status play_move(selfplay_game *g, trend *t, uint64_t seed, bough_error *error)
{
    bough_line best;
    int mover;
    bough_status status = bough_game_mover(g->game, bough_record_state(g->record), &mover, error);
    if (status || (status = search(g, seed, &best, error)))
        return status;
    int lead = bough_lead_of(g->game, &best, g->has_scores);
    follow_trend(g, t, mover, lead);
    status = keep_lead(g, lead, error);
    return status ? status : bough_record_play(g->record, best.move, error);
}

bough_status bough_play_one_game(selfplay_game *g, uint64_t seed, bough_error *error)
{
    bough_outcome outcome = {.size = sizeof outcome};
    trend t = {.plays_out = bough_random_below(&seed, PLAYED_OUT_SHARE) == 0};
    bough_status status = bough_engine_clear(g->engine, error);
    if (!status)
        status = open_evenly(g, &seed, error);
    while (!status && !(status = bough_record_outcome(g->record, &outcome, error)) &&
           !outcome.ending && bough_record_plies(g->record) < g->options->max_plies &&
           !is_plain(&t))
        status = play_move(g, &t, seed, error);
    g->result = outcome.ending ? outcome.result : clamp_int(t.hopeless / HOPELESS_PLIES, -1, 1);
    return status;
}
