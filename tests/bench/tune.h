/* Tests and tunes the search's constants on any game of two players without chance, in a build with
 * -Dtuning=true. Both sides are in one process, so a move of a millisecond costs no more than that.
 *
 *     PROGRAM GAMES MS duel 'NAME=VALUE ...' ['NAME=VALUE ...']
 *     PROGRAM GAMES MS spsa NAME:STEP ...
 *
 * SPSA (Spall, 1992) nudges every constant by its step, up or down at random, plays that against
 * the opposite nudge, and moves them all a little towards the winner. A good step costs a few Elo.
 */
#include "base/tuning.h"
#include "bench/bench.h"

#include <bough/bough.h>
#include <bough/module.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CONSTANTS = 64, LONGEST_LIST = 80 * MOST_CONSTANTS, RANDOM_PLIES = 8 };
enum { LONGEST_GAME = 400, HOPELESS_SCALES = 4, HOPELESS_PLIES = 4, DEAD_PLIES = 16 };

typedef struct ring {
    const bough_game *game;
    const void *start;
    bough_record *opening, *record;
    bough_engine *engines[2];
    uint32_t milliseconds;
    uint64_t seed;
} ring;

static bough_line think(bough_engine *engine, const bough_record *record, bough_search search)
{
    bough_line best = {.size = sizeof best};
    search.size = sizeof search;
    require(bough_engine_search(engine, record, &search, &best, &error));
    return best;
}

static bough_outcome outcome_of(bough_record *record)
{
    bough_outcome outcome = {.size = sizeof outcome};
    require(bough_record_outcome(record, &outcome, &error));
    return outcome;
}

/* Random moves, after which neither side is plainly winning. */
static void draw_opening(ring *r)
{
    for (bool is_open = false; !is_open;) {
        bough_record_restart(r->opening, r->start);
        for (int ply = 0; ply < RANDOM_PLIES && !outcome_of(r->opening).ending; ply++) {
            const bough_move *moves;
            uint32_t count;
            require(bough_record_legal_moves(r->opening, &moves, &count, &error));
            bough_move move = moves[bough_random_below(&r->seed, count)];
            require(bough_record_play(r->opening, move, &error));
        }
        is_open = !outcome_of(r->opening).ending &&
                  (!r->game->scale ||
                   abs(think(r->engines[0], r->opening, (bough_search){.nodes = 2000}).score) <
                       r->game->scale);
    }
}

/* For how many plies in a row player 0 has been far ahead (or if negative, behind), or level. */
typedef struct trend {
    int hopeless, dead;
} trend;

static bool is_plain(const ring *r, trend *t, bough_score lead)
{
    const bough_game *game = r->game;
    int sign = (lead > 0) - (lead < 0);
    bool is_far = abs(lead) > HOPELESS_SCALES * game->scale;
    bool is_still = game->reversible_plies &&
                    game->reversible_plies(game->user, bough_record_state(r->record)) > 0;
    t->hopeless = is_far ? sign + (t->hopeless * sign > 0) * t->hopeless : 0;
    t->dead = is_still && abs(lead) < game->scale / 8 ? t->dead + 1 : 0;
    return game->scale && (abs(t->hopeless) >= HOPELESS_PLIES || t->dead >= DEAD_PLIES);
}

/* Returns 1, 0 or -1 for player 0. */
static int play_game(ring *r, const char *first_players, const char *second_players)
{
    trend t = {0};
    bough_record_restart(r->record, bough_record_state(r->opening));
    for (int side = 0; side < 2; side++)
        require(bough_engine_clear(r->engines[side], &error));
    for (int ply = 0; ply < LONGEST_GAME; ply++) {
        bough_outcome outcome = outcome_of(r->record);
        if (outcome.ending)
            return (outcome.winner == 0) - (outcome.winner == 1);
        int side = r->game->player(r->game->user, bough_record_state(r->record));
        bough_tune(side ? second_players : first_players);
        bough_line best =
            think(r->engines[side], r->record, (bough_search){.milliseconds = r->milliseconds});
        if (is_plain(r, &t, side ? -best.score : best.score))
            return t.hopeless / HOPELESS_PLIES;
        require(bough_record_play(r->record, best.move, &error));
    }
    return 0;
}

