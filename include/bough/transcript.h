/* A transcript is a game as a file holds it: tags, a start state, and a list of moves, comments and
 * variations. It knows no rules; the games' readers and writers fill it and check it. */
#ifndef BOUGH_TRANSCRIPT_H
#define BOUGH_TRANSCRIPT_H

#include <bough/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A game with its tags, comments and variations. */
typedef struct bough_transcript bough_transcript;

enum { BOUGH_MAX_TAGS = 1000, BOUGH_MAX_VARIATION_DEPTH = 1000 };

/* bough_item.kind */
enum {
    BOUGH_ITEM_MOVE = 0,      /* `value` is the move */
    BOUGH_ITEM_COMMENT = 1,   /* `text` is the comment */
    BOUGH_ITEM_GLYPH = 2,     /* `value` is a numeric annotation glyph, such as 2 for "?" */
    BOUGH_ITEM_VARIATION = 3, /* the items up to the matching end replace the last move */
    BOUGH_ITEM_VARIATION_END = 4
};

/* One move, note or mark of a transcript. */
typedef struct bough_item {
    uint32_t kind;    /* what the item is */
    uint32_t depth;   /* 0 on the main line; a variation's own marks count as inside it */
    uint64_t value;   /* a move or a glyph */
    const char *text; /* of a comment */
} bough_item;

/* Makes an empty transcript. The caller destroys it. Pointers that it gives out are valid until it
 * changes. */
BOUGH_API bough_status bough_transcript_create(const bough_allocator *allocator,
                                               bough_transcript **transcript, bough_error *error);
BOUGH_API void bough_transcript_destroy(bough_transcript *transcript);

/* Empties the transcript, and keeps its memory for the next game. */
BOUGH_API void bough_transcript_clear(bough_transcript *transcript);

/* Returns the allocator that the transcript was made with, for readers and writers to work with.
 * Never NULL. */
BOUGH_API const bough_allocator *bough_transcript_allocator(const bough_transcript *transcript);

/* Copies in the state that the moves start from. */
BOUGH_API bough_status bough_transcript_set_start(bough_transcript *transcript, const void *state,
                                                  size_t size, bough_error *error);

/* Returns the state that the moves start from, or NULL if there is none of this size. */
BOUGH_API const void *bough_transcript_start(const bough_transcript *transcript, size_t size);

/* Adds a tag, or replaces the one with this name. Both texts are copied. */
BOUGH_API bough_status bough_transcript_set_tag(bough_transcript *transcript, const char *name,
                                                const char *value, bough_error *error);

/* The value of a tag, or NULL. Names are compared without regard to case. */
BOUGH_API const char *bough_transcript_tag(const bough_transcript *transcript, const char *name);

/* The name of the tag at `index`, in the order in which they were added, or NULL past the last. */
BOUGH_API const char *bough_transcript_tag_name(const bough_transcript *transcript, uint32_t index);

/* Adds an item at the end. `text` is copied, and only a comment needs it. */
BOUGH_API bough_status bough_transcript_append(bough_transcript *transcript, uint32_t kind,
                                               uint64_t value, const char *text,
                                               bough_error *error);

/* Writes the item at `index`, or returns 0 past the last. */
BOUGH_API int bough_transcript_item(const bough_transcript *transcript, size_t index,
                                    bough_item *out);

#ifdef __cplusplus
}
#endif
#endif
