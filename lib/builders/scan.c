/* Goes through positions, and finds where their moves lead. */
#include "base/job_group.h"
#include "base/layout.h"
#include "builders/builder.h"

enum { JOB_POSITIONS = 1 << 13 };

static void lay_out_scanners(builder *b, layout *l)
{
    const bough_game *game = &b->database->game;
    size_t slices = catalogue_of(b)->count;
    b->scanners = carve(l, sizeof *b->scanners * b->options.threads);
    b->notes = carve(l, sizeof *b->notes * slices);
    b->stack = carve(l, sizeof *b->stack * slices);
    b->begins_group = carve(l, sizeof *b->begins_group * slices);
    for (uint32_t i = 0; i < b->options.threads; i++) {
        scanner s = {.builder = b};
        s.state = carve(l, game->state_size);
        s.child = carve(l, game->state_size);
        s.moves = carve(l, sizeof *s.moves * game->max_moves);
        s.links = carve(l, sizeof *s.links * game->max_moves);
        if (b->scanners)
            b->scanners[i] = s;
    }
}

bool bough_create_scanners(builder *b)
{
    layout measured = {0};
    lay_out_scanners(b, &measured);
    lay_out_scanners(b, &(layout){.block = bough_budget_take(memory_of(b), measured.used)});
    for (uint32_t i = 0; b->scanners && i < catalogue_of(b)->count; i++)
        b->notes[i].first_node = OUTSIDE;
    return b->scanners;
}

static bough_status final_dtm(const bough_game *game, const void *state, int player,
                              distance_to_mate *dtm, bough_error *error)
{
    double reward;
    bough_status status = bough_game_reward(game, state, player, &reward, error);
    *dtm = (distance_to_mate)(reward * SURE_WIN);
    return status;
}

/* The list of links is free for this, since only a count is wanted. */
static bough_status dtm_without_number(scanner *s, const slice *from, int player,
                                       distance_to_mate *dtm, bough_error *error)
{
    const bough_game *game = &s->builder->database->game;
    bool is_over = game->over && game->over(game->user, s->child) > 0;
    if (is_over || game->moves(game->user, s->child, s->links + s->link_count, 1) == 0)
        return final_dtm(game, s->child, player, dtm, error);
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "a move from %s leads to an unfinished game, for which slice_of() gives 0",
                      from->about.name);
}

static ALWAYS_INLINE bough_status follow_move(scanner *s, const slice *from, int mover,
                                              bough_error *error)
{
    const builder *b = s->builder;
    const bough_game *game = &b->database->game;
    int next = game->player(game->user, s->child);
    slice *to;
    uint64_t number = 0;
    distance_to_mate after = 0;
    if (UNLIKELY(!is_player(game, next)))
        return bough_game_bad_player(game, next, error);
    bough_status status = find_slice(catalogue_of(b), game->user, s->child, &to, error);
    uint64_t first = to ? notes_of(b, to)->first_node : OUTSIDE;
    if (status || (first == OUTSIDE && !b->wants_exits) ||
        (to && (status = find_number(catalogue_of(b), game->user, s->child, to, &number, error))))
        return status;
    if (first != OUTSIDE) {
        s->links[s->link_count++] = 2 * (first + number) + (next != mover);
    } else if (to && !is_built(to)) {
        s->missing = to;
        s->links_seen += to->about.pieces == from->about.pieces;
    } else {
        status = to ? read_dtm(to, number, &after, error)
                    : dtm_without_number(s, from, next, &after, error);
        s->best_exit = (distance_to_mate)max_int(s->best_exit, dtm_before(after, next != mover));
    }
    return status;
}

