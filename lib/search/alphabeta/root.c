/* The moves at the root: in what order they are searched, and the lines that they begin. */
#include "search/alphabeta/move_picker.h"
#include "search/alphabeta/smoothing.h"
#include "search/lines.h"

void bough_promote_root_move(worker *w, int from, int to)
{
    root_move promoted = w->root_moves[from];
    memmove(w->root_moves + to + 1, w->root_moves + to, sizeof promoted * (size_t)(from - to));
    w->root_moves[to] = promoted;
}

/* A later move replaces an earlier one only if it is better, so the order decides among equals. */
static int first_rank(const worker *w, uint64_t *seed, bough_hint hint)
{
    if (w->search->request.seed)
        return (int)(bough_random(seed) >> 34);
    if (is_disabled(w, BOUGH_NO_ORDERING))
        return 0;
    return hint.order + (hint.flags & BOUGH_HINT_NOISY ? 1 << 16 : 0) -
           (hint.flags & BOUGH_HINT_HOPELESS ? 1 << 17 : 0);
}

void bough_order_root_moves(worker *w)
{
    const search *s = w->search;
    int count = w->root_move_count = s->root_move_count;
    uint64_t seed = s->seed;
    ask_hints(w, w->root, s->root_moves, count, w->hints);
    for (int i = 0; i < count; i++)
        w->ranks[i] = ranked(first_rank(w, &seed, w->hints[i]), i, i);
    sort_ranks(w->ranks, count);
    for (int k = 0; k < count; k++) {
        int i = index_of(w->ranks[k]);
        w->root_moves[k] =
            (root_move){.move = s->root_moves[i], .hint = w->hints[i], .proof = NO_VALUE};
    }
}

static int root_history(worker *w, bough_hint hint)
{
    return *history_of_move(&w->history, w->root->player, hint) +
           (hint.flags & BOUGH_HINT_NOISY ? 4 * HISTORY_MAX + hint.order * ORDER_WEIGHT : 0);
}

/* The room for the lists of moves is not in use between iterations. The moves go round the cycles
 * of their new order, each of which is marked off as it is placed. */
void bough_sort_root_moves(worker *w, int rank)
{
    root_move *moves = w->root_moves + rank;
    int count = w->root_move_count - rank;
    for (int i = 0; i < count; i++)
        w->ranks[i] =
            ranked(w->measures_pruning ? moves[i].score : root_history(w, moves[i].hint), i, i);
    sort_ranks(w->ranks, count);
    for (int start = 0; start < count; start++) {
        root_move first = moves[start];
        for (int at = start; w->ranks[at] != STRUCK_OUT;) {
            int from = index_of(w->ranks[at]);
            moves[at] = from == start ? first : moves[from];
            w->ranks[at] = STRUCK_OUT;
            at = from;
        }
    }
}

void bough_draft_line(worker *w, int rank, value score, int depth, bool proven)
{
    bough_line *line = draft_at(w->search, rank);
    const frame *root = w->root;
    w->line_scores[rank] = score;
    if (promises_short_wins(w) && !is_win(score))
        depth = min_int(depth, max_int(w->full_width_depth, 1));
    *line = (bough_line){.size = sizeof *line,
                         .move = root->line[0],
                         .depth = (uint32_t)depth,
                         .deepest = (uint32_t)w->deepest,
                         .length = (uint32_t)root->line_length};
    memcpy(line->moves, root->line, sizeof *root->line * line->length);
    bough_describe_value(&w->rules.game, reported_value(w, score), proven, line);
    bough_worker_report_nodes(w);
}

void bough_draft_root_moves(worker *w)
{
    for (int rank = 0; rank < w->search->line_count; rank++) {
        w->root->line[0] = w->root_moves[rank].move;
        w->root->line_length = 1;
        bough_draft_line(w, rank, 0, 0, false);
    }
    bough_publish_lines(w->search, 0, w->search->line_count);
}
