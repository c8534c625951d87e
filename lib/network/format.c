/* A network's file, as doc/formats.md describes it. Version 1 is read, and version 2 is also
 * written. */
#include "base/file.h"
#include "network/network.h"

#include <stdlib.h>

enum {
    TAG_BYTES = 4,
    SECTION_HEAD = 8,
    CHECKSUM_BYTES = 4,
    FIRST_OUTPUT_ONE = 64,
    ROOM_FOR_REST = 1 << 18
};
enum { MOST_OUTPUT_ONE = 1 << 12, MOST_OUTPUT_BIAS = 1 << 24 };

/* The sections, in the order of `tags`. */
enum {
    FEATURES,
    ROWS,
    START,
    BUCKETS,
    QUANTISATION,
    POLICY,
    STYLE,
    GRID,
    CHANGES,
    TALLY,
    SECTIONS
};
static const char tags[SECTIONS][TAG_BYTES + 1] = {"FEAT", "ROWS", "ZERO", "BUCK", "QUAN",
                                                   "MOVE", "PLAY", "GRID", "CHNG", "TALY"};

const file_kind bough_network_kind = {"BOUGHNET", "a network", 2, 1};

typedef struct decoding {
    const bough_game *game;
    const char *source;
    budget *memory;
    bough_error *error;
    cursor sections[SECTIONS]; /* all zero if absent */
    bough_network *made;
} decoding;

static bough_status refuse_network(const decoding *d, const char *fault)
{
    bough_fail(d->error, BOUGH_ERROR_INPUT, "%s is %s", d->source, fault);
    return BOUGH_ERROR_INPUT;
}

static size_t row_weights(const shape *s)
{
    return (s->features + 1) * s->hidden;
}

static size_t output_weights(const shape *s)
{
    return s->heads * s->sides * s->hidden;
}

static size_t largest_file(const shape *s)
{
    return 3 * (row_weights(s) + output_weights(s) + policy_weights(s)) + ROOM_FOR_REST;
}

size_t bough_largest_network_file(const bough_game *game)
{
    size_t largest = 0;
    for (input_kind inputs = FROM_PLANES; inputs <= FROM_CELLS; inputs++) {
        shape s = bough_shape_of(game, inputs, MOST_HIDDEN, true);
        s.board.source = IN_CELLS;
        s.features += MOST_PATTERN_FEATURES;
        largest = largest_file(&s) > largest ? largest_file(&s) : largest;
    }
    return largest;
}

static bool is_hidden(size_t hidden)
{
    return hidden > 0 && hidden <= MOST_HIDDEN && hidden % HIDDEN_STEP == 0;
}

/* A board's numbers, in the order of its section. */
#define NUMBERS_OF(b)                                                                            \
    {                                                                                            \
        &(b).offset, &(b).step, &(b).bitboards, &(b).lead, &(b).width, &(b).height, &(b).stride, \
            &(b).symmetries, &(b).kinds                                                          \
    }

static bough_status read_board(decoding *d, shape *s)
{
    cursor *c = &d->sections[GRID];
    uint32_t source = take_varint(c);
    board_layout b = {.source = (board_source)(source % (IN_BITBOARDS + 1))};
    uint32_t *numbers[] = NUMBERS_OF(b);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = take_varint(c);
    for (uint32_t kind = 0; b.source != IN_CELLS && kind < b.kinds && kind < MOST_FOUND_KINDS;
         kind++)
        b.values[kind] = (uint8_t)take_varint(c);
    if (c->overran || source != b.source || !source)
        return refuse_network(d, "corrupt");
    bough_status status = bough_check_board(&b, d->game, d->source, d->error);
    return status || bough_shape_add_board(s, &b) ? status : refuse_network(d, "corrupt");
}

static bool take_tally(cursor *c, shape *s)
{
    tally *t = &s->tally;
    t->width = take_varint(c);
    t->is_unseen = take_varint(c);
    for (int i = 0; i < 2 * s->players; i++)
        t->ends[i / 2][i % 2] = take_varint(c);
    return s->inputs == FROM_BYTES && tally_fits(t, s->input_size);
}

