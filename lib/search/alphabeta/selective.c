/* The selective search: alpha-beta that gives up exactness for depth. It expects the first move to
 * be best and only tests the others against it (principal variation search, PVS), looks less deeply
 * at moves that are unlikely to matter, and more deeply at those that are forced.
 *
 * The margins here and in late_moves.h were tuned on games that give a scale, `forced` and hints.
 * In any other game, measured_pruning.h takes their place. */
#include "search/alphabeta/late_moves.h"
#include "search/alphabeta/static_eval.h"

/* Margins are percentages of the game's scale. */
TUNABLE(REVERSE_FUTILITY_DEPTH, 8); /* so far ahead that no search is needed */
TUNABLE(REVERSE_FUTILITY_MARGIN, 50);
TUNABLE(EARLY_REVERSE_FUTILITY_DEPTH, 3); /* up to here, that is decided without asking the table */

TUNABLE(RAZORING_DEPTH, 3);
TUNABLE(RAZORING_BASE, 60);
TUNABLE(RAZORING_MARGIN, 110);

TUNABLE(NULL_MOVE_DEPTH, 3);
TUNABLE(NULL_MOVE_REDUCTION, 4);
TUNABLE(NULL_MOVE_VERIFICATION_DEPTH, 10);
TUNABLE(NULL_MOVE_LEAD, 130); /* each such lead reduces by another ply */

TUNABLE(IIR_DEPTH, 4); /* from here, a node without a table move is searched a ply less */

TUNABLE(SINGULAR_DEPTH, 6);
TUNABLE(SINGULAR_MARGIN, 1);
TUNABLE(DOUBLE_EXTENSION_MARGIN, 14);

TUNABLE(ROOT_LMR_RELIEF, 1024);

TUNABLE(HINDSIGHT_REDUCTION, 3); /* plies, of which a move that gains gets one back */
TUNABLE(HINDSIGHT_LOSS, 40);     /* by which a reduced move loses another ply */

/* A reduced move that beats the best by more than the first is searched again a ply deeper, and by
 * less than the second, a ply less deeply. */
TUNABLE(DEEPER_MARGIN, 20);
TUNABLE(SHALLOWER_MARGIN, 4);

TUNABLE(FAIL_LOW_BONUS, 60);    /* percent of a cut-off's, for the move that led to a fail low */
TUNABLE(EVAL_DIFF_BONUS, 1200); /* for a quiet move that gains one scale in the evaluation */

static value search_node(worker *w, frame *f, value alpha, value beta, int depth, bool is_cut_node,
                         int excluded);

static ALWAYS_INLINE value search_reply(worker *w, frame *child, value alpha, value beta, int depth,
                                        bool is_cut_node)
{
    note_window(w, child, alpha, beta);
    if (!turn_changed(child))
        return depth > 0 ? search_node(w, child, alpha, beta, depth, !is_cut_node, NO_EXCLUDED_MOVE)
                         : bough_quiesce(w, child, alpha, beta);
    return depth > 0 ? -search_node(w, child, -beta, -alpha, depth, is_cut_node, NO_EXCLUDED_MOVE)
                     : -bough_quiesce(w, child, -beta, -alpha);
}

/* Whether a node adds to the history of the move that led to it. */
static bool updates_parent_history(const worker *w, const node *n)
{
    return has_quiet_evals(w) && n->excluded == NO_EXCLUDED_MOVE;
}

/* A turn in which the mover had to answer a threat has no evaluation, so the one before counts. */
static bool is_improving(const worker *w, const frame *f)
{
    const frame *last = f - 2;
    if (last->static_eval == NO_VALUE && f->ply >= 4 && has_quiet_evals(w))
        last -= 2;
    return f->static_eval != NO_VALUE &&
           (last->player != f->player || f->static_eval > last->static_eval);
}

/* The parent had to reduce its move before it could see what the move does to the evaluation. */
static int hindsight_extension(const worker *w, const node *n, value parents_gain)
{
    if (n->is_pv || n->f->reduction < 1)
        return 0;
    if (parents_gain > 0)
        return n->f->reduction >= HINDSIGHT_REDUCTION;
    return -(n->depth > 1 && -parents_gain > percent_of_scale(w, HINDSIGHT_LOSS));
}

