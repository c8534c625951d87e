/* Hands out a node's moves, the most promising first: the table's move, noisy moves that do not
 * lose material, quiet moves by their history, then the losing noisy ones. Each stage is ranked
 * only when it is reached, because most nodes end after a move or two. */
#ifndef LIB_SEARCH_ALPHABETA_MOVE_PICKER_H
#define LIB_SEARCH_ALPHABETA_MOVE_PICKER_H

#include "search/alphabeta/steps.h"

#include <stdlib.h>

enum { INDEX_RANGE = 1 << 16 };

TUNABLE(ORDER_WEIGHT, 16);        /* of a hint's order, against history */
TUNABLE(ORDER_PER_DOUBLING, 300); /* of a move's prior */
TUNABLE(FORCING_BONUS, HISTORY_MAX / 2);
TUNABLE(KILLER_BONUS, 3 * HISTORY_MAX);
TUNABLE(COUNTER_BONUS, HISTORY_MAX);
TUNABLE(BONUS_PER_PLY, 220); /* to the history of a move that cuts off */
TUNABLE(BONUS_BASE, -80);
TUNABLE(LARGEST_BONUS, 2000);

#define STRUCK_OUT INT64_MIN

typedef enum stage { TABLE_MOVE, SPLIT, GOOD_NOISY, QUIET, BAD_NOISY, AS_LISTED } stage;

typedef struct move_picker {
    const bough_move *moves;
    bough_hint *hints;
    int64_t *ranks;                /* of this stage's moves */
    int16_t *after[CONTINUATIONS]; /* history in answer to the last moves */
    stage stage;
    unsigned tag;
    int table_move; /* its index, or -1 */
    int ranked_count, left;
    int bad_count; /* losing noisy moves, whose indexes are set aside at the far end of `ranks` */
    int next;
    int depth;
    bool is_heap;    /* `ranks` is, and holds only the `left` moves */
    bool skip_quiet; /* set by the search: no more prunable quiet moves */
} move_picker;

/* A frame has room for two ranks for each of its moves. */
static inline int64_t *ranks_of(const worker *w, const frame *f)
{
    return w->ranks + 2 * (size_t)f->first;
}

static inline void picker_start(move_picker *p, worker *w, const frame *f, unsigned tag, int depth)
{
    p->moves = w->moves + f->first;
    p->hints = w->hints + f->first;
    p->ranks = ranks_of(w, f);
    for (int back = 0; back < CONTINUATIONS; back++)
        p->after[back] = history_after(&w->history, back, f->player, f[-back].slot);
    p->stage = !is_disabled(w, BOUGH_NO_ORDERING) ? TABLE_MOVE : SPLIT;
    p->tag = tag;
    p->table_move = -1;
    p->next = p->ranked_count = p->left = p->bad_count = 0;
    p->depth = depth;
    p->is_heap = p->skip_quiet = false;
}

static inline void order_by_priors(worker *w, const frame *f, const bough_move *moves, int count,
                                   bough_hint *hints)
{
    int32_t *logits = w->logits;
    if (!is_classic(&w->rules.game) ||
        !bough_evaluator_logits(&w->evaluator, position_of(f), f->passed ? 0 : f->move, moves,
                                count, logits))
        return;
    for (int i = 0; i < count; i++)
        hints[i].order = (int16_t)clamp_int(
            (int)((int64_t)logits[i] * ORDER_PER_DOUBLING / POLICY_ONE), INT16_MIN, INT16_MAX);
}

/* Returns all the flags that occur. Without hints, a move's slot is a hash of it, and
 * only history and the priors say which moves to try first. */
static inline unsigned ask_hints(worker *w, frame *f, const bough_move *moves, int count,
                                 bough_hint *hints)
{
    uint32_t slots = (uint32_t)w->history.slots;
    if (!w->rules.game.hints) {
        for (int i = 0; i < count; i++) {
            unsigned tag = move_tag(moves[i]);
            hints[i] = (bough_hint){.slot = (uint16_t)(tag * slots >> TAG_BITS),
                                    .detail = (uint16_t)(tag >> 2),
                                    .flags = w->prunes_by_eval ? BOUGH_HINT_REDUCIBLE : 0};
        }
        if (has_priors(&w->evaluator))
            order_by_priors(w, f, moves, count, hints);
        return 0;
    }
    return rules_hints(&w->rules, f->state, moves, count, hints);
}

static inline int find_tag(const bough_move *moves, int count, unsigned tag)
{
    if (tag != NO_TAG)
        for (int i = 0; i < count; i++)
            if (move_tag(moves[i]) == tag)
                return i;
    return -1;
}

/* A rank, then the move's index, so that among equals the move listed first wins, then the place in
 * the array at which this number is put. */
static inline int64_t ranked(int rank, int index, int place)
{
    return ((int64_t)rank * INDEX_RANGE + (INDEX_RANGE - 1 - index)) * INDEX_RANGE + place;
}

