/* Spends a game's nodes where they teach most: not on an opening that has already decided it, nor
 * on the long end of a game whose result is plain. */
#include "base/tuning.h"
#include "engine/engine.h"
#include "learn/selfplay.h"
#include "search/monte-carlo/monte-carlo.h"

#include <stdlib.h>

/* Of a thousand moves, in a game that explores. */
TUNABLE(RANDOM_MOVES, 30);
TUNABLE(SAMPLED_MOVES, 250); /* that are drawn by their visits */

enum {
    LOPSIDED_SCORE = 3 * PACKED_SCALE / 2,
    OPENING_ATTEMPTS = 8, /* after which the start itself must be lopsided */

    RESIGN_SCORE = 5 * PACKED_SCALE, /* with such a lead... */
    RESIGN_PLIES = 6,                /* ...for this long, the game is given up... */
    PLAYED_OUT_SHARE = 2,            /* ...but for one in so many, which show how to finish */

    DRAW_SCORE = PACKED_SCALE / 6, /* with no more than this, and nothing changed for good... */
    DRAW_PLIES = 16                /* ...for this long, the game is drawn */
};

/* How a game has been going. */
typedef struct adjudication {
    int hopeless; /* plies in a row: positive while player 0 is far ahead, negative while behind */
    int level;    /* plies in a row */
    bool plays_out;
    bough_score expected[BOUGH_MAX_PLAYERS]; /* by each one's last search */
} adjudication;

static bough_status annotate(selfplay_game *g, const annotation *a, bough_error *error)
{
    size_t ply = bough_record_plies(g->played.record);
    if (!buffer_fit(&g->memory, &g->played.annotations, sizeof *a * (ply + 1)))
        return out_of_memory(error, "a game of self-play");
    ((annotation *)g->played.annotations.data)[ply] = *a;
    return BOUGH_OK;
}

/* A pass that the limit would cut short is not worth starting. */
static void stop_if_nearly_spent(void *user, const bough_line *line)
{
    const selfplay_game *g = user;
    if (!g->settings.depth && !g->settings.by_monte_carlo && line->nodes > g->options->nodes / 2)
        bough_engine_stop(g->engine);
}

static bough_status think(selfplay_game *g, uint64_t seed, bough_line *best, bough_error *error)
{
    bough_search s = {.size = sizeof s,
                      .algorithm = g->settings.by_monte_carlo ? BOUGH_MONTE_CARLO : BOUGH_SELECTIVE,
                      .nodes = g->settings.depth ? 0 : g->options->nodes,
                      .depth = g->settings.depth,
                      .seed = g->game->hints ? 0 : seed,
                      .flags = g->settings.by_monte_carlo ? 0 : BOUGH_NO_MONTE_CARLO,
                      .user = g,
                      .on_progress = stop_if_nearly_spent};
    if (g->settings.deadline)
        s.milliseconds = (uint32_t)min_u64(
            (g->settings.deadline - min_u64(g->settings.deadline, bough_now())) / 1000 + 1,
            UINT32_MAX);
    best->size = sizeof *best;
    bough_status status = bough_engine_search(g->engine, g->played.record, &s, best, error);
    g->totals.nodes += status ? 0 : best->nodes;
    return status;
}

static bough_status play_at_random(selfplay_game *g, uint64_t *seed, bool *played,
                                   bough_error *error)
{
    bough_status status = annotate(g, &(annotation){.score = NOT_SEARCHED}, error);
    return status ? status : bough_record_play_random(g->played.record, seed, played, error);
}

static bough_status open_at_random(selfplay_game *g, uint64_t *seed, bough_error *error)
{
    uint32_t usual = g->options->random_plies;
    uint32_t plies = g->settings.explores ? bough_random_below(seed, usual + 1)
                                          : usual + bough_random_below(seed, 2);
    bough_record_restart(g->played.record, g->start);
    bough_status status = bough_record_deal(g->played.record, *seed, error);
    for (bool played = true; plies-- > 0 && played && !status && !is_past_deadline(&g->settings);)
        status = play_at_random(g, seed, &played, error);
    return status;
}

static bool can_adjudicate(const selfplay_game *g)
{
    return g->has_scores && is_classic(g->game) && !counts_margin(g->game);
}

static bough_status open_evenly(selfplay_game *g, uint64_t *seed, bough_error *error)
{
    for (int attempt = 1;; attempt++) {
        bough_line best;
        bough_status status = open_at_random(g, seed, error);
        if (status || !can_adjudicate(g) || g->settings.explores || attempt == OPENING_ATTEMPTS ||
            is_past_deadline(&g->settings) || (status = think(g, *seed, &best, error)) ||
            abs(bough_pack_score(g->game, &best, true)) <= LOPSIDED_SCORE)
            return status;
    }
}

