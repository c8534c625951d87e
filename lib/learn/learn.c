/* Learning in one call. In each generation the latest network plays itself, and is trained on the
 * newest games. Now and then, and at the end, matches decide whether it has become the best. */
#include "base/job_group.h"
#include "base/tuning.h"
#include "learn/board_finder.h"
#include "learn/learner.h"
#include "learn/selfplay.h"
#include "learn/tally_finder.h"

#include <inttypes.h>
#include <math.h>

TUNABLE(LOOP_HIDDEN, 64);
TUNABLE(LOOP_NODES, 600);    /* of alpha-beta, for a move */
TUNABLE(HINTED_NODES, 2000); /* in a game that is fitted to it */
TUNABLE(LOOP_PASSES, 4);     /* of Monte Carlo search, each of which doubles its simulations */
TUNABLE(LOOP_RESULT_PERCENT, 0);
TUNABLE(GENERATION_PERMILLE, 10); /* of the time so far, that a generation plays for */
TUNABLE(TRAINING_PERCENT, 50);    /* of that */
TUNABLE(MATCH_PERCENT, 15);       /* of the time since the last matches */

enum {
    DEFAULT_SECONDS = 60,
    DEFAULT_LEARNING_PLIES = 1000,
    LONE_MAX_PLIES = 20000,
    RANDOM_PLIES = 8,
    REMEMBERED_GAMES = 64, /* for their usual length */
    SHORTEST_GENERATION = SECOND / 10,
    LONGEST_GENERATION = 30 * SECOND,
    EVALUATED_GENERATIONS = 8, /* that a game's `evaluate` plays before descents take over */
    SAMPLE_NODES = 8,          /* that training on one position counts as */
    FIRST_MATCHES = 6 * SECOND,
    MOST_BETWEEN_MATCHES = 900 * SECOND
};

bool bough_learner_report(learner *l, const bough_match_result *match)
{
    const journal *j = &l->journal;
    rating best = rating_of_best(j);
    bough_learning_progress progress = {
        .size = sizeof progress,
        .positions = (uint64_t)j->positions + l->positions,
        .fraction = fmin(1, (double)(learner_now(l) - l->began) / (double)(l->deadline - l->began)),
        .generation = (uint64_t)j->generation,
        .seconds = (double)time_learned(l) / SECOND,
        .elo = (double)best.elo,
        .match = match,
        .kept = match && matches_in(j)[j->match_count - 1].kept,
        .rated_games = (uint64_t)best.games,
        .elo_low = (double)best.low,
        .elo_high = (double)best.high};
    if (l->options.on_progress && !l->progress_status)
        l->progress_status =
            heed_progress(l->options.on_progress(l->options.user, &progress), l->error);
    return l->progress_status;
}

static int watch_games(void *user, const bough_learning_progress *progress)
{
    learner *l = user;
    l->positions = progress->positions;
    return bough_learner_report(l, NULL) || learner_now(l) >= l->phase_end;
}

static int watch_training(void *user, const bough_learning_progress *progress)
{
    learner *l = user;
    l->nodes += SAMPLE_NODES * (progress->positions - l->trained);
    l->trained = progress->positions;
    return bough_learner_report(l, NULL);
}

static void pass_note(void *user, const char *note)
{
    const learner *l = user;
    bough_note(l->options.on_note, l->options.user, "%s", note);
}

/* A game's own evaluation teaches until a network has beaten it. Descents teach so much more that
 * they take over sooner. */
static const bough_network *teacher(const learner *l)
{
    const bough_game *game = l->game;
    bool is_outgrown = has_promoted(&l->journal) ||
                       (suits_descent(game) && l->journal.generation >= EVALUATED_GENERATIONS);
    return is_outgrown || !(game->evaluate || game->network) ? l->latest : NULL;
}

/* Dice make a deeper search dear, and many quick games then teach more (Tesauro, 1995). */
static selfplay_settings settings_for(const learner *l, const bough_network *n)
{
    const bough_game *game = l->game;
    bool evaluates = plain_style(game) == AS_EVALUATION &&
                     (n ? !wants_monte_carlo(n) : game->evaluate || game->network);
    if (n && suits_descent(game))
        return (selfplay_settings){.by_descent = true, .usual_plies = usual_plies(l)};
    if (evaluates)
        return (selfplay_settings){.depth = has_chance(game),
                                   .explores = !suits_only_alphabeta(game)};
    return (selfplay_settings){
        .by_monte_carlo = true, .depth = (uint32_t)LOOP_PASSES, .explores = true};
}

