/* A network in floating point, as it is trained. All its weights lie in rows of `hidden`, and a
 * step moves only the rows that its batch touched.
 *
 * A feature's row is the sum of its own and those of its groups: its plane, rank and file, or the
 * bits of its digit. So a rare feature learns from its neighbours, and fewer games are needed. A
 * pattern has no groups, and nor has a cell, whose bits mean nothing by themselves. */
#ifndef LIB_LEARN_MODEL_H
#define LIB_LEARN_MODEL_H

#include "learn/example.h"
#include "network/network.h"

/* A position to learn from. */
typedef struct sample {
    float target; /* the reward to expect; a margin counts in the model's units */
    uint16_t head;
    uint16_t counts[2];          /* of the asker's features, and the other's */
    uint16_t move_count;         /* 0 if it says nothing of moves */
    uint16_t earlier;            /* the slot of the move that led here */
    uint16_t mark_numbers;       /* how many numbers describe the moves' patterns */
    uint8_t shares[MOST_SHARES]; /* that the first moves should get */
    /* The features, and then the moves' slots. With patterns, each move then has a count of its
     * marks, and the features of each mark. */
    uint16_t numbers[];
} sample;

enum { MOST_GROUPS = 8, MOST_STUDIED_MOVES = 48 };

/* What a row is for. They lie in this order. */
typedef enum part { OWN, BIAS, GROUPS, OUTPUTS, OUTPUT_BIASES, MOVE_ROWS, MOVE_BIASES, PARTS } part;

/* How much of Adam's two averages is more than the zeros that they began as. */
typedef struct bias_correction {
    float momentum, variance;
} bias_correction;

typedef struct model {
    shape shape;
    bough_score unit;     /* the margin that an output of 1 means; 0 where margins do not count */
    size_t width, height; /* of the board, if that is known */
    size_t block, blocks; /* features that make a plane, and how many planes */
    size_t first[PARTS + 1];
    uint64_t seed;

    /* What a checkpoint holds, end to end. The memory is released through `weights`. */
    float *weights, *momentum, *variance;
    bias_correction *bias_corrections;
    footprint *footprints;
    uint8_t *sightings; /* of each footprint */
    size_t kept_bytes;

    unsigned char *start; /* from which bytes differ */
    float *fused;         /* the whole row of each feature that is touched */
    uint32_t *touched;    /* the rows of the current batch */
    size_t touched_count;
    uint32_t *uses; /* of each row, in that batch */
    size_t batch;   /* its samples */
    pattern_set patterns;
    uint8_t *board; /* room for one, with its margin */
} model;

static inline size_t weights_in(const model *m)
{
    return m->first[PARTS] * m->shape.hidden;
}

/* Where a part begins, among the weights or in a gradient. */
static inline size_t offset_of(const model *m, part p)
{
    return m->first[p] * m->shape.hidden;
}

/* Whether a feature is a digit of a cell, in a board of bytes that was found in the state. */
static inline bool is_digit_of_cell(const shape *s, size_t feature)
{
    size_t byte = (feature >> s->digit_bits) * (size_t)s->digit_bits / 8;
    return s->board.source == IN_BYTES &&
           byte - s->board.offset < places_of(&s->board) * s->board.step;
}

/* Writes the rows of a feature's groups, and returns how many. */
static inline int groups_of(const model *m, size_t feature, size_t rows[MOST_GROUPS])
{
    int count = 0;
    int bits = m->shape.digit_bits;
    if (feature >= m->shape.plain_features || is_digit_of_cell(&m->shape, feature))
        return 0;
    if (m->shape.inputs == FROM_BYTES) {
        for (size_t digit = feature % ((size_t)1 << bits); digit; digit &= digit - 1)
            rows[count++] =
                m->first[GROUPS] + (feature >> bits) * (size_t)bits + (size_t)lowest_bit(digit);
    } else if (feature < m->blocks * m->block) {
        size_t plane = feature / m->block;
        size_t cell = feature % m->block;
        size_t lines = m->first[GROUPS] + m->blocks + plane * (m->height + m->width);
        rows[count++] = m->first[GROUPS] + plane;
        if (cell < m->width * m->height) {
            rows[count++] = lines + cell / m->width;
            rows[count++] = lines + m->height + cell % m->width;
        }
    }
    return count;
}

/* A model with random first weights. False if memory runs out. */
bool bough_model_create(model *m, const bough_game *game, const shape *s, uint64_t seed,
                        budget *memory);

/* Gives a feature's row its first weights, unless it has some. Rows that are never seen stay zero.
 */
void bough_model_wake(model *m, size_t feature);

/* Gives another chance to the units that no position of a batch has used, as its gradient shows. */
void bough_model_revive(model *m, const float *gradient);

/* Takes the weights of a network, and then judges as it does. The network may have fewer hidden
 * units, no priors or no board. */
void bough_model_import(model *m, const bough_network *n, const bough_game *game);

/* The network in whole numbers, or NULL if memory runs out. */
bough_network *bough_model_export(const model *m, const bough_game *game, budget *memory);

/* In checkpoint.c. One belongs to this kind of machine, and to the settings that gave `run`. */
bough_status bough_model_save(const model *m, uint64_t run, uint32_t epoch, const char *path,
                              budget *memory, bough_error *error);

/* Sets `*epoch` to 0 if there is no checkpoint. */
bough_status bough_model_restore(model *m, uint64_t run, uint32_t *epoch, const char *path,
                                 bough_error *error);

#endif
