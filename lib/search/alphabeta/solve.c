/* The solver finds a game's exact value by asking questions of the form "is it at least this
 * much?". Each is an alpha-beta search with an empty window, and its answer is a proven bound,
 * which the table keeps for the next question. A question about a short win is cheap, because no
 * line can be longer than the win, so those come first. */
#include "search/alphabeta/move_picker.h"
#include "search/lines.h"

/* Why an answer may hold only for the way here, or not at all. */
enum { RESTS_ON_PATH = 1, RESTS_ON_HORIZON = 2 };

typedef struct answer {
    value bound; /* a lower bound if it reaches the target, else an upper one */
    unsigned doubts;
} answer;

static answer ask(worker *w, frame *f, value target);

static answer ask_after(worker *w, frame *f, bough_move move, bough_hint hint, value target)
{
    frame *child = enter(w, f, move, hint.slot);
    table_prefetch(&w->table, child->table_key);
    note_window(w, child, target - 1, target);
    answer a = ask(w, child, turn_changed(child) ? 1 - target : target);
    a.bound = leave(w, child, turn_changed(child) ? -a.bound : a.bound);
    return a;
}

/* History only decides where the game has no opinion of its own. */
static bool learns_order(const worker *w, bough_hint hint)
{
    return !w->rules.game.hints || (hint.flags & BOUGH_HINT_REDUCIBLE);
}

/* Where wins are ranked by distance, even a hopeless move may lose later than another. */
static bool is_hopeful(const worker *w, bough_hint hint)
{
    return !(counts_margin(&w->rules.game) & ((hint.flags & BOUGH_HINT_HOPELESS) != 0));
}

static int count_hopeful(const worker *w, const frame *f)
{
    int count = 0;
    for (int i = 0; i < f->count; i++)
        count += is_hopeful(w, w->hints[f->first + i]);
    return count;
}

/* Ranks the moves worth trying, and returns how many there are. */
static int rank_moves(worker *w, const frame *f, unsigned tag)
{
    const bough_move *moves = w->moves + f->first;
    const bough_hint *hints = w->hints + f->first;
    int count = 0;
    for (int i = 0; i < f->count; i++) {
        int rank = hints[i].order * ORDER_WEIGHT + (move_tag(moves[i]) == tag) * (1 << 22);
        if (learns_order(w, hints[i]))
            rank += *history_of_move(&w->history, f->player, hints[i]);
        ranks_of(w, f)[count] = ranked(!is_disabled(w, BOUGH_NO_ORDERING) ? rank : 0, i, count);
        count += is_hopeful(w, hints[i]);
    }
    return count;
}

/* A question about one position, which the table could not answer. */
typedef struct question {
    range known;
    entry tt_entry;
    bool has_choice;
    uint64_t nodes_before;
    answer best;
    int count, asked, current; /* of its moves */
} question;

/* One move that reaches the target proves it, whatever doubts the others raised. */
static answer ask_moves(worker *w, frame *f, value target, question *q)
{
    for (; q->asked < q->count && !w->rules.stopped; q->asked++) {
        if (!is_resuming(w->pause))
            q->current = f->first + take_best(ranks_of(w, f), q->count);
        int i = q->current;
        answer a = ask_after(w, f, w->moves[i], w->hints[i], target);
        if (w->rules.stopped)
            break;
        if (a.bound > q->best.bound || q->asked == 0)
            q->tt_entry.tag = move_tag(w->moves[i]);
        if (a.bound >= target) {
            if (learns_order(w, w->hints[i]))
                history_adjust(history_of_move(&w->history, f->player, w->hints[i]), 256);
            f->skipped = f->count - q->asked - 1;
            return a;
        }
        q->best = (answer){max_int(q->best.bound, a.bound), q->best.doubts | a.doubts};
    }
    return q->best;
}

static bool is_proven_by_database(worker *w, frame *f, value *result)
{
    uint64_t inexact_before = w->inexact_scores;
    return is_in_database(w, f, result) && w->inexact_scores == inexact_before;
}

