/* Pausing a search between two steps, without a second stack.
 *
 * A search pauses only where `pauses` is called, which is on entering a node or between
 * simulations. It then unwinds as a stopped search does, and on the way up each function leaves its
 * locals with SUSPENDS. The next step calls the same functions again. Each takes its locals back
 * with RESUMES and goes straight down, until `pauses` is reached and the search goes on. So the
 * steps together are exactly the whole search. */
#ifndef LIB_SEARCH_PAUSE_H
#define LIB_SEARCH_PAUSE_H

#include "base/memory.h"
#include "game/rules.h"

typedef enum pause_stage { NOT_PAUSING, PAUSE_WANTED, UNWINDING, RESUMING } pause_stage;

typedef struct pause_state {
    pause_stage stage;
    bool is_held;  /* by work that cannot be paused */
    uint64_t due;  /* on the clock; UINT64_MAX in a whole search */
    rules *paused; /* whose `stopped` is set only for this */
    budget *memory;
    buffer locals; /* the outermost function's are on top */
    size_t size;
} pause_state;

bool bough_pause_here(pause_state *p, rules *r);
bool bough_pause_push(pause_state *p, const void *locals, size_t size);

/* Whether the search pauses here. If so, it has been stopped. */
static inline bool pauses(pause_state *p, rules *r)
{
    return UNLIKELY(p->stage) && bough_pause_here(p, r);
}

static inline bool is_unwinding(const pause_state *p)
{
    return UNLIKELY(p->stage == UNWINDING);
}

static inline bool is_resuming(const pause_state *p)
{
    return UNLIKELY(p->stage == RESUMING);
}

/* Whether the place of the pause is further down. */
static inline bool goes_back_down(const pause_state *p)
{
    return is_resuming(p) && p->size > 0;
}

/* Each is true if it has moved the locals. */
#define RESUMES(p, variable)                                                         \
    (goes_back_down(p) &&                                                            \
     memcpy(&(variable), (char *)(p)->locals.data + ((p)->size -= sizeof(variable)), \
            sizeof(variable)))
#define SUSPENDS(p, variable) \
    (is_unwinding(p) && bough_pause_push(p, &(variable), sizeof(variable)))

#endif