static bough_status make_network(decoding *d, input_kind inputs, size_t hidden)
{
    shape s = bough_shape_of(d->game, inputs, hidden, d->sections[POLICY].next);
    bough_status status =
        d->sections[GRID].next || inputs == FROM_CELLS ? read_board(d, &s) : BOUGH_OK;
    if (status)
        return status;
    if (d->sections[TALLY].next && !take_tally(&d->sections[TALLY], &s))
        return refuse_network(d, "corrupt");
    d->made = bough_network_create(d->game, &s, d->memory);
    return d->made ? BOUGH_OK : out_of_memory(d->error, "the network");
}

static bool are_within(const int16_t *weights, size_t count, int most)
{
    int largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = max_int(largest, abs(weights[i]));
    return largest <= most;
}

static bool is_sealed(const unsigned char *bytes, size_t size)
{
    return checksum(bytes, size - CHECKSUM_BYTES) ==
           get_number(bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES);
}

static bough_status read_version_1(decoding *d, const unsigned char *bytes, size_t size)
{
    cursor c = {.next = bytes + HEADER_BYTES, .end = bytes + size};
    size_t hidden = take_number(&c, 4);
    size_t planes = d->game->plane_count;
    size_t whole = HEADER_BYTES + 4 + 2 * ((planes * PLANE_BITS + 3) * hidden + 1) + CHECKSUM_BYTES;
    if (c.overran || (is_hidden(hidden) && size < whole))
        return refuse_network(d, "truncated");
    if (!is_hidden(hidden) || size != whole || !is_sealed(bytes, size))
        return refuse_network(d, "corrupt");
    bough_status status =
        bough_check_shape(d->game, FROM_PLANES, (size_t[]){planes, 2, 1}, d->source, d->error);
    if (status || (status = make_network(d, FROM_PLANES, hidden)))
        return status;
    bough_network *n = d->made;
    for (size_t i = 0; i < row_weights(&n->shape); i++)
        n->rows[i] = (int16_t)take_number(&c, 2);
    for (size_t i = 0; i < 2 * hidden; i++)
        n->outputs[i] = (int16_t)take_number(&c, 2);
    n->output_biases[0] = (int16_t)take_number(&c, 2);
    n->output_one = FIRST_OUTPUT_ONE;
    return are_within(n->outputs, 2 * hidden, MOST_OUTPUT_WEIGHT) ? BOUGH_OK
                                                                  : refuse_network(d, "corrupt");
}

/* Weights are small, and whole rows are often 0. So a 0 is followed by the count of any more. */
static unsigned char *put_weights(unsigned char *out, const int16_t *weights, size_t count)
{
    for (size_t i = 0, run; i < count; i += run) {
        for (run = 1; !weights[i] && i + run < count && !weights[i + run];)
            run++;
        out = put_varint(out, zigzag(weights[i]));
        if (!weights[i])
            out = put_varint(out, (uint32_t)run - 1);
    }
    return out;
}

static void take_weights(cursor *c, int16_t *weights, size_t count)
{
    for (uint64_t i = 0; i < count && !c->overran; i++)
        if (!(weights[i] = (int16_t)unzigzag(take_varint(c))))
            i += take_varint(c);
}

/* A reader may pass over a section that it does not know only if the tag begins in lower case. */
static bough_status find_sections(decoding *d, const unsigned char *bytes, size_t size)
{
    cursor c = {.next = bytes + HEADER_BYTES, .end = bytes + size};
    size_t whole = take_number(&c, 4);
    if (c.overran || size < whole)
        return refuse_network(d, "truncated");
    if (size != whole || size < HEADER_BYTES + 4 + CHECKSUM_BYTES || !is_sealed(bytes, size))
        return refuse_network(d, "corrupt");
    for (c.end -= CHECKSUM_BYTES; c.next < c.end;) {
        const char *tag = (const char *)c.next;
        take_number(&c, TAG_BYTES);
        size_t length = take_number(&c, 4);
        if (c.overran || length > (size_t)(c.end - c.next))
            return refuse_network(d, "corrupt");
        int kind = 0;
        while (kind < SECTIONS && memcmp(tag, tags[kind], TAG_BYTES) != 0)
            kind++;
        if (kind < SECTIONS)
            d->sections[kind] = (cursor){.next = c.next, .end = c.next + length};
        else if (*tag < 'a')
            return bough_fail(d->error, BOUGH_ERROR_INPUT,
                              "%s has a section \"%.4s\", which Bough %s cannot read", d->source,
                              tag, bough_version());
        c.next += length;
    }
    return BOUGH_OK;
}

