/* Matches decide how a network is searched with, and whether it replaces the best one. Both sides
 * get the same time for a move, so a network must also pay for what it costs. The Elo that is
 * reported comes from a match of its own, since the one that promoted a network flatters it. */
#include "arena/round.h"
#include "learn/learner.h"
#include "learn/selfplay.h"

#include <math.h>

enum {
    GATE_TABLE_BYTES = 2 << 20,
    MOST_GAMES = 20000,
    FEWEST_GAMES = 10,   /* that can decide anything */
    PLANNED_GAMES = 100, /* in all the matches, which sets the time for a move */
    RATING_GAMES = 200,
    LONGEST_MOVE_MS = 10,
    STYLE_ELO = 120, /* a difference between styles that ends their match early */
    LEAST_GAIN = 10, /* Elo that the sequential test looks for, by how many games it can afford */
    MOST_GAIN = 200,
    MOVES_WITH_DICE = 100000, /* that the matches should have time for */
    SHORTEST_MOVE_US = 100,
    TIMED_MOVES = 12
};

typedef struct gate {
    learner *learner;
    uint64_t time, deadline;
    uint64_t move_time;
} gate;

/* One match. A NULL `second` is the untaught search. */
typedef struct trial {
    const bough_network *first, *second;
    bough_choose_fn opponent; /* in place of `second` */
    uint64_t time, move_time;
    uint32_t games;
    double elo0, elo1; /* both 0 if it has no sequential test */
} trial;

static int watch_match(void *user, const bough_match_result *result)
{
    learner *l = user;
    (void)result;
    return bough_learner_report(l, NULL) || learner_now(l) >= l->phase_end;
}

static int ask_opponent(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    const learner *l = user;
    return l->options.opponent(l->options.user, record, seed, move);
}

static void charge_move(void *user)
{
    const gate *g = user;
    g->learner->nodes += g->move_time;
}

static bough_status time_moves(const gate *g, bough_engine *engine, bough_record *record,
                               double *nodes_per_us)
{
    bough_search search = {.size = sizeof search, .milliseconds = 1};
    bough_line best = {.size = sizeof best};
    uint64_t seed = g->deadline;
    uint64_t nodes = 0;
    uint64_t began = bough_now();
    bough_error *error = g->learner->error;
    bough_status status = bough_record_roll(record, &seed, error);
    for (int i = 0; i < TIMED_MOVES && !status && bough_now() < g->deadline; i++) {
        if ((status = bough_engine_search(engine, record, &search, &best, error)) || !best.length)
            break;
        nodes += best.nodes;
        if (!(status = bough_record_play(record, best.move, error)))
            status = bough_record_roll(record, &seed, error);
    }
    *nodes_per_us = (double)nodes / (double)(bough_now() - began + 1);
    return status;
}

/* Dice call for many games, and so for moves that are too quick for a limit in milliseconds. Each
 * side gets the nodes that it searches in that time. */
static bough_status limit_nodes(const gate *g, const bough_engine_options *options, uint64_t time,
                                bough_search *search)
{
    learner *l = g->learner;
    bough_engine *engine = NULL;
    bough_record *record = NULL;
    double nodes_per_us = 0;
    bough_status status =
        bough_record_create(l->game, l->start, options->allocator, &record, l->error);
    if (!status && !(status = bough_engine_create(l->game, options, &engine, l->error)))
        status = time_moves(g, engine, record, &nodes_per_us);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    search->milliseconds = LONGEST_MOVE_MS;
    search->nodes = 1 + (uint64_t)(nodes_per_us * (double)time);
    return status;
}

static bough_status limit_move(const gate *g, const bough_engine_options *options, uint64_t time,
                               bough_search *search)
{
    *search = (bough_search){.size = sizeof *search};
    if (g->learner->options.nodes) {
        search->nodes = g->move_time;
        search->on_finished = charge_move;
        search->user = (void *)g;
    } else if (time < 1000) {
        return limit_nodes(g, options, time, search);
    } else {
        search->milliseconds = (uint32_t)(time / 1000);
    }
    return BOUGH_OK;
}

static bough_status play_trial(const gate *g, trial t, bough_match_result *result)
{
    learner *l = g->learner;
    bough_engine_options engines[2];
    bough_search searches[2];
    bough_status status = BOUGH_OK;
    l->phase_end = min_u64(learner_now(l) + t.time, g->deadline);
    for (int i = 0; i < 2 && !status; i++) {
        engines[i] = (bough_engine_options){.size = sizeof *engines,
                                            .table_bytes = GATE_TABLE_BYTES,
                                            .network = i ? t.second : t.first,
                                            .allocator = l->options.allocator};
        status = limit_move(g, &engines[i], t.move_time, &searches[i]);
    }
    bough_match match = {.size = sizeof match,
                         .games = t.games ? t.games : MOST_GAMES,
                         .first = &searches[0],
                         .second = &searches[1],
                         .first_engine = &engines[0],
                         .second_engine = &engines[1],
                         .max_plies = l->options.max_plies,
                         .threads = l->options.threads,
                         .seed = mix(l->options.seed + learner_now(l)),
                         .elo0 = t.elo0,
                         .elo1 = t.elo1,
                         .stop_at_sprt = t.elo1 > 0,
                         .on_progress = watch_match,
                         .user = l,
                         .allocator = l->options.allocator,
                         .second_chooser = t.opponent};
    *result = (bough_match_result){.size = sizeof *result};
    if (!status)
        status = bough_play_match_until(
            clock_time(l, min_u64(l->phase_end + g->time, l->deadline), UINT64_MAX), l->game,
            l->start, &match, result, l->error);
    return status ? status : l->progress_status;
}

