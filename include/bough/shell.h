/* One call gives a game a whole program: play, best, perft, match, learn, check and the rest. Link
 * bough-shell. See doc/shell.md. */
#ifndef BOUGH_SHELL_H
#define BOUGH_SHELL_H

#include <bough/bough.h>
#include <bough/console.h>
#include <bough/protocol.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BOUGH_MAX_BOARD_SIDE = 26, BOUGH_MAX_PIECES = 32, BOUGH_MAX_HOPS = 32 };

/* From 0, at the bottom left. */
typedef struct bough_spot {
    int32_t file, rank; /* from 0 */
} bough_spot;

/* bough_square.flags */
enum {
    BOUGH_SQUARE_DARK = 1,
    BOUGH_SQUARE_UNUSED = 2,   /* no piece ever stands there */
    BOUGH_SQUARE_IN_DANGER = 4 /* as a king in check */
};

/* What stands on one square of a board. */
typedef struct bough_square {
    int32_t piece;  /* 0: none; 1: the first of `pieces` */
    int32_t owner;  /* 0 or 1; give a piece that is nobody's the same look for both */
    uint32_t flags; /* how the square looks */
    char name[4];   /* where squares are not named by file and rank */
} bough_square;

/* One way to make a move with the mouse or the cursor: the squares to choose, in order. One with
 * victims is shown being made hop by hop. */
typedef struct bough_gesture {
    int32_t length;       /* of `squares` */
    int32_t victim_count; /* of `victims` */
    int32_t choice;       /* the piece that it promotes to, where there is a choice; else 0 */
    bough_spot squares[BOUGH_MAX_HOPS + 1]; /* that the player picks, in order */
    bough_spot victims[BOUGH_MAX_HOPS];     /* the squares of captured pieces */
} bough_gesture;

/* How a kind of piece looks. Only `name` and `letters` are needed. Large squares show art, whose
 * rows have # for a pixel. */
typedef struct bough_piece {
    const char *name;         /* such as "knight" */
    const char *letters;      /* one for each owner */
    const char *symbols[2];   /* likewise, in UTF-8; the second also serves in colour */
    const char *art[6];       /* seven pixels wide */
    const char *small_art[4]; /* five wide */
} bough_piece;

/* bough_board.flags */
enum {
    BOUGH_BOARD_TURNS = 1,        /* to face the second player */
    BOUGH_BOARD_HEXAGONAL = 2,    /* each rank lies half a cell to the left of the one below it */
    BOUGH_BOARD_NUMBERS_FILES = 4 /* from 1, and its ranks have no names */
};

/* The callbacks get `*out` zeroed. */
typedef struct bough_board {
    uint32_t size;
    uint32_t flags;        /* BOUGH_BOARD_ values */
    int32_t width, height; /* up to BOUGH_MAX_BOARD_SIDE */
    void (*look_at)(const void *state, bough_spot at,
                    bough_square *out); /* says what is on a square */

    /* Optional from here on. */

    /* Writes one of a legal move's gestures and returns 1, or returns 0 past the last. */
    int (*gesture_of)(const void *state, bough_move move, uint32_t index, bough_gesture *out);
    /* Writes the board's size, in place of `width` and `height`, where variants differ. */
    void (*measure)(const void *state, int32_t *width, int32_t *height);
    /* At most BOUGH_MAX_PIECES, and then one with a NULL name. Default: stones, X and O. */
    const bough_piece *pieces;
} bough_board;

/* A command of the game's own. `run` gets the position that the options name, and the operands,
 * which end with NULL. It returns the exit status. */
typedef struct bough_command {
    const char *name;    /* as it is typed */
    const char *operand; /* such as "FILE", "[FILE]" if optional, or "FILE..."; NULL for none */
    const char *help;    /* one line */
    int (*run)(bough_record *position, char **operands); /* returns the exit status */
} bough_command;