static bool take_footprints(cursor *c, bough_network *n)
{
    const board_layout *b = &n->shape.board;
    for (footprint *f = n->footprints; f < n->footprints + FOOTPRINTS; f++) {
        if ((f->count = (uint8_t)take_number(c, 1)) > MOST_MARKS)
            return false;
        for (cell_mark *m = f->marks; m < f->marks + f->count; m++) {
            uint32_t bytes = take_number(c, 3);
            *m = (cell_mark){(uint8_t)bytes, (uint8_t)(bytes >> 8), (uint8_t)(bytes >> 16)};
            if (m->x >= b->width || m->y >= b->height)
                return false;
        }
    }
    take_weights(c, n->move_patterns, MOVE_PATTERNS);
    return true;
}

static bool take_numbers(cursor *sections, bough_network *n)
{
    const shape *s = &n->shape;
    uint32_t output_one = take_varint(&sections[QUANTISATION]);
    uint32_t unit = take_varint(&sections[QUANTISATION]);
    uint32_t way = take_varint(&sections[STYLE]);
    bool sound =
        output_one > 0 && output_one <= MOST_OUTPUT_ONE && unit <= BOUGH_SCORE_MAX && way < STYLES;
    n->output_one = (int32_t)output_one;
    n->unit = (bough_score)unit;
    n->style = (style)way;
    take_weights(&sections[ROWS], n->rows, row_weights(s));
    for (size_t i = 0; s->inputs == FROM_BYTES && i < s->input_size; i++)
        n->start[i] = (unsigned char)take_number(&sections[START], 1);
    for (size_t head = 0; head < s->heads; head++) {
        int32_t bias = n->output_biases[head] = unzigzag(take_varint(&sections[BUCKETS]));
        sound &= bias >= -MOST_OUTPUT_BIAS && bias <= MOST_OUTPUT_BIAS;
    }
    take_weights(&sections[BUCKETS], n->outputs, output_weights(s));
    take_weights(&sections[POLICY], n->move_rows, slot_weights(s));
    sound &= !has_move_patterns(s) || take_footprints(&sections[CHANGES], n);
    for (int kind = 0; kind < SECTIONS; kind++)
        sound &= !sections[kind].overran;
    return sound && are_within(n->outputs, output_weights(s), MOST_OUTPUT_WEIGHT) &&
           are_within(n->move_rows, policy_weights(s), MOST_MOVE_WEIGHT);
}

static bough_status read_version_2(decoding *d, const unsigned char *bytes, size_t size)
{
    bough_status status = find_sections(d, bytes, size);
    if (status)
        return status;
    cursor *c = &d->sections[FEATURES];
    uint32_t inputs = take_varint(c);
    size_t sizes[3];
    sizes[0] = take_varint(c);
    sizes[1] = take_varint(c);
    sizes[2] = take_varint(&d->sections[BUCKETS]);
    size_t hidden = take_varint(c);
    if (inputs > FROM_CELLS || !is_hidden(hidden))
        return refuse_network(d, "corrupt");
    if ((status = bough_check_shape(d->game, (input_kind)inputs, sizes, d->source, d->error)) ||
        (status = make_network(d, (input_kind)inputs, hidden)))
        return status;
    return take_numbers(d->sections, d->made) ? BOUGH_OK : refuse_network(d, "corrupt");
}

