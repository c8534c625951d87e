/* The selective search: alpha-beta that gives up exactness for depth. It expects the first move to
 * be best and only tests the others against it (principal variation search), looks less deeply at
 * moves that are unlikely to matter, and more deeply at those that are forced. */
#include "search/alphabeta/judge.h"
#include "search/alphabeta/picker.h"

/* Margins are percentages of the game's scale. Reductions are in 1024ths of a ply. */
enum { PLY = 1024, MOST_TRIED = 32 };

TUNABLE(STANDING_DEPTH, 8); /* so far ahead that no search is needed */
TUNABLE(STANDING_MARGIN, 50);
TUNABLE(HASTY_DEPTH, 3); /* up to here, that is decided without asking the table */

TUNABLE(NULL_MOVE_DEPTH, 3);
TUNABLE(NULL_MOVE_REDUCTION, 4);
TUNABLE(VERIFYING_DEPTH, 10);
TUNABLE(NULL_MOVE_LEAD, 130); /* each such lead reduces by another ply */

TUNABLE(UNGUIDED_DEPTH, 4); /* from here, a node without a table move is searched a ply less */

TUNABLE(FUTILITY_DEPTH, 7);
TUNABLE(FUTILITY_BASE, 50);
TUNABLE(FUTILITY_MARGIN, 52);

TUNABLE(LATE_MOVES_BASE, 8);
TUNABLE(BAD_HISTORY_DEPTH, 3);
TUNABLE(BAD_HISTORY, -4000);

TUNABLE(EXCHANGE_DEPTH, 8);
TUNABLE(QUIET_EXCHANGE_MARGIN, 16); /* times the square of the depth */
TUNABLE(NOISY_EXCHANGE_MARGIN, 65);

TUNABLE(FORCING_EXCHANGE_MARGIN, 65);
TUNABLE(SACRIFICE_PLIES, 2);   /* this near the root, a forcing move may cost anything... */
TUNABLE(COMBINATION_PLIES, 8); /* ...and this near, if the mover's last one was forcing too */

TUNABLE(SINGULAR_DEPTH, 6);
TUNABLE(SINGULAR_MARGIN, 1);
TUNABLE(DOUBLY_SINGULAR_MARGIN, 14);

TUNABLE(REDUCTION_BASE, 1200);
TUNABLE(REDUCTION_DIVISOR, 2400);
TUNABLE(REDUCTION_OFF_LINE, 800);
TUNABLE(REDUCTION_AT_CUT, 1300);
TUNABLE(REDUCTION_NOT_IMPROVING, 600);
TUNABLE(HISTORY_PER_REDUCTION, 10);

/* In place of the index of a move to leave out. */
enum {
    ALL_MOVES = -1,
    ALL_MOVES_IN_EARNEST = INT32_MAX /* as when one is left out, the node takes no short cut */
};

typedef struct node {
    frame *f;
    value alpha, beta, best;
    value first_alpha;
    int depth;
    int excluded;     /* the index of a move to leave out */
    bool principal;   /* the window is open, so this may be on the best line */
    bool expects_cut; /* its first move will probably reach beta */
    bool forced;
    bool may_prune; /* may end before any move is searched */
    bool improving; /* the mover stands better than at their last turn */
    int best_move;  /* an index, or -1 */
    int seen;       /* moves handed out, the pruned ones too */
    int searched;
    uint64_t guesses_before;
    range certain;
    entry known;
    picker picker;
    uint16_t tried[MOST_TRIED];
} node;

static value search_node(worker *w, frame *f, value alpha, value beta, int depth, bool expects_cut,
                         int excluded);

static ALWAYS_INLINE value descend(worker *w, frame *child, value alpha, value beta, int depth,
                                   bool expects_cut)
{
    child->line_length = 0;
    note_window(w, child, alpha, beta);
    if (!turn_changed(child))
        return depth > 0 ? search_node(w, child, alpha, beta, depth, !expects_cut, ALL_MOVES)
                         : bough_quiesce(w, child, alpha, beta);
    return depth > 0 ? -search_node(w, child, -beta, -alpha, depth, expects_cut, ALL_MOVES)
                     : -bough_quiesce(w, child, -beta, -alpha);
}

