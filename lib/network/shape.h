/* What a network sees of a game, and the sizes that follow from that.
 *
 * Its features are the bits of the game's planes, or those that the game lists, or else the digits
 * of the state's bytes. A digit counts by how it differs from the start's, so that bytes which
 * never change, such as a pointer's, are no features at all. Where there is a board, its patterns
 * follow those features. */
#ifndef LIB_NETWORK_SHAPE_H
#define LIB_NETWORK_SHAPE_H

#include "game/file_header.h"
#include "network/move_patterns.h"
#include "network/patterns.h"
#include "network/tally.h"

enum {
    HIDDEN_STEP = 32,
    MOST_HIDDEN = 1024,
    LARGEST_RAW_STATE = 4096,
    LARGEST_STATE_WITH_BOARD = 2048
};

/* Moves are hashed to slots, and so is each pair of a move and the one before it. */
enum {
    MOVE_SLOT_BITS = 12,
    MOVE_SLOTS = 1 << MOVE_SLOT_BITS,
    PAIR_BITS = 15,
    PAIRS = 1 << PAIR_BITS
};

/* The values are those in files. */
typedef enum input_kind { FROM_PLANES, FROM_LISTS, FROM_BYTES, FROM_CELLS /* alone */ } input_kind;

typedef struct shape {
    input_kind inputs;
    size_t input_size; /* the game's plane_count, feature_count, state_size or cell_kinds */
    size_t features, hidden;
    size_t plain_features; /* that come before the patterns */
    board_layout board;
    pattern_counts patterns;
    tally tally; /* only with the state's bytes */
    int digit_bits;
    int players;
    int accumulators; /* of a position: one for each player, or one of its bytes */
    size_t sides;     /* the accumulators that one output weighs */
    size_t heads;     /* sets of output weights (buckets), by who moves and who asks */
    bool has_policy;
} shape;

/* Of a new network. */
static inline input_kind inputs_of(const bough_game *game)
{
    if (game->features)
        return FROM_LISTS;
    if (game->planes)
        return FROM_PLANES;
    return game->cells && game->state_size > LARGEST_STATE_WITH_BOARD ? FROM_CELLS : FROM_BYTES;
}

/* `input_size` is 0 if the game does not give these inputs, or its state is too large. */
shape bough_shape_of(const bough_game *game, input_kind inputs, size_t hidden, bool has_policy);

/* Adds a board's patterns. False, with nothing changed, if the other features leave no room. */
bool bough_shape_add_board(shape *s, const board_layout *b);

/* The shape of a new network, with the board of the game's `cells`, or the reason why the game can
 * have none. */
bough_status bough_shape_new(shape *s, const bough_game *game, size_t hidden, bool has_policy,
                             bough_error *error);

/* Refuses the game unless these inputs give it this `input_size`, and so many players and heads. */
bough_status bough_check_shape(const bough_game *game, input_kind inputs, const size_t sizes[3],
                               const char *source, bough_error *error);

/* A row and a bias for each move's slot, and a bias for each pair. */
static inline size_t slot_weights(const shape *s)
{
    return s->has_policy ? MOVE_SLOTS * (s->hidden + 1) + PAIRS : 0;
}

static inline bool has_move_patterns(const shape *s)
{
    return s->has_policy && s->board.source;
}

/* Those of the moves' patterns come last. */
static inline size_t policy_weights(const shape *s)
{
    return slot_weights(s) + (has_move_patterns(s) ? MOVE_PATTERNS : 0);
}

/* With two players only one is asked about, since the other's value is the opposite. */
static inline int asker_of_two(int mover)
{
    return mover == BOUGH_CHANCE ? 0 : mover;
}

static inline size_t head_of(const shape *s, int mover, int asker)
{
    int askers = s->players == 2 ? 1 : s->players;
    if (s->inputs == FROM_BYTES)
        return (size_t)min_int(mover, s->players) * (size_t)askers + (size_t)(asker % askers);
    return (size_t)(mover == BOUGH_CHANCE ? askers : mover - asker + (mover < asker) * s->players);
}

static inline uint16_t move_slot(int mover, bough_move move)
{
    return (uint16_t)(footprint_slot(mover, move) >> (FOOTPRINT_BITS - MOVE_SLOT_BITS));
}

/* `earlier` is the slot that the last move would have as the mover's. */
static inline size_t pair_slot(uint32_t earlier, uint32_t slot)
{
    return ((earlier * 0x9e3779b1U >> (32 - PAIR_BITS)) + slot) % PAIRS;
}

/* The feature of one digit of a byte, whose lowest bit is `shift`. */
static inline uint16_t digit_feature(const shape *s, size_t byte, int shift, unsigned difference)
{
    unsigned digit = difference >> shift & ((1U << s->digit_bits) - 1);
    return (uint16_t)((8 * byte + (size_t)shift) / (size_t)s->digit_bits << s->digit_bits | digit);
}

/* The most features that one accumulator can have. */
static inline size_t most_active_features(const shape *s)
{
    return s->patterns.windows +
           (s->inputs == FROM_LISTS ? BOUGH_MAX_SEEN_FEATURES : s->plain_features >> s->digit_bits);
}

/* Asks the game for its list. Returns the count, or -1 for a bad answer. */
int bough_ask_features(const bough_game *game, const void *state, int player, uint16_t *out);

bough_status bough_bad_features(const bough_game *game, bough_error *error);
bough_status bough_bad_cells(const bough_game *game, bough_error *error);

#endif
