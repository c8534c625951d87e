/* The inside of a book: its entries with their texts, in chains by position and move. */
#ifndef LIB_KNOWLEDGE_BOOK_H
#define LIB_KNOWLEDGE_BOOK_H

#include "base/file.h"
#include "base/text.h"
#include "game/game.h"

#include <bough/book.h>

enum { LONGEST_BOOK_TEXT = 4096 }; /* of a position or a move, with its end */

typedef struct book_entry {
    uint64_t position;
    size_t texts; /* where the move's text begins; the position's follows it */
    uint32_t weight;
    uint32_t next; /* in its chain, plus 1 */
} book_entry;

struct bough_book {
    bough_game game;
    budget memory;
    buffer entries, texts, chains;
    uint32_t count, chain_count;
    size_t text_size;

    buffer foreign; /* bytes for the game's `foreign_book`, in place of entries */
    size_t foreign_size;
    text_builder notes; /* on the lines that were left out, each ending in a line break */
};

static inline book_entry *entry_at(const bough_book *b, uint32_t index)
{
    return (book_entry *)b->entries.data + index;
}

static inline const char *move_text_of(const bough_book *b, const book_entry *e)
{
    return (const char *)b->texts.data + e->texts;
}

static inline const char *position_text_of(const bough_book *b, const book_entry *e)
{
    return move_text_of(b, e) + strlen(move_text_of(b, e)) + 1;
}

/* What positions are found by. A text may hold counters that make no difference, so it is the
 * game's key wherever a text can be turned back into a state. Only one argument is used. */
static inline uint64_t book_position(const bough_game *game, const void *state, const char *words)
{
    return mix(game->state_from_text ? state_key(game, state) : hash_bytes(words, strlen(words)));
}

/* `text` has room for LONGEST_BOOK_TEXT. */
bough_status bough_book_move_text(const bough_game *game, const void *state, bough_move move,
                                  int audience, char *text, bough_error *error);

bough_status bough_book_enter(bough_book *b, uint64_t position, const char *position_text,
                              const char *move_text, uint32_t weight, bough_error *error);

#endif