static void evaluate_node(worker *w, node *n)
{
    frame *f = n->f;
    n->forced = f->forced = rules_forced(&w->rules, f->state);
    n->may_prune =
        !n->is_pv && !n->forced && n->excluded == NO_EXCLUDED_MOVE && !is_decisive(n->beta);
    if (n->excluded == NO_EXCLUDED_MOVE)
        f->static_eval = w->prunes_by_eval && !n->forced ? static_evaluation(w, f) : NO_VALUE;
    n->improving = is_improving(w, f);
    if (UNLIKELY(w->guesses_scale) && f[-2].player == f->player && f->static_eval != NO_VALUE &&
        f[-2].static_eval != NO_VALUE) {
        w->swings++;
        w->swing_total += (uint64_t)abs(f->static_eval - f[-2].static_eval);
    }
    if (updates_parent_history(w, n) && f->static_eval != NO_VALUE &&
        f[-1].static_eval != NO_VALUE) {
        value gain = clamp_int(-f->static_eval - f[-1].static_eval, -w->scale, w->scale);
        adjust_last_move(w, f, (int)((float)gain * (float)EVAL_DIFF_BONUS / (float)w->scale));
        n->depth += hindsight_extension(w, n, gain);
    }
    f->reduction = f[2].cutoffs = 0;
    f[2].killers[0] = f[2].killers[1] = UINT64_MAX;
}

/* Reverse futility pruning: near the horizon, a position far above beta will stay above it. */
static bool reverse_futility(worker *w, node *n, value eval)
{
    if (!n->may_prune || !w->prunes_by_eval || w->measures_pruning ||
        is_disabled(w, BOUGH_NO_FUTILITY) || n->depth > REVERSE_FUTILITY_DEPTH)
        return false;
    if (eval - percent_of_scale(w, REVERSE_FUTILITY_MARGIN * (n->depth - n->improving) + 10) <
        n->beta)
        return false;
    n->best = mark_inexact(w, (eval + n->beta) / 2);
    return true;
}

/* Razoring: near the horizon, only a noisy move can save a position far below alpha. In the middle
 * of a combination a quiet one may, too. */
static bool razoring(worker *w, node *n)
{
    if (!has_quiet_evals(w) || is_disabled(w, BOUGH_NO_FUTILITY) || n->depth > RAZORING_DEPTH ||
        n->f[-1].forced ||
        n->estimate + percent_of_scale(w, RAZORING_BASE + RAZORING_MARGIN * n->depth) > n->alpha)
        return false;
    n->best = bough_quiesce(w, n->f, n->alpha, n->beta);
    return n->best <= n->alpha;
}

static bool has_no_legal_moves(worker *w, node *n)
{
    if (list_moves(w, n->f) > 0)
        return false;
    n->best = final_value(w, n->f);
    return true;
}

/* The table's entry takes longer to arrive from memory than all of this takes to work out. A third
 * of the nodes are cut before they need their moves, so those are listed now only where there may
 * be just one. */
static bool ends_before_probe(worker *w, node *n)
{
    evaluate_node(w, n);
    if (n->depth <= EARLY_REVERSE_FUTILITY_DEPTH && reverse_futility(w, n, n->f->static_eval))
        return true;
    if (w->measures_pruning && measured_futility(w, n))
        return true;
    return (n->forced || !w->rules.game.noisy_moves) && has_no_legal_moves(w, n);
}

/* Where a game's nodes are so cheap that it has no noisy moves to search, the last ply costs less
 * to search again than to look up. A single move leads to a node that is looked up anyway. */
static bool is_worth_a_tt_probe(const worker *w, const node *n)
{
    return n->f->count != 1 && (n->depth > 1 || w->rules.game.noisy_moves);
}

