/* Plays pairs of games between two settings, on several threads. */
#include "base/sized.h"
#include "base/system.h"
#include "game/record.h"
#include "learn/elo.h"

enum {
    DEFAULT_GAMES = 100,
    DEFAULT_RANDOM_PLIES = 4,
    DEFAULT_MAX_PLIES = 1000,
    DEFAULT_ELO1 = 10,
    OPENING_ATTEMPTS = 20
};

typedef struct match {
    bough_game game;
    bough_match options;
    bough_search searches[2];
    bough_engine_options engines[2];

    mutex lock; /* guards the rest */
    uint32_t pairs_begun;
    uint32_t pairs[PAIR_OUTCOMES];
    bough_match_result result;
    bool ended;
    bough_status status;
    bough_error error;
} match;

/* One thread, with its own two engines. */
typedef struct board {
    match *match;
    bough_engine *engines[2];
    bough_record *record;
    thread thread;
    uint32_t time_losses;
    bough_error error;
} board;

typedef struct game_clock {
    int64_t microseconds;
    uint32_t moves_to_go;
} game_clock;

/* Tries for an opening that does not end the game by itself. */
static bough_status set_up_opening(board *b, uint32_t pair)
{
    const bough_match *o = &b->match->options;
    const char *start =
        (const char *)o->openings + (size_t)(pair % o->opening_count) * b->match->game.state_size;
    uint64_t seed = mix(o->seed) + pair;
    for (int attempt = 0; attempt < OPENING_ATTEMPTS; attempt++) {
        bough_record_restart(b->record, start);
        bool played = true;
        for (uint32_t ply = 0; ply <= o->random_plies && played; ply++) {
            bough_status status = bough_record_play_random(b->record, &seed, &played, &b->error);
            if (status)
                return status;
        }
        if (played)
            return bough_record_undo(b->record, &b->error);
    }
    bough_record_restart(b->record, start);
    return BOUGH_OK;
}

/* Charges a move to the clock, and returns false if the flag fell. */
static bool spend(game_clock *clock, const bough_search *control, uint64_t microseconds)
{
    clock->microseconds -= (int64_t)microseconds;
    if (clock->microseconds < 0)
        return false;
    clock->microseconds += (int64_t)control->increment_ms * 1000;
    if (control->moves_to_go && --clock->moves_to_go == 0) {
        clock->microseconds += (int64_t)control->clock_ms * 1000;
        clock->moves_to_go = control->moves_to_go;
    }
    return true;
}

static bough_status make_move(board *b, int side, uint32_t pair, game_clock *clock, bool *in_time)
{
    const bough_search *control = &b->match->searches[side];
    bough_search search = *control;
    if (search.seed || search.level)
        search.seed = mix(search.seed + pair) | 1;
    if (control->clock_ms) {
        search.clock_ms = (uint32_t)(clock->microseconds / 1000 + 1);
        search.moves_to_go = clock->moves_to_go;
    }
    bough_line best = {.size = sizeof best};
    bough_status status =
        bough_engine_search(b->engines[side], b->record, &search, &best, &b->error);
    if (status)
        return status;
    *in_time = !control->clock_ms || spend(clock, control, best.microseconds);
    return bough_record_play(b->record, best.move, &b->error);
}

/* The first side plays as `first_player`, and gets `*half_points`. */
static bough_status play_game(board *b, uint32_t pair, int first_player, int *half_points)
{
    const match *m = b->match;
    game_clock clocks[2];
    for (int side = 0; side < 2; side++) {
        clocks[side] =
            (game_clock){m->searches[side].clock_ms * 1000LL, m->searches[side].moves_to_go};
        bough_engine_clear(b->engines[side], NULL);
    }
    bough_outcome outcome = {.size = sizeof outcome};
    bough_status status = set_up_opening(b, pair);
    while (!status && !(status = bough_record_outcome(b->record, &outcome, &b->error))) {
        if (outcome.ending || bough_record_plies(b->record) >= m->options.max_plies) {
            *half_points = outcome.winner < 0 ? 1 : 2 * (outcome.winner == first_player);
            break;
        }
        int player;
        bool in_time = true;
        status = bough_game_mover(&m->game, bough_record_state(b->record), &player, &b->error);
        int side = player != first_player;
        if (!status)
            status = make_move(b, side, pair, &clocks[side], &in_time);
        if (!in_time) {
            b->time_losses++;
            *half_points = 2 * side;
            break;
        }
    }
    return status;
}

static void count_pair(match *m, board *b, const int half_points[2])
{
    bough_match_result *result = &m->result;
    for (int game = 0; game < 2; game++) {
        result->wins += half_points[game] == 2;
        result->draws += half_points[game] == 1;
        result->losses += half_points[game] == 0;
    }
    result->time_losses += b->time_losses;
    b->time_losses = 0;
    m->pairs[half_points[0] + half_points[1]]++;
    bough_rate_match(m->pairs, m->options.elo0, m->options.elo1, result);
    m->ended = (m->options.progress && m->options.progress(m->options.user, result)) ||
               (m->options.stop_at_sprt && result->sprt);
}

