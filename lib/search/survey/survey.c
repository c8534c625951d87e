#include "search/survey/survey.h"

#include "base/layout.h"
#include "base/tuning.h"

#include <stdlib.h>

/* Percentages of a search's limits. */
TUNABLE(FIRST_SURVEY_SHARE, 40);   /* until there is enough to go by */
TUNABLE(FITTING_SURVEY_SHARE, 15); /* while the model is in use */
TUNABLE(WATCHING_SURVEY_SHARE, 3);

TUNABLE(SURVEY_LAMBDA, 90); /* percent; the share of a target that comes from the next one */
TUNABLE(MODEL_DOUBT, 100);
TUNABLE(MODEL_KEPT, 95); /* percent of the samples' weight, from one move to the next */
TUNABLE(GREEDY_CANDIDATES, 4);

/* Where the evidence turns in favour of alpha-beta, in hundredths. */
TUNABLE(GOOD_FORESIGHT, 25); /* the correlation between the model and a playout's result */
TUNABLE(FAIR_FORESIGHT, 15); /* the same for the game's own evaluation */
TUNABLE(GOOD_DUELS, 45);     /* the greedy player's mean reward */
TUNABLE(FEW_DECIDED, 55);    /* playouts that end in a win */
TUNABLE(WIDE_GAME, 12);      /* moves in a position, not in hundredths */

enum {
    SAMPLE_STRIDE = 3, /* plies; an odd number meets both players */
    MOST_SAMPLES = 64,
    MOVE_HASH_BITS = 11,
    LONGEST_PLAYOUT = MOST_SAMPLES * SAMPLE_STRIDE,
    PROFILING_PLAYOUTS = 2,
    FIRST_FIT = 16,            /* playouts */
    PLAYOUTS_TO_ESTIMATE = 32, /* the tree's leaves */
    PLAYOUTS_PER_DUEL = 4,
    ENOUGH_DUELS = 200,
    ENOUGH_PLAYOUTS = 100,
    MOST_SURVEY_NODES = 1 << 18,
    WIDEST_SCORE = 1000 /* about what the model makes of the widest reward */
};

/* Sums over pairs of numbers. */
typedef struct correlation {
    double count, x, y, xx, yy, xy;
} correlation;

typedef struct evidence {
    double playouts, decided, plies, moves;
    double standing_moves; /* that their maker could have made at their first turn, and has not */
    double duels, duel_rewards; /* of a greedy player against a random one */
    correlation foresight;      /* between the evaluation in mid-playout and the result */
} evidence;

typedef struct surveyor {
    rules rules;
    search_thread *thread;
    uint64_t reported_nodes, last_node;
    int percent; /* of the limits, that this search gives it */
    uint64_t random;
    double ended_playouts; /* in this search */
    double leaf_estimates; /* summed over those playouts; infinite once one is cut short */
    void *root, *state, *child;
    bough_move *moves, *replies;

    bool remembers;
    uint64_t playouts;
    int widest_reward; /* of any of them */
    evidence evidence;
    findings findings;
    linear_model model;

    int sample_count;
    model_sample samples[MOST_SAMPLES];
    float guesses[MOST_SAMPLES]; /* for player 0 */
    bool stands[2][1 << MOVE_HASH_BITS];
} surveyor;

static surveyor *lay_out_surveyor(layout *l, const bough_game *game)
{
    surveyor *v = carve(l, sizeof *v);
    void *root = carve(l, game->state_size);
    void *state = carve(l, game->state_size);
    bough_move *moves = carve(l, sizeof *moves * game->max_moves);
    void *child = carve(l, game->state_size);
    bough_move *replies = carve(l, sizeof *replies * game->max_moves);
    if (v) {
        v->child = child;
        v->replies = replies;
        v->root = root;
        v->state = state;
        v->moves = moves;
    }
    return v;
}

size_t bough_survey_bytes(const search *s)
{
    layout measured = {0};
    lay_out_surveyor(&measured, &s->game);
    return measured.used;
}

static uint64_t poll_surveyor(rules *r)
{
    surveyor *v = r->owner;
    thread_add_nodes(v->thread, r->nodes - v->reported_nodes);
    v->reported_nodes = r->nodes;
    if (!bough_limits_allow_share(&v->thread->search->limits, v->percent))
        return 0;
    return min_u64(bough_thread_poll(v->thread), v->last_node - min_u64(v->last_node, r->nodes));
}

