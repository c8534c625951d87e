#include "learn/descent.h"

#include "base/system.h"
#include "base/tuning.h"
#include "search/evaluator.h"

TUNABLE(DESCENTS_PERCENT, 100); /* for each move of the game */
TUNABLE(LONGEST_DESCENT, 40);   /* new nodes */
TUNABLE(SLOW_WIN_LOSS, 30);     /* percent of a win that is lost by taking a usual game's time */
TUNABLE(NARROW_WIN_LOSS, 30);   /* percent of a win that is lost by the least of margins */
TUNABLE(PLAIN_RESULT, 85); /* percent; a game or descent ends once its value stays above this */

/* Of a hundred moves of the game. */
TUNABLE(WILD_MOVES, 4);
TUNABLE(VARIED_MOVES, 30);
TUNABLE(VARIETY, 20); /* percent of a win, by which such a move may be worse than the best */

TUNABLE(MISSED_WIN_PERMILLE, 2); /* of nodes, above which every move is tested for a win */

enum {
    MOST_BRANCHES = 1 << 20, /* in one game's tree */
    PLAIN_PLIES = 4,
    FINISHED_SHARE = 8, /* one game in so many goes on however plain its result is */
    LONGEST_CYCLE = 32,
    NO_NODE = 0
};

/* A move of a node. Its value is for that node's mover. */
typedef struct branch {
    float value;
    uint32_t child : 31;
    uint32_t is_resolved : 1; /* the value is certain */
} branch;

typedef struct tree_node {
    uint64_t key;
    uint32_t parent, entry; /* the branch that leads here */
    uint32_t first;         /* of its branches, and of their moves */
    uint32_t ply;
    bough_score result; /* of a finished game, for player 0 */
    uint16_t count;     /* 0 at an end */
    uint8_t mover;
    bool teaches; /* it has been evaluated, and not yet written */
} tree_node;

struct descent {
    rules rules;
    evaluator evaluator;
    descent_settings settings;
    budget *memory;
    bough_error failure;
    uint64_t random;
    float discount;     /* for each ply */
    float usual_margin; /* of a win */
    float missed_wins;  /* the share of nodes at which the network has overlooked one */
    bool finishes;
    void *root_state, *state, *child;
    bough_move *replies;

    buffer nodes, branches, moves, leaves, path;
    uint32_t node_count, branch_count, leaf_count;
    block one_game;
};

static tree_node *tree_node_at(const descent *d, uint32_t index)
{
    return (tree_node *)d->nodes.data + index;
}

static branch *branch_at(const descent *d, uint32_t index)
{
    return (branch *)d->branches.data + index;
}

static bough_move *move_at(const descent *d, uint32_t index)
{
    return (bough_move *)d->moves.data + index;
}

static uint64_t poll_descent(rules *r)
{
    const descent *d = r->owner;
    return !d->settings.deadline || bough_now() < d->settings.deadline ? UINT32_MAX : 0;
}

static descent *lay_out_descent(layout *l, const bough_game *game, const bough_network *network)
{
    descent parts = {0};
    descent *d = carve(l, sizeof *d);
    parts.root_state = carve(l, game->state_size);
    parts.state = carve(l, game->state_size);
    parts.child = carve(l, game->state_size);
    parts.replies = carve(l, sizeof *parts.replies * game->max_moves);
    bough_evaluator_lay_out(&parts.evaluator, l, game, network, 2);
    void *thread_user = carve(l, (size_t)game->thread_user_size);
    if (!d)
        return NULL;
    *d = parts;
    bough_rules_init(&d->rules, game, poll_descent, d, &d->failure);
    if (game->thread_start) {
        game->thread_start(game->user, thread_user);
        d->rules.game.user = thread_user;
    }
    d->evaluator.rules = &d->rules;
    return d;
}

descent *bough_descent_create(const bough_game *game, const descent_settings *settings,
                              budget *memory)
{
    layout measured = {0};
    lay_out_descent(&measured, game, settings->network);
    descent *d = lay_out_descent(&(layout){.block = bough_budget_take(memory, measured.used)}, game,
                                 settings->network);
    if (!d)
        return NULL;
    d->settings = *settings;
    d->memory = memory;
    d->missed_wins = 2.0F * (float)MISSED_WIN_PERMILLE / 1000;
    d->discount = counts_margin(game) ? 1
                                      : 1 - (float)SLOW_WIN_LOSS / 100 /
                                                (float)max_int((int)settings->usual_plies, 8);
    return d;
}

