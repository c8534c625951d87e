/* A database leaves draw rules out, and a long win may be overtaken by one. So the win is tried
 * under the real rules: the winner needs one of the database's best moves to work, against every
 * defence. A line ends as soon as the rest of it is shorter than any count. */
#include "search/lookup/desk.h"

static bool is_safe(desk *d, int ply, uint32_t plies_left)
{
    return plies_left < database_plies_to_draw(d->database, &d->rules, state_at(d, ply)) &&
           (plies_left <= d->nearest_drawing || !can_reach_drawing_position(&d->keys, ply));
}

static bool survives_moves(desk *d, int ply, const option *before)
{
    bool winner_moves = bough_desk_mover(d, ply) == before->winner;
    double margin = fabs(before->worth);
    for (int i = 0, count = bough_desk_moves(d, ply); i < count && !d->rules.stopped; i++) {
        option o = {.move = moves_at(d, ply)[i]};
        bool holds = bough_desk_try(d, ply, &o) && o.winner == before->winner &&
                     fabs(o.worth) >= margin && (!winner_moves || o.distance < before->distance) &&
                     bough_comes_true(d, ply, &o);
        if (holds == winner_moves)
            return holds;
    }
    return !winner_moves && !d->rules.stopped;
}

/* The same counters come by many ways, so answers are kept. */
bool bough_comes_true(desk *d, int ply, const option *o)
{
    if (o->winner == NOBODY || (o->distance == 1 && !o->is_partial))
        return true;
    if (o->is_partial)
        return !can_reach_drawing_position(&d->keys, ply + 1);
    if (is_safe(d, ply + 1, o->distance - 1))
        return true;
    if (d->rules.stopped || ply + 1 >= BOUGH_MAX_DEPTH)
        return false;
    uint64_t key = proof_key(&d->keys, &d->rules, ply + 1, state_at(d, ply + 1), mix(d->salt));
    uint64_t *kept = &d->trials[(key >> 32) % KEPT_TRIALS];
    if ((*kept ^ key) > 1) {
        bool holds = survives_moves(d, ply + 1, o);
        *kept = key ^ holds;
    }
    return *kept ^ key;
}
