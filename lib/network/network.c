/* Makes, loads and destroys a network. */
#include "network/network.h"

#include "base/file.h"
#include "base/layout.h"

static bough_network *lay_out_network(layout *l, const shape *s)
{
    bough_network parts = {.shape = *s, .kernels = bough_kernels_for_this_cpu(), .output_one = 1};
    bough_network *n = carve(l, sizeof *n);
    parts.rows = carve(l, sizeof(int16_t) * (s->features + 1) * s->hidden);
    parts.outputs = carve(l, sizeof(int16_t) * s->heads * s->sides * s->hidden);
    parts.output_biases = carve(l, sizeof(int32_t) * s->heads);
    parts.move_rows = carve(l, sizeof(int16_t) * policy_weights(s));
    parts.start = carve(l, s->inputs == FROM_BYTES ? s->input_size : 0);
    parts.footprints = carve(l, has_move_patterns(s) ? sizeof(footprint) * FOOTPRINTS : 0);
    bough_lay_out_patterns(&parts.patterns, l, &s->board, &s->patterns, s->plain_features);
    if (!n)
        return NULL;
    *n = parts;
    n->bias = n->rows + s->features * s->hidden;
    if (s->has_policy) {
        n->move_biases = n->move_rows + MOVE_SLOTS * s->hidden;
        n->pairs = n->move_biases + MOVE_SLOTS;
        n->move_patterns = n->pairs + PAIRS;
    }
    return n;
}

static size_t input_bytes(const shape *s)
{
    if (s->inputs == FROM_LISTS)
        return sizeof(uint16_t) * (1 + BOUGH_MAX_SEEN_FEATURES);
    if (s->inputs == FROM_PLANES)
        return sizeof(uint64_t) * s->input_size;
    return s->inputs == FROM_BYTES ? s->input_size : 0;
}

bough_network *bough_network_create(const bough_game *game, const shape *s, budget *memory)
{
    layout measured = {0};
    lay_out_network(&measured, s);
    bough_network *n =
        lay_out_network(&(layout){.block = bough_budget_take(memory, measured.used)}, s);
    if (!n)
        return NULL;
    n->memory = *memory;
    n->places_offset = sizeof(int16_t) * s->hidden + round_up(input_bytes(s), CACHE_LINE);
    n->codes_offset = n->places_offset + round_up(places_of(&s->board), CACHE_LINE);
    n->accumulator_bytes =
        n->codes_offset + sizeof(uint16_t) * round_up(s->patterns.windows, CODES_AT_ONCE);
    bough_header_write(n->header, &bough_network_kind, bough_network_kind.latest_version, game);
    return n;
}

void bough_accumulators_clear(const bough_network *n, accumulator *accumulators)
{
    size_t sum_bytes = sizeof(int16_t) * n->shape.hidden;
    for (int player = 0; player < n->shape.accumulators; player++) {
        char *v = memcpy(accumulator_of(n, accumulators, player), n->bias, sum_bytes);
        memset(v + sum_bytes, 0,
               n->shape.inputs == FROM_LISTS ? sizeof(uint16_t) : n->places_offset - sum_bytes);
        memset(v + n->places_offset, n->shape.board.values[0], n->codes_offset - n->places_offset);
        memcpy(v + n->codes_offset, n->patterns.empty_codes,
               n->accumulator_bytes - n->codes_offset);
        if (n->shape.inputs == FROM_BYTES)
            memcpy(v + sum_bytes, n->start, n->shape.input_size);
    }
}

bough_status bough_check_board(const board_layout *b, const bough_game *game, const char *source,
                               bough_error *error)
{
    if (!b->source || bough_board_fits(b, game))
        return BOUGH_OK;
    return bough_fail(error, BOUGH_ERROR_INPUT,
                      "%s is for another game: one with a board of %u by %u, and %u kinds of cell",
                      source, b->width, b->height, b->kinds);
}

bough_status bough_check_network(const bough_network *n, const bough_game *game, const char *source,
                                 bough_error *error)
{
    const shape *s = &n->shape;
    size_t sizes[] = {s->input_size, (size_t)s->players, s->heads};
    bough_status status =
        bough_header_check(n->header, HEADER_BYTES, &bough_network_kind, game, source, error);
    if (status || (status = bough_check_shape(game, s->inputs, sizes, source, error)))
        return status;
    return bough_check_board(&s->board, game, source, error);
}

static bough_status begin_loading(bough_game *adopted, const bough_game *game, const void *source,
                                  const bough_allocator *allocator, budget *memory,
                                  bough_network **network, bough_error *error)
{
    if (network)
        *network = NULL;
    if (!source || !network)
        return bad_argument(error, "loading a network needs a source, and a place for it");
    bough_status status = bough_game_adopt(adopted, game, error);
    return status ? status : bough_budget_init(memory, allocator, 0, error);
}

bough_status bough_network_from_memory(const bough_game *game, const void *bytes, size_t size,
                                       const bough_allocator *allocator, bough_network **network,
                                       bough_error *error)
{
    bough_game adopted;
    budget memory;
    bough_status status = begin_loading(&adopted, game, bytes, allocator, &memory, network, error);
    return status ? status
                  : bough_network_decode(&adopted, bytes, size, "the network's data", &memory,
                                         network, error);
}

bough_status bough_network_from_file(const bough_game *game, const char *path,
                                     const bough_allocator *allocator, bough_network **network,
                                     bough_error *error)
{
    bough_game adopted;
    budget memory;
    bough_status status = begin_loading(&adopted, game, path, allocator, &memory, network, error);
    if (status)
        return status;
    file f;
    if ((status = bough_file_open(&f, path, error)))
        return status;
    buffer bytes = {0};
    size_t size = 0;
    /* What does not begin like a network may be endless. */
    status = bough_file_read_rest(&f, &memory, &bytes, &size, 0, error);
    if (!status &&
        !(status =
              bough_header_check(bytes.data, size, &bough_network_kind, &adopted, path, error)) &&
        !(status = bough_file_read_rest(&f, &memory, &bytes, &size,
                                        bough_largest_network_file(&adopted), error)))
        status = bough_network_decode(&adopted, bytes.data, size, path,
                                      &(budget){memory.allocator, memory.limit, 0}, network, error);
    bough_buffer_release(&memory, &bytes);
    bough_file_close(&f);
    return status;
}

void bough_network_destroy(bough_network *network)
{
    if (network)
        bough_budget_release(&network->memory, network);
}
