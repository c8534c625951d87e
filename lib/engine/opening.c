/* Plays from the engine's book. */
#include "engine/engine.h"

#include <bough/book.h>

static bool may_use_book(const bough_engine *engine)
{
    const search *s = &engine->search;
    return engine->book && s->root_move_count > 0 && !engine->algorithm->exact &&
           s->request.lines <= 1 && !s->request.on_trace && !(s->request.flags & BOUGH_NO_BOOK);
}

bough_status bough_open_book(bough_engine *engine, const void *state, bough_error *error)
{
    search *s = &engine->search;
    uint32_t count = (uint32_t)s->root_move_count;
    engine->is_answered = false;
    if (!may_use_book(engine))
        return BOUGH_OK;
    if (!buffer_fit(&s->memory, &engine->weights, sizeof(uint32_t) * count))
        return out_of_memory(error, "the book's moves");
    uint32_t *weights = engine->weights.data;
    uint64_t total = 0;
    bough_status status =
        bough_book_weigh(engine->book, state, s->root_moves, count, weights, error);
    for (uint32_t i = 0; i < count && !status; i++)
        total += weights[i];
    if (total > 0) {
        s->root_moves[0] = s->root_moves[outcome_at(weights, total, (uint32_t)mix(s->seed + 1))];
        s->root_move_count = 1;
        engine->is_answered = true;
    }
    return status;
}
