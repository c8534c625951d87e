/* Databases and books. A database is tried as it is, and then with its sizes and checksums mended.
 */
#include "fuzz/fuzz.h"
#include "game/file_header.h"

#include <bough/checkers.h>
#include <bough/chess.h>

#include <unistd.h>

static void search_from(const bough_game *game, const char *text, bough_engine_options options)
{
    bough_chess_position state;
    bough_search search = {.size = sizeof search, .nodes = 200};
    bough_engine *engine;
    bough_record *record;
    bough_line best = {.size = sizeof best};
    options.size = sizeof options;
    options.table_bytes = 1;
    options.evaluation = BOUGH_EVALUATION_HANDWRITTEN;
    HOLDS(game->state_from_text(NULL, &state, text) == 0);
    HOLDS(!bough_engine_create(game, &options, &engine, NULL));
    HOLDS(!bough_record_create(game, &state, NULL, &record, NULL));
    if (accepted(bough_engine_search(engine, record, &search, &best, &error)))
        for (uint32_t i = 0; i < best.length; i++)
            HOLDS(!bough_record_play(record, best.moves[i], NULL));
    bough_record_destroy(record);
    bough_engine_destroy(engine);
}

static void try_database(const bough_game *game, const void *bytes, size_t size)
{
    char folder[] = "/tmp/bough-fuzz-XXXXXX";
    char path[64];
    bough_database *database;
    HOLDS(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/x.endings", folder);
    HOLDS(symlink(file_of(bytes, size), path) == 0);
    if (accepted(bough_database_open(game, folder, NULL, &database, &error)))
        search_from(game, "W:WK14:BK30", (bough_engine_options){.database = database});
    bough_database_destroy(database);
    HOLDS(remove(path) == 0 && remove(folder) == 0);
}

/* The input becomes the key, as far as its first byte says, and is repeated in the body. */
static void try_mended(const bough_game *game, const unsigned char *bytes, size_t size)
{
    enum { KINGS = 32 * 31, NAME_AT = HEADER_BYTES, SIZES_AT = 120, LONGEST_HEAD = 160 };
    static unsigned char file[LONGEST_HEAD + 256 + 4096 + 4];
    uint32_t version = 1 + bytes[size - 1] % 2;
    size_t head = version == 1 ? LONGEST_HEAD - 16 : LONGEST_HEAD;
    size_t entry = game->redeal ? 16 : 20;
    size_t key_size = game->numbering ? (size_t)min_u64(*bytes, size) : game->redeal ? 24 : 12;
    size_t count = game->numbering ? KINGS : size / entry;
    size_t bits = key_size < 4 ? 0 : (size_t)(32 - __builtin_clz((unsigned)key_size / 2 - 1));
    size_t body_size = game->numbering ? KINGS * bits / 8 : count * entry;
    const char *name = game->numbering ? "KvK" : game->redeal ? "strategy" : "all";
    memset(file, 0, head);
    memcpy(file, "BOUGHEND\0\0\0\0\0\0\0\0english", 24);
    put_number(file + 8, version, 4);
    memcpy(file + NAME_AT, name, strlen(name) + 1);
    put_word(file + NAME_AT + 32, count);
    for (size_t i = 0; i < key_size + body_size; i++)
        file[head + i] = bytes[i % size];
    if (!game->numbering)
        put_word(put_number(file + head, game->state_size, 4), game->redeal ? 0 : 2);
    put_word(put_word(file + SIZES_AT, key_size), body_size);
    unsigned char *next = put_number(file + head - 8, checksum(file + head, key_size), 4);
    next = put_number(next, checksum(file, head - 4), 4) + key_size;
    put_number(next + body_size, checksum(next, body_size), 4);
    try_database(game, file, head + key_size + body_size + (body_size ? 4 : 0));
}

static int deal_nothing(void *user, void *state, int viewer, uint64_t seed)
{
    return 0;
}

/* The input's size chooses among slices, a whole game and a strategy. */
void fuzz_database(char *bytes, size_t size)
{
    bough_game game = *bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    game.numbering = size % 2 ? game.numbering : NULL;
    game.redeal = size % 4 ? NULL : deal_nothing;
    try_database(&game, bytes, size);
    if (size > 0 && size < 4096)
        try_mended(&game, (unsigned char *)bytes, size);
}

void fuzz_book(char *bytes, size_t size)
{
    bough_book *book;
    if (accepted(bough_book_from_memory(bough_chess_game(), bytes, size, NULL, &book, &error)))
        search_from(bough_chess_game(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                    (bough_engine_options){.book = book});
    bough_book_destroy(book);
}
