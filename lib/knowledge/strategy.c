#include "knowledge/strategy.h"

#include "game/fingerprint.h"

#include <math.h>
#include <stdlib.h>

enum { STRATEGY_ENTRY_BYTES = 16, TOTALS_AT = 8, STRATEGY_KEY_BYTES = TOTALS_AT + 16 };

static uint32_t bits_of_float(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static float float_at(const unsigned char *bytes)
{
    uint32_t bits = get_number(bytes, 4);
    float number;
    memcpy(&number, &bits, sizeof bits);
    return number;
}

static unsigned char *put_game(unsigned char *out, const bough_game *game)
{
    return put_number(put_number(out, game->state_size, 4), counts_margin(game), 4);
}

void bough_name_start(rules *r, const void *start, void *state, bough_move *moves,
                      uint64_t names[2])
{
    names[0] = mix(state_key(&r->game, start) + 1);
    names[1] = mix(names[0] + bough_fingerprint(r, start, state, moves));
}

static int compare_names(const void *a, const void *b)
{
    uint64_t first = ((const strategy_entry *)a)->name;
    uint64_t second = ((const strategy_entry *)b)->name;
    return (first > second) - (first < second);
}

bough_status bough_strategy_write(strategy_entry *entries, size_t count, uint64_t sets,
                                  strategy_totals totals, const bough_game *game, const char *path,
                                  bough_error *error)
{
    unsigned char key[STRATEGY_KEY_BYTES];
    database_file f = {.summary = {.name = STRATEGY_NAME, .count = count, .draws = sets},
                       .key = key,
                       .key_size = sizeof key,
                       .body = (unsigned char *)entries,
                       .body_size = STRATEGY_ENTRY_BYTES * count};
    put_double(put_double(put_game(key, game), totals.value), totals.exploitability);
    qsort(entries, count, sizeof *entries, compare_names);
    for (size_t i = 0; i < count; i++) {
        strategy_entry e = entries[i];
        unsigned char *out = put_word(f.body + STRATEGY_ENTRY_BYTES * i, e.name);
        put_number(put_number(out, bits_of_float(e.probability), 4), bits_of_float(e.expected), 4);
    }
    return bough_database_file_write(&f, path, game, error);
}

bough_status bough_strategy_check_file(const database_file *f, const bough_game *game,
                                       bough_error *error)
{
    unsigned char key[TOTALS_AT];
    put_game(key, game);
    if (strcmp(f->summary.name, STRATEGY_NAME) != 0 || f->key_size != STRATEGY_KEY_BYTES ||
        memcmp(f->key, key, sizeof key) != 0 || game->players != 2)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: one with other states, players or flags",
                          f->path);
    bool fits =
        f->summary.count <= UINT32_MAX && f->summary.count * STRATEGY_ENTRY_BYTES == f->body_size;
    return fits ? BOUGH_OK : bough_database_file_damaged(f, error);
}

strategy_totals bough_strategy_totals(const database_file *f)
{
    return (strategy_totals){double_at(f->key + TOTALS_AT), double_at(f->key + TOTALS_AT + 8)};
}

bough_status bough_strategy_find(const database_file *f, uint64_t name, strategy_entry *entry,
                                 bough_error *error)
{
    const unsigned char *bytes;
    bough_status status = bough_database_file_find(f, name, STRATEGY_ENTRY_BYTES, &bytes, error);
    if (status)
        return status;
    *entry = (strategy_entry){name, float_at(bytes + 8), float_at(bytes + 12)};
    bool is_sane = entry->probability >= 0 && entry->probability <= 1 &&
                   fabsf(entry->expected) <= BOUGH_SCORE_MAX;
    return is_sane ? BOUGH_OK : bough_database_file_damaged(f, error);
}

bough_status bough_strategy_check_start(const database_file *f, rules *r, const void *start,
                                        void *state, bough_move *moves, bough_error *error)
{
    uint64_t names[2];
    strategy_entry entry;
    bough_name_start(r, start, state, moves, names);
    bough_status status = bough_rules_status(r, error);
    if (status || (status = bough_strategy_find(f, names[0], &entry, error)))
        return status;
    status = bough_strategy_find(f, names[1], &entry, error);
    return status == BOUGH_END ? bough_database_file_disagrees(f, error) : status;
}