static void *create_surveyor(search *s)
{
    surveyor *v = lay_out_surveyor(
        &(layout){.block = bough_budget_take(&s->memory, bough_survey_bytes(s))}, &s->game);
    if (v) {
        v->thread = s->threads;
        bough_rules_init(&v->rules, &v->thread->game, poll_surveyor, v, &v->thread->error);
    }
    return v;
}

static void forget_survey(void *v)
{
    ((surveyor *)v)->remembers = false;
    ((surveyor *)v)->model.version = 0;
}

static void destroy_surveyor(void *v)
{
    bough_budget_release(&((surveyor *)v)->thread->search->memory, v);
}

static const workspace_kind surveyors = {create_surveyor, forget_survey, destroy_surveyor};

bough_status bough_prepare_survey(search *s, const bough_record *record, bough_error *error)
{
    surveyor *v = bough_search_workspace(s, &surveyors);
    if (!v)
        return out_of_memory(error, "the engine's threads");
    memcpy(v->root, bough_record_state(record), s->game.state_size);
    if (!v->remembers || v->rules.failed) {
        v->playouts = 0;
        v->evidence = (evidence){0};
        v->findings = (findings){0};
        bough_linear_begin(&v->model, v->root, s->game.state_size);
        v->widest_reward = counts_margin(&s->game) ? 0 : 1;
    }
    v->remembers = true;
    v->random = s->seed;
    return BOUGH_OK;
}

static void correlate(correlation *c, double x, double y)
{
    *c = (correlation){c->count + 1,  c->x + x,      c->y + y,
                       c->xx + x * x, c->yy + y * y, c->xy + x * y};
}

static double covariance(const correlation *c, double products, double a, double b)
{
    return products - a * b / (c->count + 1e-9);
}

static double coefficient(const correlation *c)
{
    return covariance(c, c->xy, c->x, c->y) /
           sqrt(fmax(covariance(c, c->xx, c->x, c->x) * covariance(c, c->yy, c->y, c->y), 0) +
                1e-9);
}

static bool fits_model(const surveyor *v)
{
    return !v->rules.game.evaluate;
}

static void take_sample(surveyor *v, int mover, float mobility)
{
    model_sample *s = &v->samples[v->sample_count];
    if (!fits_model(v)) {
        v->guesses[v->sample_count++] = (float)rules_evaluate(&v->rules, v->state, 0);
        return;
    }
    if (v->playouts < ENOUGH_PLAYOUTS || v->playouts % 8 == 0)
        bough_linear_profile(&v->model, v->state);
    bough_linear_features(&v->model, v->state, mover, mobility, s);
    v->guesses[v->sample_count++] = bough_linear_predict(&v->model, s);
}

static bough_move random_move(surveyor *v, int count)
{
    return v->moves[bough_random_below(&v->random, (uint32_t)count)];
}

static bool *stands(surveyor *v, int mover, bough_move move)
{
    return &v->stands[mover][(move + 1) * 0x9e3779b97f4a7c15 >> (64 - MOVE_HASH_BITS)];
}

/* Returns whether the game ended. The product of the branching factors along the way is Knuth's
 * estimate of the tree's leaves. */
static bool survey_playout(surveyor *v, evidence *seen)
{
    rules *r = &v->rules;
    int earlier_mover = -1;
    int earlier_count = 0;
    double leaves = 1;
    copy_state(v->state, v->root, r->stride);
    bool has_moved[2] = {false, false};
    memset(v->stands, 0, sizeof v->stands);
    v->sample_count = 0;
    for (uint64_t ply = v->playouts; v->sample_count < MOST_SAMPLES && !r->stopped; ply++) {
        int count = rules_open_moves(r, v->state, v->moves);
        if (count == 0) {
            v->ended_playouts++;
            v->leaf_estimates += leaves;
            return true;
        }
        leaves *= count;
        int mover = rules_player(r, v->state);
        assert(mover == 0 || mover == 1);
        if (ply % SAMPLE_STRIDE == 0 && earlier_count)
            take_sample(v, mover, mobility_of(count, mover != earlier_mover ? earlier_count : 0));
        bough_move move = random_move(v, count);
        seen->plies++;
        seen->moves += count;
        for (int i = 0; !has_moved[mover] && i < count; i++)
            *stands(v, mover, v->moves[i]) = true;
        has_moved[mover] = true;
        seen->standing_moves += *stands(v, mover, move);
        *stands(v, mover, move) = false;
        if (!r->stopped)
            rules_play(r, v->state, move);
        count_node(r);
        earlier_mover = mover;
        earlier_count = count;
    }
    v->leaf_estimates = INFINITY;
    return false;
}