/* On the best line the search always goes on, so that the line it reports can be played. */
static bool tt_cutoff(worker *w, node *n)
{
    const entry *tt_entry = &n->tt_entry;
    n->tt_entry = (entry){.score = NO_VALUE};
    if (is_worth_a_tt_probe(w, n))
        tt_probe(w, n->f, &n->tt_entry);
    if (n->is_pv || n->excluded != NO_EXCLUDED_MOVE ||
        (tt_entry->depth < n->depth && !tt_entry->complete) ||
        !falls_outside(tt_entry->score, tt_entry->bound, n->alpha, n->beta))
        return false;
    w->inexact_scores += !tt_entry->complete;
    n->best = tt_entry->score;
    return true;
}

static frame *enter_null_move(worker *w, frame *f)
{
    frame *child = f + 1;
    if (is_resuming(w->pause))
        return child;
    if (!rules_pass(&w->rules, f->state, child->state))
        return NULL;
    child->slot = w->history.slots;
    child->reduction = 0;
    arrive(w, child, true);
    table_prefetch(&w->table, child->table_key);
    return child;
}

/* Now and then any move spoils a position. Far from the horizon it is cheap to make sure. */
static bool verify_null_move(worker *w, const node *n, int depth)
{
    return n->depth < NULL_MOVE_VERIFICATION_DEPTH ||
           search_node(w, n->f, n->beta - 1, n->beta, max_int(depth, 1), false,
                       NULL_VERIFICATION) >= n->beta;
}

/* Null move pruning: if the mover stays ahead even after passing, a real move would surely do. */
static bool null_move(worker *w, node *n, value eval)
{
    if (!w->rules.game.pass || is_disabled(w, BOUGH_NO_NULL_MOVE) || n->depth < NULL_MOVE_DEPTH ||
        n->f->passed)
        return false;
    int reduction = NULL_MOVE_REDUCTION + n->depth / 4;
    if (w->prunes_by_eval)
        reduction += min_int((eval - n->beta) / percent_of_scale(w, NULL_MOVE_LEAD), 3);
    value score = NO_VALUE;
    if (!RESUMES(w->pause, score) || score == NO_VALUE) {
        frame *child = enter_null_move(w, n->f);
        if (!child)
            return false;
        score = leave(
            w, child,
            search_reply(w, child, n->beta - 1, n->beta, n->depth - reduction, !n->is_cut_node));
        score = is_unwinding(w->pause) ? NO_VALUE : score;
    }
    bool fails =
        !w->rules.stopped && (score < n->beta || !verify_null_move(w, n, n->depth - reduction));
    if (SUSPENDS(w->pause, score))
        return true;
    if (!fails)
        n->best = mark_inexact(w, is_win(score) ? n->beta : score);
    return !fails;
}

static bool try_pruning(worker *w, node *n)
{
    if (!n->may_prune || (!w->prunes_by_eval && !w->rules.game.pass))
        return false;
    if (!is_resuming(w->pause))
        n->estimate = refined_eval(
            w->prunes_by_eval ? n->f->static_eval : static_evaluation(w, n->f), &n->tt_entry);
    if (n->estimate < n->beta)
        return razoring(w, n);
    return reverse_futility(w, n, n->estimate) || null_move(w, n, n->estimate);
}

int bough_root_reduction(worker *w, int index, int depth)
{
    int past = *history_of_move(&w->history, w->root->player, w->root_moves[index].hint);
    int r = base_reduction(w, depth, index + 1) - ROOT_LMR_RELIEF - past / LMR_HISTORY_DIVISOR;
    return clamp_int(r / PLY, 0, max_int(depth - 2, 0));
}

static bool may_be_singular(const worker *w, const node *n, int i)
{
    const entry *tt_entry = &n->tt_entry;
    return i == n->picker.table_move && n->depth >= SINGULAR_DEPTH &&
           n->excluded == NO_EXCLUDED_MOVE && w->prunes_by_eval && !w->measures_pruning &&
           !is_disabled(w, BOUGH_NO_SINGULAR) && tt_entry->depth >= n->depth - 3 &&
           (tt_entry->bound & BOUND_LOWER) && !is_decisive(tt_entry->score);
}

