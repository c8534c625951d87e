#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw */
#include "support/testing.h"

#include <ftw.h>
#include <locale.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 200, HEADER_BYTES = 16 };

bough_error error;

void expect_failure(bough_status got, bough_status wanted, const char *words, int line)
{
    ck_assert_msg(got == wanted && error.status == wanted && strstr(error.message, words),
                  "line %d: expected status %d and \"%s\", got %d and \"%s\"", line, wanted, words,
                  got, got ? error.message : "");
}

static void *resize_counted(void *user, void *block, size_t old_size, size_t new_size)
{
    ledger *l = user;
    size_t *header = block ? (size_t *)((char *)block - HEADER_BYTES) : NULL;
    REQUIRE(!header || *header == old_size, "a block was resized with the wrong old size");
    l->live -= header ? old_size : 0;
    if (new_size == 0) {
        free(header);
        return NULL;
    }
    size_t *resized = ++l->calls == l->fail_at ? NULL : realloc(header, new_size + HEADER_BYTES);
    if (!resized) {
        l->live += header ? old_size : 0;
        return NULL;
    }
    *resized = new_size;
    l->live += new_size;
    l->peak = l->live > l->peak ? l->live : l->peak;
    return (char *)resized + HEADER_BYTES;
}

const bough_allocator *open_ledger(ledger *l, long fail_at)
{
    *l = (ledger){.allocator = {.size = sizeof l->allocator, .user = l, .resize = resize_counted},
                  .fail_at = fail_at};
    return &l->allocator;
}

void fail_each_allocation(bough_status (*scenario)(const bough_allocator *allocator))
{
    for (long nth = 1;; nth++) {
        ledger l;
        bough_status status = scenario(open_ledger(&l, nth));
        REQUIRE(l.live == 0, "%zu bytes leaked when allocation %ld failed", l.live, nth);
        if (l.calls < nth) {
            ck_assert_msg(status == BOUGH_OK && nth > 1, "%s", error.message);
            return;
        }
        REQUIRE(status == BOUGH_OK ||
                    (status == BOUGH_ERROR_MEMORY && strstr(error.message, "memory")),
                "allocation %ld failed, and gave status %d: %s", nth, status, error.message);
    }
}

bough_record *record_of(const bough_game *game, const void *state)
{
    bough_record *record;
    OK(bough_record_create(game, state, NULL, &record, &error));
    return record;
}

static bough_line search_afresh(const bough_game *game, const bough_record *record,
                                const bough_network *network, bough_search search)
{
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = 256 << 10, .network = network};
    bough_engine *engine;
    bough_line best = {.size = sizeof best};
    search.size = sizeof search;
    OK(bough_engine_create(game, &options, &engine, &error));
    OK(bough_engine_search(engine, record, &search, &best, &error));
    bough_engine_destroy(engine);
    return best;
}

bough_line search_record(const bough_game *game, const bough_record *record, bough_search search)
{
    return search_afresh(game, record, NULL, search);
}

bough_line search_with(const bough_game *game, const void *state, const bough_network *network,
                       bough_search search)
{
    bough_record *record = record_of(game, state);
    bough_line best = search_afresh(game, record, network, search);
    bough_record_destroy(record);
    return best;
}

bough_line search_state(const bough_game *game, const void *state, bough_search search)
{
    return search_with(game, state, NULL, search);
}

bough_reader *reader_of(const char *text)
{
    bough_reader *reader;
    OK(bough_reader_from_memory(text, strlen(text), NULL, &reader, &error));
    return reader;
}

int write_to_page(void *user, const char *bytes, size_t count)
{
    page *p = user;
    if (p->size + count >= sizeof p->text)
        return -1;
    memcpy(p->text + p->size, bytes, count);
    p->size += count;
    p->text[p->size] = '\0';
    return 0;
}

void keep_note(void *user, const char *note)
{
    write_to_page(user, note, strlen(note));
}

size_t read_file(const char *path, void *bytes, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "%s cannot be opened", path);
    size_t size = fread(bytes, 1, capacity, file);
    ck_assert_msg(size < capacity && fclose(file) == 0, "%s was not read whole", path);
    return size;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static char folder[32];

static void enter_folder(void)
{
    snprintf(folder, sizeof folder, "/tmp/bough-test-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_one(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    return remove(path);
}

int remove_tree(const char *path)
{
    return nftw(path, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void leave_folder(void)
{
    ck_assert_int_eq(remove_tree(folder), 0);
}

void work_in_scratch_folder(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
}

/* The library must not care which locale its host has set. */
int main(int argc, char **argv)
{
    (void)argc;
    setlocale(LC_ALL, "");
    Suite *suite = suite_create(argv[0]);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
