#include "search/pause.h"

bool bough_pause_here(pause_state *p, rules *r)
{
    assert(p->stage != RESUMING || p->size == 0);
    if (p->stage == RESUMING)
        p->stage = NOT_PAUSING;
    if (p->stage != PAUSE_WANTED || p->is_held || r->stopped)
        return false;
    p->stage = UNWINDING;
    p->paused = r;
    return r->stopped = true;
}

/* Without memory the search still unwinds, but has failed. */
bool bough_pause_push(pause_state *p, const void *locals, size_t size)
{
    if (!buffer_fit(p->memory, &p->locals, p->size + size))
        return out_of_memory(bough_rules_fail(p->paused), "a search in steps");
    memcpy((char *)p->locals.data + p->size, locals, size);
    p->size += size;
    return true;
}
