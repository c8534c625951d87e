/* A book as text, which a person may edit. doc/books.md has the format. */
#include "knowledge/book.h"

#include <bough/reader.h>

#include <stdlib.h>

#define FIRST_WORD "bough-book "

enum { BOOK_VERSION = 1, MOST_NOTE_BYTES = 16 << 10 };

static const char plain[] = "\\\t\n\r#", escaped[] = "\\tnr#";

typedef struct reading {
    bough_book *book;
    bough_reader *reader;
    const char *source;
    bough_move *moves; /* one block with the state */
    void *state;
    bough_error *error;
} reading;

static const char *name_of(const bough_game *game)
{
    return game->name ? game->name : "";
}

/* BOUGH_END if the bytes do not begin as a book. The caller destroys the reader. */
static bough_status begin_reading(const void *bytes, size_t size, const budget *memory,
                                  bough_reader **reader, const char **first_line,
                                  bough_error *error)
{
    if (size == 0)
        return BOUGH_END;
    bough_status status = bough_reader_from_memory(bytes, size, &memory->allocator, reader, error);
    if (status)
        return status;
    if ((status = bough_reader_line(*reader, first_line, NULL))) /* a foreign book is no text */
        return status == BOUGH_ERROR_MEMORY ? out_of_memory(error, "the book") : BOUGH_END;
    return strncmp(*first_line, FIRST_WORD, strlen(FIRST_WORD)) == 0 ? BOUGH_OK : BOUGH_END;
}

static bough_status check_first_line(const reading *r, const char *line)
{
    char *name;
    const char *ours = name_of(&r->book->game);
    unsigned long version = strtoul(line + strlen(FIRST_WORD), &name, 10);
    name += strspn(name, " \t");
    if (version != BOOK_VERSION)
        return bough_fail(r->error, BOUGH_ERROR_INPUT,
                          "%s has format version %lu, which Bough %s cannot read", r->source,
                          version, bough_version());
    if (strncmp(name, ours, strlen(ours)) != 0 ||
        name[strlen(ours) + strspn(name + strlen(ours), " \t")])
        return bough_fail(r->error, BOUGH_ERROR_INPUT,
                          "%s is for another game: \"%.31s\", not \"%s\"", r->source, name, ours);
    return BOUGH_OK;
}

/* Moves `*line` past the field and its tab. False if it is empty or too long. */
static bool take_field(const char **line, char out[LONGEST_BOOK_TEXT])
{
    const char *at = *line + strspn(*line, " ");
    size_t length = 0;
    for (; *at && *at != '\t' && length < LONGEST_BOOK_TEXT - 1; at++) {
        const char *code = *at == '\\' && at[1] ? strchr(escaped, at[1]) : NULL;
        out[length++] = *(code ? &plain[code - escaped] : at);
        at += code != NULL;
    }
    while (length > 0 && out[length - 1] == ' ')
        length--;
    out[length] = '\0';
    *line = at + strspn(at, " \t");
    return length > 0 && (!*at || *at == '\t');
}

static bough_status leave_out(const reading *r, const char *field, const char *reason)
{
    text_builder *notes = &r->book->notes;
    bough_error note;
    bough_fail(&note, BOUGH_OK, "%s: line %u is left out: \"%.100s\" %s", r->source,
               bough_reader_line_number(r->reader), field, reason);
    if (notes->size < MOST_NOTE_BYTES)
        bough_text_add(notes, "%s\n", note.message);
    return notes->is_short ? out_of_memory(r->error, "the book") : BOUGH_OK;
}

/* People add marks, or leave them out. */
static size_t length_without_marks(const char *move)
{
    size_t length = strlen(move);
    while (length > 1 && strchr("+#!?", move[length - 1]))
        length--;
    return length;
}

