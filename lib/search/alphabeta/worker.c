/* A worker's memory, and its contact with the world outside the search. */
#include "base/layout.h"
#include "search/alphabeta/smoothing.h"
#include "search/lines.h"
#include "search/probe.h"

enum { GUARD_FRAMES = 2 }; /* at both ends, so that f[-2] and f[2] always exist */

typedef struct worker_sizes {
    int plies;
    size_t listed_moves, slots, details, cached_evals;
    int gain_bits;
} worker_sizes;

/* A compact worker ends its search, as a limit would, when a line outgrows it. */
static worker_sizes sizes_of_worker(const search *s)
{
    enum { COMPACT_PLIES = 40, COMPACT_MOVES = 256, COMPACT_SLOTS = 16 };
    const bough_game *game = &s->game;
    if (s->is_compact)
        return (worker_sizes){COMPACT_PLIES,
                              2 * game->max_moves + COMPACT_MOVES,
                              game->hints ? game->hint_slots : COMPACT_SLOTS,
                              256,
                              128,
                              8};
    return (worker_sizes){BOUGH_MAX_DEPTH + 1,
                          (size_t)(BOUGH_MAX_DEPTH + 1) * game->max_moves,
                          game->hint_slots,
                          BOUGH_MAX_HINT_DETAILS,
                          1 << 14,
                          13};
}

static void lay_out_lessons(worker *w, layout *l, const search *s, const worker_sizes *sizes)
{
    size_t before = l->used;
    w->history_tables = carve(l, 0);
    lay_out_history(&w->history, l, sizes->slots, sizes->details);
    w->eval_cache = carve(l, sizeof *w->eval_cache * sizes->cached_evals);
    w->eval_cache_mask = sizes->cached_evals - 1;
    w->odds->gains = carve(l, 2 * sizeof(int16_t) << sizes->gain_bits);
    w->odds->changes = carve(l, sizeof(int16_t) << sizes->gain_bits);
    w->odds->bits = sizes->gain_bits;
    if (is_tuned_for(&s->game) && sees_planes(s->network) && !s->is_compact)
        w->corrections = carve(l, sizeof *w->corrections);
    w->history_bytes = l->used - before;
}

/* What follows the history tables is written before it is read, and mostly never touched. */
static worker *lay_out_worker(layout *l, const search *s)
{
    const bough_game *game = &s->game;
    worker_sizes sizes = sizes_of_worker(s);
    size_t plies = (size_t)sizes.plies;
    worker *made = carve(l, sizeof *made);
    frame *frames = carve(l, sizeof *frames * (plies + 2 * (size_t)GUARD_FRAMES));
    odds *measured = carve(l, sizeof *measured);
    worker only_measured;
    worker *w = memset(made ? made : &only_measured, 0, made ? l->used : sizeof *w);
    w->odds = measured ? measured : &(odds){0};
    lay_out_lessons(w, l, s, &sizes);
    char *states = carve(l, state_stride(game) * plies);
    bough_move *lines = carve(l, sizeof *lines * plies * (plies + 1) / 2);
    w->moves = carve(l, sizeof *w->moves * sizes.listed_moves);
    w->hints = carve(l, sizeof *w->hints * sizes.listed_moves);
    w->ranks = carve(l, sizeof *w->ranks * 2 * sizes.listed_moves);
    w->root_moves = carve(l, sizeof *w->root_moves * game->max_moves);
    w->logits = carve(l, sizeof *w->logits * game->max_moves);
    bough_evaluator_lay_out(&w->evaluator, l, game, s->network, sizes.plies);
    if (!made)
        return NULL;
    w->evaluator.rules = &w->rules;
    w->root = frames + GUARD_FRAMES;
    w->last_ply = sizes.plies - (s->is_compact ? 2 : 1);
    w->last_first = (int)(sizes.listed_moves - (s->is_compact ? 2 : 1) * (size_t)game->max_moves);
    for (int ply = 0; ply < sizes.plies; ply++) {
        w->root[ply] =
            (frame){.ply = ply, .state = states + state_stride(game) * (size_t)ply, .line = lines};
        lines += sizes.plies - ply;
    }
    return made;
}

