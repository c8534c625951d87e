/* The slices that a game numbers, and their files. A file lists the distances to mate that occur in
 * it, and then has for each number just enough bits to name one of them. */
#ifndef LIB_KNOWLEDGE_SLICES_H
#define LIB_KNOWLEDGE_SLICES_H

#include "knowledge/database_file.h"

#include <bough/database.h>

/* What best play brings the mover: 0 a draw, SURE_WIN less its plies a win, and the opposite a
 * loss. So higher is better. */
typedef int16_t distance_to_mate;

enum { SURE_WIN = INT16_MAX, DTMS = 1 << 16 };

static inline uint32_t distance_of(int dtm)
{
    return dtm ? (uint32_t)(SURE_WIN - (dtm < 0 ? -dtm : dtm)) : 0;
}

/* The distance to mate of making a move that leads to `after`. */
static inline distance_to_mate dtm_before(int after, bool turn_changes)
{
    int later = after - (after > 0) + (after < 0);
    return (distance_to_mate)(turn_changes ? -later : later);
}

typedef struct slice {
    bough_slice about;
    database_file file; /* all zero until it is built */
    int bits;
} slice;

typedef struct catalogue {
    bough_numbering numbering;
    buffer slices; /* with fewer pieces first */
    uint32_t count;
    uint32_t *places; /* a hash table of their ids, which holds an index plus 1 */
    uint32_t place_count;
} catalogue;

static inline slice *slice_at(const catalogue *c, uint32_t index)
{
    return (slice *)c->slices.data + index;
}

static inline uint32_t *place_of(const catalogue *c, uint32_t id)
{
    uint32_t at = (uint32_t)((uint64_t)(id * 0x9e3779b1U) * c->place_count >> 32);
    while (c->places[at] && slice_at(c, c->places[at] - 1)->about.id != id)
        at = at + 1 < c->place_count ? at + 1 : 0;
    return &c->places[at];
}

static inline bool is_built(const slice *s)
{
    return s->file.path;
}

/* Sets `*found` to the state's slice, or to NULL if it has none. */
static inline bough_status find_slice(const catalogue *c, void *user, const void *state,
                                      slice **found, bough_error *error)
{
    int id = c->numbering.slice_of(user, state);
    uint32_t place = id > 0 ? *place_of(c, (uint32_t)id) : 0;
    *found = place ? slice_at(c, place - 1) : NULL;
    return UNLIKELY(id && !place) ? bough_game_bad_return("slice_of", id, error) : BOUGH_OK;
}

bough_status bough_bad_number(const slice *s, uint64_t number, bough_error *error);

static inline bough_status find_number(const catalogue *c, void *user, const void *state,
                                       const slice *s, uint64_t *number, bough_error *error)
{
    *number = c->numbering.number_of(user, state);
    return UNLIKELY(*number >= s->about.count) ? bough_bad_number(s, *number, error) : BOUGH_OK;
}

/* Of a slice that is built. */
static inline bough_status read_dtm(const slice *s, uint64_t number, distance_to_mate *dtm,
                                    bough_error *error)
{
    const database_file *f = &s->file;
    uint64_t bit = number * (uint64_t)s->bits;
    size_t code = 0;
    if (s->bits) {
        size_t first = (size_t)(bit / 8);
        size_t last = (size_t)((bit + (uint64_t)s->bits - 1) / 8);
        bough_status status = fetch_bytes(f, first, last, error);
        if (UNLIKELY(status))
            return status;
        code =
            get_number(f->body + first, (int)(last - first) + 1) >> bit % 8 & ((1U << s->bits) - 1);
    }
    if (UNLIKELY(code >= f->key_size / sizeof *dtm))
        return bough_database_file_damaged(f, error);
    *dtm = (distance_to_mate)get_number(f->key + sizeof *dtm * code, sizeof *dtm);
    return BOUGH_OK;
}

/* Asks a game that has a numbering for its slices. */
bough_status bough_catalogue_make(catalogue *c, const bough_game *game, budget *memory,
                                  bough_error *error);
void bough_catalogue_release(catalogue *c, budget *memory);

/* NULL if there is none. */
slice *bough_slice_named(const catalogue *c, const char *name);

/* Makes an open database file its slice's, unless it does not fit the numbering. */
bough_status bough_slice_adopt(const catalogue *c, const database_file *f, bough_error *error);

/* Writes a slice's file. It overwrites the distances to mate. */
bough_status bough_slice_write(const summary *s, distance_to_mate *dtms, const char *path,
                               const bough_game *game, budget *memory, bough_error *error);

#endif
