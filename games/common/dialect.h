/* PGN and PDN are one format with two kinds of move. A dialect holds what differs. */
#ifndef GAMES_COMMON_DIALECT_H
#define GAMES_COMMON_DIALECT_H

#include <bough/reader.h>
#include <bough/transcript.h>

#include <stdbool.h>

/* Begins a function of this folder. Each game that is compiled as one unit has its own copy. */
#ifdef ONE_UNIT
#define COMMON static
#else
#define COMMON
#endif

enum { LONGEST_MOVE_TEXT = 256, MOST_CHOICES = 256, LARGEST_STATE = 256 };

typedef struct dialect {
    size_t state_size;
    const char *const *results; /* the words that end a game, up to a NULL */
    bool spaced_moves;          /* as in PDN: "1- 7" is one move, and "*" may mark one */

    /* Whether a text begins with something of a move's shape. */
    bool (*looks_like_move)(const char *text);

    bough_status (*read_move)(const void *state, const char *text, bough_move *move,
                              bough_error *error);
    /* Optional. Writes the moves that an ambiguous text could mean, and returns how many. */
    int (*read_choices)(const void *state, const char *text, bough_move out[MOST_CHOICES]);
    /* Optional. Adds a hop to the text of a capture, if it goes on from there. */
    bool (*add_hop)(char text[LONGEST_MOVE_TEXT], const char *hop);
    /* Optional. The result that the rules give a finished game, or NULL. */
    const char *(*result_of)(const void *state);
    /* Returns 0 for a move that is not legal. */
    int (*write_move)(const void *state, bough_move move, char *out, int capacity);
    void (*play)(void *state, bough_move move);
    /* The number of the move about to be made, and whether its maker is the second of the pair. */
    uint32_t (*move_number)(const void *state, bool *second);
} dialect;

/* A state for each open variation, and the one before its last move. */
typedef struct line_stack {
    const dialect *dialect;
    const bough_allocator *allocator;
    char *states;
    size_t capacity;
    uint32_t depth;
    bool has_moved[BOUGH_MAX_VARIATION_DEPTH + 1];
} line_stack;

COMMON bough_status bough_lines_begin(line_stack *s, const dialect *d,
                                      const bough_allocator *allocator, const void *start,
                                      bough_error *error);
COMMON void bough_lines_end(line_stack *s);
COMMON const void *bough_lines_state(const line_stack *s);

/* Follows one item of a transcript. A move must be legal. */
COMMON bough_status bough_lines_follow(line_stack *s, uint32_t kind, bough_move move,
                                       bough_error *error);

/* A tag that the writer decides. With a NULL value, the transcript's own is left out. */
typedef struct fixed_tag {
    const char *name, *value;
} fixed_tag;

/* Writes `roster` first, with its values as defaults, then `fixed`, then the other tags, then the
 * moves. Both lists end with a NULL name. Nothing is written unless all of it can be. */
COMMON bough_status bough_write_game(const dialect *d, const bough_transcript *transcript,
                                     const fixed_tag *roster, const fixed_tag *fixed,
                                     bough_write_fn write, void *user, bough_error *error);

/* How a game writes a position on a line of EPD. */
typedef struct position_format {
    size_t state_size;
    bool (*looks_like_one)(const char *line);
    /* Reads the position at the start of `*text` into `state`, and moves `*text` past it. */
    bough_status (*read)(const char **text, void *state, bough_error *error);
} position_format;

/* Reads the next line that holds a position, and keeps the operations after it as tags. `state` is
 * room for one, and what `read` finds in it is up to the caller. */
COMMON bough_status bough_read_epd(bough_reader *reader, const position_format *format, void *state,
                                   bough_transcript *transcript, bough_error *error);

#endif