static bool is_answered(answer *out, value bound, unsigned doubts)
{
    *out = (answer){bound, doubts};
    return true;
}

/* Whether the rules, a database, the bounds, the table or the horizon give the answer as `best`. */
static ALWAYS_INLINE bool needs_no_moves(worker *w, frame *f, value target, question *q)
{
    value recalled;
    if (rules_over(&w->rules, f->state) || list_moves(w, f) == 0)
        return is_answered(&q->best, final_value(w, f), 0);
    repetition repeats = repetition_at(&w->keys, &w->rules, f->ply);
    if (w->rules.stopped || repeats)
        return is_answered(&q->best, 0, repeats == DRAWING_POSITION ? 0 : RESTS_ON_PATH);
    if (is_proven_by_database(w, f, &recalled))
        return is_answered(&q->best, recalled, 0);

    range r = certain_range(w, f);
    if (r.low >= target || r.high < target)
        return is_answered(&q->best, r.low >= target ? r.low : r.high, 0);
    /* The hints fill the wait for the table's entry. One move is not worth that wait. */
    ask_hints(w, f, w->moves + f->first, f->count, w->hints + f->first);
    q->has_choice = count_hopeful(w, f) > 1;
    q->tt_entry = (entry){.tag = NO_TAG};
    if (q->has_choice && table_probe(&w->table, f->table_key, &q->tt_entry)) {
        r.low = max_int(r.low, value_from_table(q->tt_entry.score, f->ply));
        r.high = min_int(r.high, value_from_table(q->tt_entry.upper_bound, f->ply));
    }
    if (r.low >= target || r.high < target)
        return is_answered(&q->best, r.low >= target ? r.low : r.high, 0);
    q->known = r;
    return f->ply >= w->iteration &&
           is_answered(&q->best, clamp_int(evaluate(w, f), r.low, r.high), RESTS_ON_HORIZON);
}

static answer ask(worker *w, frame *f, value target)
{
    question q;
    if (!RESUMES(w->pause, q)) {
        if (worker_pauses(w))
            return (answer){0, 0};
        if (needs_no_moves(w, f, target, &q))
            return q.best;
        q.nodes_before = w->rules.nodes;
        q.best = (answer){q.known.low, 0};
        q.count = rank_moves(w, f, q.tt_entry.tag);
        q.asked = q.current = 0;
        q.tt_entry.tag = NO_TAG;
    }
    assert(q.known.low < target && target <= q.known.high);
    answer a = ask_moves(w, f, target, &q);
    if (SUSPENDS(w->pause, q) || w->rules.stopped)
        return a;
    if (!a.doubts)
        *(a.bound >= target ? &q.known.low : &q.known.high) = a.bound;
    if (q.has_choice)
        table_store(&w->table, f->table_key,
                    (entry){.score = value_to_table(q.known.low, f->ply),
                            .upper_bound = value_to_table(q.known.high, f->ply),
                            .depth = max_int(q.tt_entry.depth, effort_since(w, q.nodes_before)),
                            .tag = q.tt_entry.tag});
    return a;
}

/* Asks about the root moves from `first` on. One that reaches the target goes to the front. */
static answer ask_root(worker *w, int first, value target)
{
    struct {
        int i;
        answer best;
    } at = {first, {-INFINITE, 0}};
    if (!RESUMES(w->pause, at) && w->trace)
        bough_worker_trace(w, w->root, BOUGH_TRACE_ENTER, 0);
    w->root->window = (range){target - 1, target};
    for (; at.i < w->root_move_count && at.best.bound < target; at.i++) {
        answer a =
            ask_after(w, w->root, w->root_moves[at.i].move, w->root_moves[at.i].hint, target);
        if (w->rules.stopped)
            break;
        if (a.bound >= target)
            bough_promote_root_move(w, at.i, first);
        at.best = a.bound >= target
                      ? a
                      : (answer){max_int(at.best.bound, a.bound), at.best.doubts | a.doubts};
    }
    if (!SUSPENDS(w->pause, at) && w->trace)
        bough_worker_trace(w, w->root, BOUGH_TRACE_LEAVE, at.best.bound);
    return at.best;
}