static void assess(worker *w, node *n)
{
    frame *f = n->f;
    n->forced = f->forced = rules_forced(&w->rules, f->state);
    n->may_prune = !n->principal && !n->forced && n->excluded == ALL_MOVES && !is_decisive(n->beta);
    if (n->excluded == ALL_MOVES)
        f->estimate = w->prunes && !n->forced ? estimate_position(w, f) : NO_VALUE;
    n->improving =
        f->estimate != NO_VALUE && (f[-2].player != f->player || f->estimate > f[-2].estimate);
    if (UNLIKELY(w->guesses_scale) && f[-2].player == f->player && f->estimate != NO_VALUE &&
        f[-2].estimate != NO_VALUE) {
        w->swings++;
        w->swing_total += (uint64_t)abs(f->estimate - f[-2].estimate);
    }
    f[2].killers[0] = f[2].killers[1] = UINT64_MAX;
}

static bool stands_far_ahead(worker *w, node *n, value standing)
{
    if (!n->may_prune || !w->prunes || !uses(w, BOUGH_NO_FUTILITY) || n->depth > STANDING_DEPTH)
        return false;
    if (standing - percent_of_scale(w, STANDING_MARGIN * (n->depth - n->improving) + 10) < n->beta)
        return false;
    n->best = guess(w, (standing + n->beta) / 2);
    return true;
}

/* The table's entry takes longer to arrive from memory than all of this takes to work out. */
static bool is_plain(worker *w, node *n)
{
    assess(w, n);
    if (n->depth <= HASTY_DEPTH && stands_far_ahead(w, n, n->f->estimate))
        return true;
    if (list_moves(w, n->f) > 0)
        return false;
    n->best = final_value(w, n->f);
    return true;
}

/* Where a game's nodes are so cheap that it has no noisy moves to search, the last ply costs less
 * to search again than to look up. A single move leads to a node that is looked up anyway. */
static bool is_worth_a_lookup(const worker *w, const node *n)
{
    return n->f->count > 1 && (n->depth > 1 || w->rules.game.noisy_moves);
}

/* On the best line the search always goes on, so that the line it reports can be played. */
static bool table_settles(worker *w, node *n)
{
    const entry *known = &n->known;
    n->known = (entry){.score = NO_VALUE};
    if (is_worth_a_lookup(w, n))
        recall(w, n->f, &n->known);
    if (n->principal || n->excluded != ALL_MOVES || (known->depth < n->depth && !known->complete) ||
        !falls_outside(known->score, known->bound, n->alpha, n->beta))
        return false;
    w->guesses += !known->complete;
    n->best = known->score;
    return true;
}

static frame *enter_pass(worker *w, frame *f)
{
    frame *child = f + 1;
    if (!rules_pass(&w->rules, f->state, child->state))
        return NULL;
    child->slot = w->rules.game.hint_slots;
    arrive(w, child, true);
    table_prefetch(&w->table, child->table_key);
    return child;
}

/* Now and then any move spoils a position. Far from the horizon it is cheap to make sure. */
static bool holds_without_passing(worker *w, const node *n, int depth)
{
    return n->depth < VERIFYING_DEPTH ||
           search_node(w, n->f, n->beta - 1, n->beta, max_int(depth, 1), false,
                       ALL_MOVES_IN_EARNEST) >= n->beta;
}

/* If the mover stays ahead even after passing, a real move would surely do. */
static bool can_afford_to_pass(worker *w, node *n, value standing)
{
    if (!w->rules.game.pass || !uses(w, BOUGH_NO_NULL_MOVE) || n->depth < NULL_MOVE_DEPTH ||
        n->f->passed)
        return false;
    frame *child = enter_pass(w, n->f);
    if (!child)
        return false;
    int reduction = NULL_MOVE_REDUCTION + n->depth / 4;
    if (w->prunes)
        reduction += min_int((standing - n->beta) / percent_of_scale(w, NULL_MOVE_LEAD), 3);
    value score = descend(w, child, n->beta - 1, n->beta, n->depth - reduction, !n->expects_cut);
    leave(w, child, score);
    if (!w->rules.stopped &&
        (score < n->beta || !holds_without_passing(w, n, n->depth - reduction)))
        return false;
    n->best = guess(w, is_win(score) ? n->beta : score);
    return true;
}

