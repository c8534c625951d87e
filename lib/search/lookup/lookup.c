/* Ranks the root's moves by the database, and follows the best ones to the end. */
#include "search/lookup/lookup.h"

#include "search/consult.h"
#include "search/lines.h"
#include "search/lookup/desk.h"

enum {
    LONGEST_DRAWN_LINE = 24,
    DEEPEST_TRAP = 24 /* plies; a loss that is further off is no harder to see */
};

static const double equal = 1e-9;

/* A winner hurries and a loser resists. Where luck comes in, everyone gets on with it. */
static bool is_better(const bough_game *game, const option *a, const option *b)
{
    if (fabs(a->worth - b->worth) > equal)
        return a->worth > b->worth;
    if (is_classic(game) && a->winner == NOBODY)
        return a->charm > b->charm;
    bool resists = is_classic(game) && a->worth < 0;
    if (a->is_partial != b->is_partial)
        return a->is_partial == resists;
    return a->distance == b->distance ? a->charm > b->charm
                                      : (a->distance > b->distance) == resists;
}

/* Not all draws are equal against someone who can go wrong: this is how much of the replies to a
 * drawing move lose, and how deeply. */
static uint32_t traps_after(desk *d)
{
    int count = bough_desk_moves(d, 1);
    uint32_t traps = 0;
    for (int i = 0; i < count && !d->rules.stopped; i++) {
        option reply = {.move = moves_at(d, 1)[i]};
        if (bough_desk_try(d, 1, &reply) && reply.winner == d->search->player)
            traps += (uint32_t)min_u64(reply.distance, DEEPEST_TRAP);
    }
    return count ? traps * 16 / (uint32_t)count : 0;
}

static bool try_root_moves(desk *d)
{
    const search *s = d->search;
    for (int i = 0; i < s->root_move_count; i++) {
        d->options[i].move = s->root_moves[i];
        if (!bough_desk_try(d, 0, &d->options[i]))
            return false;
    }
    return true;
}

static void break_ties(desk *d)
{
    const search *s = d->search;
    uint64_t seed = s->seed;
    for (option *o = d->options; o < d->options + s->root_move_count; o++) {
        if (is_classic(&s->game) && o->winner == NOBODY &&
            bough_desk_try(d, 0, &(option){.move = o->move}) && bough_desk_mover(d, 1) != s->player)
            o->charm = traps_after(d) << 8;
        o->charm += s->request.seed ? bough_random_below(&seed, 256) : 0;
    }
}

static void bring_forward(desk *d, int from, int to)
{
    option brought = d->options[from];
    memmove(d->options + to + 1, d->options + to, sizeof brought * (size_t)(from - to));
    d->options[to] = brought;
}

static void bring_best_to(desk *d, int rank)
{
    int best = rank;
    for (int i = rank + 1; i < d->search->root_move_count; i++)
        best = is_better(&d->search->game, &d->options[i], &d->options[best]) ? i : best;
    bring_forward(d, best, rank);
}

static bool holds_at_root(desk *d, int index)
{
    option o = d->options[index];
    return bough_desk_try(d, 0, &o) && bough_comes_true(d, 0, &o);
}

/* A win needs one of the soonest to come true, and a loss needs all that are left to. */
static bool prove(desk *d, int rank)
{
    const search *s = d->search;
    const option best = d->options[rank];
    if (best.winner == NOBODY)
        return true;
    bool wins = best.winner == s->player;
    for (int i = rank; i < s->root_move_count; i++) {
        const option *o = &d->options[i];
        if (!wins && !holds_at_root(d, i))
            return false;
        if (wins && o->worth == best.worth && o->distance == best.distance && holds_at_root(d, i)) {
            bring_forward(d, i, rank);
            return true;
        }
    }
    return !wins;
}

static bool choose_next(desk *d, int ply, option *best)
{
    bool has_one = false;
    int count = bough_desk_moves(d, ply);
    if (count == 0 || bough_desk_mover(d, ply) == BOUGH_CHANCE)
        return false;
    for (int i = 0; i < count; i++) {
        option o = {.move = moves_at(d, ply)[i]};
        if (!bough_desk_try(d, ply, &o))
            return false;
        if ((!has_one || is_better(&d->search->game, &o, best)) &&
            (o.worth <= 0 || bough_comes_true(d, ply, &o))) {
            *best = o;
            has_one = true;
        }
    }
    return has_one;
}

static void follow_line(desk *d, const option *first, bough_line *line)
{
    int most = first->worth == 0 || first->is_partial ? LONGEST_DRAWN_LINE : BOUGH_MAX_DEPTH;
    option next = *first;
    for (int ply = 1; bough_desk_try(d, ply - 1, &next); ply++) {
        line->moves[ply - 1] = next.move;
        line->length = line->deepest = (uint32_t)ply;
        if (ply == most || has_come_full_circle(&d->keys, ply) ||
            is_drawn_by_repetition(&d->keys, &d->rules, ply) || !choose_next(d, ply, &next) ||
            (next.winner != first->winner))
            return;
    }
}

