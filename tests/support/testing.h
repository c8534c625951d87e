/* What all test files share. Each file is a program that defines `add_tests`. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <bough/bough.h>
#include <bough/module.h>

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef COUNT_OF /* a test may see the library's, which is unsigned */
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

void add_tests(TCase *tests);

/* Runs each test in an empty folder of its own. */
void work_in_scratch_folder(TCase *tests);

/* Removes a file, or a folder with all that it holds. Returns 0 if it could. */
int remove_tree(const char *path);

/* Returns the size of the file, which must be less than `capacity`. */
size_t read_file(const char *path, void *bytes, size_t capacity);
void write_file(const char *path, const void *bytes, size_t size);

/* The error that tests pass to the library. */
extern bough_error error;

/* Unlike ck_assert, this costs nothing when it holds, so it suits inner loops. */
#define REQUIRE(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define OK(call) REQUIRE((call) == BOUGH_OK, "%s: %s", #call, error.message)

/* The call must fail with this status, and with `words` in its message. */
#define FAILS(call, status, words) expect_failure((call), (status), (words), __LINE__)
void expect_failure(bough_status got, bough_status wanted, const char *words, int line);

/* An allocator that counts, checks the sizes that it is told, and fails on demand. */
typedef struct ledger {
    bough_allocator allocator;
    long calls, fail_at;
    size_t live, peak;
} ledger;

/* `fail_at` counts from 1; 0 never fails. */
const bough_allocator *open_ledger(ledger *l, long fail_at);

/* Runs `scenario` with its first allocation failing, then its second, and so on until none does.
 * Each run must succeed or report a lack of memory, and free all that it took. */
void fail_each_allocation(bough_status (*scenario)(const bough_allocator *allocator));

bough_record *record_of(const bough_game *game, const void *state);

/* Searches with a fresh, small engine. `search.size` is filled in. */
bough_line search_record(const bough_game *game, const bough_record *record, bough_search search);
bough_line search_state(const bough_game *game, const void *state, bough_search search);
bough_line search_with(const bough_game *game, const void *state, const bough_network *network,
                       bough_search search);

bough_reader *reader_of(const char *text);

typedef struct page {
    char text[1 << 16];
    size_t size;
} page;

/* A bough_write_fn that appends to the page at `user`. */
int write_to_page(void *user, const char *bytes, size_t count);

/* An `on_note` callback that appends to the page at `user`. */
void keep_note(void *user, const char *note);

#endif
