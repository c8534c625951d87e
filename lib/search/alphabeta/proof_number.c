/* Proof-number search looks for a forced win where a proof seems cheapest, however deep that is.
 *
 * Each position has two numbers: how many leaves must still be won to prove the win, and how many
 * must be lost to disprove it. The attacker needs one move to work and the defender needs all to
 * fail, so each number is the least or the sum of the children's. Following the least leads to the
 * leaf that matters most, and so down lines where the defender has few moves.
 *
 * This is the depth-first form (df-pn, by Nagai): it stays below a node until the node's numbers
 * pass limits at which another would matter more, and keeps the rest of the tree in the table. */
#include "search/alphabeta/move_picker.h"
#include "search/lines.h"

enum { PN_INFINITY = (1 << 21) - 1, EXTRA_NODES = 50000, PATIENCE = 4 };

/* A proof of 0 is a win, and the disproof is then PN_INFINITY plus the plies that it takes. */
typedef struct numbers {
    int32_t proof, disproof;
} numbers;

/* A failure that rests on a cycle holds only after the same line, and is told by its proof. */
static const numbers no_win = {PN_INFINITY, 0}, no_win_this_way = {PN_INFINITY + 1, 0},
                     no_limits = {PN_INFINITY, PN_INFINITY};

static bool attacks(const worker *w, const frame *f)
{
    return f->player == w->root->player;
}

/* The number that the mover wants to bring to 0, and the other one. */
static int32_t *own(const worker *w, const frame *f, numbers *n)
{
    return attacks(w, f) ? &n->proof : &n->disproof;
}

static int32_t *other(const worker *w, const frame *f, numbers *n)
{
    return attacks(w, f) ? &n->disproof : &n->proof;
}

/* They borrow the room in which other algorithms rank the moves. */
static numbers child_numbers(const worker *w, const frame *f, int i)
{
    numbers n;
    memcpy(&n, ranks_of(w, f) + i, sizeof n);
    return n;
}

static void set_child_numbers(const worker *w, const frame *f, int i, numbers n)
{
    memcpy(ranks_of(w, f) + i, &n, sizeof n);
}

/* With the plies that are left in the key, no line can lead back to an entry above it. */
static uint64_t key_with_plies(const worker *w, const frame *f)
{
    return f->table_key ^ mix((uint64_t)(w->iteration - f->ply));
}

static uint64_t key_with_line(const worker *w, const frame *f)
{
    return mix(key_with_plies(w, f) + bough_past_hash(&w->keys, f->ply));
}

/* What is known of a position before its moves are tried. More moves are more to get through. */
static numbers first_numbers(worker *w, frame *f)
{
    value result;
    entry tt_entry;
    if (repetition_at(&w->keys, &w->rules, f->ply) == CYCLE)
        return no_win_this_way;
    if (has_ended(w, f, &result)) {
        int end = WIN - (attacks(w, f) ? result : -result);
        return end <= w->iteration ? (numbers){0, PN_INFINITY + end - f->ply} : no_win;
    }
    if (f->ply == w->iteration)
        return no_win;
    if ((could_repeat(w, f) && table_probe(&w->table, key_with_line(w, f), &tt_entry)) ||
        table_probe(&w->table, key_with_plies(w, f), &tt_entry))
        return (numbers){tt_entry.score, tt_entry.upper_bound};
    return attacks(w, f) ? (numbers){1, f->count} : (numbers){f->count, 1};
}

static frame *enter_child(worker *w, frame *f, int i)
{
    return enter(w, f, w->moves[f->first + i], 0);
}

/* Returns how many children count: all, or those up to one that settles the node. */
static int expand_children(worker *w, frame *f)
{
    for (int i = 0; i < f->count; i++) {
        frame *child = enter_child(w, f, i);
        numbers n = first_numbers(w, child);
        leave(w, child, 0);
        set_child_numbers(w, f, i, n);
        bool wins_at_once = n.proof == 0 && n.disproof == PN_INFINITY;
        if (w->rules.stopped || (attacks(w, f) ? wins_at_once : n.disproof == 0))
            return i + 1;
    }
    return f->count;
}