static size_t worker_bytes(const search *s)
{
    layout measured = {0};
    lay_out_worker(&measured, s);
    return measured.used;
}

static void forget_lessons(worker *w)
{
    memset(w->history_tables, 0, w->history_bytes);
    bough_odds_clear(w->odds);
    w->swings = w->swing_total = 0;
    w->follows_win[0] = w->follows_win[1] = false;
}

static uint64_t poll_worker(rules *r)
{
    worker *w = r->owner;
    bough_worker_report_nodes(w);
    if (w->is_leader && w->iteration > w->search->limits.depth)
        return 0;
    return min_u64(bough_thread_poll(w->thread), w->turn_ends - min_u64(w->turn_ends, r->nodes));
}

static void init_worker(search_thread *t, char *block)
{
    const bough_game *game = &t->game;
    worker *w = lay_out_worker(&(layout){.block = block}, t->search);
    forget_lessons(w);
    w->size = worker_bytes(t->search);
    w->pause = &t->search->pause;
    bough_rules_init(&w->rules, game, poll_worker, w, &t->error);
    w->thread = t;
    w->search = t->search;
    w->is_leader = t->index == 0;
    w->announces_end = game->over && game->forced;
    /* ln(i) - ln(i - 1) is close to 2 / (2i - 1), and integers agree on every platform. */
    for (int i = 2; i < LMR_STEPS; i++)
        w->logarithms[i] = (int16_t)(w->logarithms[i - 1] + 2100 / (2 * i - 1));
}

/* The workers lie end to end in one block. */
static worker *worker_at(worker *first, int index)
{
    return (worker *)((char *)first + first->size * (size_t)index);
}

size_t bough_workers_bytes(const search *s)
{
    uint64_t bytes = (uint64_t)worker_bytes(s) * (uint64_t)s->thread_count;
    return (size_t)min_u64(bytes, SIZE_MAX / 4);
}

static void *create_workers(search *s)
{
    char *block = bough_budget_take_unzeroed(&s->memory, bough_workers_bytes(s));
    for (int i = 0; block && i < s->thread_count; i++)
        init_worker(&s->threads[i], block + worker_bytes(s) * (size_t)i);
    return block;
}

static void forget_workers(void *first)
{
    for (int i = 0; i < ((worker *)first)->search->thread_count; i++)
        forget_lessons(worker_at(first, i));
}

static void destroy_workers(void *first)
{
    bough_budget_release(&((worker *)first)->search->memory, first);
}

static const workspace_kind workers = {create_workers, forget_workers, destroy_workers};

worker *bough_worker_at(const search_thread *t)
{
    return worker_at(bough_search_workspace(t->search, &workers), t->index);
}

/* Algorithms never read each other's entries, nor do evaluations or levels. */
static uint64_t table_salt(const worker *w)
{
    const search *s = w->search;
    uint64_t salt = mix(s->request.algorithm + 1);
    const evaluator *e = &w->evaluator;
    uint64_t source =
        (e->network != s->network) + 2 * (uint64_t)(!e->asks_game && s->game.evaluate);
    return mix(salt + source + 4 * (uint64_t)w->smooths + (e->model ? 8 * e->model->version : 0)) ^
           s->handicap.salt;
}

