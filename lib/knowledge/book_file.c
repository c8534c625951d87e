/* A book as text, which a person may edit. doc/books.md has the format. */
#include "base/text.h"
#include "knowledge/book.h"

#include <bough/reader.h>

#include <stdlib.h>

#define FIRST_WORD "bough-book "

enum { VERSION = 1 };

static const char plain[] = "\\\t\n\r#", escaped[] = "\\tnr#";

typedef struct reading {
    bough_book *book;
    bough_reader *reader;
    const char *source;
    void *state;
    bough_error *error;
} reading;

static const char *name_of(const bough_game *game)
{
    return game->name ? game->name : "";
}

/* BOUGH_END if the bytes do not begin as a book. The caller destroys the reader. */
static bough_status begin_reading(mapping bytes, const budget *memory, bough_reader **reader,
                                  const char **first_line, bough_error *error)
{
    if (bytes.size == 0)
        return BOUGH_END;
    bough_status status =
        bough_reader_from_memory(bytes.bytes, bytes.size, &memory->allocator, reader, error);
    if (!status)
        status = bough_reader_line(*reader, first_line, error);
    if (status)
        return status == BOUGH_ERROR_MEMORY ? status : BOUGH_END;
    return strncmp(*first_line, FIRST_WORD, strlen(FIRST_WORD)) == 0 ? BOUGH_OK : BOUGH_END;
}

static bough_status check_first_line(const reading *r, const char *line)
{
    char *name;
    const char *ours = name_of(&r->book->game);
    unsigned long version = strtoul(line + strlen(FIRST_WORD), &name, 10);
    name += strspn(name, " \t");
    if (version != VERSION)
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
    const char *at = *line;
    size_t length = 0;
    for (; *at && *at != '\t' && length < LONGEST_BOOK_TEXT - 1; at++) {
        const char *code = *at == '\\' && at[1] ? strchr(escaped, at[1]) : NULL;
        out[length++] = *(code ? &plain[code - escaped] : at);
        at += code != NULL;
    }
    out[length] = '\0';
    *line = at + strspn(at, "\t");
    return length > 0 && (!*at || *at == '\t');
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
        return BOUGH_OK; /* no game will ever reach it */
    return bough_book_enter(r->book, book_position(game, r->state, position), position, move,
                            (uint32_t)weight, r->error);
}

static bough_status read_lines(const reading *r, const char *line)
{
    bough_status status = check_first_line(r, line);
    while (!status && !(status = bough_reader_line(r->reader, &line, r->error)))
        if (line[strspn(line, " \t")] && *line != '#')
            status = read_entry(r, line);
    return status == BOUGH_END ? BOUGH_OK : status;
}

/* BOUGH_END if the bytes are to be kept, as a foreign book. */
static bough_status read_book(bough_book *b, mapping bytes, const char *source, bough_error *error)
{
    const bough_game *game = &b->game;
    reading r = {.book = b, .source = source, .error = error};
    const char *line;
    if (!(r.state = bough_budget_take(&b->memory, game->state_size)))
        return out_of_memory(error, "the book");
    bough_status status = begin_reading(bytes, &b->memory, &r.reader, &line, error);
    if (!status)
        status = read_lines(&r, line);
    bough_reader_destroy(r.reader);
    bough_budget_release(&b->memory, r.state);
    if (status == BOUGH_END &&
        (bytes.size == 0 || !game->foreign_book ||
         game->foreign_book(game->user, bytes.bytes, bytes.size, NULL, NULL, 0, NULL) < 0))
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
    status = bytes ? read_book(b, (mapping){bytes, size}, "the book's data", error)
                   : bad_argument(error, "the book's bytes are NULL");
    if (status != BOUGH_END)
        return finish(book, status);
    if (!(b->copy = bough_budget_take_unzeroed(&b->memory, size)))
        return finish(book, out_of_memory(error, "the book"));
    b->foreign = (mapping){memcpy(b->copy, bytes, size), size};
    return BOUGH_OK;
}

bough_status bough_book_from_file(const bough_game *game, const char *path,
                                  const bough_allocator *allocator, bough_book **book,
                                  bough_error *error)
{
    bough_status status = bough_book_create(game, allocator, book, error);
    if (status)
        return status;
    mapping *bytes = &(*book)->foreign;
    status = path ? bough_file_map(bytes, path, error) : bad_argument(error, "the path is NULL");
    if (!status && !(status = read_book(*book, *bytes, path, error)))
        bough_file_unmap(bytes);
    return finish(book, status);
}

static void add_field(text *t, const char *field)
{
    for (const char *at = field; *at;) {
        int length = (int)strcspn(at, at == field ? plain : "\\\t\n\r");
        bough_text_add(t, "%.*s", length, at);
        if (*(at += length))
            bough_text_add(t, "\\%c", escaped[strchr(plain, *at++) - plain]);
    }
    bough_text_add(t, "\t");
}

/* A slip of the hand must not cost a file of games. */
static bough_status check_target(const char *path, const budget *memory, bough_error *error)
{
    mapping old;
    bough_reader *reader = NULL;
    if (bough_file_map(&old, path, NULL) || old.size == 0)
        return BOUGH_OK;
    bough_status status = begin_reading(old, memory, &reader, &(const char *){0}, error);
    bough_reader_destroy(reader);
    bough_file_unmap(&old);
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
    if (!book || !path || book->foreign.bytes)
        return bad_argument(error, "saving needs a book in Bough's own format, and a path");
    budget memory = book->memory;
    text t = {.memory = &memory};
    uint64_t count = 0;
    for (uint32_t i = 0; i < book->count; i++)
        count += is_worth_saving(entry_at(book, i), least_weight);
    if (count == 0)
        return bad_argument(error, "the book has no move that weighs enough, so it is not saved");
    bough_status status = check_target(path, &memory, error);
    if (status)
        return status;
    bough_text_add(&t, FIRST_WORD "%d %s\n", VERSION, name_of(&book->game));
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
    return bough_text_save(&t, path, error);
}