/* A target above `r.low`, and at most `r.high`. */
static value next_target(const worker *w, range r)
{
    if (!counts_margin(&w->rules.game)) {
        /* The soonest win or loss that has not been ruled out. */
        bool win_is_sooner = r.high > 0 && (r.low >= 0 || r.high >= -r.low);
        return win_is_sooner ? r.high : r.low + 1;
    }
    /* Halve the range, but lean towards its far end, where proofs are short. */
    value middle = r.low + (r.high - r.low) / 2;
    if (middle <= 0 && r.low / 2 < middle)
        middle = r.low / 2;
    else if (middle >= 0 && r.high / 2 > middle)
        middle = r.high / 2;
    return middle + 1;
}

/* In a game with cycles, wins are ruled out one length at a time, without end. So after the longest
 * that a search can see, the question becomes whether there is any. */
static bool is_within_depth(const worker *w, range r, value *target)
{
    if (counts_margin(&w->rules.game) || WIN - max_int(*target, 1 - *target) <= w->iteration)
        return true;
    *target = *target > 0;
    return w->iteration == BOUGH_MAX_DEPTH && *target > r.low && *target <= r.high;
}

/* Follows the table's moves from the root move, for a line to show. Its nodes are not counted. */
static void read_line_from_table(worker *w, bough_move move)
{
    frame *root = w->root;
    root->line_length = 0;
    for (frame *f = root + 1; !w->rules.failed; f++) {
        root->line[root->line_length++] = move;
        rules_play_copy(&w->rules, f[-1].state, move, f->state);
        if (f->ply >= w->last_ply || w->rules.failed || !bough_thread_has_time(w->thread))
            return;
        key_stack_push(&w->keys, &w->rules, f->ply, f->state, false);
        describe_frame(w, f);
        f->first = 0;
        entry tt_entry;
        table_probe(&w->table, f->table_key, &tt_entry);
        if (tt_entry.tag == NO_TAG || rules_over(&w->rules, f->state) ||
            repetition_at(&w->keys, &w->rules, f->ply))
            return;
        int i = find_tag(w->moves, list_moves(w, f), tt_entry.tag);
        if (i < 0)
            return;
        move = w->moves[i];
    }
}

/* A move from `f` that keeps its value, which is known. Returns its index, or -1 at a limit. */
static int move_that_keeps(worker *w, frame *f, value v)
{
    ask_hints(w, f, w->moves + f->first, f->count, w->hints + f->first);
    for (int i = f->first; i < f->first + f->count; i++) {
        answer a = ask_after(w, f, w->moves[i], w->hints[i], v);
        if (a.bound >= v || w->rules.stopped)
            return w->rules.stopped ? -1 : i;
    }
    return -1;
}

/* The table keeps no move that had no rival, and drops others. So where its line falls short of a
 * proven end, each step is asked for again. */
static void ask_for_line(worker *w, root_move first, value v)
{
    bough_move line[BOUGH_MAX_DEPTH] = {first.move};
    frame *f = enter(w, w->root, first.move, first.hint.slot);
    for (int i; f->ply < min_int(WIN - abs(v), BOUGH_MAX_DEPTH) && !w->rules.stopped &&
                list_moves(w, f) > 0;) {
        v = turn_changed(f) ? -v : v;
        if ((i = move_that_keeps(w, f, v)) < 0)
            break;
        line[f->ply] = w->moves[i];
        f = enter(w, f, w->moves[i], w->hints[i].slot);
    }
    if (f->ply <= w->root->line_length)
        return;
    w->root->line_length = f->ply;
    memcpy(w->root->line, line, sizeof *line * (size_t)f->ply);
}

