/* The whole API for a first program. */
#include "base/system.h"

#include <bough/engine.h>

/* A table must be cleared before use, so a short search gets a small one. */
enum { TABLE_BYTES_PER_MILLISECOND = 32 << 10, LARGEST_TABLE_BYTES = 64 << 20 };

static bough_status search_until(bough_engine *engine, const bough_record *record,
                                 uint64_t deadline, bough_move *move, bough_error *error)
{
    uint64_t now = bough_now();
    uint32_t left = deadline > now ? (uint32_t)((deadline - now) / 1000) : 0;
    bough_search search = {.size = sizeof search, .milliseconds = left ? left : 1};
    bough_line best = {.size = sizeof best};
    bough_status status = bough_engine_search(engine, record, &search, &best, error);
    if (status)
        return status;
    if (best.length == 0)
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "the game is over, so there is no move");
    *move = best.move;
    return BOUGH_OK;
}

bough_status bough_best_move(const bough_game *game, const void *state, uint32_t milliseconds,
                             bough_move *move, bough_error *error)
{
    if (!move)
        return bad_argument(error, "there is no place for the move");
    uint64_t deadline = bough_now() + (uint64_t)milliseconds * 1000;
    uint64_t bytes = ((uint64_t)milliseconds + 1) * TABLE_BYTES_PER_MILLISECOND;
    bough_engine_options options = {.size = sizeof options,
                                    .table_bytes =
                                        bytes < LARGEST_TABLE_BYTES ? bytes : LARGEST_TABLE_BYTES};
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_status status = bough_record_create(game, state, NULL, &record, error);
    if (!status)
        status = bough_engine_create(game, &options, &engine, error);
    if (!status)
        status = search_until(engine, record, deadline, move, error);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return status;
}
