/* A full-width search for short wins and losses, which takes turns with a selective search whose
 * pruning is measured. However rarely a late move matters, it may be the one that wins. This search
 * asks only whether one player can force a win within so many plies, and needs no evaluation.
 * Almost any defence refutes an attack, so it costs far less than alpha-beta to the same depth. */
#include "search/alphabeta/move_picker.h"
#include "search/lines.h"

/* Its nodes, for each hundred of the selective search's. */
TUNABLE(SHORT_WINS_SHARE, 2);
TUNABLE(TACTICAL_SHARE, 20); /* while the search meets finished games */

enum { NO_WIN = INT32_MAX, HEAD_START = 64, NODES_TO_RESIST = 50000 };

static int plies_to_win(worker *w, frame *f, int attacker, int plies);

static int plies_after(worker *w, frame *f, bough_move move, int attacker, int plies)
{
    frame *child = enter(w, f, move, 0);
    int found = plies_to_win(w, child, attacker, plies - 1);
    return found == NO_WIN ? NO_WIN : found + 1;
}

/* The attacker needs one move that wins, and the defender one that does not lose. The move that
 * last did that at this ply comes first. */
static int try_all_moves(worker *w, frame *f, int attacker, int plies)
{
    const bough_move *moves = w->moves + f->first;
    bool attacks = f->player == attacker;
    int first = max_int(find_move(moves, f->count, f->refutation), 0);
    struct {
        int k, longest;
    } at = {0};
    for ((void)RESUMES(w->pause, at); at.k < f->count; at.k++) {
        int i = at.k == 0 ? first : at.k - (at.k <= first);
        int found = plies_after(w, f, moves[i], attacker, plies);
        if (SUSPENDS(w->pause, at) || w->rules.stopped)
            return NO_WIN;
        if (found != NO_WIN && found > at.longest) {
            at.longest = found;
            update_pv(f);
        }
        if ((found != NO_WIN) == attacks) {
            f->refutation = moves[i];
            return found;
        }
    }
    return attacks ? NO_WIN : at.longest;
}

/* The plies in which the attacker wins, if that is at most `plies`. The table keeps only failures,
 * so that every win comes with its line. */
static int plies_to_win(worker *w, frame *f, int attacker, int plies)
{
    if ((!goes_back_down(w->pause) && worker_pauses(w)) || w->rules.stopped)
        return NO_WIN;
    if (rules_over(&w->rules, f->state) || list_moves(w, f) == 0)
        return is_win(f->player == attacker ? final_value(w, f) : -final_value(w, f)) ? 0 : NO_WIN;
    if (plies == 0 || repetition_at(&w->keys, &w->rules, f->ply))
        return NO_WIN;
    if (plies == 1 && f->player != attacker)
        return try_all_moves(w, f, attacker, plies);
    uint64_t key = proof_key(&w->keys, &w->rules, f->ply, f->state, mix((uint64_t)attacker + 77));
    entry known;
    if (!is_resuming(w->pause) && table_probe(&w->table, key, &known) && known.depth >= plies)
        return NO_WIN;
    int found = try_all_moves(w, f, attacker, plies);
    if (found == NO_WIN && !w->rules.stopped)
        table_store(&w->table, key, (entry){.depth = plies});
    return found;
}

static int plies_after_root_move(worker *w, const root_move *r, int attacker, int plies)
{
    return plies_after(w, w->root, r->move, attacker, plies);
}

static void keep_root_proof(worker *w, root_move *r, value proof)
{
    r->proof = proof;
    update_pv(w->root);
    w->root->line[0] = r->move;
}

static void publish_root_line(worker *w, int rank, value score, bool proven)
{
    bough_draft_line(w, rank, score, (int)draft_at(w->search, rank)->depth, proven);
    bough_publish_lines(w->search, rank, rank + 1);
}

/* Looks for the mover's win in every root move. True if there is one. */
static bool find_win(worker *w, int plies)
{
    for (int i = 0; i < w->root_move_count && !w->rules.stopped; i++) {
        root_move *r = &w->root_moves[i];
        if (r->proof != NO_VALUE || r->no_win_within >= plies)
            continue;
        int found = plies_after_root_move(w, r, w->root->player, plies);
        if (found == NO_WIN) {
            r->no_win_within = w->rules.stopped ? r->no_win_within : plies;
            continue;
        }
        keep_root_proof(w, r, WIN - found);
        if (w->search->line_count > 1)
            continue;
        if (w->line_scores[0] < WIN - found) {
            bough_promote_root_move(w, i, 0);
            publish_root_line(w, 0, WIN - found, true);
        }
        return true;
    }
    return false;
}

static bool is_lost_within(worker *w, root_move *r, int plies)
{
    while (r->proof == NO_VALUE && r->no_loss_within < plies && !w->rules.stopped) {
        int within = r->no_loss_within + 1;
        int found = plies_after_root_move(w, r, !w->root->player, within);
        if (found != NO_WIN)
            keep_root_proof(w, r, found - WIN);
        else if (!w->rules.stopped)
            r->no_loss_within = within;
    }
    return r->proof != NO_VALUE && is_loss(r->proof);
}

/* Replaces the best move, if it loses, by the next one that does not, or else by the slowest loss.
 */