static ALWAYS_INLINE bough_status scan(scanner *s, const slice *in, uint64_t number,
                                       bool marks_wanted, bough_error *error)
{
    const builder *b = s->builder;
    const bough_game *game = &b->database->game;
    int mover;
    int count;
    s->link_count = 0;
    s->best_exit = 0;
    s->weight = catalogue_of(b)->numbering.set_up(game->user, in->about.id, number, s->state);
    if (s->weight <= 0 || s->weight > UINT8_MAX)
        return s->weight ? bough_game_bad_return("set_up", s->weight, error) : BOUGH_OK;
    bough_status status = bough_game_mover(game, s->state, &mover, error);
    if (status || (status = bough_game_open_moves(game, s->state, s->moves, &count, error)))
        return status;
    if (count == 0)
        return final_dtm(game, s->state, mover, &s->best_exit, error);
    s->best_exit = NO_DTM;
    for (int i = 0; i < count && !status; i++) {
        copy_state(s->child, s->state, state_stride(game));
        int code = game->play(game->user, s->child, s->moves[i]);
        status = code < 0 ? bough_game_bad_return("play", code, error)
                          : follow_move(s, in, mover, error);
        if (marks_wanted && s->missing)
            notes_of(b, s->missing)->is_wanted = true;
    }
    return status;
}

bough_status bough_scan(scanner *s, const slice *in, uint64_t number, bough_error *error)
{
    bough_status status = scan(s, in, number, false, error);
    return !status && s->missing ? BOUGH_END : status;
}

bough_status bough_sample(builder *b, const slice *in, double *links, bough_error *error)
{
    scanner *s = b->scanners;
    const bough_game *game = &b->database->game;
    uint64_t seed = in->about.id;
    bough_status status = BOUGH_OK;
    s->missing = NULL;
    s->links_seen = 0;
    b->wants_exits = true;
    for (int i = 0; i < SAMPLES && !status; i++) {
        status = scan(s, in, bough_random(&seed) % in->about.count, true, error);
        if (!status && s->weight &&
            catalogue_of(b)->numbering.slice_of(game->user, s->state) != (int)in->about.id)
            return bough_fail(error, BOUGH_ERROR_CALLBACK,
                              "set_up() made a position of %s that slice_of() puts elsewhere",
                              in->about.name);
    }
    *links = (double)s->links_seen / SAMPLES;
    b->missing = s->missing;
    return status;
}

static bool take_job(void *member)
{
    scanner *s = member;
    builder *b = s->builder;
    if (b->next_member == b->group.member_count)
        return false;
    s->slice = member_of(b, b->next_member);
    s->from = b->next_number;
    s->to = min_u64(s->from + JOB_POSITIONS, s->slice->about.count);
    b->next_number = s->to % s->slice->about.count;
    b->next_member += b->next_number == 0;
    return true;
}

static bough_status do_job(void *member, bough_error *error)
{
    scanner *s = member;
    bough_status status = BOUGH_OK;
    for (uint64_t number = s->from; number < s->to && !status; number++)
        status = s->builder->position_job(s, s->slice, number, error);
    return status == BOUGH_END ? BOUGH_OK : status;
}

static bough_status submit(void *member, bough_error *error)
{
    const scanner *s = member;
    builder *b = s->builder;
    b->done += b->share * (double)(s->to - s->from);
    b->missing = s->missing;
    return b->missing ? BOUGH_END : bough_report_work(b, error);
}

bough_status bough_for_each_position(builder *b, position_job *job, double share,
                                     bough_error *error)
{
    static const job_callbacks scanning = {take_job, do_job, submit};
    b->position_job = job;
    b->share = share;
    b->next_member = 0;
    b->next_number = 0;
    b->missing = NULL;
    for (scanner *s = b->scanners; s < b->scanners + b->options.threads; s++) {
        s->missing = NULL;
        s->links_seen = 0;
        s->nearest = UINT32_MAX;
    }
    bough_status status = bough_job_group_run(&scanning, b->scanners, sizeof *b->scanners,
                                              b->options.threads, memory_of(b), error);
    return !status && (b->missing || b->is_stopped) ? BOUGH_END : status;
}
