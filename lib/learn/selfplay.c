/* Plays games against itself on several threads, and appends each to a file as it ends. */
#include "learn/selfplay.h"
#include "base/job_group.h"
#include "base/sized.h"
#include "network/network.h"

#include <math.h>

enum {
    DEFAULT_POSITIONS = 1000000,
    DEFAULT_NODES = 3000,
    DEFAULT_RANDOM_PLIES = 8,
    DEFAULT_MAX_PLIES = 400,
    TABLE_BYTES = 256 << 10,
    MOST_BARREN_GAMES = 1000 /* in a row without a quiet position */
};

typedef struct selfplay_run {
    bough_game game;
    bough_selfplay options;
    bough_engine_options engine;
    selfplay_settings settings;
    bool has_scores;
    const void *start;

    /* Guarded by the job group's lock. */
    data_file data;
    uint64_t games, positions, positions_before;
    int barren_games;
} selfplay_run;

typedef struct self_player {
    selfplay_run *run;
    selfplay_game game;
    descent *descent; /* in place of the game's engine */
    replayer replayer;
    block whole;
    uint64_t positions; /* in it */
    uint64_t seed;
} self_player;

/* A game's seed depends on how much the file held, so a continued run does not repeat its games. */
static bool take_game(void *member)
{
    self_player *p = member;
    selfplay_run *r = p->run;
    p->seed = mix(mix(r->options.seed) + r->positions_before) + r->games++;
    return r->positions < r->options.positions && !is_past_deadline(&r->settings);
}

/* Replaying a thread's first game shows that it can be read again. */
static bough_status play_game(void *member, bough_error *error)
{
    self_player *p = member;
    selfplay_game *g = &p->game;
    bool is_first = !p->whole.size;
    if (p->descent)
        return bough_play_by_descent(p->descent, &p->replayer, p->seed, &p->whole, &p->positions,
                                     &g->totals, error);
    bough_status status = bough_play_one_game(g, p->seed, error);
    if (status || (status = bough_write_whole_game(&p->replayer, &g->played, &p->whole,
                                                   &p->positions, &g->memory, error)))
        return status;
    return is_first ? bough_replay_whole_game(&p->replayer, &p->whole, "a game just played",
                                              count_example, &(data_totals){0}, error)
                    : BOUGH_OK;
}

static bough_status append_game(void *member, bough_error *error)
{
    const self_player *p = member;
    selfplay_run *r = p->run;
    play_totals *all = r->settings.totals;
    const play_totals *own = &p->game.totals;
    if (all)
        *all = (play_totals){all->games + 1, all->plies + own->plies, all->nodes + own->nodes};
    r->barren_games = p->positions ? 0 : r->barren_games + 1;
    if (r->barren_games > MOST_BARREN_GAMES)
        return bad_argument(error, "the games have no quiet positions after their random plies");
    if (p->positions == 0)
        return BOUGH_OK;
    bough_status status =
        bough_file_write(&r->data.file, p->whole.bytes.data, p->whole.size, error);
    if (status)
        return status;
    r->positions += p->positions;
    bough_learning_progress progress = {
        .size = sizeof progress,
        .positions = r->positions,
        .fraction = fmin(1, (double)(r->positions - r->positions_before) /
                                (double)(r->options.positions - r->positions_before))};
    int answer = r->options.on_progress ? r->options.on_progress(r->options.user, &progress) : 0;
    return heed_progress(answer ? answer : r->positions >= r->options.positions, error);
}

static const job_callbacks playing_games = {take_game, play_game, append_game};

static bough_status write_header(selfplay_run *r, bough_error *error)
{
    unsigned char header[HEADER_BYTES];
    bough_header_write(header, &bough_data_kind, WHOLE_GAMES, &r->game);
    return bough_file_write(&r->data.file, header, sizeof header, error);
}

/* Counts what the file holds, and cuts off what a killed run left unfinished. A file of version 1
 * goes on in version 2, under a header of its own. */
static bough_status find_end_of_data(selfplay_run *r, self_player *p, bough_error *error)
{
    data_file *d = &r->data;
    size_t filled;
    data_totals found = {0};
    bough_status status = bough_file_read(&d->file, &(char){0}, 1, &filled, error);
    if (status || (status = bough_file_seek(&d->file, 0, error)))
        return status;
    if (!filled)
        return write_header(r, error);
    while (!status && !(status = bough_data_read(d, &r->game, &p->whole, &p->game.memory, error)))
        if (!is_past_deadline(&r->settings))
            status = read_examples(&p->replayer, d, &p->whole, count_example, &found, error);
    r->positions = found.positions;
    p->whole.size = 0;
    if (status != BOUGH_END)
        return status;
    bough_data_note_damage(d, r->options.on_note, r->options.user);
    status = bough_file_cut(&d->file, d->offset, error);
    return status || d->version == WHOLE_GAMES ? status : write_header(r, error);
}

