#include "knowledge/slices.h"

#include "base/sized.h"

#include <inttypes.h>

enum { MOST_SLICES = 1 << 20, MOST_NUMBER_BITS = 56 };

static const char name_letters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-";

static bool is_well_formed(const bough_slice *s)
{
    return memchr(s->name, '\0', sizeof s->name) && *s->name &&
           !s->name[strspn(s->name, name_letters)] && s->id > 0 && s->id <= INT32_MAX &&
           s->count > 0 && s->count >> MOST_NUMBER_BITS == 0;
}

static bough_status add_slices(catalogue *c, const bough_slice *listed, int count, int pieces,
                               bough_error *error)
{
    for (const bough_slice *s = listed; s < listed + count; s++) {
        if (!is_well_formed(s))
            return bough_fail(error, BOUGH_ERROR_CALLBACK,
                              "slices() gave \"%.31s\" a bad name, id or count", s->name);
        *slice_at(c, c->count) = (slice){.about = *s};
        slice_at(c, c->count++)->about.pieces = (uint32_t)pieces;
    }
    return BOUGH_OK;
}

static bough_status list_slices(catalogue *c, void *user, int pieces, buffer *listed,
                                budget *memory, bough_error *error)
{
    int count = c->numbering.slices(user, pieces, NULL, 0);
    if (count < 0 || count > MOST_SLICES - (int)c->count)
        return bough_game_bad_return("slices", count, error);
    if (count == 0)
        return BOUGH_OK;
    if (!buffer_fit(memory, listed, sizeof(bough_slice) * (size_t)count) || !listed->data ||
        !buffer_fit(memory, &c->slices, sizeof(slice) * (c->count + (size_t)count)))
        return out_of_memory(error, "the list of slices");
    for (int i = 0; i < count; i++)
        ((bough_slice *)listed->data)[i] = (bough_slice){0};
    int again = c->numbering.slices(user, pieces, listed->data, count);
    return again == count ? add_slices(c, listed->data, count, pieces, error)
                          : bough_game_bad_return("slices", again, error);
}

static bough_status index_slices(catalogue *c, budget *memory, bough_error *error)
{
    c->place_count = 4 * c->count + 1;
    if (!(c->places = bough_budget_take(memory, sizeof *c->places * c->place_count)))
        return out_of_memory(error, "the list of slices");
    for (uint32_t i = 0; i < c->count; i++) {
        uint32_t id = slice_at(c, i)->about.id;
        if (*place_of(c, id))
            return bough_fail(error, BOUGH_ERROR_CALLBACK, "slices() gave the id %u twice", id);
        *place_of(c, id) = i + 1;
    }
    return BOUGH_OK;
}

bough_status bough_catalogue_make(catalogue *c, const bough_game *game, budget *memory,
                                  bough_error *error)
{
    bough_numbering *n = &c->numbering;
    bough_status status =
        bough_struct_read(n, sizeof *n, game->numbering, "bough_numbering", error);
    if (status || (status = check_reserved(n->reserved, "bough_numbering", error)))
        return status;
    if (!n->slices || !n->slice_of || !n->number_of || !n->set_up)
        return bad_argument(error, "a numbering needs slices, slice_of, number_of and set_up");
    if (!is_classic(game) || counts_margin(game))
        return bad_argument(error, "a numbering needs a game of two, without luck or margins");
    buffer listed = {0};
    for (int pieces = 0; pieces <= BOUGH_MAX_SLICE_PIECES && !status; pieces++)
        status = list_slices(c, game->user, pieces, &listed, memory, error);
    bough_buffer_release(memory, &listed);
    return status ? status : index_slices(c, memory, error);
}

void bough_catalogue_release(catalogue *c, budget *memory)
{
    for (uint32_t i = 0; i < c->count; i++)
        bough_database_file_close(&slice_at(c, i)->file, memory);
    bough_buffer_release(memory, &c->slices);
    bough_budget_release(memory, c->places);
}

slice *bough_slice_named(const catalogue *c, const char *name)
{
    for (uint32_t i = 0; i < c->count; i++)
        if (strcmp(slice_at(c, i)->about.name, name) == 0)
            return slice_at(c, i);
    return NULL;
}

bough_status bough_bad_number(const slice *s, uint64_t number, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "number_of() returned %" PRIu64 ", but %s has only %" PRIu64 " numbers",
                      number, s->about.name, s->about.count);
}

static int bits_to_name(size_t choices)
{
    int bits = 0;
    while ((size_t)1 << bits < choices)
        bits++;
    return bits;
}

static bool holds_dtms(const database_file *f)
{
    size_t count = f->key_size / sizeof(distance_to_mate);
    for (size_t i = 0; i < count; i++)
        if ((distance_to_mate)get_number(f->key + sizeof(distance_to_mate) * i,
                                         sizeof(distance_to_mate)) < -SURE_WIN)
            return false;
    return count <= DTMS &&
           f->body_size == (f->summary.count * (uint64_t)bits_to_name(count) + 7) / 8;
}

bough_status bough_slice_adopt(const catalogue *c, const database_file *f, bough_error *error)
{
    slice *s = bough_slice_named(c, f->summary.name);
    if (!s || s->about.count != f->summary.count)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: this one has no such slice \"%s\"", f->path,
                          f->summary.name);
    if (is_built(s))
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s holds the same slice as %s", f->path,
                          s->file.path);
    if (!holds_dtms(f))
        return bough_database_file_damaged(f, error);
    s->file = *f;
    s->bits = bits_to_name(f->key_size / sizeof(distance_to_mate));
    return BOUGH_OK;
}

typedef struct palette {
    uint16_t codes[DTMS];
    unsigned char key[sizeof(distance_to_mate) * DTMS];
    size_t count;
} palette;

static void choose_codes(palette *p, const distance_to_mate *dtms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        p->codes[(uint16_t)dtms[i]] = 1;
    for (uint32_t f = 0; f < DTMS; f++)
        if (p->codes[f]) {
            put_number(p->key + sizeof(distance_to_mate) * p->count, f, sizeof(distance_to_mate));
            p->codes[f] = (uint16_t)p->count++;
        }
}

/* A code is never wider than its distance to mate, so writing stays behind reading. Returns the
 * size. */
static size_t pack_in_place(const palette *p, distance_to_mate *dtms, size_t count)
{
    unsigned char *out = (unsigned char *)dtms;
    int bits = bits_to_name(p->count);
    uint32_t waiting = 0;
    int waiting_bits = 0;
    for (size_t i = 0; i < count; i++) {
        waiting |= (uint32_t)p->codes[(uint16_t)dtms[i]] << waiting_bits;
        for (waiting_bits += bits; waiting_bits >= 8; waiting_bits -= 8, waiting >>= 8)
            *out++ = (unsigned char)waiting;
    }
    if (waiting_bits > 0)
        *out++ = (unsigned char)waiting;
    return (size_t)(out - (unsigned char *)dtms);
}

bough_status bough_slice_write(const summary *s, distance_to_mate *dtms, const char *path,
                               const bough_game *game, budget *memory, bough_error *error)
{
    palette *p = bough_budget_take(memory, sizeof *p);
    if (!p)
        return out_of_memory(error, path);
    choose_codes(p, dtms, (size_t)s->count);
    database_file f = {.summary = *s,
                       .key = p->key,
                       .key_size = sizeof(distance_to_mate) * p->count,
                       .body = (unsigned char *)dtms,
                       .body_size = pack_in_place(p, dtms, (size_t)s->count)};
    bough_status status = bough_database_file_write(&f, path, game, error);
    bough_budget_release(memory, p);
    return status;
}