/* No game begins after `time`, and one that is still going on at `deadline` is cut short. */
static bough_status play_generation(learner *l, uint64_t time, uint64_t deadline)
{
    const bough_learning *o = &l->options;
    char name[64];
    char path[LONGEST_PATH];
    bough_engine_options engine = {.size = sizeof engine, .network = teacher(l)};
    selfplay_settings how = settings_for(l, engine.network);
    how.deadline = clock_time(l, deadline, 0);
    how.totals = &l->played;
    bough_selfplay games = {.size = sizeof games,
                            .threads = o->threads,
                            .path = path,
                            .positions = UINT64_MAX,
                            .nodes = (uint64_t)(l->game->hints ? HINTED_NODES : LOOP_NODES),
                            .seed = mix(mix(o->seed) + o->rank) + (uint64_t)l->journal.generation,
                            .random_plies = RANDOM_PLIES,
                            .max_plies = o->max_plies,
                            .engine = &engine,
                            .on_progress = watch_games,
                            .user = l,
                            .allocator = o->allocator,
                            .on_note = pass_note};
    snprintf(name, sizeof name, "games/%" PRId64 ".%" PRIu64 "%s", l->journal.generation, o->rank,
             how.by_descent ? TREES_ENDING : "");
    if (l->played.games > REMEMBERED_GAMES)
        l->played = (play_totals){l->played.games / 2, l->played.plies / 2, l->played.nodes};
    l->phase_end = learner_now(l) + time;
    bough_status status = bough_folder_path(l, name, path);
    if (!status)
        status = bough_play_self_in(&how, l->game, l->start, &games, l->error);
    return status ? status : l->progress_status;
}

static uint64_t generation_time(const learner *l)
{
    return min_u64(SHORTEST_GENERATION + time_learned(l) * (uint64_t)GENERATION_PERMILLE / 1000,
                   LONGEST_GENERATION);
}

static bough_status learn_until(learner *l, uint64_t until)
{
    bough_status status;
    uint64_t time;
    do {
        uint64_t at_most = time_left(l, until) * 100 / (100 + (uint64_t)TRAINING_PERCENT);
        time = generation_time(l);
        if ((status = play_generation(l, min_u64(time, at_most), learner_now(l) + at_most)) ||
            (status = bough_train_on_window(l, time * (uint64_t)TRAINING_PERCENT / 100)))
            return status;
        l->journal.generation++;
        l->journal.positions += (int64_t)l->positions;
        l->positions = 0;
        status = bough_folder_save_journal(l);
    } while (!status && time_left(l, until) > time / 2);
    return status;
}

/* Matches come each time that the learning has quadrupled, since only a clear gain passes. */
static bough_status learn_and_gate(learner *l)
{
    bough_status status = BOUGH_OK;
    for (bool is_last = false; !status && !is_last;) {
        uint64_t span = min_u64(FIRST_MATCHES + 3 * time_learned(l), MOST_BETWEEN_MATCHES);
        is_last = time_left(l, l->deadline) < 3 * span;
        span = is_last ? time_left(l, l->deadline) : span;
        uint64_t for_matches = span * (uint64_t)MATCH_PERCENT / (100 + (uint64_t)MATCH_PERCENT);
        if (!(status = learn_until(l, learner_now(l) + span - for_matches)) &&
            l->trainer.model.weights)
            status = bough_hold_matches(l, for_matches);
    }
    return status;
}

static bough_status play_for_leader(learner *l)
{
    bough_status status;
    do {
        status = play_generation(l, generation_time(l), l->deadline);
        /* If the newest network cannot be read just now, the last one still plays good games. */
        if (!status && (status = bough_folder_catch_up(l)) == BOUGH_ERROR_SYSTEM) {
            bough_note(l->options.on_note, l->options.user, "%s; trying again later",
                       l->error ? l->error->message : "cannot read the folder");
            status = BOUGH_OK;
        }
    } while (!status && time_left(l, l->deadline));
    return status;
}

/* Looking for the board or the tally may take half of the time, or a quarter of the nodes. */
static uint64_t poll_finder(rules *r)
{
    const learner *l = r->owner;
    bool has_time = l->options.nodes ? r->nodes < l->options.nodes / 4
                                     : bough_now() < l->began + (l->deadline - l->began) / 2;
    return has_time ? 1024 : 0;
}

static bough_status add_board(learner *l)
{
    rules r;
    board_layout b;
    bough_rules_init(&r, l->game, poll_finder, l, &(bough_error){0});
    bough_status status = bough_find_board(&r, l->start, &b, l->memory, l->error);
    l->nodes += r.nodes;
    if (status || (r.stopped && !l->game->cells))
        return status;
    if (b.source ? bough_shape_add_board(&l->shape, &b) : r.nodes && !l->journal.generation)
        bough_note_board(&b, l->options.on_note, l->options.user);
    return BOUGH_OK;
}

static bough_status add_tally(learner *l)
{
    rules r;
    if (l->latest || l->shape.inputs != FROM_BYTES || !has_chance(l->game) ||
        !counts_margin(l->game))
        return BOUGH_OK;
    bough_rules_init(&r, l->game, poll_finder, l, &(bough_error){0});
    bough_status status = bough_find_tally(&r, l->start, &l->shape.tally, l->memory, l->error);
    l->nodes += r.nodes;
    return status;
}

/* Learning goes on from the folder's network, or else the game's own, and adds any patterns and
 * priors that it lacks. One of another shape is replaced by a new one, which learns from the games
 * that are there. */
