/* Finds and adds a book's moves. A move is only ever matched against the legal ones, so an illegal
 * entry is never played. */
#include "knowledge/book.h"

enum { MOST_ENTRIES = 1 << 28 };

bough_status bough_book_create(const bough_game *game, const bough_allocator *allocator,
                               bough_book **book, bough_error *error)
{
    bough_book made = {0};
    if (!book)
        return bad_argument(error, "there is no place for the book");
    *book = NULL;
    bough_status status = bough_game_adopt(&made.game, game, error);
    if (status || (status = bough_budget_init(&made.memory, allocator, 0, error)))
        return status;
    if (!made.game.state_text || !made.game.move_text || has_secrets(&made.game))
        return bad_argument(error, "a book needs a game with state_text and move_text, and "
                                   "without hidden information");
    if (!(*book = bough_budget_take(&made.memory, sizeof made)))
        return out_of_memory(error, "the book");
    **book = made;
    (*book)->notes.memory = &(*book)->memory;
    return BOUGH_OK;
}

void bough_book_destroy(bough_book *book)
{
    if (!book)
        return;
    bough_buffer_release(&book->memory, &book->foreign);
    bough_buffer_release(&book->memory, &book->notes.bytes);
    bough_buffer_release(&book->memory, &book->entries);
    bough_buffer_release(&book->memory, &book->texts);
    bough_buffer_release(&book->memory, &book->chains);
    bough_budget_release(&book->memory, book);
}

/* By the move as well, so that a position with many moves makes no long chain. */
static uint32_t *book_chain_of(const bough_book *b, uint64_t position, const char *move_text)
{
    return (uint32_t *)b->chains.data +
           (position ^ hash_bytes(move_text, strlen(move_text))) % b->chain_count;
}

static book_entry *find_book_entry(const bough_book *b, uint64_t position, const char *move_text)
{
    for (uint32_t place = b->count ? *book_chain_of(b, position, move_text) : 0; place;) {
        book_entry *e = entry_at(b, place - 1);
        if (e->position == position && strcmp(move_text_of(b, e), move_text) == 0)
            return e;
        place = e->next;
    }
    return NULL;
}

static void link_entry(bough_book *b, uint32_t index)
{
    book_entry *e = entry_at(b, index);
    uint32_t *chain = book_chain_of(b, e->position, move_text_of(b, e));
    e->next = *chain;
    *chain = index + 1;
}

static bool grow_book_table(bough_book *b, size_t text_size)
{
    if (b->count == MOST_ENTRIES || !buffer_fit(&b->memory, &b->texts, b->text_size + text_size) ||
        !buffer_fit(&b->memory, &b->entries, sizeof(book_entry) * (b->count + 1)))
        return false;
    if (b->count < b->chain_count)
        return true;
    uint32_t more = 2 * b->count + 64;
    if (!buffer_fit(&b->memory, &b->chains, sizeof(uint32_t) * more))
        return false;
    b->chain_count = more;
    memset(b->chains.data, 0, sizeof(uint32_t) * more);
    for (uint32_t i = 0; i < b->count; i++)
        link_entry(b, i);
    return true;
}

static void keep_text(bough_book *b, const char *text)
{
    memcpy((char *)b->texts.data + b->text_size, text, strlen(text) + 1);
    b->text_size += strlen(text) + 1;
}

bough_status bough_book_enter(bough_book *b, uint64_t position, const char *position_text,
                              const char *move_text, uint32_t weight, bough_error *error)
{
    book_entry *e = find_book_entry(b, position, move_text);
    if (e) {
        e->weight = (uint32_t)min_u64((uint64_t)e->weight + weight, UINT32_MAX);
        return BOUGH_OK;
    }
    if (!grow_book_table(b, strlen(move_text) + strlen(position_text) + 2))
        return out_of_memory(error, "the book");
    *entry_at(b, b->count) = (book_entry){position, b->text_size, weight, 0};
    keep_text(b, move_text);
    keep_text(b, position_text);
    link_entry(b, b->count++);
    return BOUGH_OK;
}

static bough_status check_text(const char *callback, int length, bough_error *error)
{
    if (length >= LONGEST_BOOK_TEXT)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "%s() wrote more than a book's limit of %d bytes", callback,
                          LONGEST_BOOK_TEXT - 1);
    return length > 0 ? BOUGH_OK : bough_game_bad_return(callback, length, error);
}

static bough_status write_position(const bough_game *game, const void *state, char *text,
                                   bough_error *error)
{
    return check_text(
        "state_text",
        game->state_text(game->user, state, BOUGH_FOR_MACHINES, text, LONGEST_BOOK_TEXT), error);
}

bough_status bough_book_move_text(const bough_game *game, const void *state, bough_move move,
                                  int audience, char *text, bough_error *error)
{
    return check_text("move_text",
                      game->move_text(game->user, state, move, audience, text, LONGEST_BOOK_TEXT),
                      error);
}

bough_status bough_book_add(bough_book *book, const void *state, bough_move move, uint32_t weight,
                            bough_error *error)
{
    char position[LONGEST_BOOK_TEXT], text[LONGEST_BOOK_TEXT];
    if (!book || !state || book->foreign_size)
        return bad_argument(error, "adding a move needs a book in Bough's own format, and a state");
    bough_status status = write_position(&book->game, state, position, error);
    if (status ||
        (status = bough_book_move_text(&book->game, state, move, BOUGH_FOR_MACHINES, text, error)))
        return status;
    return bough_book_enter(book, book_position(&book->game, state, position), position, text,
                            weight, error);
}

static bough_status weigh_entries(const bough_book *b, const void *state, const bough_move *moves,
                                  uint32_t count, uint32_t *weights, bough_error *error)
{
    char text[LONGEST_BOOK_TEXT];
    bough_status status = write_position(&b->game, state, text, error);
    uint64_t position = status ? 0 : book_position(&b->game, state, text);
    /* Where a position can be read, its moves were turned into texts for machines as it was. */
    int last_audience = b->game.state_from_text ? BOUGH_FOR_MACHINES : BOUGH_FOR_PEOPLE;
    for (uint32_t i = 0; i < count && !status; i++) {
        const book_entry *e = NULL;
        for (int audience = BOUGH_FOR_MACHINES; audience >= last_audience && !e && !status;
             audience--)
            if (!(status = bough_book_move_text(&b->game, state, moves[i], audience, text, error)))
                e = find_book_entry(b, position, text);
        weights[i] = e ? e->weight : 0;
    }
    return status;
}

bough_status bough_book_weigh(const bough_book *book, const void *state, const bough_move *moves,
                              uint32_t count, uint32_t *weights, bough_error *error)
{
    if (!book || !state || !moves || !weights || count > book->game.max_moves)
        return bad_argument(error,
                            "weighing needs a book, a state, its moves, and room for weights");
    if (!book->foreign_size)
        return weigh_entries(book, state, moves, count, weights, error);
    memset(weights, 0, sizeof *weights * count);
    int code = book->game.foreign_book(book->game.user, book->foreign.data, book->foreign_size,
                                       state, moves, (int)count, weights);
    return code < 0 ? bough_game_bad_return("foreign_book", code, error) : BOUGH_OK;
}