bough_status bough_network_decode(const bough_game *game, const unsigned char *bytes, size_t size,
                                  const char *source, budget *memory, bough_network **network,
                                  bough_error *error)
{
    decoding d = {.game = game, .source = source, .memory = memory, .error = error};
    bough_status status = bough_header_check(bytes, size, &bough_network_kind, game, source, error);
    if (!status)
        status = (header_version(bytes) == 1 ? read_version_1 : read_version_2)(&d, bytes, size);
    if (status)
        bough_budget_release(memory, d.made);
    *network = status ? NULL : d.made;
    return status;
}

static unsigned char *put_board(unsigned char *out, const board_layout *b)
{
    const uint32_t *numbers[] = NUMBERS_OF(*b);
    out = put_varint(out, b->source);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        out = put_varint(out, *numbers[i]);
    for (uint32_t kind = 0; b->source != IN_CELLS && kind < b->kinds; kind++)
        out = put_varint(out, b->values[kind]);
    return out;
}

static unsigned char *put_tally(unsigned char *out, const shape *s)
{
    out = put_varint(put_varint(out, s->tally.width), s->tally.is_unseen);
    for (int i = 0; i < 2 * s->players; i++)
        out = put_varint(out, s->tally.ends[i / 2][i % 2]);
    return out;
}

static unsigned char *put_footprints(unsigned char *out, const bough_network *n)
{
    for (const footprint *f = n->footprints; f < n->footprints + FOOTPRINTS; f++) {
        *out++ = f->count;
        for (const cell_mark *m = f->marks; m < f->marks + f->count; m++)
            out = put_number(out, (uint32_t)(m->x | m->y << 8 | m->value << 16), 3);
    }
    return put_weights(out, n->move_patterns, MOVE_PATTERNS);
}

static unsigned char *put_section(unsigned char *out, const bough_network *n, int kind)
{
    const shape *s = &n->shape;
    switch (kind) {
    case FEATURES:
        out = put_varint(put_varint(out, s->inputs), (uint32_t)s->input_size);
        return put_varint(put_varint(out, (uint32_t)s->players), (uint32_t)s->hidden);
    case ROWS:
        return put_weights(out, n->rows, row_weights(s));
    case START:
        return s->inputs == FROM_BYTES
                   ? (unsigned char *)memcpy(out, n->start, s->input_size) + s->input_size
                   : out;
    case BUCKETS:
        out = put_varint(out, (uint32_t)s->heads);
        for (size_t head = 0; head < s->heads; head++)
            out = put_varint(out, zigzag(n->output_biases[head]));
        return put_weights(out, n->outputs, output_weights(s));
    case QUANTISATION:
        return put_varint(put_varint(out, (uint32_t)n->output_one), (uint32_t)n->unit);
    case POLICY:
        return put_weights(out, n->move_rows, slot_weights(s));
    case GRID:
        return s->board.source ? put_board(out, &s->board) : out;
    case CHANGES:
        return has_move_patterns(s) ? put_footprints(out, n) : out;
    case TALLY:
        return s->tally.width ? put_tally(out, s) : out;
    default:
        return put_varint(out, n->style);
    }
}

bough_status bough_network_write(const bough_network *n, const char *path, uint32_t *backup,
                                 budget *memory, bough_error *error)
{
    unsigned char *bytes = bough_budget_take_unzeroed(memory, largest_file(&n->shape));
    if (!bytes)
        return out_of_memory(error, "the network");
    memcpy(bytes, n->header, HEADER_BYTES);
    unsigned char *out = bytes + HEADER_BYTES + 4;
    for (int kind = 0; kind < SECTIONS; kind++) {
        unsigned char *body = out + SECTION_HEAD;
        unsigned char *end = put_section(body, n, kind);
        memcpy(out, tags[kind], TAG_BYTES);
        put_number(out + TAG_BYTES, (uint32_t)(end - body), 4);
        out = end > body ? end : out;
    }
    size_t size = (size_t)(out - bytes) + CHECKSUM_BYTES;
    put_number(bytes + HEADER_BYTES, (uint32_t)size, 4);
    put_number(out, checksum(bytes, size - CHECKSUM_BYTES), CHECKSUM_BYTES);
    bough_status status = backup ? bough_file_save(path, bytes, size, backup, error)
                                 : bough_file_replace(path, bytes, size, error);
    bough_budget_release(memory, bytes);
    return status;
}