/* Singular extension: a move is singular if a shallow search finds all others clearly worse: much
 * then hangs on it. If another is good enough too, it deserves less, and if that one reaches beta
 * as well the node is cut (multi-cut). */
static int singular_extension(worker *w, const node *n, int i, value *cut)
{
    value singular_beta = n->tt_entry.score - percent_of_scale(w, SINGULAR_MARGIN * n->depth);
    value singular_score = search_node(w, n->f, singular_beta - 1, singular_beta,
                                       (n->depth - 1) / 2, n->is_cut_node, i);
    if (singular_score < singular_beta)
        return 1 + (!n->is_pv && n->f->ply < w->iteration &&
                    singular_score < singular_beta - percent_of_scale(w, DOUBLE_EXTENSION_MARGIN));
    if (!n->is_pv && singular_score >= n->beta && !is_decisive(singular_score) && !w->rules.stopped)
        *cut = mark_inexact(w, singular_score);
    if (n->tt_entry.score >= n->beta)
        return -2;
    return n->is_cut_node ? -1 : 0;
}

static int extension(worker *w, const node *n, int i, value *cut)
{
    if (n->f->ply >= 2 * w->iteration)
        return 0;
    if (n->f->count == 1)
        return !is_disabled(w, BOUGH_NO_FORCED_EXTENSION);
    return may_be_singular(w, n, i) ? singular_extension(w, n, i, cut) : 0;
}

/* How far the search of one move has come. */
typedef struct move_search {
    enum { EXTENDING, REDUCED_SEARCH, ZERO_WINDOW_SEARCH, FULL_SEARCH } stage;
    int depth, reduced;
    value score;
} move_search;

/* Makes the move. False if the search has stopped, or a multi-cut has given the score. */
static bool begin_move(worker *w, node *n, int i, move_search *m)
{
    m->depth = n->depth - 1 + extension(w, n, i, &m->score);
    if (w->rules.stopped || m->score != NO_VALUE)
        return false;
    frame *child = enter(w, n->f, n->picker.moves[i], n->picker.hints[i].slot);
    if (m->depth > !w->rules.game.noisy_moves)
        table_prefetch(&w->table, child->table_key);
    m->reduced = w->measures_pruning ? m->depth - measured_reduction(w, n, i, m->depth)
                                     : max_int(m->depth - late_move_reduction(w, n, i, child), 1);
    m->stage = m->reduced < m->depth          ? REDUCED_SEARCH
               : !n->is_pv || n->searched > 0 ? ZERO_WINDOW_SEARCH
                                              : FULL_SEARCH;
    child->hint = n->picker.hints[i];
    child->reduction = m->depth - m->reduced;
    child->static_eval = NO_VALUE;
    return true;
}

static int lmr_research_depth(const worker *w, const node *n, const move_search *m)
{
    if (w->measures_pruning || is_decisive(m->score) || is_decisive(n->best))
        return m->depth;
    bool is_far_better = m->score > n->best + percent_of_scale(w, DEEPER_MARGIN + m->depth);
    return m->depth + (is_far_better && n->f->ply < 2 * w->iteration) -
           (m->score < n->best + percent_of_scale(w, SHALLOWER_MARGIN));
}

/* The first move gets the whole window. The others only have to fail to beat it, which a reduced
 * search with an empty window shows cheaply; one that surprises is searched again properly. */
