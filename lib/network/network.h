/* An efficiently updatable neural network (NNUE), quantised to whole numbers.
 *
 * Each feature has a row of weights. An accumulator is the bias plus the rows of the
 * features that it has, and its units are that clipped to 0..1 and squared. A weighted sum of the
 * units is the value, which counts leads of one `unit`. Other sums of them say how good each move
 * looks. */
#ifndef LIB_NETWORK_NETWORK_H
#define LIB_NETWORK_NETWORK_H

#include "base/memory.h"
#include "network/shape.h"

#include <bough/learn.h>

enum {
    HIDDEN_ONE = 255,         /* stands for 1 in an accumulator */
    POLICY_ONE = 256,         /* and in a move's weights, where 1 doubles its prior */
    MOST_OUTPUT_WEIGHT = 127, /* so that a weight times a clipped unit fits 16 bits */
    OUTPUT_SUM_UNITS = 128,   /* the sum of this many products fits 32 bits */
    MOST_MOVE_WEIGHT = 4095,
    WHOLE_PRIOR = UINT16_MAX
};

/* How the default search should use a network. The values are those in files. */
typedef enum style {
    AS_EVALUATION, /* in place of `evaluate` */
    BY_VALUES,     /* Monte Carlo search with its priors, and its value at the leaves */
    BY_BOTH,       /* the same, with half a say for playouts */
    BY_PLAYOUTS,   /* with its priors only */
    NOT_YET,       /* not at all, since it has won no match */
    STYLES
} style;

/* An accumulator, followed by the inputs that it was made from. */
typedef struct accumulator accumulator;

typedef struct kernels {
    /* Each makes `to` the accumulator of its inputs, from any other. `to` may be `from`. A list
     * with a feature that the network lacks gives false, and changes nothing. */
    void (*update_from_planes)(const bough_network *n, const accumulator *from,
                               const uint64_t *planes, accumulator *to);
    bool (*update_from_list)(const bough_network *n, const accumulator *from, const uint16_t *list,
                             int count, accumulator *to);
    void (*update_from_bytes)(const bough_network *n, const accumulator *from, const void *state,
                              accumulator *to);
    /* Follows one of those, and adds to `to` how the board has changed since `from`. False for a
     * cell that is out of range, which then counts as empty. */
    bool (*update_patterns)(const bough_network *n, const accumulator *from, const uint8_t *places,
                            accumulator *to);
    int64_t (*output_layer)(const accumulator *v, const int16_t *weights, size_t hidden);
    /* Adds what the position says of each move to its logit. */
    void (*policy_logits)(const bough_network *n, const accumulator *v, const uint16_t *slots,
                          int count, int32_t *logits);
} kernels;

kernels bough_kernels_for_this_cpu(void);

struct bough_network {
    budget memory;
    unsigned char header[HEADER_BYTES];
    shape shape;
    kernels kernels;
    size_t accumulator_bytes;
    size_t places_offset, codes_offset; /* within an accumulator */
    style style;
    int32_t output_one; /* stands for 1 in an output weight */
    bough_score unit;   /* the margin that an output of 1 means; 0: the game's scale */

    int16_t *rows, *bias; /* end to end */
    int16_t *outputs;
    int32_t *output_biases;
    int16_t *move_rows, *move_biases, *pairs, *move_patterns; /* end to end, if there is a policy */
    footprint *footprints;
    pattern_set patterns;
    unsigned char *start; /* from which bytes differ */
};

extern const file_kind bough_network_kind;

/* A network of zeros, in one block of `memory`; NULL if there is none. */
bough_network *bough_network_create(const bough_game *game, const shape *s, budget *memory);

/* Checks a file's bytes, and makes a network of them. */
bough_status bough_network_decode(const bough_game *game, const unsigned char *bytes, size_t size,
                                  const char *source, budget *memory, bough_network **network,
                                  bough_error *error);

/* No file for this game is larger. */
size_t bough_largest_network_file(const bough_game *game);

/* With `backup`, it writes as bough_save_file does, and otherwise as bough_replace_file does. */
bough_status bough_network_write(const bough_network *n, const char *path, uint32_t *backup,
                                 budget *memory, bough_error *error);

/* Each refuses what is for another game. */
bough_status bough_check_board(const board_layout *b, const bough_game *game, const char *source,
                               bough_error *error);
bough_status bough_check_network(const bough_network *n, const bough_game *game, const char *source,
                                 bough_error *error);

/* For a network that no match has found a style for. */
static inline style plain_style(const bough_game *game)
{
    return game->players > 2 || has_secrets(game) ? BY_VALUES : AS_EVALUATION;
}

static inline bool wants_monte_carlo(const bough_network *n)
{
    return n->style != AS_EVALUATION && n->style != NOT_YET;
}

/* The accumulators of one position lie end to end. */
static inline size_t accumulators_bytes(const bough_network *n)
{
    return n ? n->accumulator_bytes * (size_t)n->shape.accumulators : 0;
}