void bough_descent_destroy(descent *d)
{
    if (!d)
        return;
    buffer *buffers[] = {&d->nodes,  &d->branches, &d->moves,
                         &d->leaves, &d->path,     &d->one_game.bytes};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it counts the pointers */
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        bough_buffer_release(d->memory, buffers[i]);
    bough_budget_release(d->memory, d);
}

static bool fit_tree(descent *d, buffer *part, size_t size)
{
    return buffer_fit(d->memory, part, size) ||
           !out_of_memory(bough_rules_fail(&d->rules), "a game of self-play");
}

/* Wide wins are preferred as quick ones are, since they say more than a bare win does. */
static float value_of_ending(descent *d, bough_score result)
{
    float margin = fabsf((float)result);
    if (counts_margin(&d->rules.game) || result == 0)
        return (float)result;
    d->usual_margin += (margin - d->usual_margin) / (d->usual_margin > 0 ? 64.0F : 1.0F);
    float shortfall = fmaxf(0, 1 - margin / d->usual_margin) * (float)NARROW_WIN_LOSS / 100;
    return copysignf(1 - shortfall, (float)result) * d->discount;
}

/* A trace of noise breaks ties. */
static float value_of_guess(descent *d, int mover)
{
    const bough_game *game = &d->rules.game;
    int next = rules_player(&d->rules, d->child);
    evaluator_arrive(&d->evaluator, 1);
    double lead = evaluator_score(&d->evaluator, (position){d->child, next, 1, 0, 0});
    d->random = d->random * 0xd1342543de82ef95 + 1;
    lead = (next == mover ? lead : -lead) + (double)(d->random >> 54) / 1024 - 0.5;
    return d->discount *
           (float)(counts_margin(game) ? lead : expected_of_lead(lead / learned_scale(game)));
}

static uint32_t best_branch(const descent *d, const tree_node *n, bool among_unresolved)
{
    uint32_t best = n->first;
    float highest = -FLT_MAX;
    for (uint32_t i = n->first; i < n->first + n->count; i++) {
        const branch *b = branch_at(d, i);
        if (b->value > highest && !(among_unresolved && b->is_resolved)) {
            highest = b->value;
            best = i;
        }
    }
    return best;
}

/* To see whether a move ends the game may cost many times what its evaluation does. The network
 * learns from endings too, so where it knows a win on sight, few nodes are tested. */
static void evaluate_branches(descent *d, tree_node *n)
{
    rules *r = &d->rules;
    bool tests = d->missed_wins * 1000 >= (float)MISSED_WIN_PERMILLE || d->node_count % 16 == 0;
    float highest_guess = -FLT_MAX;
    float winning_guess = -FLT_MAX;
    evaluator_arrive(&d->evaluator, 0);
    evaluator_score(&d->evaluator, (position){d->state, n->mover, 0, 0, 0});
    for (uint32_t i = n->first; i < n->first + n->count && !r->stopped; i++) {
        rules_play_copy(r, d->state, *move_at(d, i), d->child);
        count_node(r);
        float guess = value_of_guess(d, n->mover);
        highest_guess = guess > highest_guess ? guess : highest_guess;
        *branch_at(d, i) = (branch){.value = guess};
        if (!tests || rules_open_moves(r, d->child, d->replies))
            continue;
        bough_score result = rules_result(r, d->child, n->mover);
        *branch_at(d, i) = (branch){.value = value_of_ending(d, result), .is_resolved = true};
        winning_guess = result > 0 && guess > winning_guess ? guess : winning_guess;
    }
    bool has_missed = winning_guess > -FLT_MAX && winning_guess < highest_guess;
    d->missed_wins += tests ? ((float)has_missed - d->missed_wins) / 2048 : 0;
    n->teaches = !r->stopped;
}

static bool closes_a_cycle(const descent *d, const tree_node *n)
{
    uint32_t above = n->parent;
    for (int i = 0; i < LONGEST_CYCLE && above; i++, above = tree_node_at(d, above)->parent)
        if (tree_node_at(d, above)->key == n->key)
            return true;
    return false;
}

/* Adds the node of `state`, with its moves not yet evaluated. A cycle is a draw. NO_NODE if the
 * work has stopped. */
