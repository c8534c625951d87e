/* Networks and self-play data. Each input is tried as it is, and then with its sizes and checksums
 * mended, since a fuzzer cannot guess those. */
#include "fuzz/fuzz.h"
#include "learn/data.h"
#include "learn/journal.h"
#include "network/network.h"

#include <unistd.h>

/* The least game that has planes: two moves, for four plies. */
static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    out[0] = 0;
    out[1] = 1;
    return *(const uint64_t *)state < 16 ? 2 : 0;
}

static int play(void *user, void *state, bough_move move)
{
    *(uint64_t *)state = 2 * *(uint64_t *)state + move;
    return 0;
}

static int player(void *user, const void *state)
{
    return __builtin_clzll(*(const uint64_t *)state | 1) & 1;
}

static bough_score result(void *user, const void *state, int side)
{
    return 0;
}

static void planes(void *user, const void *state, int side, uint64_t *out)
{
    out[0] = mix(*(const uint64_t *)state + (uint64_t)side);
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(uint64_t),
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .max_moves = 2,
                                .name = "fuzz",
                                .scale = BOUGH_SCORE_MAX,
                                .planes = planes,
                                .hint_slots = 2,
                                .plane_count = 1};

static void search_with(const bough_network *network)
{
    bough_engine_options options = {.size = sizeof options, .table_bytes = 1, .network = network};
    bough_search search = {.size = sizeof search, .nodes = 20};
    bough_engine *engine;
    bough_record *record;
    HOLDS(!bough_engine_create(&game, &options, &engine, NULL));
    HOLDS(!bough_record_create(&game, &(uint64_t){1}, NULL, &record, NULL));
    HOLDS(!bough_engine_search(engine, record, &search, NULL, NULL));
    bough_record_destroy(record);
    bough_engine_destroy(engine);
}

static void try_network(const void *bytes, size_t size)
{
    bough_network *network;
    if (accepted(bough_network_from_memory(&game, bytes, size, NULL, &network, &error)))
        search_with(network);
    bough_network_destroy(network);
}

static void put_header(unsigned char *file, const char *magic, uint32_t version)
{
    memset(file, 0, HEADER_BYTES);
    memcpy(file, magic, 8);
    memcpy(put_number(put_number(file + 8, version, 4), version == 1, 4), game.name, 4);
}

/* The input becomes the end of the file, where the output weights are, and is repeated before. */
static void try_as_version_1(const char *bytes, size_t size)
{
    static unsigned char file[HEADER_BYTES + 4 + 2 * ((PLANE_BITS + 3) * HIDDEN_STEP + 1) + 4];
    size_t whole = sizeof file;
    put_header(file, "BOUGHNET", 1);
    put_number(file + HEADER_BYTES, HIDDEN_STEP, 4);
    for (size_t i = 0; size > 0 && i < whole - HEADER_BYTES - 8; i++)
        file[whole - 5 - i] = (unsigned char)bytes[i % size];
    put_number(file + whole - 4, checksum(file, whole - 4), 4);
    try_network(file, whole);
    memcpy(file + HEADER_BYTES, bytes, size < 4 ? size : 4);
    try_network(file, whole - size % 64);
}

/* The input becomes its sections. A CHNG section is too long for a fuzzer, so one is added that
 * begins with the input's last bytes. */
static void try_as_version_2(const char *bytes, size_t size)
{
    enum { CHANGES_BYTES = FOOTPRINTS + 2 * MOVE_PATTERNS + 64, LAST = 8 };
    size_t whole = HEADER_BYTES + 4 + 8 + CHANGES_BYTES + size + 4;
    unsigned char *file = calloc(1, whole);
    HOLDS(file);
    put_header(file, "BOUGHNET", 2);
    unsigned char *next = put_number(file + HEADER_BYTES, (uint32_t)whole, 4);
    next = put_number((unsigned char *)memcpy(next, "CHNG", 4) + 4, CHANGES_BYTES, 4);
    if (size >= LAST)
        memcpy(next, bytes + size - LAST, LAST);
    memcpy(next + CHANGES_BYTES, bytes, size);
    put_number(file + whole - 4, checksum(file, whole - 4), 4);
    try_network(file, whole);
    free(file);
}

void fuzz_network(char *bytes, size_t size)
{
    try_network(bytes, size);
    try_as_version_1(bytes, size);
    try_as_version_2(bytes, size);
}

/* A journal that is read is also plotted. */
void fuzz_journal(char *bytes, size_t size)
{
    budget memory;
    journal j = {0};
    const char *path = file_of(bytes, size);
    HOLDS(!bough_budget_init(&memory, NULL, 0, NULL));
    if (accepted(bough_journal_read(&j, path, &memory, &error)))
        HOLDS(!bough_journal_plot(&j, "/dev/null", &memory, NULL));
    bough_buffer_release(&memory, &j.matches);
}

/* Stops after the first batch, before any file is written. */
static int stop(void *user, const bough_learning_progress *progress)
{
    return 1;
}

static void try_data(const void *bytes, size_t size)
{
    const char *path = file_of(bytes, size);
    bough_training training = {.size = sizeof training,
                               .data = &path,
                               .data_count = 1,
                               .hidden = HIDDEN_STEP,
                               .path = "unwritten",
                               .on_progress = stop};
    bough_selfplay selfplay = {
        .size = sizeof selfplay, .path = path, .positions = 1, .nodes = 4, .random_plies = 1};
    accepted(bough_train(&game, &training, &error));
    if (size % 16 == 0)
        accepted(bough_play_self(&game, &(uint64_t){1}, &selfplay, &error));
}

/* The input becomes one game, and then whatever follows it. */
void fuzz_data(char *bytes, size_t size)
{
    size_t body_at = HEADER_BYTES + BLOCK_HEADER_BYTES;
    unsigned char *file = malloc(body_at + 2 * size);
    HOLDS(file);
    try_data(bytes, size);
    put_header(file, "BOUGHDAT", size % 3 ? WHOLE_GAMES : FEATURE_LISTS);
    memcpy(file + body_at, bytes, size);
    memcpy(file + body_at + size, bytes, size);
    unsigned char *next = put_number(file + HEADER_BYTES, (uint32_t)size, 4);
    next = put_number(next, checksum(file + HEADER_BYTES, 4), 4);
    put_number(next, checksum(file + body_at, size), 4);
    try_data(file, body_at + size + (size % 2) * size);
    free(file);
}
