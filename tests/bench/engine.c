/* Measurements of the engine that no command makes: how punctual it is, whether it wins won
 * checkers endings, and what each term of the checkers evaluation is worth. */
#include "bench/bench.h"
#include "bench/pruning.h"
#include "support/won_endings.h"

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/module.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIMED_SEARCHES = 1000, ENDINGS = 12 };

/* Makes the engine's move, and returns how the game stands. `*spent` gets the milliseconds. */
static bough_outcome move_within(bough_engine *engine, bough_record *record, uint32_t ms,
                                 double *spent)
{
    bough_search search = {.size = sizeof search, .milliseconds = ms};
    bough_line best = {.size = sizeof best};
    bough_outcome outcome = {.size = sizeof outcome};
    *spent = now_ms();
    require(bough_engine_search(engine, record, &search, &best, &error));
    *spent = now_ms() - *spent;
    require(bough_record_play(record, best.move, &error) ||
            bough_record_outcome(record, &outcome, &error));
    return outcome;
}

enum { STEPPED_MS = 4, STEP_MICROSECONDS = 1000 };

typedef struct stepper {
    bough_engine *engine;
    bough_search search;
    int steps, long_steps;
    double longest;
} stepper;

static int choose_in_steps(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    stepper *s = user;
    bough_line best = {.size = sizeof best};
    require(bough_engine_begin(s->engine, record, &s->search, &error));
    for (bough_status status = BOUGH_OK; !status; s->steps++) {
        double began = now_ms();
        status = bough_engine_step(s->engine, STEP_MICROSECONDS, &best, &error);
        double spent = now_ms() - began;
        s->long_steps += spent > 1.5;
        s->longest = spent > s->longest ? spent : s->longest;
    }
    *move = best.move;
    return 0;
}

/* Steps of 1 ms against whole searches of the same length, in checkers. */
static void measure_steps(uint32_t algorithm, uint32_t games)
{
    const bough_game *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    bough_checkers_position start;
    bough_record *record = NULL;
    bough_line whole = {.size = sizeof whole}, stepped = whole;
    stepper s = {.search = {.size = sizeof s.search, .algorithm = algorithm, .milliseconds = 100}};
    require(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &start, &error) ||
            bough_record_create(game, &start, NULL, &record, &error) ||
            bough_engine_create(game, NULL, &s.engine, &error) ||
            bough_engine_search(s.engine, record, &s.search, &whole, &error) ||
            bough_engine_clear(s.engine, &error));
    choose_in_steps(&s, record, 0, &stepped.move);
    bough_engine_line(s.engine, 0, &stepped);
    s.search.milliseconds = STEPPED_MS;
    bough_match match = {.size = sizeof match,
                         .games = games,
                         .first_chooser = choose_in_steps,
                         .second = &s.search,
                         .user = &s};
    bough_match_result r = {.size = sizeof r};
    require(bough_play_match(game, &start, &match, &r, &error));
    printf("depth %u against %u in 100 ms; %.1f%% of %u games; %d of %d steps over 1.5 ms, "
           "the longest %.2f\n",
           stepped.depth, whole.depth, 100 * r.score, games, s.long_steps, s.steps, s.longest);
    bough_engine_destroy(s.engine);
    bough_record_destroy(record);
}