/* TD(lambda), as in the trainer. A playout that was cut short ends as the model expects. */
static void learn_from_playout(surveyor *v, bool ended, float reward)
{
    float target = ended ? reward : v->guesses[v->sample_count - 1];
    for (int i = v->sample_count - !ended; i-- > 0;) {
        bough_regression_add(&v->model.samples, v->samples[i].features, &target);
        target = v->guesses[i] + (target - v->guesses[i]) * (float)SURVEY_LAMBDA / 100;
    }
}

static void add_playout(surveyor *v)
{
    evidence seen = v->evidence;
    bool ended = survey_playout(v, &seen) && !v->rules.stopped;
    float reward = ended ? (float)rules_reward(&v->rules, v->state, 0) : 0;
    if (v->rules.failed)
        return;
    v->widest_reward = max_int(v->widest_reward, abs((int)reward));
    v->model.units = v->widest_reward ? max_int(WIDEST_SCORE / v->widest_reward, 1) : 1;
    if (fits_model(v) && v->playouts >= PROFILING_PLAYOUTS && v->sample_count)
        learn_from_playout(v, ended, reward);
    if (v->rules.stopped && v->playouts)
        return;
    seen.playouts++;
    seen.decided += reward != 0;
    for (int i = v->sample_count / 3; i < v->sample_count * 2 / 3 + 1 && i < v->sample_count &&
                                      (!fits_model(v) || v->model.version);
         i++)
        correlate(&seen.foresight, v->guesses[i], reward);
    v->evidence = seen;
    v->playouts++;
    if (!fits_model(v) || v->playouts < PROFILING_PLAYOUTS)
        return;
    if (v->playouts <= 8 || v->playouts % 16 == 0)
        bough_linear_classify(&v->model);
    if (v->playouts == FIRST_FIT || v->playouts == 3 * (uint64_t)FIRST_FIT)
        bough_linear_fit(&v->model, MODEL_DOUBT, 1);
}

/* What the model makes of the position after a move, for its maker; NO_VALUE if the game is over.
 */
static value value_of_child(surveyor *v, int mover, int count)
{
    int replies = rules_open_moves(&v->rules, v->child, v->replies);
    if (replies == 0)
        return NO_VALUE;
    if (rules_player(&v->rules, v->child) == mover)
        return bough_linear_score(&v->model, v->child, mover, 0);
    return -bough_linear_score(&v->model, v->child, !mover, mobility_of(replies, count));
}

/* The best of a few random moves. Both searches see a win in one, so that says nothing about the
 * model: a move that ends the game is made just as often as a random player makes it. */
static bough_move greedy_move(surveyor *v, int mover, int count)
{
    bough_move best = 0;
    value highest = NO_VALUE;
    for (int i = 0; i < GREEDY_CANDIDATES; i++) {
        bough_move move = random_move(v, count);
        rules_play_copy(&v->rules, v->state, move, v->child);
        count_node(&v->rules);
        value score = value_of_child(v, mover, count);
        if (i == 0 && score == NO_VALUE)
            return move;
        best = score > highest ? move : best;
        highest = max_int(highest, score);
    }
    return best;
}

/* A game in which one side plays greedily by the model, and the other at random. */
static void add_duel(surveyor *v)
{
    rules *r = &v->rules;
    int greedy = (int)v->evidence.duels % 2;
    int count = 1;
    copy_state(v->state, v->root, r->stride);
    for (int ply = 0;
         ply < LONGEST_PLAYOUT && !r->stopped && (count = rules_open_moves(r, v->state, v->moves));
         ply++) {
        int mover = rules_player(r, v->state);
        bough_move move = mover == greedy ? greedy_move(v, mover, count) : random_move(v, count);
        if (!r->stopped)
            rules_play(r, v->state, move);
        count_node(r);
    }
    double reward = count == 0 ? rules_reward(r, v->state, greedy) : 0;
    v->evidence.duel_rewards += (reward > 0) - (reward < 0);
    v->evidence.duels += !r->stopped;
}

