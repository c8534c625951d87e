/* One game of self-play by descent: its opening, and how its moves are chosen. */
#include "base/tuning.h"
#include "learn/descent_tree.h"

/* Of a hundred moves of the game. */
TUNABLE(DESCENTS, 10);
TUNABLE(WILD_MOVES, 4);
TUNABLE(VARIED_MOVES, 60);
TUNABLE(VARIETY, 20); /* percent of a win, by which such a move may be worse than the best */

TUNABLE(DRIFTING_GAMES, 30); /* percent, whose first moves drift */
TUNABLE(WILD_DRIFT, 15);     /* percent of those moves */

enum {
    MOST_BRANCHES = 1 << 20, /* in one game's tree */
    FINISHED_SHARE = 8       /* one game in so many goes on however plain its result is */
};

static uint32_t random_branch(descent *d, const tree_node *n)
{
    return n->first + bough_random_below(&d->random, n->count);
}

static uint32_t choose_branch(descent *d, const tree_node *n)
{
    if (happens(&d->random, WILD_MOVES))
        return random_branch(d, n);
    float variety =
        happens(&d->random, VARIED_MOVES) ? (float)VARIETY / 100 * value_of_a_win(d) : 0;
    uint32_t best = n->first;
    float highest = -FLT_MAX;
    for (uint32_t i = n->first; i < n->first + n->count; i++) {
        float blurred = bough_descent_penalised_value(d, n, i) +
                        variety * (float)bough_random_below(&d->random, 1024) / 1024;
        best = blurred > highest ? i : best;
        highest = blurred > highest ? blurred : highest;
    }
    return best;
}

/* The move that takes the state's bytes furthest in a direction, which a number stands for. Random
 * moves undo each other, and so never show a race that is nearly won, or a store that is full. */
static uint32_t drifting_branch(descent *d, const tree_node *n, uint64_t direction)
{
    const unsigned char *before = d->state;
    const unsigned char *after = d->child;
    uint32_t best = n->first;
    int64_t furthest = INT64_MIN;
    if (happens(&d->random, WILD_DRIFT))
        return random_branch(d, n);
    for (uint32_t i = n->first; i < n->first + n->count && !d->rules.stopped; i++) {
        int64_t distance = bough_random_below(&d->random, 64);
        rules_play_copy(&d->rules, d->state, *move_at(d, i), d->child);
        count_node(&d->rules);
        for (uint32_t at = 0; at < d->rules.game.state_size; at++)
            if (after[at] != before[at])
                distance += (after[at] - before[at]) * ((int64_t)(mix(direction + at) % 255) - 127);
        best = distance > furthest ? i : best;
        furthest = distance > furthest ? distance : furthest;
    }
    return best;
}

/* Returns the node that is reached, with its state in `state`. */
static uint32_t play_random_opening(descent *d, uint32_t at)
{
    for (uint32_t plies = bough_random_below(&d->random, d->settings.random_plies + 1);
         plies > 0 && at && tree_node_at(d, at)->count; plies--)
        at = bough_descent_follow(d, at, random_branch(d, tree_node_at(d, at)));
    return at;
}

/* Returns the length of the game. What later searches find is passed up to the earlier moves. */
static uint32_t grow_tree(descent *d)
{
    bool drifts = happens(&d->random, DRIFTING_GAMES);
    uint32_t drift_plies = drifts ? bough_random_below(&d->random, d->settings.usual_plies) : 0;
    uint64_t direction = bough_random(&d->random);
    uint32_t first =
        drifts ? bough_descent_begin(d) : play_random_opening(d, bough_descent_begin(d));
    uint32_t root = first;
    int plain_plies = 0;
    bough_descent_evaluate(d, first);
    if (d->rules.stopped)
        return 0;
    while (tree_node_at(d, root)->count && d->branch_count <= MOST_BRANCHES) {
        bool is_drifting = tree_node_at(d, root)->ply < drift_plies;
        if (!is_drifting && happens(&d->random, DESCENTS))
            bough_descend(d, root);
        const tree_node *n = tree_node_at(d, root);
        if (bough_descent_is_resolved(d, n) || bough_descent_stays_plain(d, n, &plain_plies))
            break;
        uint32_t next = bough_descent_follow(
            d, root,
            is_drifting ? drifting_branch(d, n, mix(direction + n->mover)) : choose_branch(d, n));
        bough_descent_evaluate(d, next);
        if (d->rules.stopped)
            break;
        root = next;
    }
    bough_descent_back_up(d, root, first);
    return tree_node_at(d, root)->ply;
}

bough_status bough_play_by_descent(descent *d, const replayer *r, uint64_t seed, block *out,
                                   uint64_t *positions, play_totals *totals, bough_error *error)
{
    bough_rules_restart(&d->rules);
    d->random = mix(seed);
    d->finishes = bough_random_below(&d->random, FINISHED_SHARE) == 0;
    uint32_t plies = grow_tree(d);
    *totals = (play_totals){1, plies, d->rules.nodes};
    *positions = out->size = 0;
    return d->rules.failed ? bough_rules_status(&d->rules, error)
                           : bough_descent_write(d, r, out, positions, error);
}
