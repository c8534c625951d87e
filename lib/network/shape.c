#include "network/shape.h"

/* Takes the widest digits that leave few enough features. A whole byte of a bitboard is a pattern.
 */
static void choose_digits(shape *s, size_t most_features)
{
    for (s->digit_bits = 8;; s->digit_bits /= 2) {
        s->features = 8 * s->input_size / (size_t)s->digit_bits << s->digit_bits;
        if (s->features <= most_features || s->digit_bits == 2)
            return;
    }
}

shape bough_shape_of(const bough_game *game, input_kind inputs, size_t hidden, bool has_policy)
{
    size_t askers = game->players == 2 ? 1 : game->players;
    shape s = {.inputs = inputs,
               .hidden = hidden,
               .players = (int)game->players,
               .accumulators = (int)game->players,
               .sides = game->players == 2 ? 2 : 1,
               .heads = askers + has_chance(game),
               .has_policy = has_policy};
    if (inputs == FROM_PLANES) {
        s.input_size = game->plane_count;
        s.features = s.input_size * PLANE_BITS;
    } else if (inputs == FROM_LISTS) {
        s.features = s.input_size = game->feature_count;
    } else if (inputs == FROM_CELLS) {
        s.input_size = game->cell_kinds;
    } else if (game->state_size <= LARGEST_RAW_STATE) {
        s.input_size = game->state_size;
        choose_digits(&s, MAX_FEATURES);
        s.accumulators = 1;
        s.sides = 1;
        s.heads = (game->players + has_chance(game)) * askers;
    }
    s.plain_features = s.features;
    return s;
}

bool bough_shape_add_board(shape *s, const board_layout *b)
{
    shape wider = *s;
    if (s->inputs == FROM_BYTES)
        choose_digits(&wider, MAX_FEATURES - MOST_PATTERN_FEATURES);
    else
        wider.features = s->plain_features;
    wider.plain_features = wider.features;
    wider.board = *b;
    wider.patterns = bough_count_patterns(b);
    wider.features += wider.patterns.features;
    if (wider.features <= MAX_FEATURES)
        *s = wider;
    return wider.features <= MAX_FEATURES;
}

bough_status bough_shape_new(shape *s, const bough_game *game, size_t hidden, bool has_policy,
                             bough_error *error)
{
    *s = bough_shape_of(game, inputs_of(game), hidden, has_policy);
    board_layout cells = bough_board_of_cells(game);
    if (game->cells)
        bough_shape_add_board(s, &cells);
    if (s->input_size)
        return BOUGH_OK;
    return bough_fail(
        error, BOUGH_ERROR_LIMIT,
        "a state of over %d bytes needs the cells, planes or features callback to be learned",
        LARGEST_RAW_STATE);
}

bough_status bough_check_shape(const bough_game *game, input_kind inputs, const size_t sizes[3],
                               const char *source, bough_error *error)
{
    static const char *const names[] = {"planes", "features", "bytes in a state", "kinds of cell"};
    shape ours = bough_shape_of(game, inputs, 0, false);
    if (ours.input_size != sizes[0] || !sizes[0])
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: one with %zu %s, not %zu", source, sizes[0],
                          names[inputs], ours.input_size);
    if (game->players != sizes[1] || ours.heads != sizes[2])
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: one with other players, or other chance",
                          source);
    return BOUGH_OK;
}

int bough_ask_features(const bough_game *game, const void *state, int player, uint16_t *out)
{
    int count = game->features(game->user, state, player, out, BOUGH_MAX_SEEN_FEATURES);
    uint16_t highest = 0;
    if ((unsigned)count > BOUGH_MAX_SEEN_FEATURES)
        return -1;
    for (int i = 0; i < count; i++)
        highest = out[i] > highest ? out[i] : highest;
    return highest < game->feature_count ? count : -1;
}

bough_status bough_bad_features(const bough_game *game, bough_error *error)
{
    return bough_fail(
        error, BOUGH_ERROR_CALLBACK,
        "features() must list from 0 to %d numbers, each below the feature_count of %u",
        BOUGH_MAX_SEEN_FEATURES, game->feature_count);
}

bough_status bough_bad_cells(const bough_game *game, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "cells() must write %u cells, each below the cell_kinds of %u",
                      game->board_width * game->board_height, game->cell_kinds);
}
