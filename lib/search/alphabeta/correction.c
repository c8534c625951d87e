#include "search/alphabeta/steps.h"

enum { STUDIED_PLIES = 200, BY_VIEWER = 0, BY_OPPONENT = 1 };

typedef struct plane_changes {
    int by_any[MAX_PLANES][2], by_reversible[MAX_PLANES][2];
} plane_changes;

/* A move that changes most planes has turned the viewer's board round, and says nothing. */
static void note_plane_changes(worker *w, const void *before, const void *after, plane_changes *c)
{
    const bough_game *game = &w->rules.game;
    int mover = rules_player(&w->rules, before);
    bool is_reversible = rules_reversible_plies(&w->rules, after) > 0;
    for (int viewer = 0; viewer < 2; viewer++) {
        uint64_t was[MAX_PLANES], is[MAX_PLANES];
        int changed = 0, occupied = 0;
        game->planes(game->user, before, viewer, was);
        game->planes(game->user, after, viewer, is);
        for (uint32_t i = 0; i < game->plane_count; i++) {
            changed += was[i] != is[i];
            occupied += was[i] != 0;
        }
        for (uint32_t i = 0; i < game->plane_count && (changed < 4 || 3 * changed < 2 * occupied);
             i++) {
            c->by_any[i][viewer != mover] +=
                was[i] != is[i] && (was[i] & ~is[i]) && (is[i] & ~was[i]);
            c->by_reversible[i][viewer != mover] += was[i] != is[i] && is_reversible;
        }
    }
}

/* STRUCTURES for a plane that belongs to none. */
static int structure_of_plane(const plane_changes *c, uint32_t plane)
{
    const int *reversibly = c->by_reversible[plane];
    if (!reversibly[BY_VIEWER] && !reversibly[BY_OPPONENT])
        return c->by_any[plane][BY_VIEWER] || c->by_any[plane][BY_OPPONENT] ? 0 : STRUCTURES;
    return !reversibly[BY_OPPONENT] ? 1 : !reversibly[BY_VIEWER] ? 2 : STRUCTURES;
}

void bough_classify_planes(worker *w)
{
    rules *r = &w->rules;
    corrections *c = w->corrections;
    void *state = w->root[1].state;
    void *next = w->root[2].state;
    plane_changes changes = {0};
    uint64_t seed = 0;
    copy_state(state, w->root->state, r->stride);
    for (int ply = 0; ply < STUDIED_PLIES && !r->stopped; ply++) {
        int count = rules_open_moves(r, state, w->moves);
        if (count) {
            rules_play_copy(r, state, w->moves[bough_random_below(&seed, (uint32_t)count)], next);
            note_plane_changes(w, state, next, &changes);
        }
        copy_state(state, count ? next : w->root->state, r->stride);
        bough_rules_tick(r); /* so few plies are not worth counting as nodes */
    }
    uint8_t listed = 0;
    for (int kind = 0; kind < STRUCTURES && !r->stopped; c->ends[kind++] = listed)
        for (uint32_t plane = 0; plane < r->game.plane_count; plane++)
            if (structure_of_plane(&changes, plane) == kind)
                c->planes[listed++] = (uint8_t)plane;
    c->is_studied = !r->stopped;
}
