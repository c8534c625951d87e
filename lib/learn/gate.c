/* Matches decide how a network is searched with, and whether it replaces the best one. Both sides
 * get the same time for a move, so a network must also pay for what it costs. */
#include "arena/round.h"
#include "learn/learner.h"
#include "learn/selfplay.h"

#include <math.h>

enum {
    GATE_TABLE_BYTES = 2 << 20,
    FEWEST_GAMES = 10,
    MOST_GAMES = 4000,
    DUEL_ELO = 60, /* a difference between styles that ends their match early */
    OUTCLASSED_ELO = 350,
    TIME_FOR_EACH_MS = 30 * SECOND, /* of a move: longer matches also think longer */
    LONGEST_MOVE_MS = 10,
    MOVES_WITH_DICE = 100000, /* that a match should have time for */
    SHORTEST_MOVE_US = 100,
    TIMED_MOVES = 12
};

typedef struct gate {
    learner *learner;
    uint64_t time, deadline;
    bough_search search;
} gate;

static int watch_match(void *user, const bough_match_result *result)
{
    learner *l = user;
    (void)result;
    return bough_learner_report(l, NULL) || bough_now() >= l->phase_end;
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
static bough_status limit_nodes(const gate *g, const bough_engine_options *options,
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
    search->nodes =
        1 + (uint64_t)(nodes_per_us * fmax((double)g->time / MOVES_WITH_DICE, SHORTEST_MOVE_US));
    return status;
}

/* One of `matches_left`, which share the time. A NULL `second` is the untaught search. */
static bough_status play_gate_match(const gate *g, const bough_network *first,
                                    const bough_network *second, int matches_left,
                                    bough_match_result *result)
{
    learner *l = g->learner;
    uint64_t now = min_u64(bough_now(), g->deadline);
    bough_engine_options engines[] = {{.size = sizeof *engines,
                                       .table_bytes = GATE_TABLE_BYTES,
                                       .network = first,
                                       .allocator = l->options.allocator},
                                      {.size = sizeof *engines,
                                       .table_bytes = GATE_TABLE_BYTES,
                                       .network = second,
                                       .allocator = l->options.allocator}};
    bough_search searches[] = {g->search, g->search};
    bough_status status = BOUGH_OK;
    for (int i = 0; i < 2 && has_chance(l->game) && !status; i++)
        status = limit_nodes(g, &engines[i], &searches[i]);
    bough_match match = {.size = sizeof match,
                         .games = MOST_GAMES,
                         .first = &searches[0],
                         .second = &searches[1],
                         .first_engine = &engines[0],
                         .second_engine = &engines[1],
                         .max_plies = l->options.max_plies,
                         .threads = l->options.threads,
                         .seed = mix(l->options.seed + now),
                         .elo0 = -DUEL_ELO,
                         .elo1 = DUEL_ELO,
                         .stop_at_sprt = matches_left > 1,
                         .on_progress = watch_match,
                         .user = l,
                         .allocator = l->options.allocator};
    l->phase_end = now + (g->deadline - now) / (uint64_t)matches_left;
    *result = (bough_match_result){.size = sizeof *result};
    if (!status)
        status = bough_play_match_until(min_u64(l->phase_end + g->time, l->deadline), l->game,
                                        l->start, &match, result, l->error);
    return status ? status : l->progress_status;
}

/* Whether the first side is ahead by so many standard errors. */
static bool leads_by(const bough_match_result *r, double errors)
{
    return r->wins + r->draws + r->losses >= FEWEST_GAMES &&
           r->elo >= errors * (r->elo - r->elo_low) / 1.96 && (errors < 0 || r->elo > 0);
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

/* Each other style in turn challenges the one that holds. */
static bough_status choose_style(const gate *g)
{
    learner *l = g->learner;
    style challengers[STYLES];
    int count = 0;
    for (style s = AS_EVALUATION; s < NOT_YET; s++)
        if (s != l->latest->style && may_suit(l->game, l->latest, s))
            challengers[count++] = s;
    for (int i = 0; i < count; i++) {
        bough_network challenger = *l->latest;
        bough_match_result r;
        challenger.style = challengers[i];
        bough_status status = play_gate_match(g, &challenger, l->latest, count - i + 2, &r);
        if (status)
            return status;
        if (challenger.style == AS_EVALUATION)
            l->alphabeta_is_outclassed = r.elo < -OUTCLASSED_ELO;
        if (leads_by(&r, 0.7) || (!r.losses && r.wins >= 4))
            l->latest->style = challenger.style;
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

/* A draw is added, so that a short sweep is no claim of thousands. */
static int64_t smoothed_elo(const bough_match_result *r)
{
    double games = r->wins + r->draws + r->losses;
    double score = (r->score * games + 0.5) / (games + 1);
    return (int64_t)round(400 * log10(score / (1 - score)));
}

/* The first network must show that it is better than none. A later one has seen more games, and so
 * gets the benefit of a small doubt. */
static bough_status challenge_best(const gate *g)
{
    learner *l = g->learner;
    bough_match_result r;
    bough_status status = play_gate_match(g, l->latest, l->best, 1, &r);
    if (status || r.wins + r.draws + r.losses == 0)
        return status;
    gate_match t = {l->journal.generation,
                    (int64_t)(time_learned(l) / 1000),
                    r.wins,
                    r.draws,
                    r.losses,
                    elo_gained(&l->journal) + smoothed_elo(&r),
                    leads_by(&r, l->best ? -0.5 : 1)};
    if ((t.kept && (status = promote(l))) ||
        (status = bough_journal_add(&l->journal, &t, l->memory, l->error)) ||
        (status = bough_folder_save_journal(l)))
        return status;
    bough_learner_report(l, &r);
    return l->progress_status;
}

bough_status bough_hold_matches(learner *l, uint64_t time)
{
    gate g = {.learner = l,
              .time = time,
              .deadline = bough_now() + time,
              .search = {.size = sizeof g.search,
                         .milliseconds =
                             (uint32_t)min_u64(1 + time / TIME_FOR_EACH_MS, LONGEST_MOVE_MS)}};
    bough_status status = choose_style(&g);
    return status ? status : challenge_best(&g);
}