static bough_status init_player(selfplay_run *r, self_player *p, bough_error *error)
{
    const bough_selfplay *o = &r->options;
    selfplay_game *g = &p->game;
    p->run = r;
    *g = (selfplay_game){.game = &r->game,
                         .start = r->start,
                         .options = o,
                         .settings = r->settings,
                         .has_scores = r->has_scores,
                         .played.is_annotated = r->settings.by_monte_carlo || r->settings.explores};
    bough_status status = bough_budget_init(&g->memory, o->allocator, 0, error);
    if (status ||
        (status = bough_record_create(&r->game, r->start, o->allocator, &g->played.record, error)))
        return status;
    if (!bough_replayer_create(&p->replayer, &r->game, r->start, &g->memory) ||
        !(g->visits = bough_budget_take(&g->memory, sizeof *g->visits * r->game.max_moves)))
        return out_of_memory(error, "self-play");
    if (!r->settings.by_descent)
        return bough_engine_create(&r->game, &r->engine, &g->engine, error);
    descent_settings how = {r->engine.network,       r->start,
                            o->random_plies,         o->max_plies,
                            r->settings.usual_plies, r->settings.deadline};
    p->descent = bough_descent_create(&r->game, &how, &g->memory);
    return p->descent ? BOUGH_OK : out_of_memory(error, "self-play");
}

static void release_player(self_player *p)
{
    selfplay_game *g = &p->game;
    bough_descent_destroy(p->descent);
    bough_engine_destroy(g->engine);
    bough_record_destroy(g->played.record);
    bough_budget_release(&g->memory, p->replayer.state);
    bough_buffer_release(&g->memory, &g->played.annotations);
    bough_budget_release(&g->memory, g->visits);
    bough_buffer_release(&g->memory, &p->whole.bytes);
}

static bough_status run_players(selfplay_run *r, self_player *players, budget *memory,
                                bough_error *error)
{
    bough_status status = bough_file_open_alone(&r->data.file, r->options.path, error);
    if (!status)
        status = find_end_of_data(r, players, error);
    r->positions_before = r->positions;
    if (!status)
        status = bough_job_group_run(&playing_games, players, sizeof *players, r->options.threads,
                                     memory, error);
    bough_file_close(&r->data.file);
    return status;
}

static bough_status read_engine_options(selfplay_run *r, bough_error *error)
{
    bough_engine_options *e = &r->engine;
    bough_status status =
        bough_struct_read(e, sizeof *e, r->options.engine, "bough_engine_options", error);
    e->size = sizeof *e;
    e->threads = 1;
    e->table_bytes = e->table_bytes ? e->table_bytes : TABLE_BYTES;
    e->allocator = e->allocator ? e->allocator : r->options.allocator;
    return status;
}

static void choose_settings(selfplay_run *r, const selfplay_settings *how)
{
    const bough_game *game = &r->game;
    const bough_network *network = r->engine.network;
    bool learned =
        r->engine.evaluation != BOUGH_EVALUATION_HANDWRITTEN && (network || game->network);
    bool evaluates = learned ? !network || !wants_monte_carlo(network) : game->evaluate != NULL;
    r->data.is_own = how;
    r->settings = how ? *how
                      : (selfplay_settings){.by_monte_carlo =
                                                !evaluates || plain_style(game) != AS_EVALUATION};
    r->has_scores = learned || r->settings.by_monte_carlo ||
                    (game->evaluate && (game->scale || counts_margin(game)));
}

static bough_status read_selfplay_options(selfplay_run *r, const bough_selfplay *options,
                                          bough_error *error)
{
    bough_selfplay *o = &r->options;
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_selfplay", error);
    o->threads = o->threads ? o->threads : 1;
    o->positions = o->positions ? o->positions : DEFAULT_POSITIONS;
    o->nodes = o->nodes ? o->nodes : DEFAULT_NODES;
    o->random_plies = o->random_plies ? o->random_plies : DEFAULT_RANDOM_PLIES;
    o->max_plies = o->max_plies ? o->max_plies : DEFAULT_MAX_PLIES;
    if (!status)
        status = check_reserved(o->reserved, "bough_selfplay", error);
    if (!status && !o->path)
        return bad_argument(error, "bough_selfplay.path is NULL");
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "self-play has at most 256 threads");
    return status ? status : read_engine_options(r, error);
}

bough_status bough_play_self_in(const selfplay_settings *how, const bough_game *game,
                                const void *start, const bough_selfplay *options,
                                bough_error *error)
{
    selfplay_run r = {.start = start};
    budget memory;
    bough_status status = bough_game_adopt(&r.game, game, error);
    if (status || (status = read_selfplay_options(&r, options, error)) ||
        (status = bough_budget_init(&memory, r.options.allocator, 0, error)))
        return status;
    choose_settings(&r, how);
    self_player *players = bough_budget_take(&memory, sizeof *players * r.options.threads);
    if (!players)
        return out_of_memory(error, "self-play");
    for (uint32_t i = 0; i < r.options.threads && !status; i++)
        status = init_player(&r, &players[i], error);
    if (!status)
        status = run_players(&r, players, &memory, error);
    for (uint32_t i = 0; i < r.options.threads; i++)
        release_player(&players[i]);
    bough_budget_release(&memory, players);
    return status;
}

bough_status bough_play_self(const bough_game *game, const void *start,
                             const bough_selfplay *options, bough_error *error)
{
    return bough_play_self_in(NULL, game, start, options, error);
}
