/* What a network sees of a game, and the sizes that follow from that.
 *
 * Its features are the bits of the game's planes, or those that the game lists, or else the digits
 * of the state's bytes. A digit counts by how it differs from the start's, so that bytes which
 * never change, such as a pointer's, are no features at all. */
#ifndef LIB_NETWORK_SHAPE_H
#define LIB_NETWORK_SHAPE_H

#include "game/file_header.h"

enum { HIDDEN_STEP = 32, MOST_HIDDEN = 1024, LARGEST_RAW_STATE = 4096 };

/* Moves are hashed to slots, and so is each pair of a move and the one before it. */
enum {
    MOVE_SLOT_BITS = 12,
    MOVE_SLOTS = 1 << MOVE_SLOT_BITS,
    MOST_POLICY_MOVES = MOVE_SLOTS / 4,
    PAIR_BITS = 15,
    PAIRS = 1 << PAIR_BITS
};

/* The values are those in files. */
typedef enum input_kind { FROM_PLANES, FROM_LISTS, FROM_BYTES } input_kind;

typedef struct shape {
    input_kind inputs;
    size_t input_size; /* the game's plane_count, feature_count or state_size */
    size_t features, hidden;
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
    return game->planes ? FROM_PLANES : FROM_BYTES;
}

/* `input_size` is 0 if the game does not give these inputs, or its state is too large. */
shape bough_shape_of(const bough_game *game, input_kind inputs, size_t hidden, bool has_policy);

/* The shape of a new network, or the reason why the game can have none. */
bough_status bough_shape_new(shape *s, const bough_game *game, size_t hidden, bool has_policy,
                             bough_error *error);

/* Refuses the game unless these inputs give it this `input_size`, and so many players and heads. */
bough_status bough_check_shape(const bough_game *game, input_kind inputs, const size_t sizes[3],
                               const char *source, bough_error *error);

/* A row and a bias for each move's slot, and a bias for each pair. */
static inline size_t policy_weights(const shape *s)
{
    return s->has_policy ? MOVE_SLOTS * (s->hidden + 1) + PAIRS : 0;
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
    uint64_t hash =
        ((move ^ move >> 32) + 1) * 0x9e3779b97f4a7c15 + (uint64_t)mover * 0x6a09e667f3bcc909;
    return (uint16_t)(hash >> (64 - MOVE_SLOT_BITS));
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
    if (s->inputs == FROM_BYTES)
        return s->features >> s->digit_bits;
    return s->inputs == FROM_PLANES ? s->features : BOUGH_MAX_SEEN_FEATURES;
}

/* Asks the game for its list. Returns the count, or -1 for a bad answer. */
int bough_ask_features(const bough_game *game, const void *state, int player, uint16_t *out);

bough_status bough_bad_features(const bough_game *game, bough_error *error);

#endif
