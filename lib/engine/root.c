/* The moves at the root: which are searched, and in what order. */
#include "engine/engine.h"
#include "engine/picker.h"

#include <inttypes.h>

void bough_promote_root_move(worker *w, int from, int to)
{
    root_move promoted = w->root_moves[from];
    memmove(w->root_moves + to + 1, w->root_moves + to, sizeof promoted * (size_t)(from - to));
    w->root_moves[to] = promoted;
}

/* A later move replaces an earlier one only if it is better, so the order decides among equals. */
static int first_rank(const worker *w, uint64_t *seed, bough_hint hint)
{
    if (w->engine->search.seed)
        return (int)(bough_random(seed) >> 34);
    if (!uses(w, BOUGH_NO_ORDERING))
        return 0;
    return hint.order + (hint.flags & BOUGH_HINT_NOISY ? 1 << 16 : 0) -
           (hint.flags & BOUGH_HINT_HOPELESS ? 1 << 17 : 0);
}

bough_status bough_list_root_moves(worker *w, bough_error *error)
{
    const bough_search *search = &w->engine->search;
    int chosen = (int)search->root_move_count;
    int count = list_moves(w, w->root);
    if (count > 0)
        ask_hints(w, w->root, w->moves, count, w->hints);
    if (w->status)
        return bough_fail(error, w->status, "%s", w->error.message);
    for (int i = 0; i < chosen; i++)
        if (find_move(w->moves, count, search->root_moves[i]) < 0)
            return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE,
                              "root move %" PRIu64 " is not legal in this position",
                              search->root_moves[i]);

    uint64_t seed = mix(search->seed) ^ w->root->key;
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!chosen || find_move(search->root_moves, chosen, w->moves[i]) >= 0) {
            w->ranks[kept] = ranked(first_rank(w, &seed, w->hints[i]), i, kept);
            kept++;
        }
    for (int k = 0; k < kept; k++) {
        int i = take_best(w->ranks, kept);
        w->root_moves[k] = (root_move){.move = w->moves[i], .hint = w->hints[i]};
    }
    w->root_move_count = kept;
    return BOUGH_OK;
}
