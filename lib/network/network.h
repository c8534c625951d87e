/* A network in whole numbers.
 *
 * Each bit of each plane is a feature with a row of weights. A player's accumulator is the bias
 * plus the rows of the features that the player sees. Both accumulators are clipped to 0..1 and
 * squared, and the output is a weighted sum of the mover's and the other's. It counts leads of one
 * `scale`. */
#ifndef LIB_NETWORK_NETWORK_H
#define LIB_NETWORK_NETWORK_H

#include "base/memory.h"
#include "network/header.h"

#include <bough/learn.h>

enum {
    HIDDEN_STEP = 32,
    MOST_HIDDEN = 1024,
    HIDDEN_ONE = 255,         /* stands for 1 in an accumulator */
    OUTPUT_ONE = 64,          /* and in an output weight */
    MOST_OUTPUT_WEIGHT = 127, /* so that a weight times a clipped unit fits 16 bits */
    OUTPUT_SUM_UNITS = 128    /* the sum of this many products fits 32 bits */
};

/* What one player sees, and the accumulator that follows from it. */
typedef struct view {
    uint64_t planes[MAX_PLANES];
    int16_t sums[];
} view;

typedef struct kernels {
    /* Makes `to` the accumulator of `planes`, from any other. `to` may be `from`. */
    void (*update)(const bough_network *n, const view *from, const uint64_t *planes, view *to);
    int64_t (*output)(const bough_network *n, const view *mover, const view *other);
} kernels;

extern const kernels bough_kernels_baseline, bough_kernels_avx2;

/* In a file and in the trainer, the weights lie in this order: the rows, the hidden bias, the
 * mover's and the other's output weights, and the output bias. */
struct bough_network {
    budget memory;
    unsigned char header[HEADER_BYTES];
    size_t hidden, plane_count;
    kernels kernels;
    const int16_t *bias, *outputs;
    _Alignas(CACHE_LINE) int16_t rows[];
};

extern const file_kind bough_network_kind;

/* Checks a file's bytes, and makes a network of them in one block of `memory`. */
bough_status bough_network_decode(const bough_game *game, const unsigned char *bytes, size_t size,
                                  const char *source, budget *memory, bough_network **network,
                                  bough_error *error);

/* Refuses a network that is for another game. */
static inline bough_status check_network(const bough_network *n, const bough_game *game,
                                         bough_error *error)
{
    return bough_header_check(n->header, HEADER_BYTES, &bough_network_kind, game, "the network",
                              error);
}

static inline size_t weight_count(size_t plane_count, size_t hidden)
{
    return (plane_count * PLANE_BITS + 3) * hidden + 1;
}

/* The header, the number of hidden units, the weights and a checksum. */
static inline size_t network_file_bytes(size_t plane_count, size_t hidden)
{
    return HEADER_BYTES + 4 + 2 * weight_count(plane_count, hidden) + 4;
}

static inline size_t view_bytes(const bough_network *n)
{
    return sizeof(view) + sizeof(int16_t) * n->hidden;
}

/* Makes `v` the view of an empty board. */
static inline void view_clear(const bough_network *n, view *v)
{
    memset(v->planes, 0, sizeof v->planes);
    memcpy(v->sums, n->bias, sizeof(int16_t) * n->hidden);
}

static inline bough_score network_score(const bough_network *n, const bough_game *game,
                                        const view *mover, const view *other)
{
    int64_t sum = n->kernels.output(n, mover, other) / HIDDEN_ONE +
                  (int64_t)n->outputs[2 * n->hidden] * HIDDEN_ONE;
    int64_t score = sum * learned_scale(game) / (HIDDEN_ONE * OUTPUT_ONE);
    if (score < -BOUGH_SCORE_MAX || score > BOUGH_SCORE_MAX)
        return score < 0 ? -BOUGH_SCORE_MAX : BOUGH_SCORE_MAX;
    return (bough_score)score;
}

#endif
