/* Ranks the root's moves by the database, and follows the best ones to the end. */
#include "search/lookup/lookup.h"

#include "search/lines.h"
#include "search/lookup/root_probe.h"
#include "search/probe.h"

enum {
    LONGEST_DRAWN_LINE = 24,
    DEEPEST_TRAP = 24 /* plies; a loss that is further off is no harder to see */
};

static const double EQUAL_WITHIN = 1e-9;

/* A winner hurries and a loser resists. Where luck comes in, everyone gets on with it. */
static bool is_better(const bough_game *game, const probed_move *a, const probed_move *b)
{
    if (fabs(a->reward - b->reward) > EQUAL_WITHIN)
        return a->reward > b->reward;
    if (is_classic(game) && a->winner == NO_WINNER)
        return a->tiebreak > b->tiebreak;
    bool resists = is_classic(game) && a->reward < 0;
    if (a->is_partial != b->is_partial)
        return a->is_partial == resists;
    return a->distance == b->distance ? a->tiebreak > b->tiebreak
                                      : (a->distance > b->distance) == resists;
}

/* Not all draws are equal against someone who can go wrong: this is how much of the replies to a
 * drawing move lose, and how deeply. */
static uint32_t traps_after(root_probe *p)
{
    int count = bough_root_probe_moves(p, 1);
    uint32_t traps = 0;
    for (int i = 0; i < count && !p->rules.stopped; i++) {
        probed_move reply = {.move = moves_at(p, 1)[i]};
        if (bough_root_probe_try(p, 1, &reply) && reply.winner == p->search->player)
            traps += (uint32_t)min_u64(reply.distance, DEEPEST_TRAP);
    }
    return count ? traps * 16 / (uint32_t)count : 0;
}

static bool try_root_moves(root_probe *p)
{
    const search *s = p->search;
    for (int i = 0; i < s->root_move_count; i++) {
        p->root_moves[i].move = s->root_moves[i];
        if (!bough_root_probe_try(p, 0, &p->root_moves[i]))
            return false;
    }
    return true;
}

static void break_ties(root_probe *p)
{
    const search *s = p->search;
    uint64_t seed = s->seed;
    for (probed_move *m = p->root_moves; m < p->root_moves + s->root_move_count; m++) {
        if (is_classic(&s->game) && m->winner == NO_WINNER &&
            bough_root_probe_try(p, 0, &(probed_move){.move = m->move}) &&
            bough_root_probe_mover(p, 1) != s->player)
            m->tiebreak = traps_after(p) << 8;
        m->tiebreak += s->request.seed ? bough_random_below(&seed, 256) : 0;
    }
}

static void bring_forward(root_probe *p, int from, int to)
{
    probed_move brought = p->root_moves[from];
    memmove(p->root_moves + to + 1, p->root_moves + to, sizeof brought * (size_t)(from - to));
    p->root_moves[to] = brought;
}

static void bring_best_to(root_probe *p, int rank)
{
    int best = rank;
    for (int i = rank + 1; i < p->search->root_move_count; i++)
        best = is_better(&p->search->game, &p->root_moves[i], &p->root_moves[best]) ? i : best;
    bring_forward(p, best, rank);
}

static bool holds_at_root(root_probe *p, int index)
{
    probed_move m = p->root_moves[index];
    return bough_root_probe_try(p, 0, &m) && bough_beats_draw_rules(p, 0, &m);
}

/* A win needs one of the soonest to come true, and a loss needs all that are left to. */
static bool prove_under_draw_rules(root_probe *p, int rank)
{
    const search *s = p->search;
    const probed_move best = p->root_moves[rank];
    if (best.winner == NO_WINNER)
        return true;
    bool wins = best.winner == s->player;
    for (int i = rank; i < s->root_move_count; i++) {
        const probed_move *m = &p->root_moves[i];
        if (!wins && !holds_at_root(p, i))
            return false;
        if (wins && m->reward == best.reward && m->distance == best.distance &&
            holds_at_root(p, i)) {
            bring_forward(p, i, rank);
            return true;
        }
    }
    return !wins;
}

static bool choose_next(root_probe *p, int ply, probed_move *best)
{
    bool has_one = false;
    int count = bough_root_probe_moves(p, ply);
    if (count == 0 || bough_root_probe_mover(p, ply) == BOUGH_CHANCE)
        return false;
    for (int i = 0; i < count; i++) {
        probed_move m = {.move = moves_at(p, ply)[i]};
        if (!bough_root_probe_try(p, ply, &m))
            return false;
        if ((!has_one || is_better(&p->search->game, &m, best)) &&
            (m.reward <= 0 || bough_beats_draw_rules(p, ply, &m))) {
            *best = m;
            has_one = true;
        }
    }
    return has_one;
}

static void follow_database_line(root_probe *p, const probed_move *first, bough_line *line)
{
    int most = first->reward == 0 || first->is_partial ? LONGEST_DRAWN_LINE : BOUGH_MAX_DEPTH;
    probed_move next = *first;
    for (int ply = 1; bough_root_probe_try(p, ply - 1, &next); ply++) {
        line->moves[ply - 1] = next.move;
        line->length = line->deepest = (uint32_t)ply;
        if (ply == most || closes_a_cycle(&p->keys, ply) ||
            is_drawn_by_repetition(&p->keys, &p->rules, ply) || !choose_next(p, ply, &next) ||
            (next.winner != first->winner))
            return;
    }
}