static bool can_prune(worker *w, node *n)
{
    if (!n->may_prune || (!w->prunes && !w->rules.game.pass))
        return false;
    value standing = sharpened(w->prunes ? n->f->estimate : estimate_position(w, n->f), &n->known);
    return standing >= n->beta &&
           (stands_far_ahead(w, n, standing) || can_afford_to_pass(w, n, standing));
}

static int base_reduction(const worker *w, const node *n)
{
    int by_depth = w->logarithms[min_int(n->depth, REDUCTION_STEPS - 1)];
    int by_lateness = w->logarithms[min_int(n->seen, REDUCTION_STEPS - 1)];
    return REDUCTION_BASE + by_depth * by_lateness / REDUCTION_DIVISOR;
}

static bool loses_too_much(worker *w, const node *n, int i, int margin)
{
    return w->rules.game.exchange && w->prunes && uses(w, BOUGH_NO_EXCHANGE_PRUNING) &&
           n->depth <= EXCHANGE_DEPTH &&
           exchange(w, n->f, n->picker.moves[i]) < -percent_of_scale(w, margin);
}

/* Near the horizon, a late quiet move will not save a position that stands well below alpha. */
static bool is_quiet_move_futile(worker *w, node *n, int i)
{
    int depth = max_int(n->depth - base_reduction(w, n) / PLY, 0);
    int enough = (LATE_MOVES_BASE + n->depth * n->depth) / (2 - n->improving);
    bool too_late = uses(w, BOUGH_NO_LATE_PRUNING) && n->seen > enough;
    bool too_far_behind =
        uses(w, BOUGH_NO_FUTILITY) && !n->forced && depth <= FUTILITY_DEPTH &&
        n->f->estimate + percent_of_scale(w, FUTILITY_BASE + FUTILITY_MARGIN * depth) <= n->alpha;
    if (too_late || too_far_behind) {
        picker_skip_quiet(&n->picker);
        return true;
    }
    if (uses(w, BOUGH_NO_LATE_PRUNING) && depth <= BAD_HISTORY_DEPTH &&
        quiet_history(&n->picker, w, n->f, n->picker.hints[i]) < BAD_HISTORY * n->depth)
        return true;
    return loses_too_much(w, n, i, QUIET_EXCHANGE_MARGIN * depth * depth);
}

/* A combination gives material away by force, and no evaluation sees the point before its end. */
static bool is_forcing_move_futile(worker *w, const node *n, int i)
{
    const frame *f = n->f;
    bool may_sacrifice = f->ply <= (f[-1].forced ? COMBINATION_PLIES : SACRIFICE_PLIES);
    return !may_sacrifice && n->picker.stage != GOOD_NOISY &&
           loses_too_much(w, n, i, FORCING_EXCHANGE_MARGIN * n->depth);
}

/* Nothing is pruned until some move has shown that the mover is not lost. */
static bool is_futile(worker *w, node *n, int i)
{
    if (!w->prunes || is_loss(n->best))
        return false;
    if (n->picker.hints[i].flags & BOUGH_HINT_FORCING)
        return is_forcing_move_futile(w, n, i);
    if (n->picker.hints[i].flags & BOUGH_HINT_REDUCIBLE)
        return is_quiet_move_futile(w, n, i);
    return n->picker.stage == BAD_NOISY &&
           loses_too_much(w, n, i, NOISY_EXCHANGE_MARGIN * n->depth);
}

static bool may_be_singular(const worker *w, const node *n, int i)
{
    const entry *known = &n->known;
    return i == n->picker.table_move && n->depth >= SINGULAR_DEPTH && n->excluded == ALL_MOVES &&
           w->prunes && uses(w, BOUGH_NO_SINGULAR) && known->depth >= n->depth - 3 &&
           (known->bound & BOUND_LOWER) && !is_decisive(known->score);
}