/* The first list's wins less its losses, from both sides of a new opening. */
static int play_pair(ring *r, const char *first, const char *second)
{
    draw_opening(r);
    return play_game(r, first, second) - play_game(r, second, first);
}

static double elo_of_lead(double lead)
{
    return 400 * log10((2 + lead) / (2 - lead));
}

static void duel(ring *r, int pairs, const char *first, const char *second)
{
    double sum = 0;
    double squares = 0;
    for (int pair = 1; pair <= pairs; pair++) {
        int lead = play_pair(r, first, second);
        sum += lead;
        squares += lead * lead;
        double mean = sum / pair;
        double margin = 1.96 * sqrt((squares / pair - mean * mean) / pair);
        if (pair % 100 == 0 || pair == pairs)
            printf("%d games: Elo %+.0f (%+.0f to %+.0f)\n", 2 * pair, elo_of_lead(mean),
                   elo_of_lead(mean - margin), elo_of_lead(mean + margin));
    }
}

typedef struct constant {
    const char *name;
    double value, step;
    int nudge;
} constant;

static const char *list_of(const constant *all, int count, int direction, char list[LONGEST_LIST])
{
    char *end = list;
    for (const constant *c = all; c < all + count; c++)
        end += sprintf(end, "%.63s=%.0f ", c->name, c->value + direction * c->nudge * c->step);
    return list;
}

static void spsa(ring *r, int pairs, char **names, int count)
{
    constant all[MOST_CONSTANTS];
    char lists[2][LONGEST_LIST];
    for (int i = 0; i < count; i++) {
        const char *name = strsep(&names[i], ":");
        all[i] = (constant){name, bough_tuned(name), names[i] ? strtod(names[i], NULL) : 1};
    }
    for (int pair = 1; pair <= pairs; pair++) {
        double rate = 0.01 / pow(0.1 + (double)pair / pairs, 0.6);
        for (int i = 0; i < count; i++)
            all[i].nudge = bough_random_below(&r->seed, 2) ? 1 : -1;
        int lead =
            play_pair(r, list_of(all, count, 1, lists[0]), list_of(all, count, -1, lists[1]));
        for (int i = 0; i < count; i++)
            all[i].value += rate * lead * all[i].nudge * all[i].step;
        if (pair % 100 == 0 || pair == pairs)
            printf("%d games: %s\n", 2 * pair, list_of(all, count, 0, lists[0]));
    }
}

/* `words` begin with GAMES. */
static int tune(const bough_game *game, const void *start, char **words, int count)
{
    bough_engine_options small = {.size = sizeof small, .table_bytes = 2 << 20};
    bool is_duel = count > 3 && count <= 5 && strcmp(words[2], "duel") == 0;
    if (!is_duel && (count <= 3 || count > 3 + MOST_CONSTANTS || strcmp(words[2], "spsa") != 0))
        return fputs("Give GAMES MS, and then duel 'NAME=VALUE ...' or spsa NAME:STEP ...\n",
                     stderr),
               2;
    int pairs = (int)strtol(words[0], NULL, 10) / 2;
    ring r = {game, start, .milliseconds = (uint32_t)strtoul(words[1], NULL, 10),
              .seed = (uint64_t)getpid()};
    require(bough_record_create(game, start, NULL, &r.opening, &error));
    require(bough_record_create(game, start, NULL, &r.record, &error));
    for (int side = 0; side < 2; side++)
        require(bough_engine_create(game, &small, &r.engines[side], &error));
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (is_duel)
        duel(&r, pairs, words[3], count > 4 ? words[4] : "");
    else
        spsa(&r, pairs, words + 3, count - 3);
    bough_record_destroy(r.opening);
    bough_record_destroy(r.record);
    for (int side = 0; side < 2; side++)
        bough_engine_destroy(r.engines[side]);
    return 0;
}