static bool is_duel_due(const surveyor *v)
{
    return fits_model(v) &&
           v->playouts > FIRST_FIT + PLAYOUTS_PER_DUEL * (uint64_t)v->evidence.duels &&
           v->evidence.duels < ENOUGH_DUELS;
}

static double standing_share(const evidence *e)
{
    return (e->standing_moves + 1) / (e->plies + 1);
}

/* As in Hex or Go, a move that is made later could have been made now. That is where playouts know
 * most, since RAVE learns about every move from each of them. */
static bool only_places(const evidence *e)
{
    return standing_share(e) > 0.97;
}

/* Once there have been as many playouts as leaves, the search itself can solve the tree. */
static bool has_covered_tree(const surveyor *v)
{
    return v->ended_playouts >= PLAYOUTS_TO_ESTIMATE &&
           v->ended_playouts >= v->leaf_estimates / v->ended_playouts;
}

static int survey_share(const surveyor *v)
{
    if (!fits_model(v) && v->playouts > 0 && !only_places(&v->evidence))
        return 0;
    if (v->playouts < ENOUGH_PLAYOUTS)
        return FIRST_SURVEY_SHARE;
    return fits_model(v) && v->findings.prefers_alphabeta ? FITTING_SURVEY_SHARE
                                                          : WATCHING_SURVEY_SHARE;
}

static void limit_survey(surveyor *v)
{
    bough_rules_restart(&v->rules);
    v->reported_nodes = 0;
    v->ended_playouts = v->leaf_estimates = 0;
    v->percent = survey_share(v);
    v->last_node = share_of_nodes(&v->thread->search->limits, MOST_SURVEY_NODES, v->percent);
    bough_rules_poll(&v->rules);
}

/* Whether a figure from so many samples is above the bar, by more than luck would explain. */
static bool clears(double figure, double samples, int bar_percent)
{
    return figure - 0.7 / sqrt(samples + 1) > bar_percent / 100.0;
}

static bool prefers_alphabeta(const surveyor *v)
{
    const evidence *e = &v->evidence;
    double foresight = coefficient(&e->foresight);
    if (!fits_model(v))
        return !only_places(e) || e->playouts < ENOUGH_PLAYOUTS ||
               foresight * 100 > FAIR_FORESIGHT || e->decided * 100 < e->playouts * FEW_DECIDED;
    bool model_knows = clears(foresight, e->playouts, GOOD_FORESIGHT) ||
                       clears(e->duel_rewards / (e->duels + 1), e->duels, GOOD_DUELS);
    bool playouts_say_little = (e->decided + 1) * 100 < (e->playouts + 1) * FEW_DECIDED ||
                               (standing_share(e) < 0.5 && e->moves > e->plies * WIDE_GAME);
    return model_knows || playouts_say_little;
}

static void weigh_evidence(surveyor *v)
{
    const correlation *c = &v->evidence.foresight;
    double foresight = coefficient(c);
    v->findings = (findings){.prefers_alphabeta = prefers_alphabeta(v),
                             .model = fits_model(v) ? &v->model : NULL,
                             .trust = (float)fmax(foresight, 0)};
    if (foresight > 0.05)
        v->findings.scale =
            (float)(covariance(c, c->xx, c->x, c->x) / covariance(c, c->xy, c->x, c->y) / 2);
}

findings bough_survey(search_thread *t)
{
    surveyor *v = bough_search_workspace(t->search, &surveyors);
    pause_state *pause = &t->search->pause;
    if (!is_resuming(pause))
        limit_survey(v);
    while (!v->rules.stopped && survey_share(v) > 0 && !has_covered_tree(v) &&
           !pauses(pause, &v->rules))
        (is_duel_due(v) ? add_duel : add_playout)(v);
    if (is_unwinding(pause))
        return v->findings;
    poll_surveyor(&v->rules);
    if (fits_model(v) && !v->rules.failed)
        bough_linear_fit(&v->model, MODEL_DOUBT, MODEL_KEPT / 100.0);
    weigh_evidence(v);
    return v->findings;
}