static void avoid_loss(worker *w, int plies)
{
    int slowest = 0;
    int i = 0;
    for (; i < w->root_move_count && is_lost_within(w, &w->root_moves[i], plies); i++)
        slowest = w->root_moves[i].proof > w->root_moves[slowest].proof ? i : slowest;
    if (i == 0 || is_unwinding(w->pause) || w->search->line_count > 1 ||
        is_decisive(w->line_scores[0]))
        return;
    bool is_lost = i == w->root_move_count;
    bough_promote_root_move(w, is_lost ? slowest : i, 0);
    w->root->line[0] = w->root_moves[0].move;
    w->root->line_length = 1;
    publish_root_line(w, 0, is_lost ? w->root_moves[0].proof : w->line_scores[0], is_lost);
}

/* Lets it run for so many nodes, and leaves the search as stopped as it was. */
static void begin_turn(worker *w, uint64_t nodes)
{
    w->turn_ends = w->rules.nodes + min_u64(nodes, UINT64_MAX - w->rules.nodes);
    w->saved_trace = w->trace;
    w->trace = NULL;
    bough_rules_poll(&w->rules);
}

static void end_turn(worker *w)
{
    w->turn_ends = UINT64_MAX;
    w->trace = w->saved_trace;
    w->rules.stopped = w->rules.failed;
    bough_rules_poll(&w->rules);
}

/* Each question goes one ply further than the last, so the first win that it finds is the soonest.
 */
bool bough_find_short_wins(worker *w, int depth, bool must_reach)
{
    struct {
        uint64_t began;
        int loss_plies; /* within which it is testing the best move for a loss; 0 if it is not */
    } at = {w->rules.nodes, 0};
    bool wins = false;
    if (!RESUMES(w->pause, at)) {
        uint64_t share = (uint64_t)(w->endings_met ? TACTICAL_SHARE : SHORT_WINS_SHARE);
        uint64_t due = HEAD_START + (at.began - w->short_win_nodes) * share / 100;
        w->full_width_depth =
            max_int(w->full_width_depth, 1); /* the first iteration prunes nothing */
        if (!must_reach && due <= w->short_win_nodes)
            return false;
        begin_turn(w, must_reach ? UINT64_MAX : due - w->short_win_nodes);
        at.loss_plies = min_int(w->full_width_depth + 1, BOUGH_MAX_DEPTH);
    }
    while (!wins && !w->rules.stopped && (at.loss_plies || w->full_width_depth < depth)) {
        if (at.loss_plies)
            avoid_loss(w, at.loss_plies);
        else
            wins = find_win(w, w->full_width_depth + 1);
        if (w->rules.stopped)
            break;
        at.loss_plies = at.loss_plies ? 0 : min_int(++w->full_width_depth + !must_reach, depth);
    }
    if (SUSPENDS(w->pause, at))
        return false;
    w->short_win_nodes += w->rules.nodes - at.began;
    end_turn(w);
    return wins;
}

/* The share of the opponent's replies that keep their win as quick; 1 after an extra turn. */
static double share_of_winning_replies(worker *w, bough_move move, int plies)
{
    frame *f = enter(w, w->root, move, 0);
    struct {
        int i, wins;
    } at = {0};
    if (!RESUMES(w->pause, at) && (w->rules.stopped || !turn_changed(f) ||
                                   rules_over(&w->rules, f->state) || list_moves(w, f) == 0))
        return 1;
    for (; at.i < f->count && !w->rules.stopped; at.i++) {
        at.wins += plies_after(w, f, w->moves[f->first + at.i], f->player, plies - 1) != NO_WIN;
        (void)SUSPENDS(w->pause, at);
    }
    return (double)at.wins / f->count;
}

/* The search for the root move that leaves the opponent the fewest ways to win as quickly. */
typedef struct resistance {
    int i, best;
    bool is_as_slow; /* the move has been shown to lose no sooner than the rest */
    double least;
} resistance;

static void compare_resistance(worker *w, resistance *r, int plies)
{
    for (; r->i < w->root_move_count; r->i++, r->is_as_slow = false) {
        const root_move *move = &w->root_moves[r->i];
        if (!r->is_as_slow)
            r->is_as_slow =
                plies_after_root_move(w, move, !w->root->player, max_int(plies - 1, 1)) == NO_WIN &&
                !w->rules.stopped;
        double share = r->is_as_slow ? share_of_winning_replies(w, move->move, plies) : 2;
        if (w->rules.stopped)
            return;
        r->best = share < r->least ? r->i : r->best;
        r->least = fmin(share, r->least);
    }
}

void bough_resist(worker *w)
{
    value loss = w->line_scores[0];
    int plies = WIN + loss;
    resistance r = {.least = 2};
    if (loss >= -SLOWEST_WIN || w->search->line_count > 1 || plies > BOUGH_MAX_DEPTH)
        return;
    if (!RESUMES(w->pause, r))
        begin_turn(w, NODES_TO_RESIST + w->rules.nodes);
    compare_resistance(w, &r, plies);
    if (r.best > 0 && !w->rules.stopped &&
        plies_after_root_move(w, &w->root_moves[r.best], !w->root->player, plies) == plies) {
        keep_root_proof(w, &w->root_moves[r.best], loss);
        bough_promote_root_move(w, r.best, 0);
        publish_root_line(w, 0, loss, true);
    }
    if (!SUSPENDS(w->pause, r))
        end_turn(w);
}