static inline int index_of(int64_t rank)
{
    return INDEX_RANGE - 1 - (int)((uint64_t)rank / INDEX_RANGE % INDEX_RANGE);
}

/* Strikes out the highest of `count` ranks, and returns its move's index. Going through all of them
 * every time is faster than sorting, because the loop is the same each time and has no branches. */
static inline int take_best(int64_t *ranks, int count)
{
    int64_t odd = ranks[count - 1];
    int64_t even = odd;
    for (int i = 1; i < count; i += 2) {
        even = ranks[i - 1] > even ? ranks[i - 1] : even;
        odd = ranks[i] > odd ? ranks[i] : odd;
    }
    int64_t best = odd > even ? odd : even;
    ranks[(uint64_t)best % INDEX_RANGE] = STRUCK_OUT;
    return index_of(best);
}

static inline int compare_ranks(const void *a, const void *b)
{
    return (*(const int64_t *)a < *(const int64_t *)b) -
           (*(const int64_t *)a > *(const int64_t *)b);
}

/* Highest first. */
static inline void sort_ranks(int64_t *ranks, int count)
{
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
}

static inline value exchange(worker *w, const frame *f, bough_move move)
{
    return rules_exchange(&w->rules, f->state, move);
}

static inline int noisy_rank(worker *w, const frame *f, bough_hint hint)
{
    return hint.order * ORDER_WEIGHT + *history_of_move(&w->history, f->player, hint) / 4;
}

static inline int quiet_history(const move_picker *p, worker *w, const frame *f, bough_hint hint)
{
    return *history_of_move(&w->history, f->player, hint) + p->after[0][hint.slot] +
           p->after[1][hint.slot];
}

static inline bool is_prunable_quiet(bough_hint hint)
{
    return (hint.flags & (BOUGH_HINT_REDUCIBLE | BOUGH_HINT_FORCING)) == BOUGH_HINT_REDUCIBLE;
}

static inline bool has_noisy_table_move(const move_picker *p)
{
    return p->table_move >= 0 && (p->hints[p->table_move].flags & BOUGH_HINT_NOISY);
}

static inline bool is_killer(const frame *f, bough_move move)
{
    return (move == f->killers[0]) | (move == f->killers[1]);
}

static inline void rank_noisy_moves(move_picker *p, worker *w, const frame *f)
{
    int count = 0;
    for (int i = 0; i < f->count; i++) {
        p->ranks[count] = i;
        count += (p->hints[i].flags & BOUGH_HINT_NOISY) & (i != p->table_move);
    }
    for (int k = 0; k < count; k++) {
        int i = (int)p->ranks[k];
        p->ranks[k] = ranked(noisy_rank(w, f, p->hints[i]), i, k);
    }
    p->ranked_count = p->left = count;
}

static inline void rank_quiet_moves(move_picker *p, worker *w, const frame *f)
{
    const bough_move counter = w->history.counter_moves[2 * f->slot + (size_t)f->player];
    const bough_move killers[KILLERS] = {f->killers[0], f->killers[1]};
    const history h = w->history;
    const int16_t *alone = history_of_move(&w->history, f->player, (bough_hint){0});
    const move_picker fixed = *p; /* so that the compiler knows that no store below changes it */
    int count = 0;
    for (int i = 0, total = f->count; i < total; i++) {
        bough_hint hint = fixed.hints[i];
        bough_move move = fixed.moves[i];
        int rank = hint.order * ORDER_WEIGHT + alone[detail_of(&h, hint)] +
                   fixed.after[0][hint.slot] + fixed.after[1][hint.slot];
        rank += move == killers[0] ? KILLER_BONUS : 0;
        rank += move == killers[1] ? KILLER_BONUS : 0;
        rank += move == counter ? COUNTER_BONUS : 0;
        rank += hint.flags & BOUGH_HINT_FORCING ? FORCING_BONUS : 0;
        fixed.ranks[count] = ranked(rank, i, count);
        count += !(hint.flags & BOUGH_HINT_NOISY) & !(fixed.skip_quiet & is_prunable_quiet(hint)) &
                 (i != fixed.table_move);
    }
    p->ranked_count = p->left = count;
}

/* From now on, hands out no prunable quiet move. */
static inline void picker_skip_quiet(move_picker *p)
{
    p->skip_quiet = true;
    p->ranked_count = p->is_heap ? p->left : p->ranked_count;
    for (int k = 0; p->is_heap && k < p->left; k++)
        p->ranks[k] = p->ranks[k] - (int64_t)((uint64_t)p->ranks[k] % INDEX_RANGE) + k;
    p->is_heap = false;
    for (int k = 0; p->stage == QUIET && k < p->ranked_count; k++) {
        bool waits = p->ranks[k] != STRUCK_OUT;
        bool drops = waits & is_prunable_quiet(p->hints[index_of(p->ranks[k]) * waits]);
        p->ranks[k] = drops ? STRUCK_OUT : p->ranks[k];
        p->left -= drops;
    }
}

static inline void sift_down(int64_t *heap, int count, int hole, int64_t rank)
{
    for (int child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= rank)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = rank;
}