static uint32_t games_in(const bough_match_result *r)
{
    return r->wins + r->draws + r->losses;
}

/* Whether the first side is ahead by so many standard errors. */
static bool leads_by(const bough_match_result *r, double errors)
{
    return games_in(r) >= FEWEST_GAMES && r->elo > errors * (r->elo - r->elo_low) / 1.96;
}

/* Dice leave too few games to tell styles apart. */
static bool may_suit(const bough_game *game, const bough_network *n, style s)
{
    if (has_chance(game))
        return false;
    if (s == AS_EVALUATION)
        return plain_style(game) == AS_EVALUATION;
    return !suits_only_alphabeta(game) && (s != BY_PLAYOUTS || n->shape.has_policy);
}

/* Each other style in turn challenges the one that holds. Playouts alone get their turn only where
 * they have been found to help. */
static bough_status choose_style(const gate *g)
{
    learner *l = g->learner;
    style holder = l->latest->style;
    for (style s = AS_EVALUATION; s < NOT_YET; s++) {
        bough_network challenger = *l->latest;
        bough_match_result r;
        if (s == holder || !may_suit(l->game, l->latest, s) ||
            (s == BY_PLAYOUTS && l->latest->style != BY_BOTH))
            continue;
        challenger.style = s;
        trial t = {&challenger,         l->latest,
                   .time = g->time / 6, .move_time = g->move_time,
                   .elo0 = -STYLE_ELO,  .elo1 = STYLE_ELO};
        t.move_time /= t.move_time >= 2000 ? 2 : 1;
        bough_status status = play_trial(g, t, &r);
        if (status)
            return status;
        if (leads_by(&r, 0.7) || (!r.losses && r.wins >= 4))
            l->latest->style = s;
    }
    return bough_folder_save_network(l, l->latest, "latest.network");
}

static bough_status promote(learner *l)
{
    bough_network *copy = bough_model_export(&l->trainer.model, l->game, l->memory);
    if (!copy)
        return out_of_memory(l->error, "the network");
    copy->style = l->latest->style;
    bough_network_destroy(l->best);
    l->best = copy;
    return bough_folder_save_network(l, copy, "best.network");
}

/* The sequential test takes "no better" as its first hypothesis. If the time runs out before it
 * has decided, the lead must be as sure as the test would have made it. */
static bough_status test_latest(const gate *g, bough_match_result *r, bool *passed)
{
    learner *l = g->learner;
    uint64_t time = time_left(l, g->deadline) * 3 / 4;
    double games = (double)time * l->options.threads / (double)(g->move_time * usual_plies(l));
    trial t = {l->latest, l->best, .time = time, .move_time = g->move_time,
               .elo1 = fmin(fmax(1000 / sqrt(games + 1), LEAST_GAIN), MOST_GAIN)};
    bough_status status = play_trial(g, t, r);
    *passed = r->sprt ? r->sprt == BOUGH_SPRT_PASSED : leads_by(r, 1.96);
    return status;
}

/* A draw is added, so that a short sweep is no claim of thousands. */
static int64_t smoothed_elo(double score, double games)
{
    score = (score * games + 0.5) / (games + 1);
    return (int64_t)round(400 * log10(score / (1 - score)));
}

static bough_status rate_best(const gate *g, rating *found)
{
    learner *l = g->learner;
    bough_match_result r;
    trial t = {l->best,     NULL,         l->options.opponent ? ask_opponent : NULL,
               g->time / 3, g->move_time, .games = has_chance(l->game) ? MOST_GAMES : RATING_GAMES};
    bough_status status = play_trial(g, t, &r);
    int64_t elo = smoothed_elo(r.score, games_in(&r));
    if (games_in(&r))
        *found = (rating){elo, (int64_t)fmin(r.elo_low, (double)elo),
                          (int64_t)fmax(r.elo_high, (double)elo), games_in(&r)};
    return status;
}

/* The journal is written at once, so that it never lacks the network that is the best. */
static bough_status challenge_best(const gate *g)
{
    learner *l = g->learner;
    journal *j = &l->journal;
    bough_match_result r;
    bool passed;
    bough_status status = test_latest(g, &r, &passed);
    if (status || games_in(&r) == 0)
        return status;
    gate_match m = {
        j->generation, (int64_t)(time_learned(l) / 1000),       r.wins, r.draws, r.losses,
        passed,        passed ? (rating){0} : rating_of_best(j)};
    if ((passed && (status = promote(l))) ||
        (status = bough_journal_add(j, &m, l->memory, l->error)) ||
        (status = bough_folder_save_journal(l)))
        return status;
    if (l->best && !m.best.games) {
        bough_status rated =
            rate_best(g, &((gate_match *)j->matches.data)[j->match_count - 1].best);
        if ((status = bough_folder_save_journal(l)) || (status = rated))
            return status;
    }
    bough_learner_report(l, &r);
    return l->progress_status;
}

bough_status bough_hold_matches(learner *l, uint64_t time)
{
    gate g = {.learner = l, .time = time, .deadline = learner_now(l) + time};
    uint64_t all_threads = time * l->options.threads;
    uint64_t shortest = has_chance(l->game) || l->options.nodes ? SHORTEST_MOVE_US : 1000;
    g.move_time = all_threads / (has_chance(l->game) ? MOVES_WITH_DICE
                                                     : PLANNED_GAMES * (uint64_t)usual_plies(l));
    g.move_time =
        min_u64(g.move_time < shortest ? shortest : g.move_time, LONGEST_MOVE_MS * (uint64_t)1000);
    bough_status status = choose_style(&g);
    return status ? status : challenge_best(&g);
}