static void update_adjudication(const selfplay_game *g, adjudication *adj, int mover, int score)
{
    const bough_game *game = g->game;
    int first_players = score == NO_PACKED_SCORE ? 0 : score * (1 - 2 * mover);
    if (first_players > RESIGN_SCORE)
        adj->hopeless = max_int(adj->hopeless, 0) + 1;
    else
        adj->hopeless = first_players < -RESIGN_SCORE ? min_int(adj->hopeless, 0) - 1 : 0;
    adj->level = abs(score) <= DRAW_SCORE && game->reversible_plies ? adj->level + 1 : 0;
    if (adj->level)
        adj->level = min_int(
            adj->level, game->reversible_plies(game->user, bough_record_state(g->played.record)));
}

static bool is_adjudicated(const adjudication *adj)
{
    return (abs(adj->hopeless) >= RESIGN_PLIES && !adj->plays_out) || adj->level >= DRAW_PLIES;
}

/* Keeps the most visited moves, unless the best one is known for sure. */
static void share_visits(selfplay_game *g, const bough_line *best, annotation *a)
{
    search *s = &g->engine->search;
    uint64_t total = 0;
    bough_root_visits(s, g->visits);
    for (int i = 0; i < s->root_move_count; i++)
        total += g->visits[i];
    while (!best->proven && total && a->share_count < MOST_SHARES) {
        int most = 0;
        for (int i = 1; i < s->root_move_count; i++)
            most = g->visits[i] > g->visits[most] ? i : most;
        if (!(a->shares[a->share_count] =
                  (uint8_t)((uint64_t)g->visits[most] * WHOLE_SHARE / total)))
            return;
        a->top_moves[a->share_count++] = s->root_moves[most];
        g->visits[most] = 0;
    }
}

static bough_move explore(const selfplay_game *g, const annotation *a, bough_move best,
                          uint64_t *seed)
{
    const search *s = &g->engine->search;
    int draw = (int)bough_random_below(seed, 1000);
    if (g->game->forced && g->game->forced(g->game->user, bough_record_state(g->played.record)))
        return best;
    if (draw < RANDOM_MOVES)
        return s->root_moves[bough_random_below(seed, (uint32_t)s->root_move_count)];
    int point = (int)bough_random_below(seed, WHOLE_SHARE);
    for (int i = 0; draw < SAMPLED_MOVES && i < a->share_count; i++)
        if ((point -= a->shares[i]) < 0)
            return a->top_moves[i];
    return best;
}

static bough_status play_move(selfplay_game *g, adjudication *adj, uint64_t *seed,
                              bough_error *error)
{
    bough_line best;
    int mover;
    bough_status status =
        bough_game_mover(g->game, bough_record_state(g->played.record), &mover, error);
    if (!status && mover == BOUGH_CHANCE)
        return play_at_random(g, seed, &(bool){0}, error);
    if (status || (status = think(g, *seed, &best, error)) ||
        (!best.depth && is_past_deadline(&g->settings)))
        return status; /* the deadline came before it had scored a move */
    annotation a = {.score = (int16_t)bough_pack_score(g->game, &best, g->has_scores)};
    if (g->settings.by_monte_carlo)
        share_visits(g, &best, &a);
    bough_move move = g->settings.explores ? explore(g, &a, best.move, seed) : best.move;
    a.explored = move != best.move;
    if (a.explored && !a.share_count)
        a = (annotation){a.score, true, 1, {best.move}, {WHOLE_SHARE}};
    if (is_classic(g->game) && !counts_margin(g->game))
        update_adjudication(g, adj, mover, a.score);
    adj->expected[mover] = best.score;
    status = annotate(g, &a, error);
    return status ? status : bough_record_play(g->played.record, move, error);
}

/* A game that was cut short ends as the searches expected. */
static void settle_results(selfplay_game *g, const adjudication *adj, const bough_outcome *outcome)
{
    bough_score *results = g->played.results;
    memcpy(results, outcome->ending ? outcome->results : adj->expected, sizeof g->played.results);
    if (!outcome->ending && !counts_margin(g->game)) {
        memset(results, 0, sizeof g->played.results);
        results[0] = clamp_int(adj->hopeless / RESIGN_PLIES, -1, 1);
    }
    if (g->game->players == 2)
        results[1] = -results[0];
}

bough_status bough_play_one_game(selfplay_game *g, uint64_t seed, bough_error *error)
{
    bough_record *record = g->played.record;
    bough_outcome outcome = {.size = sizeof outcome};
    adjudication adj = {.plays_out = bough_random_below(&seed, PLAYED_OUT_SHARE) == 0};
    g->totals = (play_totals){.games = 1};
    bough_status status = bough_engine_clear(g->engine, error);
    if (!status)
        status = open_evenly(g, &seed, error);
    while (!status && !(status = bough_record_outcome(record, &outcome, error)) &&
           !outcome.ending && bough_record_plies(record) < g->options->max_plies &&
           !is_adjudicated(&adj) && !is_past_deadline(&g->settings))
        status = play_move(g, &adj, &seed, error);
    settle_results(g, &adj, &outcome);
    g->totals.plies = bough_record_plies(record);
    return status;
}