static uint32_t add_tree_node(descent *d, uint32_t parent, uint32_t entry)
{
    rules *r = &d->rules;
    size_t branches = d->branch_count + r->game.max_moves;
    if (r->stopped || !fit_tree(d, &d->nodes, sizeof(tree_node) * (d->node_count + 1)) ||
        !fit_tree(d, &d->branches, sizeof(branch) * branches) ||
        !fit_tree(d, &d->moves, sizeof(bough_move) * branches))
        return NO_NODE;
    tree_node *n = tree_node_at(d, d->node_count);
    *n = (tree_node){.key = state_key(&r->game, d->state),
                     .parent = parent,
                     .entry = entry,
                     .first = d->branch_count,
                     .ply = parent ? tree_node_at(d, parent)->ply + 1 : 0,
                     .mover = (uint8_t)rules_player(r, d->state)};
    int count = rules_open_moves(r, d->state, move_at(d, n->first));
    n->result = count ? 0 : rules_result(r, d->state, 0);
    n->count = (uint16_t)(n->ply < d->settings.max_plies && !closes_a_cycle(d, n) ? count : 0);
    memset(branch_at(d, n->first), 0, sizeof(branch) * n->count);
    d->branch_count += n->count;
    return r->stopped ? NO_NODE : d->node_count++;
}

/* Plays a branch in `state`, and returns its node, which is added if need be. */
static uint32_t follow_branch(descent *d, uint32_t from, uint32_t entry, bool evaluates)
{
    rules_play(&d->rules, d->state, *move_at(d, entry));
    count_node(&d->rules);
    if (branch_at(d, entry)->child)
        return branch_at(d, entry)->child;
    uint32_t child = add_tree_node(d, from, entry);
    if (child && evaluates && tree_node_at(d, child)->count)
        evaluate_branches(d, tree_node_at(d, child));
    if (d->rules.stopped)
        return NO_NODE;
    branch_at(d, entry)->child = child & INT32_MAX;
    return child;
}

/* One certain win settles a node, and so does knowing all of its moves. */
static bool is_resolved(const descent *d, const tree_node *n)
{
    if (n->count == 0)
        return true;
    const branch *best = branch_at(d, best_branch(d, n, false));
    return best->is_resolved && ((best->value > 0 && !counts_margin(&d->rules.game)) ||
                                 branch_at(d, best_branch(d, n, true))->is_resolved);
}

static float minimax_value(const descent *d, const tree_node *n)
{
    return branch_at(d, best_branch(d, n, false))->value;
}

static void back_up_to(descent *d, uint32_t leaf, uint32_t root)
{
    for (; leaf != root; leaf = tree_node_at(d, leaf)->parent) {
        const tree_node *n = tree_node_at(d, leaf);
        int above = tree_node_at(d, n->parent)->mover;
        branch *b = branch_at(d, n->entry);
        b->is_resolved = is_resolved(d, n);
        b->value = n->count ? (n->mover == above ? d->discount : -d->discount) * minimax_value(d, n)
                            : value_of_ending(d, above ? -n->result : n->result);
    }
}

/* Counts the plies in a row for which the result has been plain, and says whether they suffice. */
static bool stays_plain(const descent *d, const tree_node *n, int *plies)
{
    bool is_plain = !d->finishes && !counts_margin(&d->rules.game) &&
                    fabsf(minimax_value(d, n)) * 100 > (float)PLAIN_RESULT;
    return (*plies = is_plain ? *plies + 1 : 0) >= PLAIN_PLIES;
}

static void note_leaf(descent *d, uint32_t leaf)
{
    if (fit_tree(d, &d->leaves, sizeof leaf * (d->leaf_count + 1)))
        ((uint32_t *)d->leaves.data)[d->leaf_count++] = leaf;
}

/* It goes on to an ending that it can see, so that the network learns what one looks like. */
static void descend(descent *d, uint32_t root)
{
    uint32_t at = root;
    uint32_t last_node = d->node_count + (uint32_t)LONGEST_DESCENT;
    int plain_plies = 0;
    copy_state(d->state, d->root_state, d->rules.stride);
    for (const tree_node *n; (n = tree_node_at(d, at))->count && d->node_count < last_node;) {
        if (at != root && stays_plain(d, n, &plain_plies))
            break;
        uint32_t next = follow_branch(d, at, best_branch(d, n, !is_resolved(d, n)), true);
        if (!next)
            break;
        at = next;
    }
    back_up_to(d, at, root);
    note_leaf(d, at);
}

static uint32_t random_branch(descent *d, const tree_node *n)
{
    return n->first + bough_random_below(&d->random, n->count);
}

static uint32_t choose_branch(descent *d, const tree_node *n)
{
    int draw = (int)bough_random_below(&d->random, 100);
    uint32_t best = best_branch(d, n, false);
    float variety = (float)VARIETY / 100 *
                    (counts_margin(&d->rules.game)
                         ? 2 * (float)network_unit(d->settings.network, &d->rules.game)
                         : 1);
    float highest = -FLT_MAX;
    if (draw < WILD_MOVES)
        return random_branch(d, n);
    for (uint32_t i = n->first; draw < VARIED_MOVES && i < n->first + n->count; i++) {
        float blurred =
            branch_at(d, i)->value + variety * (float)bough_random_below(&d->random, 1024) / 1024;
        best = blurred > highest ? i : best;
        highest = blurred > highest ? blurred : highest;
    }
    return best;
}