static void measure_punctuality(void)
{
    bough_chess_position start;
    bough_record *record;
    bough_engine *engine;
    bough_chess_start(&start);
    require(bough_record_create(bough_chess_game(), &start, NULL, &record, &error));
    require(bough_engine_create(bough_chess_game(), NULL, &engine, &error));
    int punctual = 0;
    for (int i = 0; i < TIMED_SEARCHES; i++) {
        double spent;
        if (move_within(engine, record, 10, &spent).ending)
            bough_record_restart(record, &start);
        punctual += spent <= 12;
    }
    printf("%d of %d searches of 10 ms returned within 12 ms\n", punctual, TIMED_SEARCHES);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

enum { MOST_MOVES = 65535 };

static int all_moves(void *user, const void *state, bough_move *out, int capacity)
{
    for (int i = 0; i < capacity; i++)
        out[i] = (bough_move)i;
    return *(const uint64_t *)state % 64 < 40 ? MOST_MOVES : 0;
}

static int mix_in(void *user, void *state, bough_move move)
{
    *(uint64_t *)state =
        (*(uint64_t *)state & ~(uint64_t)63) * 77 + (move << 6) + *(uint64_t *)state % 64 + 1;
    return 0;
}

static int parity(void *user, const void *state)
{
    return (int)(*(const uint64_t *)state % 2);
}

static bough_score any_score(void *user, const void *state, int player)
{
    return (player ? -1 : 1) * (bough_score)(*(const uint64_t *)state % 201 - 100);
}

static void measure_widest_game(void)
{
    bough_game game = {.size = sizeof game,
                       .state_size = sizeof(uint64_t),
                       .moves = all_moves,
                       .play = mix_in,
                       .player = parity,
                       .result = any_score,
                       .max_moves = MOST_MOVES};
    for (int evaluates = 0; evaluates < 2; evaluates++, game.evaluate = any_score) {
        bough_move move;
        double started = now_ms();
        require(bough_best_move(&game, &(uint64_t){0}, 50, &move, &error));
        printf("50 ms among 65,535 moves, %s an evaluation: %.0f ms\n",
               evaluates ? "with" : "without", now_ms() - started);
    }
}

/* The two kings hold the double corners, or one of them, and the three start from afar. */
static int measure_king_endings(void)
{
    static const char *const defences[] = {"1,K5", "1,K32", "5,K28", "2,K6"};
    static const char *const attacks[] = {"29,K30,K25", "15,K18,K22", "21,K26,K19"};
    const bough_game *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    int won = 0;
    for (int i = 0; i < ENDINGS; i++) {
        char fen[64];
        bough_checkers_position start;
        bough_record *record;
        bough_engine *engines[2];
        snprintf(fen, sizeof fen, "W:WK%s:BK%s", attacks[i / 4], defences[i % 4]);
        require(bough_checkers_read_fen(fen, BOUGH_CHECKERS_ENGLISH, &start, &error));
        require(bough_record_create(game, &start, NULL, &record, &error));
        for (int side = 0; side < 2; side++)
            require(bough_engine_create(game, NULL, &engines[side], &error));
        bough_outcome outcome = {0};
        for (double spent; !outcome.ending;)
            outcome = move_within(engines[bough_record_plies(record) % 2], record, 100, &spent);
        won += outcome.winner == BOUGH_CHECKERS_WHITE;
        if (outcome.winner != BOUGH_CHECKERS_WHITE)
            printf("not won: %s\n", fen);
        bough_engine_destroy(engines[0]);
        bough_engine_destroy(engines[1]);
        bough_record_destroy(record);
    }
    printf("three kings beat two in %d of %d endings, at 100 ms a move\n", won, ENDINGS);
    return won < ENDINGS;
}

static void measure_finishing(void)
{
    for (int ending = 0; ending < WON_ENDINGS; ending++)
        for (uint32_t level = 3; level <= 5; level++) {
            int won = 0;
            for (uint64_t seed = 1; seed <= 20; seed++)
                won += level_wins_ending(level, ending, seed);
            printf("%s, level %u: %d of 20 won\n", won_endings[ending], level, won);
        }
}

typedef struct omission {
    const bough_game *whole;
    uint32_t term;
} omission;

static bough_score evaluate_without_term(void *user, const void *state, int player)
{
    bough_score term;
    const omission *o = user;
    bough_checkers_term(state, o->term, &term);
    return o->whole->evaluate(NULL, state, player) -
           (player == BOUGH_CHECKERS_WHITE ? term : -term);
}

static void measure_terms(int variant)
{
    bough_checkers_position start;
    require(bough_checkers_start(variant, &start, &error));
    const bough_game *whole = bough_checkers_game(variant);
    bough_search search = {.size = sizeof search, .nodes = 2000};
    bough_engine_options small = {
        .size = sizeof small, .table_bytes = 64 << 10, .evaluation = BOUGH_EVALUATION_HANDWRITTEN};
    bough_score unused;
    for (uint32_t term = 1; bough_checkers_term(&start, term, &unused); term++) {
        omission left_out = {whole, term};
        bough_game without = *whole;
        without.user = &left_out;
        without.evaluate = evaluate_without_term;
        bough_match match = {.size = sizeof match,
                             .games = 400,
                             .first = &search,
                             .second = &search,
                             .first_engine = &small,
                             .second_engine = &small,
                             .second_game = &without,
                             .random_plies = 6};
        bough_match_result r = {.size = sizeof r};
        require(bough_play_match(whole, &start, &match, &r, &error));
        printf("%s, %s: Elo %+.0f (%+.0f to %+.0f)\n", whole->name,
               bough_checkers_term(&start, term, &unused), r.elo, r.elo_low, r.elo_high);
        fflush(stdout);
    }
}

static int measure_bare_draughts(void)
{
    const bough_game *whole = bough_checkers_game(BOUGH_CHECKERS_INTERNATIONAL);
    bough_game bare = *whole;
    bough_checkers_position start;
    require(bough_checkers_start(BOUGH_CHECKERS_INTERNATIONAL, &start, &error));
    bare.hints = NULL;
    bare.forced = NULL;
    bare.network = NULL;
    bare.network_size = 0;
    bare.scale = 0;
    return measure_pruning(&bare, &start);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "pruning") == 0)
        return measure_bare_draughts();
    if (argc > 1 && strcmp(argv[1], "kings") == 0)
        return measure_king_endings();
    if (argc > 1 && strcmp(argv[1], "finishing") == 0)
        measure_finishing();
    else if (argc > 1 && strcmp(argv[1], "steps") == 0)
        measure_steps(BOUGH_SELECTIVE, 200), measure_steps(BOUGH_MONTE_CARLO, 200);
    else if (argc > 2 && strcmp(argv[1], "terms") == 0)
        measure_terms((int)strtol(argv[2], NULL, 10));
    else
        measure_punctuality(), measure_widest_game();
    return 0;
}