/* A long list that is still being searched after a few moves becomes a heap. */
static inline int next_quiet(move_picker *p)
{
    enum { LONG_LIST = 48, PICKS_BEFORE_HEAP = 3 };
    if (UNLIKELY(p->left > LONG_LIST) && !p->is_heap &&
        p->ranked_count - p->left >= PICKS_BEFORE_HEAP) {
        for (int k = 0, kept = 0; k < p->ranked_count; k++)
            if (p->ranks[k] != STRUCK_OUT)
                p->ranks[kept++] = p->ranks[k];
        for (int k = p->left / 2; k-- > 0;)
            sift_down(p->ranks, p->left, k, p->ranks[k]);
        p->is_heap = true;
    }
    p->left--;
    if (!p->is_heap)
        return take_best(p->ranks, p->ranked_count);
    int best = index_of(p->ranks[0]);
    sift_down(p->ranks, p->left, 0, p->ranks[p->left]);
    return best;
}

static inline int64_t *set_aside(const move_picker *p, const frame *f, int k)
{
    return &p->ranks[2 * f->count - 1 - k];
}

static inline int next_good_noisy(move_picker *p, worker *w, const frame *f)
{
    while (p->left-- > 0) {
        int i = take_best(p->ranks, p->ranked_count);
        if (!w->rules.game.exchange || exchange(w, f, p->moves[i]) >= 0)
            return i;
        *set_aside(p, f, p->bad_count++) = i;
    }
    return -1;
}

/* The index of the next move, whose hint is then filled in, or -1 after the last. */
static ALWAYS_INLINE int picker_next(move_picker *p, worker *w, frame *f)
{
    if (p->stage == TABLE_MOVE) {
        p->stage = SPLIT;
        int i = p->table_move = f->count == 1 ? 0 : find_tag(p->moves, f->count, p->tag);
        if (i >= 0) {
            ask_hints(w, f, &p->moves[i], 1, &p->hints[i]);
            return i;
        }
    }
    if (p->stage == SPLIT) {
        if (f->count == 1 && p->table_move == 0)
            return -1;
        if (ask_hints(w, f, p->moves, f->count, p->hints) & BOUGH_HINT_NOISY)
            rank_noisy_moves(p, w, f);
        if (w->measures_pruning && !is_disabled(w, BOUGH_NO_ORDERING))
            bough_order_by_gains(w, f, p->depth);
        p->stage = !is_disabled(w, BOUGH_NO_ORDERING) ? GOOD_NOISY : AS_LISTED;
    }
    if (p->stage == GOOD_NOISY) {
        int i = next_good_noisy(p, w, f);
        if (i >= 0)
            return i;
        rank_quiet_moves(p, w, f);
        p->stage = QUIET;
    }
    if (p->stage == QUIET) {
        if (p->left > 0)
            return next_quiet(p);
        p->stage = BAD_NOISY;
    }
    if (p->stage == BAD_NOISY)
        return p->next < p->bad_count ? (int)*set_aside(p, f, p->next++) : -1;
    return p->next < f->count ? p->next++ : -1;
}

static inline int history_bonus(int depth)
{
    return min_int(BONUS_PER_PLY * depth + BONUS_BASE, LARGEST_BONUS);
}

static inline void adjust_move_history(const move_picker *p, worker *w, const frame *f, int index,
                                       int bonus)
{
    bough_hint hint = p->hints[index];
    history_adjust(history_of_move(&w->history, f->player, hint), bonus);
    if (!(hint.flags & BOUGH_HINT_NOISY) && !is_disabled(w, BOUGH_NO_CONTINUATION))
        for (int back = 0; back < CONTINUATIONS; back++)
            history_adjust(&p->after[back][hint.slot], bonus);
}

/* Adjusts the history of the quiet move that led to the frame. */
static inline void adjust_last_move(worker *w, const frame *f, int bonus)
{
    const frame *parent = f - 1;
    if (f->passed || f->ply == 0 || (f->hint.flags & BOUGH_HINT_NOISY) || !turn_changed(f))
        return;
    history_adjust(history_of_move(&w->history, parent->player, f->hint), bonus);
    for (int back = 0; back < CONTINUATIONS && !is_disabled(w, BOUGH_NO_CONTINUATION); back++)
        history_adjust(
            history_after(&w->history, back, parent->player, parent[-back].slot) + f->slot, bonus);
}

/* Remembers that the move at `index` caused a cut-off. */
static inline void reward_move(const move_picker *p, worker *w, frame *f, int index, int depth)
{
    bough_move move = p->moves[index];
    adjust_move_history(p, w, f, index, history_bonus(depth));
    if ((p->hints[index].flags & BOUGH_HINT_NOISY) || is_disabled(w, BOUGH_NO_KILLERS))
        return;
    w->history.counter_moves[2 * f->slot + (size_t)f->player] = move;
    if (f->killers[0] != move) {
        f->killers[1] = f->killers[0];
        f->killers[0] = move;
    }
}

#endif