static bough_status choose_first_network(learner *l)
{
    const bough_game *game = l->game;
    bough_status status = BOUGH_OK;
    if (!l->latest && game->network)
        status = bough_network_decode(game, game->network, (size_t)game->network_size,
                                      "the game's network", l->memory, &l->latest, l->error);
    if (status || l->options.rank > 0)
        return status;
    const shape *old = l->latest ? &l->latest->shape : NULL;
    if (old && old->board.source && (old->board.source == IN_CELLS) == (game->cells != NULL))
        bough_shape_add_board(&l->shape, &old->board);
    else if ((status = add_board(l)))
        return status;
    if (!old)
        return BOUGH_OK;
    if (old->inputs == l->shape.inputs && old->plain_features == l->shape.plain_features &&
        (!old->board.source || old->board.source == l->shape.board.source) &&
        (!l->options.hidden || old->hidden <= l->options.hidden)) {
        l->shape.hidden = l->options.hidden ? l->options.hidden : old->hidden;
        return BOUGH_OK;
    }
    bough_note(l->options.on_note, l->options.user,
               "starting a new network, since the last has other features or more hidden units");
    bough_network_destroy(l->latest);
    l->latest = NULL;
    return BOUGH_OK;
}

static const char *bad_learning_field(const bough_learning *o)
{
    if (!o->folder || !*o->folder)
        return "folder needs a name";
    if (!(o->seconds > 0 && o->seconds <= 1e9))
        return "seconds must be from 0 to 1,000,000,000";
    if (o->nodes && (o->threads > 1 || o->nodes >> 48))
        return "nodes needs one thread, and must be below 2^48";
    if (o->threads > BOUGH_MAX_THREADS)
        return "threads must be at most 256";
    if (o->hidden % HIDDEN_STEP != 0 || o->hidden > MOST_HIDDEN)
        return "hidden must be a multiple of 32, up to 1024";
    return o->max_plies > BOUGH_MAX_RECORD_PLIES ? "max_plies must be at most 1,000,000" : NULL;
}

/* Expectimax tries every move anyway. */
static bool wants_priors(const bough_game *game)
{
    return !suits_only_alphabeta(game) && !(has_chance(game) && plain_style(game) == AS_EVALUATION);
}

static bough_status read_learning_options(learner *l, const bough_learning *options)
{
    const bough_game *game = l->game;
    bough_learning *o = &l->options;
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_learning", l->error);
    if (status)
        return status;
    o->threads = o->threads ? o->threads : 1;
    o->seconds = o->seconds != 0 ? o->seconds : DEFAULT_SECONDS;
    if (!o->max_plies)
        o->max_plies = game->players == 1 ? LONE_MAX_PLIES : DEFAULT_LEARNING_PLIES;
    if (bad_learning_field(o))
        return bough_fail(l->error, BOUGH_ERROR_ARGUMENT, "bough_learning.%s",
                          bad_learning_field(o));
    l->began = learner_now(l);
    l->deadline = l->began + 1 + (o->nodes ? o->nodes : (uint64_t)(o->seconds * SECOND));
    l->trainer.options = (bough_training){.threads = o->threads,
                                          .epochs = 1,
                                          .result_percent = (uint32_t)LOOP_RESULT_PERCENT,
                                          .seed = o->seed,
                                          .buffer_bytes = DEFAULT_BUFFER_BYTES,
                                          .on_progress = watch_training,
                                          .user = l,
                                          .on_note = pass_note,
                                          .start = l->start};
    return bough_shape_new(&l->shape, game, o->hidden ? o->hidden : (size_t)LOOP_HIDDEN,
                           wants_priors(game), l->error);
}

static bough_status run_learning(learner *l)
{
    bough_status status = bough_folder_enter(l);
    if (!status && !(status = choose_first_network(l)) && !(status = add_tally(l)))
        status = l->options.rank > 0 ? play_for_leader(l) : learn_and_gate(l);
    if (status != BOUGH_END)
        return status;
    return l->progress_status == BOUGH_END ? BOUGH_OK : l->progress_status;
}

bough_status bough_learn(const bough_game *game, const void *start, const bough_learning *options,
                         bough_error *error)
{
    learner l = {.start = start, .error = error};
    l.game = &l.trainer.game;
    l.memory = l.trainer.dataset.memory = &l.trainer.memory;
    bough_status status = bough_game_adopt(&l.trainer.game, game, error);
    if (status || (status = read_learning_options(&l, options)) ||
        (status = bough_budget_init(l.memory, l.options.allocator, 0, error)))
        return status;
    status = run_learning(&l);
    if (!status && !l.best && l.options.rank == 0)
        bough_note(l.options.on_note, l.options.user,
                   "no network has beaten the untaught search yet, so best.network changes "
                   "nothing; run this again to go on");
    bough_file_close(&l.lock);
    bough_network_destroy(l.latest);
    bough_network_destroy(l.best);
    bough_buffer_release(l.memory, &l.journal.matches);
    bough_trainer_release(&l.trainer);
    return status;
}