typedef struct children_sum {
    numbers numbers;
    int best;          /* the child to follow */
    int32_t runner_up; /* the next least of the mover's numbers */
} children_sum;

/* Among wins, the attacker takes the soonest and the defender the latest. */
static bool is_better_win(const worker *w, const frame *f, numbers a, numbers b)
{
    return a.proof == 0 && b.proof == 0 && (a.disproof < b.disproof) == attacks(w, f);
}

static children_sum sum_up(const worker *w, const frame *f, int count)
{
    children_sum s = {child_numbers(w, f, 0), 0, PN_INFINITY};
    int64_t sum = *other(w, f, &s.numbers);
    int32_t highest_proof = s.numbers.proof;
    for (int i = 1; i < count; i++) {
        numbers n = child_numbers(w, f, i);
        highest_proof = max_int(highest_proof, n.proof);
        sum += *other(w, f, &n);
        bool both_won = n.proof == 0 && s.numbers.proof == 0;
        if (both_won ? is_better_win(w, f, n, s.numbers) : *own(w, f, &n) < *own(w, f, &s.numbers))
            s = (children_sum){n, i, min_int(*own(w, f, &s.numbers), s.runner_up)};
        else
            s.runner_up = min_int(s.runner_up, *own(w, f, &n));
    }
    if (s.numbers.proof == 0)
        s.numbers.disproof++;
    else if (s.numbers.disproof > 0)
        *other(w, f, &s.numbers) = (int32_t)min_u64((uint64_t)sum, PN_INFINITY - 1);
    else if (attacks(w, f))
        s.numbers.proof = highest_proof;
    return s;
}

/* A child may run a quarter past its rival, which saves going back and forth between them. */
static numbers limits_for_child(const worker *w, const frame *f, children_sum s, numbers most)
{
    numbers child = child_numbers(w, f, s.best);
    *own(w, f, &most) = min_int(*own(w, f, &most), s.runner_up + s.runner_up / 4 + 1);
    *other(w, f, &most) -= *other(w, f, &s.numbers) - *other(w, f, &child);
    return most;
}

static children_sum dfpn(worker *w, frame *f, numbers most)
{
    struct {
        uint64_t nodes_before;
        int count;
    } at = {w->rules.nodes, 0};
    if (!RESUMES(w->pause, at) && !worker_pauses(w) && !w->rules.stopped) {
        list_moves(w, f);
        at.count = expand_children(w, f);
    }
    if (w->rules.stopped)
        return (children_sum){no_win, 0, 0};
    children_sum s = sum_up(w, f, at.count);
    while (s.numbers.proof < most.proof && s.numbers.disproof < most.disproof) {
        frame *child = enter_child(w, f, s.best);
        numbers found = dfpn(w, child, limits_for_child(w, f, s, most)).numbers;
        leave(w, child, 0);
        if (SUSPENDS(w->pause, at) || w->rules.stopped)
            return (children_sum){no_win, 0, 0};
        set_child_numbers(w, f, s.best, found);
        s = sum_up(w, f, at.count);
    }
    if (f != w->root)
        table_store(&w->table,
                    s.numbers.proof > PN_INFINITY ? key_with_line(w, f) : key_with_plies(w, f),
                    (entry){.score = s.numbers.proof,
                            .upper_bound = s.numbers.disproof,
                            .depth = effort_since(w, at.nodes_before)});
    return s;
}

/* Asks about the root moves from `rank` on. */
static children_sum prove_root(worker *w, int rank, int plies)
{
    frame *root = w->root;
    w->iteration = plies;
    root->count = w->root_move_count - rank;
    for (int i = 0; i < root->count; i++)
        w->moves[root->first + i] = w->root_moves[rank + i].move;
    if (w->trace && !is_resuming(w->pause))
        bough_worker_trace(w, root, BOUGH_TRACE_ENTER, 0);
    children_sum s = dfpn(w, root, no_limits);
    if (w->trace && !is_unwinding(w->pause))
        bough_worker_trace(w, root, BOUGH_TRACE_LEAVE, 0);
    return s;
}

