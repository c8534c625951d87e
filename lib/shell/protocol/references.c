#include "shell/protocol/references.h"

#include <stdlib.h>

struct references {
    bough_database *own, *with_others;
    bough_book *book;
    bough_probe_fn other_tables;
    bough_note_fn complain;
    void *user;
};

/* Bough's own database comes first, since it knows how far off the end is. */
static int probe_both(void *user, const void *state, bough_entry *entry)
{
    const references *r = user;
    bough_error error;
    bough_status status = r->own ? bough_database_probe(r->own, state, entry, &error) : BOUGH_END;
    if (status == BOUGH_END)
        return r->other_tables(NULL, state, entry);
    if (status)
        r->complain(r->user, error.message);
    return status ? BOUGH_CALLBACK_FAILED : 1;
}

references *bough_references_open(const reference_paths *paths, const bough_game *game,
                                  bough_note_fn complain, void *user, bough_engine_options *options)
{
    references *r = bough_shell_allocate(1, sizeof *r);
    bough_error error;
    options->database = NULL;
    options->book = NULL;
    *r = (references){.other_tables = paths->other_tables, .complain = complain, .user = user};
    if (*paths->database && bough_database_open(game, paths->database, NULL, &r->own, &error))
        complain(user, error.message);
    if (r->other_tables &&
        bough_database_from_probe(game, probe_both, r, NULL, &r->with_others, &error))
        complain(user, error.message);
    if (*paths->book && bough_book_from_file(game, paths->book, NULL, &r->book, &error))
        complain(user, error.message);
    if (r->book)
        bough_book_notes(r->book, complain, user);
    options->database = r->with_others ? r->with_others : r->own;
    options->book = r->book;
    return r;
}

void bough_references_close(references *r)
{
    if (!r)
        return;
    bough_database_destroy(r->with_others);
    bough_database_destroy(r->own);
    bough_book_destroy(r->book);
    free(r);
}