/* Until the value is proven, the line shows the score nearest to a draw that is still possible. */
static void report(worker *w, int rank, range r, bool doubted)
{
    bool proven = r.low == r.high && !doubted;
    value shown = clamp_int(0, r.low, r.high);
    if (!proven)
        shown = doubted || counts_margin(&w->rules.game)
                    ? clamp_int(shown, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX)
                    : clamp_int(shown, -KNOWN_WIN, KNOWN_WIN);
    read_line_from_table(w, w->root_moves[rank].move);
    w->pause->is_held = true;
    if (proven && !w->trace && abs(shown) > SLOWEST_WIN && w->root->line_length < WIN - abs(shown))
        ask_for_line(w, w->root_moves[rank], shown);
    w->pause->is_held = false;
    bough_draft_line(w, rank, shown, w->deepest, proven);
    bough_publish_lines(w->search, rank, rank + 1);
}

static range range_of_line(worker *w, int rank)
{
    range r = certain_range(w, w->root);
    /* The root's bounds are about its best move, and only a question finds which move that is. */
    bool all_moves = rank == 0 && !w->search->request.root_move_count;
    r.low = (all_moves ? r.low : (counts_margin(&w->rules.game) ? -BOUGH_SCORE_MAX : 1 - WIN)) - 1;
    return r;
}

static void solve_line(worker *w, int rank)
{
    struct {
        range r;
        value target;
        int deepest_before;
        bool doubted;
    } at = {0};
    if (!RESUMES(w->pause, at))
        at.r = range_of_line(w, rank);
    while (at.r.low < at.r.high) {
        if (!is_resuming(w->pause)) {
            at.target = next_target(w, at.r);
            at.deepest_before = w->deepest;
            w->iteration = w->search->limits.depth;
            if (!is_within_depth(w, at.r, &at.target))
                return;
        }
        answer a = ask_root(w, rank, at.target);
        if (SUSPENDS(w->pause, at) || w->rules.stopped)
            return;
        at.doubted |= (a.doubts & RESTS_ON_HORIZON) != 0;
        if (a.bound >= at.target)
            at.r.low = min_int(a.bound, at.r.high);
        else
            at.r.high = max_int(a.bound, at.r.low);
        report(w, rank, at.r, at.doubted);
        if (at.r.low == at.r.high || w->deepest > at.deepest_before)
            bough_announce_lines(w->search, rank, rank + 1);
        confidence unsure = {0};
        if (!bough_limits_allow_iteration(&w->search->limits, &unsure, bough_now()))
            return;
    }
}

/* If nothing gets proven, the first move is the answer, so it had better be a sensible one. */
static void try_the_likeliest_first(worker *w)
{
    value best = -INFINITE;
    for (int i = 0; i < w->root_move_count && !w->rules.stopped; i++) {
        frame *child = enter(w, w->root, w->root_moves[i].move, w->root_moves[i].hint.slot);
        value score = search_child(w, child, bough_selective, best, INFINITE, 0);
        if (score > best && !w->rules.stopped) {
            best = score;
            bough_promote_root_move(w, i, 0);
        }
    }
}

static void solve(worker *w)
{
    int rank = 0;
    if (!RESUMES(w->pause, rank) && has_values(&w->evaluator) && w->search->line_count == 1 &&
        !w->trace && !is_disabled(w, BOUGH_NO_ORDERING))
        try_the_likeliest_first(w);
    for (; rank < w->search->line_count && !w->rules.stopped; rank++) {
        solve_line(w, rank);
        (void)SUSPENDS(w->pause, rank);
    }
    bough_worker_report_nodes(w);
}

/* An average has no yes or no, so with chance it deepens until nothing rests on a guess. */
static void run_solve(search_thread *t)
{
    if (is_classic(&t->game))
        solve(bough_worker_at(t));
    else
        bough_deepen(t, bough_pruned_expectimax);
}

bool bough_solve_for(search_thread *t, uint64_t nodes)
{
    worker *w = bough_worker_at(t);
    w->turn_ends = nodes;
    w->rules.stopped = false;
    bough_rules_poll(&w->rules);
    run_solve(t);
    return draft_at(t->search, t->search->line_count - 1)->proven;
}

const algorithm bough_solve_algorithm = {
    .bytes = bough_workers_bytes, .exact = true, .prepare = bough_prepare_exact, .run = run_solve};
