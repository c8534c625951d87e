/* An opening book gives weights to moves in known positions. An engine plays from the one in its
 * options. The game needs `state_text` and `move_text`. See doc/books.md. */
#ifndef BOUGH_BOOK_H
#define BOUGH_BOOK_H

#include <bough/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each of these three makes a book, which the caller destroys after every engine that uses it. Any
 * number of threads may share one while nothing is added to it. A malformed book, or another
 * game's, gives BOUGH_ERROR_INPUT. A file may also be one that the game's `foreign_book` reads. */
BOUGH_API bough_status bough_book_create(const bough_game *game, const bough_allocator *allocator,
                                         bough_book **book, bough_error *error);
BOUGH_API bough_status bough_book_from_memory(const bough_game *game, const void *bytes,
                                              size_t size, const bough_allocator *allocator,
                                              bough_book **book, bough_error *error);
BOUGH_API bough_status bough_book_from_file(const bough_game *game, const char *path,
                                            const bough_allocator *allocator, bough_book **book,
                                            bough_error *error);
BOUGH_API void bough_book_destroy(bough_book *book);

/* Tells `on_note` of each line that was left out when the book was read, because its position could
 * not be read or its move is not legal. */
BOUGH_API void bough_book_notes(const bough_book *book, bough_note_fn on_note, void *user);

/* Writes a weight for each of `count` legal moves: 0 for one that the book does not have. */
BOUGH_API bough_status bough_book_weigh(const bough_book *book, const void *state,
                                        const bough_move *moves, uint32_t count, uint32_t *weights,
                                        bough_error *error);

/* Adds to the weight of a legal move. */
BOUGH_API bough_status bough_book_add(bough_book *book, const void *state, bough_move move,
                                      uint32_t weight, bough_error *error);

/* How far the analysis of a book has come. */
typedef struct bough_book_progress {
    uint32_t size;
    uint32_t reserved;
    uint64_t positions; /* that have been searched */
    double fraction;    /* of those asked for */
} bough_book_progress;

/* The options of bough_book_analyse. */
typedef struct bough_book_analysis {
    uint32_t size;
    uint32_t plies;             /* from the start; default 20 */
    uint64_t positions;         /* to search; default 200 */
    const bough_search *search; /* of each; it needs a limit */
    bough_engine *engine;       /* that searches; it is required */
    /* Called after each position. A positive return ends the run with BOUGH_OK. */
    int (*on_progress)(void *user, const bough_book_progress *progress);
    void *user;

    uint64_t reserved;
    /* Optional: the path of a file to which each search is added as it ends. A later call with the
     * same search takes its results from there. The caller removes it once the book is saved. */
    const char *checkpoint;
} bough_book_analysis;

/* Adds the moves that the engine finds best or nearly so, in the positions from `start` that good
 * play is likeliest to reach. */
BOUGH_API bough_status bough_book_analyse(bough_book *book, const void *start,
                                          const bough_book_analysis *options, bough_error *error);

/* Saves the moves that weigh at least `least_weight`, and says how many in `*saved`, if given. It
 * refuses to save no moves at all, or to replace a file that is not such a book. A book that is
 * there is kept, as bough_save_file keeps a file. */
BOUGH_API bough_status bough_book_save(const bough_book *book, const char *path,
                                       uint32_t least_weight, uint64_t *saved, bough_error *error);

/* Gives the error that saving the book to `path` would give now, and changes nothing. */
BOUGH_API bough_status bough_book_check_output(const bough_book *book, const char *path,
                                               bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