/* A move is singular if a shallow search finds all others clearly worse: much then hangs on it. If
 * another is good enough too, it deserves less. */
static int singular_extension(worker *w, const node *n, int i)
{
    value bar = n->known.score - percent_of_scale(w, SINGULAR_MARGIN * n->depth);
    value rival = search_node(w, n->f, bar - 1, bar, (n->depth - 1) / 2, n->expects_cut, i);
    if (rival < bar)
        return 1 + (!n->principal && n->f->ply < w->iteration &&
                    rival < bar - percent_of_scale(w, DOUBLY_SINGULAR_MARGIN));
    if (n->known.score >= n->beta)
        return -2;
    return n->expects_cut ? -1 : 0;
}

static int extension(worker *w, const node *n, int i)
{
    if (n->f->ply >= 2 * w->iteration)
        return 0;
    if (n->f->count == 1)
        return uses(w, BOUGH_NO_FORCED_EXTENSION);
    return may_be_singular(w, n, i) ? singular_extension(w, n, i) : 0;
}

/* In whole plies. Good ordering makes late moves unlikely, and history says how unlikely. */
static int reduction(worker *w, const node *n, int i, const frame *child)
{
    bough_hint hint = n->picker.hints[i];
    bool reducible = (hint.flags & BOUGH_HINT_REDUCIBLE) || n->picker.stage == BAD_NOISY;
    if (!reducible || n->depth < 2 || n->searched <= n->principal || !uses(w, BOUGH_NO_REDUCTIONS))
        return 0;
    int r = base_reduction(w, n);
    r += n->known.principal || n->principal ? -PLY / 2 : REDUCTION_OFF_LINE - PLY / 2;
    r += n->expects_cut * REDUCTION_AT_CUT + !n->improving * REDUCTION_NOT_IMPROVING;
    r -= rules_forced(&w->rules, child->state) * PLY;
    if (hint.flags & BOUGH_HINT_NOISY)
        return max_int(r / PLY - 1, 0);
    r -= is_killer(n->f, child->move) * PLY;
    r -= quiet_history(&n->picker, w, n->f, hint) / HISTORY_PER_REDUCTION;
    return max_int(r / PLY, 0);
}

/* The first move gets the whole window. The others only have to fail to beat it, which a reduced
 * search with an empty window shows cheaply; one that surprises is searched again properly. */
static value search_move(worker *w, node *n, int i)
{
    bough_hint hint = n->picker.hints[i];
    int depth = n->depth - 1 + extension(w, n, i);
    if (w->rules.stopped)
        return 0;
    frame *child = enter(w, n->f, n->picker.moves[i], hint.slot);
    if (depth > !w->rules.game.noisy_moves)
        table_prefetch(&w->table, child->table_key);

    value alpha = n->alpha;
    value score = alpha + 1;
    int reduced = max_int(depth - reduction(w, n, i, child), 1);
    if (reduced < depth)
        score = descend(w, child, alpha, alpha + 1, reduced, true);
    if (score > alpha && (!n->principal || n->searched > 0))
        score = descend(w, child, alpha, alpha + 1, depth, !n->expects_cut);
    if (score > alpha && n->principal)
        score = descend(w, child, alpha, n->beta, depth, !turn_changed(child));
    return leave(w, child, score);
}

static bool next_move(worker *w, node *n, int *i)
{
    while ((*i = picker_next(&n->picker, w, n->f)) >= 0) {
        if (*i == n->excluded)
            continue;
        n->seen++;
        if (!is_futile(w, n, *i))
            return true;
        w->guesses++;
    }
    return false;
}

