/* A database leaves draw rules out, and a long win may be overtaken by one. So the win is tried
 * under the real rules: the winner needs one of the database's best moves to work, against every
 * defence. A line ends as soon as the rest of it is shorter than any count. */
#include "search/lookup/desk.h"

enum { MOST_NODES = 1 << 21 };

static bool is_safe(desk *d, int ply, uint32_t plies_left)
{
    bough_error error;
    uint32_t to_draw;
    bough_status status = bough_plies_to_draw(d->database, state_at(d, ply), &to_draw, &error);
    d->is_spent |= bough_seat_check(d->search->seats, status, &error) != BOUGH_OK;
    return plies_left < to_draw && plies_left <= d->nearest_pitfall;
}

static bool survives_moves(desk *d, int ply, const option *before)
{
    bool winner_moves = bough_desk_mover(d, ply) == before->winner;
    double margin = fabs(before->worth);
    for (int i = 0, count = bough_desk_moves(d, ply); i < count && !d->is_spent; i++) {
        option o = {.move = moves_at(d, ply)[i]};
        bool holds = bough_desk_try(d, ply, &o) && o.winner == before->winner &&
                     fabs(o.worth) >= margin && (!winner_moves || o.distance < before->distance) &&
                     bough_comes_true(d, ply, &o);
        if (holds == winner_moves)
            return holds;
    }
    return !winner_moves && !d->is_spent;
}

/* The same counters come by many ways, so answers are kept by the whole state. */
bool bough_comes_true(desk *d, int ply, const option *o)
{
    if (o->winner == NOBODY || (o->distance == 1 && !o->is_partial))
        return true;
    if (o->is_partial)
        return d->pitfall_count == 0;
    if (is_safe(d, ply + 1, o->distance - 1))
        return true;
    d->is_spent |= d->nodes > MOST_NODES;
    if (d->is_spent || ply + 1 >= BOUGH_MAX_DEPTH)
        return false;
    uint64_t key = mix(hash_bytes(state_at(d, ply + 1), d->search->game.state_size) + d->salt);
    uint64_t *kept = &d->trials[(key >> 32) % KEPT_TRIALS];
    if ((*kept ^ key) > 1) {
        bool holds = survives_moves(d, ply + 1, o);
        *kept = key ^ holds;
    }
    return *kept ^ key;
}