static value search_move(worker *w, node *n, int i)
{
    move_search m = {.stage = EXTENDING, .score = NO_VALUE};
    frame *child = n->f + 1;
    value alpha = n->alpha;
    (void)RESUMES(w->pause, m);
    if (m.stage == EXTENDING && !begin_move(w, n, i, &m))
        return SUSPENDS(w->pause, m) ? 0 : m.score;
    bool is_reduced = m.reduced < m.depth;
    if (m.stage == REDUCED_SEARCH) {
        m.score = search_reply(w, child, alpha, alpha + 1, m.reduced, true);
        if (m.score > alpha && !w->rules.stopped) {
            m.depth = lmr_research_depth(w, n, &m);
            if (m.reduced < m.depth || n->is_pv)
                m.stage = m.reduced < m.depth ? ZERO_WINDOW_SEARCH : FULL_SEARCH;
        }
    }
    if (m.stage == ZERO_WINDOW_SEARCH) {
        m.score = search_reply(w, child, alpha, alpha + 1, m.depth, !n->is_cut_node);
        if (m.score > alpha && n->is_pv && !w->rules.stopped)
            m.stage = FULL_SEARCH;
    }
    if (m.stage == FULL_SEARCH)
        m.score = search_reply(w, child, alpha, n->beta, m.depth, !turn_changed(child));
    if (SUSPENDS(w->pause, m))
        return 0;
    if (w->measures_pruning && !w->rules.stopped)
        measure_move(w, n, m.score, is_reduced);
    return leave(w, child, m.score);
}

static bool next_move(worker *w, node *n)
{
    while ((n->current = picker_next(&n->picker, w, n->f)) >= 0) {
        if (n->current == n->excluded)
            continue;
        n->move_count++;
        if (!is_futile(w, n, n->current))
            return true;
        w->inexact_scores++;
    }
    return false;
}

/* The move that cut off gains history, and those tried in vain before it lose some. */
static void update_histories(worker *w, node *n)
{
    const move_picker *p = &n->picker;
    bool noisy = p->hints[n->best_move].flags & BOUGH_HINT_NOISY;
    reward_move(p, w, n->f, n->best_move, n->depth);
    for (int k = 0; k < min_int(n->searched - 1, MOST_TRIED); k++)
        if (!noisy || (p->hints[n->tried[k]].flags & BOUGH_HINT_NOISY))
            adjust_move_history(p, w, n->f, n->tried[k], -history_bonus(n->depth));
    n->f->skipped = n->f->count - n->move_count;
    n->f->cutoffs++;
}

static bool causes_beta_cutoff(worker *w, node *n, int i, value score)
{
    if (n->searched < MOST_TRIED)
        n->tried[n->searched] = (uint16_t)i;
    n->searched++;
    n->best = max_int(n->best, score);
    if (score <= n->alpha)
        return false;
    n->alpha = score;
    n->best_move = i;
    if (n->is_pv)
        update_pv(n->f);
    if (score >= n->beta)
        update_histories(w, n);
    return score >= n->beta;
}

static void tt_store(worker *w, const node *n)
{
    const entry *tt_entry = &n->tt_entry;
    int bound = bound_of(n->best, n->first_alpha, n->beta);
    bool complete = w->inexact_scores == n->inexact_before;
    if (n->excluded != NO_EXCLUDED_MOVE || !is_worth_a_tt_probe(w, n) ||
        (bound != BOUND_EXACT && !complete && n->depth + 4 < tt_entry->depth))
        return;
    entry found = {.score = value_to_table(n->best, n->f->ply),
                   .depth = min_int(n->depth, BOUGH_MAX_DEPTH),
                   .bound = bound,
                   .tag =
                       n->best_move < 0 ? tt_entry->tag : move_tag(n->picker.moves[n->best_move]),
                   .complete = complete,
                   .is_pv = n->is_pv || tt_entry->is_pv};
    if (UNLIKELY(complete || is_decisive(n->best)))
        bough_tt_store_proof(w, n->f, found);
    else
        table_store(&w->table, n->f->table_key, found);
}

/* A fail low speaks well of the move that led here. A score corrects the evaluation if a quiet move
 * or none gave it, and its bound lies on the side of the evaluation that says something. */
static void learn_from_node(worker *w, const node *n)
{
    const frame *f = n->f;
    if (w->measures_pruning)
        measure_node(n);
    else if (n->best_move < 0 && updates_parent_history(w, n))
        adjust_last_move(w, f, history_bonus(n->depth) * FAIL_LOW_BONUS / 100);
    if (!w->corrects || n->excluded != NO_EXCLUDED_MOVE || f->static_eval == NO_VALUE ||
        is_decisive(n->best) ||
        (n->best_move >= 0 && (n->picker.hints[n->best_move].flags & BOUGH_HINT_NOISY)))
        return;
    if (n->best > f->static_eval ? n->best_move >= 0 : n->best < n->beta)
        update_correction_history(w->corrections, f->player, f->structure, n->best - f->static_eval,
                                  n->depth, w->scale);
}