/* Turns the text of a move for people into the one for machines. BOUGH_END if it is neither. */
static bough_status respell_move(const reading *r, char move[LONGEST_BOOK_TEXT])
{
    const bough_game *game = &r->book->game;
    char name[LONGEST_BOOK_TEXT];
    size_t length = length_without_marks(move);
    int count;
    bough_status status = bough_game_list_moves(game, r->state, r->moves, &count, r->error);
    for (int pass = 0; pass < 3; pass++)
        for (int i = 0; i < count && !status; i++) {
            int audience = pass == 0 ? BOUGH_FOR_MACHINES : BOUGH_FOR_PEOPLE;
            if ((status =
                     bough_book_move_text(game, r->state, r->moves[i], audience, name, r->error)))
                break;
            if (pass < 2 ? strcmp(name, move) == 0
                         : length_without_marks(name) == length && memcmp(name, move, length) == 0)
                return bough_book_move_text(game, r->state, r->moves[i], BOUGH_FOR_MACHINES, move,
                                            r->error);
        }
    return status ? status : BOUGH_END;
}

static bough_status read_entry(const reading *r, const char *line)
{
    const bough_game *game = &r->book->game;
    char position[LONGEST_BOOK_TEXT], move[LONGEST_BOOK_TEXT];
    char *end = NULL;
    bool has_texts = take_field(&line, position) && take_field(&line, move);
    unsigned long long weight = has_texts ? strtoull(line, &end, 10) : 0;
    if (!end || end == line || end[strspn(end, " \t")] || weight > UINT32_MAX) {
        uint32_t number = bough_reader_line_number(r->reader);
        bough_fail(r->error, BOUGH_ERROR_INPUT,
                   "%s: line %u: expected a position, a move and a weight, with tabs between them",
                   r->source, number);
        if (r->error)
            r->error->line = number;
        return BOUGH_ERROR_INPUT;
    }
    if (game->state_from_text && game->state_from_text(game->user, r->state, position) != 0)
        return leave_out(r, position, "is no position of this game");
    bough_status status = game->state_from_text ? respell_move(r, move) : BOUGH_OK;
    if (status)
        return status == BOUGH_END ? leave_out(r, move, "is no legal move there") : status;
    return bough_book_enter(r->book, book_position(game, r->state, position), position, move,
                            (uint32_t)weight, r->error);
}

static bough_status read_lines(const reading *r, const char *line)
{
    bough_status status = check_first_line(r, line);
    while (!status && !(status = bough_reader_line(r->reader, &line, r->error)))
        if (line[strspn(line, " \t")] && line[strspn(line, " \t")] != '#')
            status = read_entry(r, line);
    return status == BOUGH_END ? BOUGH_OK : status;
}

/* BOUGH_END if the bytes are to be kept, as a foreign book. */
static bough_status read_book(bough_book *b, const void *bytes, size_t size, const char *source,
                              bough_error *error)
{
    const bough_game *game = &b->game;
    reading r = {.book = b, .source = source, .error = error};
    const char *line;
    size_t move_bytes = round_up(sizeof *r.moves * game->max_moves, CACHE_LINE);
    if (!(r.moves = bough_budget_take(&b->memory, move_bytes + game->state_size)))
        return out_of_memory(error, "the book");
    r.state = (char *)r.moves + move_bytes;
    bough_status status = begin_reading(bytes, size, &b->memory, &r.reader, &line, error);
    if (!status)
        status = read_lines(&r, line);
    bough_reader_destroy(r.reader);
    bough_budget_release(&b->memory, r.moves);
    if (status == BOUGH_END &&
        (size == 0 || !game->foreign_book ||
         game->foreign_book(game->user, bytes, size, NULL, NULL, 0, NULL) < 0))
        return bough_fail(error, BOUGH_ERROR_INPUT, "%s is not an opening book, or is damaged",
                          source);
    return status;
}

static bough_status finish(bough_book **book, bough_status status)
{
    if (status == BOUGH_OK || status == BOUGH_END)
        return BOUGH_OK;
    bough_book_destroy(*book);
    *book = NULL;
    return status;
}

bough_status bough_book_from_memory(const bough_game *game, const void *bytes, size_t size,
                                    const bough_allocator *allocator, bough_book **book,
                                    bough_error *error)
{
    bough_status status = bough_book_create(game, allocator, book, error);
    if (status)
        return status;
    bough_book *b = *book;
    status = bytes ? read_book(b, bytes, size, "the book's data", error)
                   : bad_argument(error, "the book's bytes are NULL");
    if (status != BOUGH_END)
        return finish(book, status);
    if (!buffer_fit(&b->memory, &b->foreign, size))
        return finish(book, out_of_memory(error, "the book"));
    memcpy(b->foreign.data, bytes, b->foreign_size = size);
    return BOUGH_OK;
}

