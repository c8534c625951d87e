/* The strategy of a game with secrets, as a file of a database: how often to make each move of each
 * information set. doc/formats.md has the layout. */
#ifndef LIB_KNOWLEDGE_STRATEGY_H
#define LIB_KNOWLEDGE_STRATEGY_H

#include "game/rules.h"
#include "knowledge/database_file.h"

#define STRATEGY_NAME "strategy"

/* The file also has an entry for each start that was dealt, and one for the rules' fingerprint from
 * there. */
typedef struct strategy_entry {
    uint64_t name;
    float probability;
    float expected; /* the mover's reward */
} strategy_entry;

typedef struct strategy_totals {
    double value;          /* for player 0 */
    double exploitability; /* what a best reply gains, as the mean of the two seats */
} strategy_totals;

static inline uint64_t name_of_choice(uint64_t information_key, bough_move move)
{
    return mix(information_key + mix(move));
}

/* Writes the names of a start's two entries. `state` and `moves` are room to work in. */
void bough_name_start(rules *r, const void *start, void *state, bough_move *moves,
                      uint64_t names[2]);

/* It sorts the entries, and writes over them. */
bough_status bough_strategy_write(strategy_entry *entries, size_t count, uint64_t sets,
                                  strategy_totals totals, const bough_game *game, const char *path,
                                  bough_error *error);

bough_status bough_strategy_check_file(const database_file *f, const bough_game *game,
                                       bough_error *error);
strategy_totals bough_strategy_totals(const database_file *f);

/* BOUGH_END if the file has no entry of this name. */
bough_status bough_strategy_find(const database_file *f, uint64_t name, strategy_entry *entry,
                                 bough_error *error);

/* BOUGH_END if the file does not know the start, and an error if it knows it under other rules. */
bough_status bough_strategy_check_start(const database_file *f, rules *r, const void *start,
                                        void *state, bough_move *moves, bough_error *error);

#endif