/* bough_kit.flags: what to tell a player when the game's `forced` holds */
enum { BOUGH_FORCED_BY_CHECK = 1, BOUGH_FORCED_TO_CAPTURE = 2 };

enum { BOUGH_NO_VARIANT = -1 }; /* no variant was named; variants count from 0 */

/* What the commands know of a game. Texts are written as snprintf does. */
typedef struct bough_kit {
    uint32_t size;
    uint32_t flags;         /* such as what to say where `forced` holds */
    const bough_game *game; /* the rules */
    const void *start;      /* the state that games begin from */

    /* Optional from here on. */

    const char *program;                    /* its name in messages; default from `argv` */
    const char *players[BOUGH_MAX_PLAYERS]; /* default "First", "Second" and so on */
    uint32_t level;                         /* at which `play` begins; default the highest */
    uint32_t bench_depth;                   /* default: a count of nodes */
    bough_score score_unit;                 /* such as a pawn, that scores are shown in */
    uint32_t reserved;

    /* With a board, two players get a full screen. */
    const bough_board *board;
    /* Writes what `viewer` may see. The text is shown in place of a board, or beside it. */
    int (*describe)(const void *state, int viewer, char *out, int capacity);
    /* Reads a move. Without this, the text is compared with those of the legal moves. */
    bough_status (*read_move)(const void *state, const char *text, bough_move *move,
                              bough_error *error);
    /* For games that number moves in pairs. Sets `*second` to 1 for the second of a pair. */
    uint32_t (*move_number)(const void *state, int *second);
    /* Names any ending but repetition, such as "checkmate". */
    const char *(*ending_text)(const void *state, uint32_t ending);
    /* Returns a result's text, such as "1-0". `winner` is -1 for a draw. */
    const char *(*result_text)(const void *state, int winner);
    /* Names one term of the evaluation and gives its score for player 0; NULL past the last. */
    const char *(*term)(const void *state, uint32_t index, bough_score *score);

    /* Fills a state from text, in place of `start` and the game's `state_from_text`. `text` is NULL
     * for the start. */
    bough_status (*set_up)(int variant, const char *text, void *state, bough_error *error);
    /* Such as "english|russian", the default first. They need `set_up`. */
    const char *variants;
    /* Returns the rules of a state's variant. They have the `state_size` and `players` of `game`.
     */
    const bough_game *(*game_of)(const void *state);
    /* Replaces a start by one drawn by lot, for `play`. */
    void (*shuffle)(int variant, uint64_t seed, void *state);
    /* Makes it the turn of `player`, for the option --starts. */
    void (*give_turn)(void *state, int player);

    /* Files of games, and of tests with EPD's operations as tags. A reader returns BOUGH_END after
     * the last, and has moved on after a bad one. `play` keeps its games if the kit has
     * `extension`, `read_game` and `write_game`.
     */
    const char *extension;
    bough_status (*read_game)(bough_reader *reader, int variant, bough_transcript *game,
                              bough_error *error);
    bough_status (*write_game)(const bough_transcript *game, bough_write_fn write, void *user,
                               bough_error *error);
    bough_status (*read_test)(bough_reader *reader, int variant, bough_transcript *test,
                              bough_error *error);

    /* A command that takes no options, and also runs if none is named and there is no terminal. */
    const bough_command *protocol;
    const bough_command *commands; /* ending with a NULL name */

    /* The bytes of the book that `play` opens from in the variant of `state`; NULL for none. */
    const void *(*book)(const void *state, size_t *size);

    uint64_t reserved2;
    const bough_uci *uci; /* what the game adds to UCI */
} bough_kit;

/* Runs the command that the arguments name, and returns the exit status. Call it once, from main:
 * it prints, handles signals, and exits if memory runs out or a callback breaks its contract. */
BOUGH_API int bough_main(const bough_kit *kit, int argc, char **argv);

#ifdef __cplusplus
}
#endif
#endif
