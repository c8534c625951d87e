/* The arithmetic of a network in a search. What uses vectors is in infer_kernels.h. */
#include "network/network.h"

enum {
    MOST_CHANGES = MAX_PLANES * PLANE_BITS + 64,
    MOST_REGISTERS = 8 /* that hold sums at once */
};

/* The features in which two accumulators differ. */
typedef struct feature_changes {
    size_t count;
    struct {
        uint16_t feature;
        int16_t sign; /* 1 if it has come, and -1 if it has gone */
    } list[MOST_CHANGES];
} feature_changes;

/* A change that is not `real` is written over by the next. */
static inline void note_change(feature_changes *c, uint16_t feature, int sign, bool real)
{
    c->list[c->count].feature = feature;
    c->list[c->count].sign = (int16_t)sign;
    c->count += real;
}

static ALWAYS_INLINE void list_plane_changes(const uint64_t *before, const uint64_t *after,
                                             size_t plane_count, feature_changes *out)
{
    uint32_t changed = 0;
    size_t count = 0;
    for (size_t plane = plane_count; plane-- > 0;)
        changed = 2 * changed + (before[plane] != after[plane]);
    for (; changed; changed &= changed - 1) {
        int plane = lowest_bit(changed);
        for (uint64_t bits = before[plane] ^ after[plane]; bits; bits &= bits - 1, count++) {
            int bit = lowest_bit(bits);
            out->list[count].feature = (uint16_t)(plane * PLANE_BITS + bit);
            out->list[count].sign = (int16_t)(2 * (int)(after[plane] >> bit & 1) - 1);
        }
    }
    out->count = count;
}

/* `was` and `is` are how the byte differs from the start's. */
static inline void note_byte(feature_changes *c, const shape *s, size_t byte, unsigned was,
                             unsigned is)
{
    if (s->digit_bits == 8) {
        note_change(c, (uint16_t)(byte << 8 | was), -1, was);
        note_change(c, (uint16_t)(byte << 8 | is), 1, is);
        return;
    }
    for (int shift = 0; shift < 8; shift += s->digit_bits) {
        uint16_t gone = digit_feature(s, byte, shift, was);
        uint16_t come = digit_feature(s, byte, shift, is);
        note_change(c, gone, -1, gone != come);
        note_change(c, come, 1, gone != come);
    }
}

/* Of a bit for each byte, keeps those of the first `count`. */
static inline uint64_t first_bytes(uint64_t bytes, size_t count)
{
    return count < 64 ? bytes & (((uint64_t)1 << count) - 1) : bytes;
}

/* Of a bit for each byte, leaves one for each pair, at the pair's first byte. */
static inline uint64_t by_pairs(uint64_t bytes)
{
    return (bytes | bytes >> 1) & 0x5555555555555555;
}

#define KERNEL_FILE "network/infer_kernels.h"
#include "base/each_isa.h"

kernels bough_kernels_for_this_cpu(void)
{
    return FOR_THIS_CPU(inference);
}

bough_status bough_update_from_features(const bough_network *n, const bough_game *game,
                                        const void *state, int player, const accumulator *from,
                                        accumulator *to, bough_error *error)
{
    uint16_t list[BOUGH_MAX_SEEN_FEATURES];
    int count = game->features(game->user, state, player, list, BOUGH_MAX_SEEN_FEATURES);
    if ((unsigned)count > BOUGH_MAX_SEEN_FEATURES ||
        !n->kernels.update_from_list(n, from, list, count, to))
        return bough_bad_features(game, error);
    return BOUGH_OK;
}

bough_status bough_update_from_board(const bough_network *n, const bough_game *game,
                                     const void *state, int player, const accumulator *from,
                                     accumulator *to, bough_error *error)
{
    _Alignas(CACHE_LINE) uint8_t places[PLACES_ROOM];
    bough_read_board(&n->shape.board, game, state, player, places);
    if (n->shape.inputs == FROM_CELLS)
        memmove(to, from, sizeof(int16_t) * n->shape.hidden);
    return n->kernels.update_patterns(n, from, places, to) ? BOUGH_OK
                                                           : bough_bad_cells(game, error);
}
