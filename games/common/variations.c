/* Follows the moves of a game into and out of its variations. */
#include "common/dialect.h"

#include <bough/module.h>

#include <string.h>

static char *state_now(const line_stack *s, uint32_t depth)
{
    return s->states + 2 * s->dialect->state_size * depth;
}

static char *state_before(const line_stack *s, uint32_t depth)
{
    return state_now(s, depth) + s->dialect->state_size;
}

static bough_status reserve(line_stack *s, uint32_t depth, bough_error *error)
{
    if (bough_reserve(s->allocator, &s->states, &s->capacity, depth + 1,
                      2 * s->dialect->state_size))
        return BOUGH_OK;
    bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for the game's variations");
    return BOUGH_ERROR_MEMORY;
}

bough_status bough_lines_begin(line_stack *s, const dialect *d, const bough_allocator *allocator,
                               const void *start, bough_error *error)
{
    s->dialect = d;
    s->allocator = allocator;
    s->states = NULL;
    s->capacity = s->depth = 0;
    s->has_moved[0] = false;
    bough_status status = reserve(s, 0, error);
    if (!status)
        memcpy(s->states, start, d->state_size);
    return status;
}

void bough_lines_end(line_stack *s)
{
    bough_resize(s->allocator, s->states, s->capacity * 2 * s->dialect->state_size, 0);
}

const void *bough_lines_state(const line_stack *s)
{
    return state_now(s, s->depth);
}

static bough_status open_variation(line_stack *s, bough_error *error)
{
    if (!s->has_moved[s->depth])
        return bough_fail(error, BOUGH_ERROR_INPUT, "a variation begins with no move to replace");
    if (s->depth == BOUGH_MAX_VARIATION_DEPTH)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "variations nest at most %d deep",
                          BOUGH_MAX_VARIATION_DEPTH);
    bough_status status = reserve(s, s->depth + 1, error);
    if (status)
        return status;
    memcpy(state_now(s, s->depth + 1), state_before(s, s->depth), s->dialect->state_size);
    s->has_moved[++s->depth] = false;
    return BOUGH_OK;
}

bough_status bough_lines_follow(line_stack *s, uint32_t kind, bough_move move, bough_error *error)
{
    if (kind == BOUGH_ITEM_VARIATION)
        return open_variation(s, error);
    if (kind == BOUGH_ITEM_VARIATION_END) {
        if (s->depth == 0)
            return bough_fail(error, BOUGH_ERROR_INPUT, "a variation ends that never began");
        s->depth--;
    } else if (kind == BOUGH_ITEM_MOVE) {
        memcpy(state_before(s, s->depth), state_now(s, s->depth), s->dialect->state_size);
        s->dialect->play(state_now(s, s->depth), move);
        s->has_moved[s->depth] = true;
    }
    return BOUGH_OK;
}