/* Returns the node at which the searches begin, with its state in `state`. */
static uint32_t open_game(descent *d)
{
    memcpy(d->state, d->settings.start, d->rules.game.state_size);
    d->node_count = 1;
    d->branch_count = d->leaf_count = 0;
    uint32_t at = add_tree_node(d, NO_NODE, 0);
    for (uint32_t plies = bough_random_below(&d->random, d->settings.random_plies + 1);
         plies > 0 && at && tree_node_at(d, at)->count; plies--)
        at = follow_branch(d, at, random_branch(d, tree_node_at(d, at)), false);
    if (at && tree_node_at(d, at)->count)
        evaluate_branches(d, tree_node_at(d, at));
    return d->rules.stopped ? NO_NODE : at;
}

/* Returns the length of the game. What later searches find is passed up to the earlier moves. */
static uint32_t grow_tree(descent *d)
{
    uint32_t first = open_game(d);
    uint32_t root = first;
    int plain_plies = 0;
    for (int due = 100; root && tree_node_at(d, root)->count; due += DESCENTS_PERCENT) {
        copy_state(d->root_state, d->state, d->rules.stride);
        for (; due >= 100; due -= 100)
            descend(d, root);
        const tree_node *n = tree_node_at(d, root);
        if (is_resolved(d, n) || stays_plain(d, n, &plain_plies) || d->branch_count > MOST_BRANCHES)
            break;
        copy_state(d->state, d->root_state, d->rules.stride);
        uint32_t next = follow_branch(d, root, choose_branch(d, n), true);
        if (!next)
            break;
        root = next;
    }
    if (!root)
        return 0;
    back_up_to(d, root, first);
    note_leaf(d, root);
    return tree_node_at(d, root)->ply;
}

/* A node's value is its own target, so it is marked as if its move only explored. */
static annotation annotation_of(const descent *d, tree_node *n, uint32_t played)
{
    if (!n->teaches)
        return (annotation){.score = NOT_SEARCHED};
    uint32_t best = best_branch(d, n, false);
    n->teaches = false;
    return (annotation){(int16_t)bough_pack_reward(&d->rules.game, branch_at(d, best)->value),
                        true,
                        best != played,
                        {*move_at(d, best)},
                        {WHOLE_SHARE}};
}

/* Writes the way to a leaf as a game, in which the nodes that were written before are not
 * searched. `one_game` holds the start already. */
static bool write_descent(descent *d, uint32_t leaf, block *out, uint64_t *positions)
{
    const tree_node *end = tree_node_at(d, leaf);
    uint32_t plies = end->ply + end->teaches;
    ply_writer w = {.block = &d->one_game, .is_annotated = true};
    if (!buffer_fit(d->memory, &d->path, sizeof leaf * ((size_t)end->ply + 1)) ||
        !bough_begin_plies(&w, &d->rules.game, (bough_score[]){end->result, -end->result}, plies,
                           d->memory))
        return false;
    uint32_t *path = d->path.data;
    for (uint32_t at = leaf; at; at = tree_node_at(d, at)->parent)
        path[tree_node_at(d, at)->ply] = at;
    uint64_t before = *positions;
    for (uint32_t ply = 0; ply < plies; ply++) {
        tree_node *n = tree_node_at(d, path[ply]);
        uint32_t played =
            ply < end->ply ? tree_node_at(d, path[ply + 1])->entry : best_branch(d, n, false);
        *positions += n->teaches;
        annotation a = annotation_of(d, n, played);
        bough_write_ply(&w, move_at(d, n->first), n->count, *move_at(d, played), &a);
    }
    bough_end_plies(&w);
    size_t size = *positions > before ? d->one_game.size : 0;
    unsigned char *room = block_room(out, d->memory, size + 1);
    if (room)
        block_ends_at(out, (unsigned char *)memcpy(room, d->one_game.bytes.data, size) + size);
    return room;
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
    d->one_game.size = BLOCK_HEADER_BYTES;
    bough_status status =
        d->rules.failed ? bough_rules_status(&d->rules, error)
                        : bough_write_start(r, d->settings.start, &d->one_game, d->memory, error);
    size_t start_size = d->one_game.size;
    for (uint32_t i = 0; i < d->leaf_count && !status; i++, d->one_game.size = start_size)
        if (!write_descent(d, ((const uint32_t *)d->leaves.data)[i], out, positions))
            status = out_of_memory(error, "a game of self-play");
    return status;
}