static void reset(worker *w, bool exact)
{
    const search *s = w->search;
    w->table = s->table;
    w->flags = s->request.flags;
    w->exact = exact;
    w->keeps_exact_values = exact || !is_classic(&w->rules.game);
    w->has_database = s->probes_in_tree;
    w->trace = w->is_leader ? s->request.on_trace : NULL;
    w->noise = s->handicap.noise && w->rules.game.scale
                   ? (value)((int64_t)w->rules.game.scale * s->handicap.noise / 100) + 1
                   : 0;
    w->deepest = w->iteration = w->finished_depth = w->full_width_depth = 0;
    w->short_win_nodes = w->endings_met = 0;
    w->line_scores[0] = 0;
    w->on_proof = NULL;
    w->turn_ends = UINT64_MAX;
    w->suspends_handicap = false;
    if (w->rules.failed)
        forget_lessons(w); /* it may have kept what stood in for a bad answer */
    bough_rules_restart(&w->rules);
    w->rules.nodes = w->reported_nodes = w->is_leader;
    for (frame *f = w->root - GUARD_FRAMES; f <= w->root + w->last_ply + 1; f++) {
        f->slot = w->history.slots;
        f->static_eval = NO_VALUE;
        f->is_overtaken = false;
        f->killers[0] = f->killers[1] = f->refutation = UINT64_MAX;
    }
}

/* A network knows what the next move will bring. Margins and a level's errors are in the game's
 * own units, and so is a trace. */
static bool may_smooth(const worker *w)
{
    const bough_game *game = &w->rules.game;
    return !game->noisy_moves && !w->evaluator.network && !counts_margin(game) && !w->noise &&
           !w->has_database && !w->search->request.on_trace && !is_disabled(w, BOUGH_NO_FUTILITY);
}

static void use_evaluator(worker *w, bool evaluates, const linear_model *model)
{
    const search *s = w->search;
    evaluator *e = &w->evaluator;
    e->network = evaluates && !s->evaluates_by_hand ? s->network : NULL;
    e->asks_game = evaluates && s->game.evaluate;
    e->model = model;
    e->critic = NULL;
    w->prunes_by_eval = has_values(e);
    w->measures_pruning =
        w->prunes_by_eval && !w->exact && is_classic(&s->game) && !is_tuned_for(&s->game);
    w->smooths = w->measures_pruning && may_smooth(w);
    w->margin_units = model && counts_margin(&s->game) ? model->units : 1;
    w->corrects = w->corrections && e->network && !w->exact && is_classic(&s->game);
    w->salt = table_salt(w);
    update_scale(w);
    describe_frame(w, w->root);
}

static bough_status place_worker_at_root(worker *w, const bough_record *record, bough_error *error)
{
    memcpy(w->root->state, bough_record_state(record), w->rules.game.state_size);
    bough_key_stack_begin(&w->keys, &w->rules, &w->search->played, w->root->state);
    use_evaluator(w, true, NULL);
    bough_order_root_moves(w);
    return thread_status(w->thread, error);
}

static bough_status prepare_workers(search *s, const bough_record *record, int count, bool exact,
                                    bough_error *error)
{
    worker *first = bough_search_workspace(s, &workers);
    if (!first)
        return out_of_memory(error, "the engine's threads");
    s->table.age = (s->table.age + 1) % AGES;
    for (int i = 0; i < count; i++) {
        reset(worker_at(first, i), exact);
        bough_status status = place_worker_at_root(worker_at(first, i), record, error);
        if (status)
            return status;
    }
    bough_draft_root_moves(first);
    return BOUGH_OK;
}

bough_status bough_prepare_exact(search *s, const bough_record *record, bough_error *error)
{
    bough_search_divide(s, 100);
    return prepare_workers(s, record, 1, true, error);
}

bough_status bough_prepare_selective(search *s, const bough_record *record, bough_error *error)
{
    bough_search_divide(s, 100);
    return prepare_workers(s, record, s->thread_count, false, error);
}

bough_status bough_prepare_for_either_role(search *s, const bough_record *record,
                                           bough_error *error)
{
    return prepare_workers(s, record, s->thread_count, false, error);
}

/* Proofs need no evaluation, and pruning by one would hide them. */
void bough_become_prover(search *s)
{
    use_evaluator(bough_worker_at(s->threads), false, NULL);
}

