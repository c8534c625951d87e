/* What the shared commands need to know about a game, beyond its bough_game. Each program defines
 * `kit`. A position knows its variant. */
#ifndef EXAMPLES_KIT_H
#define EXAMPLES_KIT_H

#include "common/options.h"

#include <bough/bough.h>

enum { TEXT_SIZE = 256, LARGEST_BOARD = 10, MOST_HOPS = 32, PIECE_KINDS = 7, ART_ROWS = 6 };
enum { WHITE, BLACK };

/* Room for a position of either game. */
typedef struct position {
    _Alignas(16) uint64_t words[20];
} position;

/* From 0, at White's left. */
typedef struct spot {
    int file, rank;
} spot;

typedef struct square_view {
    bool dark;
    bool in_check;
    int piece; /* an index in `pieces`, or 0 */
    int owner;
    char number[4]; /* its name, where squares are not named by file and rank */
} square_view;

/* One way to enter a move on the board: the squares to choose, in order. */
typedef struct gesture {
    bough_move move;
    int length;
    spot squares[MOST_HOPS + 1];
    int victim_count;
    spot victims[MOST_HOPS];
    int choice; /* the piece that it promotes to, where there is a choice; else 0 */
} gesture;

typedef struct piece_look {
    const char *name;
    char letters[2];           /* by owner */
    const char *symbols[2];    /* likewise; the black one also serves in colour */
    const char *art[ART_ROWS]; /* seven pixels wide */
    const char *small_art[4];  /* five wide; optional */
} piece_look;

typedef struct game_kit {
    const char *name;     /* "chess" */
    const char *variants; /* "a|b", the default first */
    const char *format, *extension;
    const char *protocol, *protocol_help;
    int (*run_protocol)(void);
    bool may_choose_starter;
    bool capture_is_compulsory;
    int bench_depth;
    piece_look pieces[PIECE_KINDS];

    const bough_game *(*game)(const void *state);
    /* `fen` is NULL for the start. */
    bough_status (*set_up)(number variant, const char *fen, void *state, bough_error *error);
    /* Optional. Draws a start by lot, in a variant that has many. */
    void (*shuffle)(number variant, uint64_t seed, void *state);
    /* Only if `may_choose_starter`. */
    void (*give_turn)(void *state, int player);
    bough_status (*read_move)(const void *state, const char *text, bough_move *move,
                              bough_error *error);
    const char *(*term)(const void *state, uint32_t index, bough_score *score);
    uint32_t (*move_number)(const void *state, bool *second);

    bough_status (*read_game)(bough_reader *reader, number variant, bough_transcript *game,
                              bough_error *error);
    bough_status (*read_test)(bough_reader *reader, number variant, bough_transcript *test,
                              bough_error *error);
    bough_status (*write_game)(const bough_transcript *game, bough_write_fn write, void *user,
                               bough_error *error);
    const void *(*start_of)(const bough_transcript *game);

    /* `winner` is -1 for a draw. */
    const char *(*result_text)(const void *state, int winner);
    /* The rule behind any ending but repetition. */
    const char *(*ending_text)(const void *state, uint32_t ending);

    int (*board_size)(const void *state);
    square_view (*look_at)(const void *state, spot at);
    /* False past the move's last gesture. */
    bool (*gesture_of)(const void *state, bough_move move, uint32_t index, gesture *out);
} game_kit;

extern const game_kit kit;

static inline bool has_limit(const bough_search *search)
{
    return search->depth || search->nodes || search->milliseconds || search->clock_ms;
}

/* The whole program. */
int run_program(int argc, char **argv);

#endif