/* The move that cut off gains history, and those tried in vain before it lose some. */
static void learn_from_cut(worker *w, node *n)
{
    const picker *p = &n->picker;
    bool noisy = p->hints[n->best_move].flags & BOUGH_HINT_NOISY;
    reward_move(p, w, n->f, n->best_move, n->depth);
    for (int k = 0; k < min_int(n->searched - 1, MOST_TRIED); k++)
        if (!noisy || (p->hints[n->tried[k]].flags & BOUGH_HINT_NOISY))
            adjust_move_history(p, w, n->f, n->tried[k], -history_bonus(n->depth));
    n->f->skipped = n->f->count - n->seen;
}

static bool raises_past_beta(worker *w, node *n, int i, value score)
{
    if (n->searched < MOST_TRIED)
        n->tried[n->searched] = (uint16_t)i;
    n->searched++;
    n->best = max_int(n->best, score);
    if (score <= n->alpha)
        return false;
    n->alpha = score;
    n->best_move = i;
    if (n->principal)
        adopt_line(n->f);
    if (score >= n->beta)
        learn_from_cut(w, n);
    return score >= n->beta;
}

static void remember(worker *w, const node *n)
{
    const entry *known = &n->known;
    int bound = bound_of(n->best, n->first_alpha, n->beta);
    bool complete = w->guesses == n->guesses_before;
    if (n->excluded != ALL_MOVES || !is_worth_a_lookup(w, n) ||
        (bound != BOUND_EXACT && !complete && n->depth + 4 < known->depth))
        return;
    entry found = {.score = value_to_table(n->best, n->f->ply),
                   .depth = min_int(n->depth, BOUGH_MAX_DEPTH),
                   .bound = bound,
                   .tag = n->best_move < 0 ? known->tag : move_tag(n->picker.moves[n->best_move]),
                   .complete = complete,
                   .principal = n->principal || known->principal};
    if (UNLIKELY(complete || is_decisive(n->best)))
        bough_remember_proof(w, n->f, found);
    else
        table_store(&w->table, n->f->table_key, found);
}

static void begin_moves(worker *w, node *n)
{
    /* A node that no earlier search found a move for is probably not important. */
    if (w->prunes && uses(w, BOUGH_NO_REDUCTIONS) && n->known.tag == NO_TAG && n->f->count > 1 &&
        n->depth >= UNGUIDED_DEPTH && (n->principal || n->expects_cut))
        n->depth--;
    picker_start(&n->picker, w, n->f, n->known.tag);
    n->best = -INFINITE;
    n->best_move = -1;
    n->seen = n->searched = 0;
}

static value search_node(worker *w, frame *f, value alpha, value beta, int depth, bool expects_cut,
                         int excluded)
{
    node n;
    n.f = f;
    n.alpha = n.first_alpha = alpha;
    n.beta = beta;
    n.depth = depth;
    n.excluded = excluded;
    n.principal = beta - alpha > 1;
    n.expects_cut = expects_cut;
    n.guesses_before = w->guesses;

    if (is_decided(w, f, alpha, beta, &n.certain, &n.best) || is_plain(w, &n) ||
        table_settles(w, &n) || can_prune(w, &n))
        return n.best;

    begin_moves(w, &n);
    for (int i; next_move(w, &n, &i);) {
        value score = search_move(w, &n, i);
        if (w->rules.stopped)
            return 0; /* unfinished, so never stored */
        if (raises_past_beta(w, &n, i, score))
            break;
    }
    n.best = clamp_int(n.best, n.certain.low, n.certain.high);
    remember(w, &n);
    return n.best;
}

value bough_selective(worker *w, frame *f, value alpha, value beta, int depth)
{
    f->line_length = 0;
    if (depth <= 0)
        return bough_quiesce(w, f, alpha, beta);
    return search_node(w, f, alpha, beta, depth, beta - alpha == 1, ALL_MOVES);
}

method bough_selective_method(const bough_game *game)
{
    return is_classic(game) ? (method){bough_pass_over_root, bough_selective, true}
                            : bough_pruned_expectimax;
}

static void run(seat *t)
{
    bough_deepen(t, bough_selective_method(&t->game));
}

const algorithm bough_selective_algorithm = {
    .bytes = bough_workers_bytes, .prepare = bough_prepare_selective, .run = run};
