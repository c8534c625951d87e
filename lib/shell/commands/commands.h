/* The commands that every game gets, and their settings. */
#ifndef LIB_SHELL_COMMANDS_H
#define LIB_SHELL_COMMANDS_H

#include "shell/describe.h"

#define ALGORITHM_NAMES "selective|minimax|alphabeta|solve|monte-carlo|proof-number"

typedef struct settings {
    int help, version;
    const char *operand; /* the first of... */
    char **operands;

    bough_number variant, starts;
    const char *fen, *moves;
    const char *encoding;

    bough_number depth, nodes, time, clock, increment, algorithm, level, elo, seed, threads, hash,
        without;
    int no_ordering;
    bough_number evaluation;
    const char *network, *database, *book;
    bool opens_by_own_book; /* the kit's; no option sets this */

    bough_number pieces, memory, plies, least;
    const char *slice;
    int verify;

    bough_number seconds, positions, hidden, epochs, result_percent, rate_percent;
    const char *output;

    bough_number lines;
    int json, divide, annotate;
    const char *tree;

    const char *first, *second, *openings, *sprt;
    bough_number games, random_plies;

    bough_number color, game;
    const char *clocks;
    int plain, ascii, resume;
    const char *load, *save;
} settings;

static inline int variant_in(const settings *s)
{
    return s->variant.given ? (int)s->variant.value : BOUGH_NO_VARIANT;
}

int bough_shell_run_play(const settings *s);
int bough_shell_run_best(const settings *s);
int bough_shell_run_review(const settings *s);
int bough_shell_run_solve(const settings *s);
int bough_shell_run_eval(const settings *s);
int bough_shell_run_perft(const settings *s);
int bough_shell_run_replay(const settings *s);
int bough_shell_run_suite(const settings *s);
int bough_shell_run_match(const settings *s);
int bough_shell_run_bench(const settings *s);
int bough_shell_run_check(const settings *s);
int bough_shell_run_learn(const settings *s);
int bough_shell_run_selfplay(const settings *s);
int bough_shell_run_train(const settings *s);
int bough_shell_run_database(const settings *s);
int bough_shell_run_book(const settings *s);

/* Applies a list such as "depth=4,level=3" of the search's options. It is cut up in place. */
bool bough_shell_apply_search_list(char *list, settings *s);

/* The position of --fen and --moves, or NULL after a complaint. */
bough_record *bough_shell_record_from(const settings *s);

/* Plays what chance is to play, from the seed and the ply alone. So taking a move back brings no
 * other dice. Returns how many outcomes it drew. */
uint32_t bough_shell_roll(bough_record *record, uint64_t seed);

/* The search that the options ask for, with `default_ms` if they give no limit. */
bough_search bough_shell_search_from(const settings *s, uint32_t default_ms);

/* Each is for the game of `state`, and loaded until the program ends; or NULL after a complaint. */
const bough_network *bough_shell_network_from(const char *path, const void *state);
const bough_network *bough_shell_own_network(const void *state);
const bough_database *bough_shell_database_from(const char *folder, const void *state);
const bough_book *bough_shell_book_from(const char *path, const void *state);

/* False after a complaint. */
bool bough_shell_engine_options_from(const settings *s, const void *state,
                                     bough_engine_options *options);

/* An engine for the game of `state`, or NULL after a complaint. */
bough_engine *bough_shell_engine_from(const settings *s, const void *state);

/* Opens a file and a transcript to read it into, runs `job`, and returns its exit status. */
typedef int file_job(const settings *s, bough_input *in, bough_transcript *transcript, void *user);
int bough_shell_with_file(const settings *s, const char *path, file_job *job, void *user);

/* Searches a lone position. The engine is made on first use, and again for another variant. */
typedef struct analyst {
    const settings *settings;
    const bough_game *game;
    bough_engine *engine;
    bough_record *record;
} analyst;

/* Sets the analyst's record to `state`, with a cleared engine. False after a complaint. */
bool bough_analyst_begin(analyst *a, const void *state);
void bough_analyst_end(analyst *a);

/* Writes a game back with scores and mistakes. False after a complaint. */
bool bough_shell_annotate_game(analyst *a, const bough_transcript *game);

/* The state after the main line, for the caller to free. */
void *bough_shell_replay_main_line(const bough_transcript *game, uint32_t *plies);

#endif