static void draft(const desk *d, int rank, bool proven)
{
    const bough_game *game = &d->search->game;
    const option *o = &d->options[rank];
    bough_line *line = draft_at(d->search, rank);
    *line = (bough_line){.size = sizeof *line,
                         .move = o->move,
                         .score = score_of_reward(game, o->worth),
                         .proven = proven,
                         .depth = 1,
                         .length = 1,
                         .moves = {o->move},
                         .expected = o->worth,
                         .source = BOUGH_FROM_DATABASE};
    bool is_sure =
        counts_margin(game) ? !has_chance(game) : fabs(o->worth) == 1 || !has_chance(game);
    if (!proven || !is_sure)
        return;
    line->verdict = o->worth > 0 ? BOUGH_WIN : o->worth < 0 ? BOUGH_LOSS : BOUGH_DRAW;
    if (counts_margin(game))
        return;
    line->score = (bough_score)o->worth * BOUGH_SCORE_MAX;
    line->distance = o->winner != NOBODY && !o->is_partial ? o->distance : 0;
}

/* If a count has spoiled the database's win, the search must not take its word for others. */
static void note_refutation(desk *d, int rank)
{
    search *s = d->search;
    s->root_is_overtaken =
        rank == 0 && !d->rules.stopped && d->database == s->database &&
        d->options->distance >= database_plies_to_draw(d->database, &d->rules, state_at(d, 0));
}

/* A database may begin just after the root. */
static bool is_trusted(desk *d)
{
    const search *s = d->search;
    for (int i = -1; i < s->root_move_count && awaits_spot_check(d->database); i++) {
        const void *state = state_at(d, i >= 0);
        if ((i < 0 || bough_desk_try(d, 0, &(option){.move = s->root_moves[i]})) &&
            bough_database_hit(s->seats, &d->rules, d->database, state, &(bough_entry){0}))
            bough_database_is_trusted(s->seats, &d->rules, d->database, state);
    }
    return !d->rules.stopped || !awaits_spot_check(d->database);
}

/* If nothing can be proven in time, the database's choice is still the best that there is. */
static bool answer(desk *d)
{
    search *s = d->search;
    if (!try_root_moves(d))
        return false;
    break_ties(d);
    for (int rank = 0; rank < s->line_count; rank++) {
        bring_best_to(d, rank);
        draft(d, rank, false);
    }
    bough_publish_lines(s, 0, s->line_count);
    if (!is_trusted(d))
        return false;
    for (int rank = 0; rank < s->line_count; rank++)
        if (!prove(d, rank))
            return note_refutation(d, rank), false;
    for (int rank = 0; rank < s->line_count; rank++) {
        draft(d, rank, true);
        follow_line(d, &d->options[rank], draft_at(s, rank));
    }
    return !d->rules.failed;
}

bool bough_look_up(search *s, const bough_database *database)
{
    desk *d = bough_desk_of(s);
    d->database = database;
    bough_rules_restart(&d->rules);
    if (!answer(d))
        return false;
    seat_count(s->seats, min_u64(d->rules.nodes, s->limits.nodes - min_u64(s->limits.nodes,
                                                                           bough_search_nodes(s))));
    bough_publish_lines(s, 0, s->line_count);
    bough_announce_lines(s, 0, s->line_count);
    return true;
}

/* Such tables lead to the next move that cannot be taken back, at any cost: they would give a queen
 * away to get there. So they only say which moves keep the result, and a search chooses. The count
 * makes sure that it gets on, but once a position has come back, only the nearest moves do. */
void bough_narrow_root_moves(search *s)
{
    desk *d = bough_desk_of(s);
    bough_entry root;
    d->database = s->database;
    if (!s->database->probe || s->request.lines > 1 ||
        !bough_database_hit(s->seats, &d->rules, d->database, state_at(d, 0), &root) ||
        !root.is_partial || !try_root_moves(d))
        return;
    option best = *d->options;
    for (const option *o = d->options; o < d->options + s->root_move_count; o++)
        best = is_better(&s->game, o, &best) ? *o : best;
    bool hurries = best.worth > 0 && (s->played.drawing_hash || !s->game.claim_plies);
    int kept = 0;
    for (const option *o = d->options; o < d->options + s->root_move_count; o++)
        if (o->worth == best.worth && (!hurries || !is_better(&s->game, &best, o)))
            s->root_moves[kept++] = o->move;
    s->root_move_count = kept;
    s->root_verdict = best.worth > 0 ? BOUGH_WIN : best.worth < 0 ? BOUGH_LOSS : BOUGH_DRAW;
    s->root_verdict_is_proven = best.worth == 0 || !s->played.drawing_hash;
    s->probes_in_tree = false;
}
