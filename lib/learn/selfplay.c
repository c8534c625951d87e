/* Plays games against itself on several threads, and appends each to a file as it ends. */
#include "game/record.h"
#include "learn/crew.h"
#include "learn/data.h"

#include <bough/learn.h>

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_POSITIONS = 1000000,
    DEFAULT_NODES = 3000,
    DEFAULT_RANDOM_PLIES = 8,
    DEFAULT_MAX_PLIES = 400,
    TABLE_BYTES = 256 << 10,
    MOST_BARREN_GAMES = 1000, /* in a row without a quiet position */
    HOPELESS_LEAD = 5,        /* times the scale; with such a lead... */
    HOPELESS_PLIES = 6        /* ...for this long, the game is given up */
};

typedef struct run {
    bough_game game;
    bough_selfplay options;
    bough_engine_options engine;
    bool has_scores; /* the search has an evaluation with a scale */
    const void *start;

    /* Guarded by the crew's lock. */
    data_file data;
    uint64_t games, positions, positions_before;
    int barren_games;
} run;

typedef struct player {
    run *run;
    budget memory;
    bough_engine *engine;
    bough_record *record;
    block block;
    uint64_t positions; /* in the block */
    uint64_t seed;
} player;

/* The network will only be asked about positions in which nothing is pending. */
static bool is_quiet(const bough_game *game, const void *state, bough_move best)
{
    bough_hint hint = {0};
    if (game->hints)
        game->hints(game->user, state, &best, 1, &hint);
    return !(hint.flags & BOUGH_HINT_NOISY) && !(game->forced && game->forced(game->user, state));
}

static uint32_t expected_points(const run *r, const bough_line *best)
{
    if (best->verdict)
        return best->verdict == BOUGH_DRAW ? ALL_POINTS / 2
                                           : ALL_POINTS * (best->verdict == BOUGH_WIN);
    if (!r->has_scores)
        return NOT_SCORED;
    return (uint32_t)lround(ALL_POINTS /
                            (1 + pow(3, -(double)best->score / learned_scale(&r->game))));
}

static bough_status keep_position(player *p, int mover, const bough_line *best, bough_error *error)
{
    const bough_game *game = &p->run->game;
    const void *state = bough_record_state(p->record);
    if (!is_quiet(game, state, best->move))
        return BOUGH_OK;
    example e = {.mover = mover, .expected = expected_points(p->run, best)};
    for (int side = 0; side < 2; side++)
        game->planes(game->user, state, side, e.planes[side]);
    p->positions++;
    return bough_block_add(&p->block, &p->memory, &e) ? BOUGH_OK
                                                      : out_of_memory(error, "a game of self-play");
}

static bough_status open_at_random(player *p, bough_error *error)
{
    uint32_t plies = p->run->options.random_plies + bough_random_below(&p->seed, 2);
    bough_status status = bough_engine_clear(p->engine, error);
    bough_record_restart(p->record, p->run->start);
    for (bool played = true; plies-- > 0 && played && !status;)
        status = bough_record_play_random(p->record, &p->seed, &played, error);
    return status;
}

/* Counts up while the first player is far ahead, and down while the second is. */
static int extend_streak(const run *r, int streak, int mover, const bough_line *best)
{
    int64_t lead = mover ? -best->score : best->score;
    int64_t hopeless = (int64_t)HOPELESS_LEAD * learned_scale(&r->game);
    if (lead > hopeless)
        return max_int(streak, 0) + 1;
    return lead < -hopeless ? min_int(streak, 0) - 1 : 0;
}

/* A pass that the limit would cut short is not worth starting. */
static void stop_if_nearly_spent(void *user, const bough_line *line)
{
    const player *p = user;
    if (line->nodes > p->run->options.nodes / 2)
        bough_engine_stop(p->engine);
}

static bough_status play_move(player *p, int *streak, bough_error *error)
{
    const run *r = p->run;
    bough_search search = {.size = sizeof search,
                           .nodes = r->options.nodes,
                           .seed = r->game.hints ? 0 : p->seed,
                           .user = p,
                           .on_progress = stop_if_nearly_spent};
    bough_line best = {.size = sizeof best};
    int mover;
    bough_status status = bough_game_mover(&r->game, bough_record_state(p->record), &mover, error);
    if (status || (status = bough_engine_search(p->engine, p->record, &search, &best, error)) ||
        (status = keep_position(p, mover, &best, error)))
        return status;
    *streak = extend_streak(r, *streak, mover, &best);
    return bough_record_play(p->record, best.move, error);
}

/* A game's seed depends on how much the file held, so a continued run does not repeat its games. */
static bool take_game(void *member)
{
    player *p = member;
    run *r = p->run;
    p->seed = mix(mix(r->options.seed) + r->positions_before) + r->games++;
    return r->positions < r->options.positions;
}

static bough_status play_game(void *member, bough_error *error)
{
    player *p = member;
    bough_outcome outcome = {.size = sizeof outcome};
    int streak = 0;
    bough_block_begin(&p->block, p->run->game.plane_count);
    p->positions = 0;
    bough_status status = open_at_random(p, error);
    while (!status && !(status = bough_record_outcome(p->record, &outcome, error)) &&
           !outcome.ending && bough_record_plies(p->record) < p->run->options.max_plies &&
           abs(streak) < HOPELESS_PLIES)
        status = play_move(p, &streak, error);
    int lead = outcome.ending ? outcome.result : streak / HOPELESS_PLIES;
    if (!status && p->positions > 0)
        bough_block_seal(&p->block, 1 + (lead > 0) - (lead < 0));
    return status;
}

