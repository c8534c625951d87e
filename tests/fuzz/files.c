/* EPD, PGN, PDN and mines. What is accepted must read back the same after it is written. */
#include "fuzz/fuzz.h"

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/mine.h>

typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

static int append(void *user, const char *bytes, size_t count)
{
    text *t = user;
    HOLDS(bough_reserve(NULL, &t->bytes, &t->capacity, t->size + count + 1, 1));
    memcpy(t->bytes + t->size, bytes, count);
    t->size += count;
    return 0;
}

typedef bough_status game_reader(bough_reader *reader, bough_transcript *game, bough_error *error);
typedef bough_status game_writer(const bough_transcript *game, bough_write_fn write, void *user,
                                 bough_error *error);

static void check_round_trip(const bough_transcript *game, game_reader *read, game_writer *write)
{
    text written = {0};
    bough_transcript *again;
    HOLDS(!write(game, append, &written, NULL) && !bough_transcript_create(NULL, &again, NULL));
    bough_reader *reader = reader_of(written.bytes, written.size);
    HOLDS(!read(reader, again, NULL));
    bough_item ours, theirs;
    size_t i = 0;
    for (; bough_transcript_item(game, i, &ours); i++) {
        HOLDS(bough_transcript_item(again, i, &theirs) && ours.kind == theirs.kind);
        HOLDS(ours.kind == BOUGH_ITEM_COMMENT || ours.value == theirs.value);
    }
    HOLDS(!bough_transcript_item(again, i, &theirs) && read(reader, again, NULL) == BOUGH_END);
    bough_reader_destroy(reader);
    bough_transcript_destroy(again);
    free(written.bytes);
}

/* Every call must use up some input, or a file would never end. */
static void read_all(const char *bytes, size_t size, game_reader *read, game_writer *write)
{
    bough_reader *reader = reader_of(bytes, size);
    bough_transcript *game;
    HOLDS(!bough_transcript_create(NULL, &game, NULL));
    size_t calls = 0;
    for (bough_status status; (status = read(reader, game, &error)) != BOUGH_END;) {
        HOLDS(++calls <= size);
        if (accepted(status) && write)
            check_round_trip(game, read, write);
    }
    bough_transcript_destroy(game);
    bough_reader_destroy(reader);
}

static bough_status read_checkers_test(bough_reader *reader, bough_transcript *test,
                                       bough_error *reason)
{
    return bough_checkers_read_epd(reader, BOUGH_CHECKERS_INTERNATIONAL, test, reason);
}

static bough_status read_pdn(bough_reader *reader, bough_transcript *game, bough_error *reason)
{
    return bough_checkers_read_pdn(reader, BOUGH_CHECKERS_ANY_VARIANT, game, NULL, reason);
}

void fuzz_epd(char *bytes, size_t size)
{
    read_all(bytes, size, bough_chess_read_epd, NULL);
    read_all(bytes, size, read_checkers_test, NULL);
}

void fuzz_pgn(char *bytes, size_t size)
{
    read_all(bytes, size, bough_chess_read_pgn, bough_chess_write_pgn);
}

void fuzz_pdn(char *bytes, size_t size)
{
    read_all(bytes, size, read_pdn, bough_checkers_write_pdn);
}

static bough_mine *read_mine(const char *bytes, size_t size)
{
    bough_reader *reader = reader_of(bytes, size);
    bough_mine *mine;
    bool read = accepted(bough_mine_read(reader, NULL, &mine, &error));
    HOLDS(read == (mine != NULL));
    bough_reader_destroy(reader);
    return mine;
}

void fuzz_mine(char *bytes, size_t size)
{
    bough_mine *mine = read_mine(bytes, size);
    text written = {0};
    if (!mine)
        return;
    HOLDS(!bough_mine_write(mine, append, &written, NULL));
    bough_mine *again = read_mine(written.bytes, written.size);
    int side = (int)bough_mine_size(mine);
    HOLDS(again && (int)bough_mine_size(again) == side);
    for (int i = 0; i < side * side; i++)
        HOLDS(bough_mine_cell(mine, i / side, i % side) ==
              bough_mine_cell(again, i / side, i % side));
    bough_mine_destroy(mine);
    bough_mine_destroy(again);
    free(written.bytes);
}

/* A map, and then scenarios for it. */
void fuzz_grid(char *bytes, size_t size)
{
    bough_reader *reader = reader_of(bytes, size);
    bough_grid_options options = {.size = sizeof options,
                                  .moves = size % (BOUGH_GRID_HEXAGONAL + 1)};
    bough_scenario s = {.size = sizeof s};
    bough_grid_path path = {.size = sizeof path};
    bough_grid *grid;
    bough_grid_finder *finder = NULL;
    if (accepted(bough_grid_read(reader, &options, &grid, &error)))
        HOLDS(!bough_grid_finder_create(grid, &finder, NULL));
    while (finder && accepted(bough_grid_read_scenario(reader, &s, &error))) {
        bough_grid_query query = {sizeof query, BOUGH_GRID_SMOOTH | BOUGH_GRID_NEAREST, s.start,
                                  s.goal};
        if (accepted(bough_grid_find(finder, &query, &path, &error)))
            HOLDS(path.waypoint_cost <= path.cost + 1e-6);
    }
    bough_grid_finder_destroy(finder);
    bough_grid_destroy(grid);
    bough_reader_destroy(reader);
}