static void draft(const root_probe *p, int rank, bool proven)
{
    const bough_game *game = &p->search->game;
    const probed_move *m = &p->root_moves[rank];
    bough_line *line = draft_at(p->search, rank);
    *line = (bough_line){.size = sizeof *line,
                         .move = m->move,
                         .score = score_of_reward(game, m->reward),
                         .proven = proven,
                         .depth = 1,
                         .length = 1,
                         .moves = {m->move},
                         .expected = m->reward,
                         .source = p->database == p->search->database ? BOUGH_FROM_DATABASE
                                                                      : BOUGH_FROM_SEARCH};
    bool is_sure =
        counts_margin(game) ? !has_chance(game) : fabs(m->reward) == 1 || !has_chance(game);
    if (!proven || !is_sure)
        return;
    line->verdict = m->reward > 0 ? BOUGH_WIN : m->reward < 0 ? BOUGH_LOSS : BOUGH_DRAW;
    if (counts_margin(game))
        return;
    line->score = (bough_score)m->reward * BOUGH_SCORE_MAX;
    line->distance = m->winner != NO_WINNER && !m->is_partial ? m->distance : 0;
}

/* If a count has spoiled the database's win, the search must not take its word for others. */
static void note_refutation(root_probe *p, int rank)
{
    search *s = p->search;
    s->root_is_overtaken =
        rank == 0 && !p->rules.stopped && p->database == s->database &&
        p->root_moves->distance >= database_plies_to_draw(p->database, &p->rules, state_at(p, 0));
}

/* A database may begin just after the root. */
static bool is_trusted(root_probe *p)
{
    const search *s = p->search;
    for (int i = -1; i < s->root_move_count && awaits_spot_check(p->database); i++) {
        const void *state = state_at(p, i >= 0);
        if ((i < 0 || bough_root_probe_try(p, 0, &(probed_move){.move = s->root_moves[i]})) &&
            bough_database_hit(s->threads, &p->rules, p->database, state, &(bough_entry){0}))
            bough_database_is_trusted(s->threads, &p->rules, p->database, state);
    }
    return !p->rules.stopped || !awaits_spot_check(p->database);
}

/* If nothing can be proven in time, the database's choice is still the best that there is. */
static bool answer_from_database(root_probe *p)
{
    search *s = p->search;
    if (!try_root_moves(p))
        return false;
    break_ties(p);
    for (int rank = 0; rank < s->line_count; rank++) {
        bring_best_to(p, rank);
        draft(p, rank, false);
    }
    bough_publish_lines(s, 0, s->line_count);
    if (!is_trusted(p))
        return false;
    for (int rank = 0; rank < s->line_count; rank++)
        if (!prove_under_draw_rules(p, rank))
            return note_refutation(p, rank), false;
    for (int rank = 0; rank < s->line_count; rank++) {
        draft(p, rank, true);
        follow_database_line(p, &p->root_moves[rank], draft_at(s, rank));
    }
    return !p->rules.failed;
}

bool bough_look_up(search *s, const bough_database *database)
{
    root_probe *p = bough_root_probe_of(s);
    p->database = database;
    bough_rules_restart(&p->rules);
    if (!answer_from_database(p))
        return false;
    thread_add_nodes(
        s->threads,
        min_u64(p->rules.nodes, s->limits.nodes - min_u64(s->limits.nodes, bough_search_nodes(s))));
    bough_publish_lines(s, 0, s->line_count);
    bough_announce_lines(s, 0, s->line_count);
    return true;
}

/* Such tables lead to the next move that cannot be taken back, at any cost: they would give a queen
 * away to get there. So they only say which moves keep the result, and a search chooses. The count
 * makes sure that it gets on, but once a position has come back, only the nearest moves do. */
void bough_narrow_root_moves(search *s)
{
    root_probe *p = bough_root_probe_of(s);
    bough_entry root;
    p->database = s->database;
    if (!s->database->probe || s->request.lines > 1 ||
        !bough_database_hit(s->threads, &p->rules, p->database, state_at(p, 0), &root) ||
        !root.is_partial || !try_root_moves(p))
        return;
    probed_move best = *p->root_moves;
    for (const probed_move *m = p->root_moves; m < p->root_moves + s->root_move_count; m++)
        best = is_better(&s->game, m, &best) ? *m : best;
    bool hurries = best.reward > 0 && (s->played.drawing_hash || !s->game.claim_plies);
    int kept = 0;
    for (const probed_move *m = p->root_moves; m < p->root_moves + s->root_move_count; m++)
        if (m->reward == best.reward && (!hurries || !is_better(&s->game, &best, m)))
            s->root_moves[kept++] = m->move;
    s->root_move_count = kept;
    s->root_verdict = best.reward > 0 ? BOUGH_WIN : best.reward < 0 ? BOUGH_LOSS : BOUGH_DRAW;
    s->root_verdict_is_proven = best.reward == 0 || !s->played.drawing_hash;
    s->probes_in_tree = false;
}