static inline accumulator *accumulator_of(const bough_network *n, const accumulator *accumulators,
                                          int player)
{
    return (accumulator *)((char *)accumulators +
                           (n->shape.accumulators > 1 ? n->accumulator_bytes * (size_t)player : 0));
}

static inline int16_t *sums_of(const accumulator *a)
{
    return (int16_t *)a;
}

static inline void *inputs_in(const bough_network *n, const accumulator *a)
{
    return sums_of(a) + n->shape.hidden;
}

static inline bool sees_planes(const bough_network *n)
{
    return n && n->shape.inputs == FROM_PLANES;
}

static inline const uint64_t *planes_in(const bough_network *n, const accumulator *a)
{
    return inputs_in(n, a);
}

/* Makes them the accumulators of nothing. */
void bough_accumulators_clear(const bough_network *n, accumulator *accumulators);

/* The two rarer steps of network_update. */
bough_status bough_update_from_features(const bough_network *n, const bough_game *game,
                                        const void *state, int player, const accumulator *from,
                                        accumulator *to, bough_error *error);
bough_status bough_update_from_board(const bough_network *n, const bough_game *game,
                                     const void *state, int player, const accumulator *from,
                                     accumulator *to, bough_error *error);

/* Makes `to` the accumulators of a state, from any others. It fails if `features` or `cells` gives
 * a bad answer. */
static inline bough_status network_update(const bough_network *n, const bough_game *game,
                                          const void *state, const accumulator *from,
                                          accumulator *to, bough_error *error)
{
    bough_status status = BOUGH_OK;
    for (int player = 0; player < n->shape.accumulators && !status; player++) {
        const accumulator *source = accumulator_of(n, from, player);
        accumulator *own = accumulator_of(n, to, player);
        if (n->shape.inputs == FROM_PLANES) {
            uint64_t planes[MAX_PLANES];
            game->planes(game->user, state, player, planes);
            n->kernels.update_from_planes(n, source, planes, own);
        } else if (n->shape.inputs == FROM_BYTES) {
            n->kernels.update_from_bytes(n, source, state, own);
        } else if (n->shape.inputs == FROM_LISTS) {
            status = bough_update_from_features(n, game, state, player, source, own, error);
        }
        if (n->shape.board.source && !status)
            status = bough_update_from_board(n, game, state, player, source, own, error);
    }
    return status;
}

/* One that stands for 1 is HIDDEN_ONE times `output_one`. */
static inline int64_t network_output(const bough_network *n, const accumulator *accumulators,
                                     int mover, int asker)
{
    size_t hidden = n->shape.hidden;
    size_t head = head_of(&n->shape, mover, asker);
    const int16_t *weights = n->outputs + head * n->shape.sides * hidden;
    int64_t sum = n->kernels.output_layer(accumulator_of(n, accumulators, asker), weights, hidden);
    if (n->shape.sides == 2)
        sum += n->kernels.output_layer(accumulator_of(n, accumulators, !asker), weights + hidden,
                                       hidden);
    return sum / HIDDEN_ONE + (int64_t)n->output_biases[head] * HIDDEN_ONE;
}

static inline bough_score network_unit(const bough_network *n, const bough_game *game)
{
    return n->unit ? n->unit : learned_scale(game);
}

static inline bough_score score_of_output(const bough_network *n, const bough_game *game,
                                          int64_t output)
{
    int64_t score = output * network_unit(n, game) / ((int64_t)HIDDEN_ONE * n->output_one);
    if (score < -BOUGH_SCORE_MAX || score > BOUGH_SCORE_MAX)
        return score < 0 ? -BOUGH_SCORE_MAX : BOUGH_SCORE_MAX;
    return (bough_score)score;
}

/* For the mover, in a game of two without chance. */
static inline bough_score network_score(const bough_network *n, const bough_game *game,
                                        const accumulator *accumulators, int mover)
{
    return score_of_output(n, game, network_output(n, accumulators, mover, mover));
}

/* Each player's lead, in the units of a score but not rounded. */
void bough_network_leads(const bough_network *n, const bough_game *game,
                         const accumulator *accumulators, int mover, double leads[]);

/* The logits of the mover's moves, which are given by their slots. */
static inline void network_policy_logits(const bough_network *n, const accumulator *accumulators,
                                         int mover, bough_move last_move, const uint16_t *slots,
                                         int count, int32_t *logits)
{
    uint16_t earlier = move_slot(mover, last_move);
    for (int i = 0; i < count; i++)
        logits[i] = n->move_biases[slots[i]] + n->pairs[pair_slot(earlier, slots[i])];
    n->kernels.policy_logits(n, accumulator_of(n, accumulators, mover), slots, count, logits);
}

/* Adds to the logits what the patterns around each move say: all of them, or only the quick ones.
 */
void bough_add_move_patterns(const bough_network *n, const surroundings *s, int mover,
                             const bough_move *moves, int count, bool only_quick, int32_t *logits);

/* Turns the logits of moves into weights of at most 32768, in place, and returns their sum. */
int32_t bough_exponentiate(int32_t *logits, int count);

/* Turns the logits of moves into shares of WHOLE_PRIOR, in place. */
void bough_softmax(int32_t *logits, int count);

#endif