void bough_evaluate_by_model(search *s, const linear_model *model)
{
    for (int i = 0; i < s->thread_count; i++)
        use_evaluator(bough_worker_at(&s->threads[i]), false, model);
}

/* The table's guesses are of no use once the critic has changed. */
void bough_evaluate_by_critic(search *s, const critic *c)
{
    uint64_t version = hash_bytes(c->fits[0].weights[0], sizeof c->fits[0].weights[0]);
    for (int i = 0; i < s->thread_count; i++) {
        worker *w = bough_worker_at(&s->threads[i]);
        w->evaluator.critic = c;
        w->salt = mix(w->salt + version);
        describe_frame(w, w->root);
    }
}

void bough_worker_report_nodes(worker *w)
{
    thread_add_nodes(w->thread, w->rules.nodes - w->reported_nodes);
    w->reported_nodes = w->rules.nodes;
}

static value value_of_probe(worker *w, const frame *f, const probe_result *r)
{
    return in_margin_units(w, bough_value_of_probe_result(&w->rules.game, r, f->player, f->ply));
}

bool bough_worker_probes_database(worker *w, frame *f, value *result)
{
    probe_result r;
    bool is_known = bough_probe_database(w->thread, &w->rules, &w->keys, f->ply, f->state, &r);
    /* Only a search can tell whether there is a slower way to win, which starts the count again. */
    if ((f->is_overtaken = is_known && r.lateness))
        f->database_guess = value_of_probe(w, f, &r);
    if (!is_known || f->is_overtaken)
        return false;
    bool has_ended = r.entry.is_partial && list_moves(w, f) == 0;
    *result = has_ended ? final_value(w, f) : value_of_probe(w, f, &r);
    /* Whether a win comes in time hangs on the way here, which the table does not see. */
    w->inexact_scores += !r.is_certain || (r.entry.is_partial && !has_ended);
    return true;
}

static bough_score limit_for_trace(value limit)
{
    int most = abs(limit) >= INFINITE ? BOUGH_UNBOUNDED : BOUGH_SCORE_MAX;
    return clamp_int(limit, -most, most);
}

static uint32_t bound_for_trace(worker *w, const frame *f, value score)
{
    uint32_t asked = w->search->request.algorithm;
    if (asked == BOUGH_PROOF_NUMBER || (asked != BOUGH_MINIMAX && !is_classic(&w->rules.game)))
        return BOUGH_UNSPECIFIED;
    bool is_leaf = f->count == 0 || rules_over(&w->rules, f->state) ||
                   (asked == BOUGH_ALPHABETA && f->ply == w->iteration);
    if (is_leaf)
        return BOUGH_EXACTLY;
    if (score <= f->window.low)
        return BOUGH_AT_MOST;
    return score >= f->window.high ? BOUGH_AT_LEAST : BOUGH_EXACTLY;
}

void bough_worker_trace(worker *w, frame *f, uint32_t kind, value score)
{
    if (kind == BOUGH_TRACE_ENTER || w->search->request.algorithm == BOUGH_MINIMAX)
        f->window = (range){-INFINITE, INFINITE};
    bough_line described;
    bough_describe_value(&w->rules.game, score, false, &described);
    bough_trace_event event = {.size = sizeof event,
                               .kind = kind,
                               .state = f->state,
                               .move = f->ply && !f->passed ? f->move : 0,
                               .ply = (uint32_t)f->ply,
                               .passed = f->passed,
                               .score = described.score,
                               .verdict = described.verdict,
                               .distance = described.distance,
                               .skipped = (uint32_t)f->skipped,
                               .alpha = limit_for_trace(f->window.low),
                               .beta = limit_for_trace(f->window.high),
                               .bound = bound_for_trace(w, f, score)};
    w->trace(w->search->request.user, &event);
}