/* Each step of the line is asked for again, which the table makes cheap. */
static void follow_proof(worker *w, children_sum s)
{
    frame *root = w->root;
    root->line_length = 0;
    for (frame *f = root; !w->rules.stopped && s.numbers.proof == 0;) {
        f = enter_child(w, f, s.best);
        root->line[root->line_length++] = f->move;
        if (has_ended(w, f, &(value){0}))
            return;
        s = dfpn(w, f, no_limits);
    }
}

static void report_win(worker *w, int rank, children_sum s, int plies)
{
    w->root->line[0] = w->root_moves[rank + s.best].move;
    w->root->line_length = 1;
    w->pause->is_held = true;
    if (!w->trace)
        follow_proof(w, s);
    w->pause->is_held = false;
    bough_promote_root_move(w, rank + s.best, rank);
    bough_draft_line(w, rank, WIN - plies, plies, true);
    bough_publish_lines(w->search, rank, rank + 1);
    bough_announce_lines(w->search, rank, rank + 1);
}

/* The first win need not be the soonest. Showing that there is no sooner one costs far more than
 * finding it did, so that gets only a few times the work. False if there is no win. */
static bool find_soonest_win(worker *w, int rank)
{
    struct {
        uint64_t nodes_before, gives_up_at;
        int plies;
    } at = {w->rules.nodes, UINT64_MAX, min_int(w->search->limits.depth, w->last_ply)};
    for ((void)RESUMES(w->pause, at); at.plies > 0; at.plies--) {
        w->turn_ends = at.gives_up_at;
        children_sum s = prove_root(w, rank, at.plies);
        if (SUSPENDS(w->pause, at))
            return false;
        w->turn_ends = UINT64_MAX;
        if (w->rules.stopped || s.numbers.proof > 0)
            break;
        at.plies = s.numbers.disproof - PN_INFINITY;
        report_win(w, rank, s, at.plies);
        at.gives_up_at =
            min_u64(at.gives_up_at,
                    w->rules.nodes + PATIENCE * (w->rules.nodes - at.nodes_before) + EXTRA_NODES);
    }
    return at.gives_up_at < UINT64_MAX;
}

static void run_proof_number(search_thread *t)
{
    worker *w = bough_worker_at(t);
    int rank = 0;
    (void)RESUMES(w->pause, rank);
    while (rank < t->search->line_count && !w->rules.stopped && find_soonest_win(w, rank)) {
        rank++;
        w->rules.stopped = w->rules.failed;
        bough_rules_poll(&w->rules);
    }
    if (SUSPENDS(w->pause, rank))
        return;
    for (; rank < t->search->line_count; rank++) {
        w->root->line[0] = w->root_moves[rank].move;
        w->root->line_length = 1;
        bough_draft_line(w, rank, 0, 0, false);
        bough_publish_lines(w->search, rank, rank + 1);
    }
    bough_worker_report_nodes(w);
}

/* The numbers are for one attacker. */
static bough_status prepare_proof_number(search *s, const bough_record *record, bough_error *error)
{
    if (!is_classic(&s->game) || counts_margin(&s->game))
        return bad_argument(error,
                            "proof-number search needs two players, and no chance or margins");
    bough_status status = bough_prepare_exact(s, record, error);
    if (!status)
        bough_worker_at(s->threads)->salt += (uint64_t)s->player * 0x9e3779b97f4a7c15;
    return status;
}

const algorithm bough_proof_number_algorithm = {.bytes = bough_workers_bytes,
                                                .exact = true,
                                                .prepare = prepare_proof_number,
                                                .run = run_proof_number};