static void fail_match(match *m, bough_status status, const bough_error *error)
{
    if (!m->status) {
        m->status = status;
        m->error = *error;
    }
    m->ended = true;
}

static void *play_pairs(void *argument)
{
    board *b = argument;
    match *m = b->match;
    bough_mutex_lock(&m->lock);
    while (!m->ended && m->pairs_begun < m->options.games / 2 + m->options.games % 2) {
        uint32_t pair = m->pairs_begun++;
        bough_mutex_unlock(&m->lock);
        int half_points[2] = {0};
        bough_status status = play_game(b, pair, 0, &half_points[0]);
        if (!status)
            status = play_game(b, pair, 1, &half_points[1]);
        bough_mutex_lock(&m->lock);
        if (status)
            fail_match(m, status, &b->error);
        else if (!m->ended)
            count_pair(m, b, half_points);
    }
    bough_mutex_unlock(&m->lock);
    return NULL;
}

static bough_status read_side(match *m, int side, const bough_search *search,
                              const bough_engine_options *engine, bough_error *error)
{
    bough_search *s = &m->searches[side];
    bough_engine_options *e = &m->engines[side];
    bough_status status = bough_struct_read(s, sizeof *s, search, "bough_search", error);
    if (status || (status = bough_struct_read(e, sizeof *e, engine, "bough_engine_options", error)))
        return status;
    e->size = sizeof *e;
    if (!e->allocator)
        e->allocator = m->options.allocator;
    bool weakened = s->level && s->level < BOUGH_MAX_LEVEL && s->algorithm == BOUGH_SELECTIVE;
    if (!s->depth && !s->nodes && !s->milliseconds && !s->clock_ms && !weakened)
        return bad_argument(error, "each side of a match needs a limit on its search");
    return BOUGH_OK;
}

static bough_status read_options(match *m, const void *start, const bough_match *options,
                                 bough_error *error)
{
    bough_match *o = &m->options;
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_match", error);
    if (status || (status = read_side(m, 0, o->first, o->first_engine, error)) ||
        (status = read_side(m, 1, o->second, o->second_engine, error)))
        return status;
    if (!o->opening_count) {
        o->openings = start;
        o->opening_count = 1;
        o->random_plies = o->random_plies ? o->random_plies : DEFAULT_RANDOM_PLIES;
    }
    o->games = o->games ? o->games : DEFAULT_GAMES;
    o->max_plies = o->max_plies ? o->max_plies : DEFAULT_MAX_PLIES;
    o->threads = o->threads ? o->threads : 1;
    if (o->elo0 == 0 && o->elo1 == 0)
        o->elo1 = DEFAULT_ELO1;
    if (!o->openings || o->reserved)
        return bad_argument(error, "a match needs a start or openings, and `reserved` must be 0");
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "a match has at most 256 threads");
    return o->elo0 < o->elo1 ? BOUGH_OK : bad_argument(error, "elo0 must be below elo1");
}

static bough_status set_up_board(board *b, match *m, bough_error *error)
{
    b->match = m;
    bough_status status =
        bough_record_create(&m->game, m->options.openings, m->options.allocator, &b->record, error);
    for (int side = 0; side < 2 && !status; side++)
        status =
            bough_engine_create(side && m->options.second_game ? m->options.second_game : &m->game,
                                &m->engines[side], &b->engines[side], error);
    return status;
}

static bough_status run_boards(match *m, board *boards, bough_error *error)
{
    bough_mutex_init(&m->lock);
    for (uint32_t i = 1; i < m->options.threads; i++) {
        bough_error refusal;
        if (bough_thread_start(&boards[i].thread, play_pairs, &boards[i], &refusal)) {
            bough_mutex_lock(&m->lock);
            fail_match(m, refusal.status, &refusal);
            bough_mutex_unlock(&m->lock);
        }
    }
    play_pairs(&boards[0]);
    for (uint32_t i = 1; i < m->options.threads; i++)
        bough_thread_join(&boards[i].thread);
    bough_mutex_destroy(&m->lock);
    if (m->status && error)
        *error = m->error;
    return m->status;
}

bough_status bough_play_match(const bough_game *game, const void *start, const bough_match *options,
                              bough_match_result *result, bough_error *error)
{
    match m = {.result.size = sizeof m.result};
    budget memory;
    bough_status status = bough_game_adopt(&m.game, game, error);
    if (status || (status = check_output(result, "bough_match_result", error)) ||
        (status = read_options(&m, start, options, error)) ||
        (status = bough_budget_init(&memory, m.options.allocator, 0, error)))
        return status;
    board *boards = bough_budget_take(&memory, sizeof *boards * m.options.threads);
    if (!boards)
        return out_of_memory(error, "a match");
    for (uint32_t i = 0; i < m.options.threads && !status; i++)
        status = set_up_board(&boards[i], &m, error);
    if (!status)
        status = run_boards(&m, boards, error);
    for (uint32_t i = 0; i < m.options.threads; i++) {
        bough_engine_destroy(boards[i].engines[0]);
        bough_engine_destroy(boards[i].engines[1]);
        bough_record_destroy(boards[i].record);
    }
    bough_budget_release(&memory, boards);
    bough_struct_write(result, &m.result, sizeof m.result);
    return status;
}