static bough_status append_game(void *member, bough_error *error)
{
    const player *p = member;
    run *r = p->run;
    r->barren_games = p->positions ? 0 : r->barren_games + 1;
    if (r->barren_games > MOST_BARREN_GAMES)
        return bad_argument(error, "the games have no quiet positions after their random plies");
    if (p->positions == 0)
        return BOUGH_OK;
    if (fwrite(p->block.bytes.data, 1, p->block.size, r->data.file) < p->block.size ||
        fflush(r->data.file) != 0)
        return bough_file_error("write", r->data.path, error);
    r->positions += p->positions;
    bough_learning_progress progress = {
        .size = sizeof progress,
        .positions = r->positions,
        .fraction = fmin(1, (double)(r->positions - r->positions_before) /
                                (double)(r->options.positions - r->positions_before))};
    int answer = r->options.on_progress ? r->options.on_progress(r->options.user, &progress) : 0;
    return heed_progress(answer ? answer : r->positions >= r->options.positions, error);
}

static const routine playing_games = {take_game, play_game, append_game};

static bough_status write_header(run *r, bough_error *error)
{
    unsigned char header[HEADER_BYTES];
    FILE *file = r->data.file;
    bough_header_write(header, &bough_data_kind, &r->game);
    bool written =
        bough_file_cut(file, 0) && fwrite(header, sizeof header, 1, file) == 1 && fflush(file) == 0;
    return written ? BOUGH_OK : bough_file_error("write", r->data.path, error);
}

/* Counts what the file holds, and cuts off what a killed run left unfinished. */
static bough_status find_end_of_data(run *r, player *p, bough_error *error)
{
    data_file *d = &r->data;
    if (ungetc(getc(d->file), d->file) == EOF && !ferror(d->file))
        return write_header(r, error);
    bough_status status = bough_data_begin(d, &r->game, error);
    while (!status && !(status = bough_data_read(d, &r->game, &p->block, &p->memory, error)))
        while (bough_block_next(&p->block))
            r->positions++;
    if (status != BOUGH_END)
        return status;
    return bough_file_cut(d->file, d->offset) ? BOUGH_OK
                                              : bough_file_error("write", d->path, error);
}

static bough_status seat_player(run *r, player *p, bough_error *error)
{
    const bough_selfplay *o = &r->options;
    p->run = r;
    bough_status status = bough_budget_init(&p->memory, o->allocator, 0, error);
    if (status ||
        (status = bough_record_create(&r->game, r->start, o->allocator, &p->record, error)))
        return status;
    return bough_engine_create(&r->game, &r->engine, &p->engine, error);
}

static bough_status run_players(run *r, player *players, bough_error *error)
{
    bough_status status = bough_file_open_alone(r->data.path, &r->data.file, error);
    if (status)
        return status;
    status = find_end_of_data(r, players, error);
    r->positions_before = r->positions;
    if (!status)
        status =
            bough_crew_run(&playing_games, players, sizeof *players, r->options.threads, error);
    if (fclose(r->data.file) != 0 && !status)
        status = bough_file_error("write", r->data.path, error);
    return status;
}

static bough_status read_engine_options(run *r, bough_error *error)
{
    bough_engine_options *e = &r->engine;
    bough_status status =
        bough_struct_read(e, sizeof *e, r->options.engine, "bough_engine_options", error);
    e->size = sizeof *e;
    e->threads = 1;
    e->table_bytes = e->table_bytes ? e->table_bytes : TABLE_BYTES;
    e->allocator = e->allocator ? e->allocator : r->options.allocator;
    bool learned = e->evaluation != BOUGH_EVALUATION_HANDWRITTEN && (e->network || r->game.network);
    r->has_scores = learned || (r->game.evaluate && r->game.scale);
    return status;
}

static bough_status read_options(run *r, const bough_selfplay *options, bough_error *error)
{
    bough_selfplay *o = &r->options;
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_selfplay", error);
    o->threads = o->threads ? o->threads : 1;
    o->positions = o->positions ? o->positions : DEFAULT_POSITIONS;
    o->nodes = o->nodes ? o->nodes : DEFAULT_NODES;
    o->random_plies = o->random_plies ? o->random_plies : DEFAULT_RANDOM_PLIES;
    o->max_plies = o->max_plies ? o->max_plies : DEFAULT_MAX_PLIES;
    r->data.path = o->path;
    if (!status && !o->path)
        return bad_argument(error, "bough_selfplay.path is NULL");
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "self-play has at most 256 threads");
    return status ? status : read_engine_options(r, error);
}

bough_status bough_play_self(const bough_game *game, const void *start,
                             const bough_selfplay *options, bough_error *error)
{
    run r = {.start = start};
    budget memory;
    bough_status status = bough_adopt_learner(&r.game, game, error);
    if (status || (status = read_options(&r, options, error)) ||
        (status = bough_budget_init(&memory, r.options.allocator, 0, error)))
        return status;
    player *players = bough_budget_take(&memory, sizeof *players * r.options.threads);
    if (!players)
        return out_of_memory(error, "self-play");
    for (uint32_t i = 0; i < r.options.threads && !status; i++)
        status = seat_player(&r, &players[i], error);
    if (!status)
        status = run_players(&r, players, error);
    for (player *p = players; p < players + r.options.threads; p++) {
        bough_engine_destroy(p->engine);
        bough_record_destroy(p->record);
        bough_buffer_release(&p->memory, &p->block.bytes);
    }
    bough_budget_release(&memory, players);
    return status;
}