static void begin_node(const worker *w, node *n, frame *f, value alpha, value beta, int depth,
                       bool is_cut_node, int excluded)
{
    n->f = f;
    n->alpha = n->first_alpha = alpha;
    n->beta = beta;
    n->depth = depth;
    n->excluded = excluded;
    n->is_pv = beta - alpha > 1;
    n->is_cut_node = is_cut_node;
    n->current = -1;
    n->inexact_before = w->inexact_scores;
    f->line_length = 0;
}

static void begin_moves(worker *w, node *n)
{
    /* Internal iterative reduction (IIR): a node that no earlier search found a move for is
     * probably not important. */
    if (w->prunes_by_eval && !w->measures_pruning && !is_disabled(w, BOUGH_NO_REDUCTIONS) &&
        n->tt_entry.tag == NO_TAG && n->f->count > 1 && n->depth >= IIR_DEPTH &&
        (n->is_pv || n->is_cut_node))
        n->depth--;
    /* The last ply has no table move. A killer that cuts off saves ranking the rest. */
    unsigned tag = n->tt_entry.tag;
    if (w->measures_pruning && tag == NO_TAG && n->depth == 1 && n->f->killers[0] != UINT64_MAX)
        tag = move_tag(n->f->killers[0]);
    picker_start(&n->picker, w, n->f, tag, n->depth);
    n->best = -INFINITE;
    n->best_move = -1;
    n->move_count = n->searched = 0;
}

static value search_node(worker *w, frame *f, value alpha, value beta, int depth, bool is_cut_node,
                         int excluded)
{
    assert(-INFINITE <= alpha && alpha < beta && beta <= INFINITE);
    assert(depth > 0 && f->ply > 0 && f->ply <= BOUGH_MAX_DEPTH);
    node n;
    if (!RESUMES(w->pause, n)) {
        begin_node(w, &n, f, alpha, beta, depth, is_cut_node, excluded);
        if (worker_pauses(w))
            return 0;
        if (is_decided(w, f, alpha, beta, &n.certain, &n.best) || ends_before_probe(w, &n) ||
            tt_cutoff(w, &n))
            return n.best;
    }
    if (n.current < 0) {
        if (try_pruning(w, &n) || has_no_legal_moves(w, &n))
            return SUSPENDS(w->pause, n) ? 0 : n.best;
        begin_moves(w, &n);
    }
    while (is_resuming(w->pause) || next_move(w, &n)) {
        value score = search_move(w, &n, n.current);
        if (w->rules.stopped) {
            (void)SUSPENDS(w->pause, n);
            return 0; /* unfinished, so never stored */
        }
        if (causes_beta_cutoff(w, &n, n.current, score))
            break;
    }
    if (!n.is_pv && w->inexact_scores != n.inexact_before)
        n.best = softened(w, n.best, beta, n.depth);
    n.best = clamp_int(n.best, n.certain.low, n.certain.high);
    assert(n.searched > 0 || excluded != NO_EXCLUDED_MOVE);
    learn_from_node(w, &n);
    tt_store(w, &n);
    return n.best;
}

value bough_selective(worker *w, frame *f, value alpha, value beta, int depth)
{
    if (depth <= 0)
        return bough_quiesce(w, f, alpha, beta);
    return search_node(w, f, alpha, beta, depth, beta - alpha == 1, NO_EXCLUDED_MOVE);
}

method bough_selective_method(const bough_game *game)
{
    return is_classic(game) ? (method){bough_search_iteration, bough_selective, true}
                            : bough_pruned_expectimax;
}

static void run_selective(search_thread *t)
{
    bough_deepen(t, bough_selective_method(&t->game));
}

const algorithm bough_selective_algorithm = {
    .bytes = bough_workers_bytes, .prepare = bough_prepare_selective, .run = run_selective};