/* Only a regular file is read, since anything else may be endless. */
static bough_status read_file(const char *path, size_t most, budget *memory, buffer *bytes,
                              size_t *size, bough_error *error)
{
    file f;
    bough_status status = bough_file_open(&f, path, error);
    if (!status && !(status = bough_file_size(&f, &(uint64_t){0}, error)))
        status = bough_file_read_rest(&f, memory, bytes, size, most, error);
    bough_file_close(&f);
    return status;
}

bough_status bough_book_from_file(const bough_game *game, const char *path,
                                  const bough_allocator *allocator, bough_book **book,
                                  bough_error *error)
{
    bough_status status = bough_book_create(game, allocator, book, error);
    if (status)
        return status;
    bough_book *b = *book;
    size_t size = 0;
    status = path ? read_file(path, SIZE_MAX, &b->memory, &b->foreign, &size, error)
                  : bad_argument(error, "the path is NULL");
    if (!status && !(status = read_book(b, b->foreign.data, size, path, error)))
        bough_buffer_release(&b->memory, &b->foreign);
    b->foreign_size = status == BOUGH_END ? size : 0;
    return finish(book, status);
}

void bough_book_notes(const bough_book *book, bough_note_fn on_note, void *user)
{
    const char *notes = book->notes.bytes.data;
    for (size_t at = 0, length; at < book->notes.size; at += length + 1) {
        length = strcspn(notes + at, "\n");
        bough_note(on_note, user, "%.*s", (int)length, notes + at);
    }
    if (book->notes.size >= MOST_NOTE_BYTES)
        bough_note(on_note, user, "later lines of the book that are left out get no note");
}

static void add_field(text_builder *t, const char *field)
{
    for (const char *at = field; *at;) {
        int length = (int)strcspn(at, at == field ? plain : "\\\t\n\r");
        bough_text_add(t, "%.*s", length, at);
        if (*(at += length))
            bough_text_add(t, "\\%c", escaped[strchr(plain, *at++) - plain]);
    }
    bough_text_add(t, "\t");
}

bough_status bough_book_check_output(const bough_book *book, const char *path, bough_error *error)
{
    if (!book)
        return bad_argument(error, "the book is NULL");
    budget memory = book->memory;
    buffer head = {0};
    size_t size = 0;
    bough_reader *reader = NULL;
    bough_status status = bough_check_output(path, error);
    if (status || !bough_file_begins_with(path, "", 0))
        return status;
    if (!(status = read_file(path, 0, &memory, &head, &size, error)))
        status = begin_reading(head.data, size, &memory, &reader, &(const char *){0}, error);
    bough_reader_destroy(reader);
    bough_buffer_release(&memory, &head);
    return status == BOUGH_END
               ? bough_fail(error, BOUGH_ERROR_ARGUMENT,
                            "%s is not a book of Bough's, so it is not replaced", path)
               : status;
}

static bool is_worth_saving(const book_entry *e, uint32_t least_weight)
{
    return e->weight > 0 && e->weight >= least_weight;
}

bough_status bough_book_save(const bough_book *book, const char *path, uint32_t least_weight,
                             uint64_t *saved, bough_error *error)
{
    if (!book || !path || book->foreign_size)
        return bad_argument(error, "saving needs a book in Bough's own format, and a path");
    budget memory = book->memory;
    text_builder t = {.memory = &memory};
    uint64_t count = 0;
    for (uint32_t i = 0; i < book->count; i++)
        count += is_worth_saving(entry_at(book, i), least_weight);
    if (count == 0)
        return bad_argument(error, "the book has no move that weighs enough, so it is not saved");
    bough_status status = bough_book_check_output(book, path, error);
    if (status)
        return status;
    bough_text_add(&t, FIRST_WORD "%d %s\n", BOOK_VERSION, name_of(&book->game));
    for (uint32_t i = 0; i < book->count; i++) {
        const book_entry *e = entry_at(book, i);
        if (!is_worth_saving(e, least_weight))
            continue;
        add_field(&t, position_text_of(book, e));
        add_field(&t, move_text_of(book, e));
        bough_text_add(&t, "%u\n", e->weight);
    }
    if (saved)
        *saved = count;
    return bough_text_save(&t, path, NULL, error);
}
