/* Plays pairs of games between two settings, on several threads. */
#include "arena/elo.h"
#include "base/crew.h"
#include "base/sized.h"
#include "game/record.h"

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

    /* Guarded by the crew's lock. */
    uint32_t pairs_begun;
    uint32_t pairs[PAIR_OUTCOMES];
    bough_match_result result;
} match;

/* One thread, with its own two engines. */
typedef struct board {
    match *match;
    bough_engine *engines[2];
    bough_record *record;
    uint32_t pair;
    int half_points[2]; /* of the first side, in the pair's games */
    uint32_t time_losses;
} board;

typedef struct game_clock {
    int64_t microseconds;
    uint32_t moves_to_go;
} game_clock;

/* Tries for an opening that does not end the game by itself. */
static bough_status set_up_opening(board *b, bough_error *error)
{
    const bough_match *o = &b->match->options;
    const char *start = (const char *)o->openings +
                        (size_t)(b->pair % o->opening_count) * b->match->game.state_size;
    uint64_t seed = mix(o->seed) + b->pair;
    for (int attempt = 0; attempt < OPENING_ATTEMPTS; attempt++) {
        bough_record_restart(b->record, start);
        bool played = true;
        for (uint32_t ply = 0; ply <= o->random_plies && played; ply++) {
            bough_status status = bough_record_play_random(b->record, &seed, &played, error);
            if (status)
                return status;
        }
        if (played)
            return bough_record_undo(b->record, error);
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

static bough_status make_move(board *b, int side, game_clock *clock, bool *in_time,
                              bough_error *error)
{
    const bough_search *control = &b->match->searches[side];
    bough_search search = *control;
    if (search.seed || search.level)
        search.seed = mix(search.seed + b->pair) | 1;
    if (control->clock_ms) {
        search.clock_ms = (uint32_t)(clock->microseconds / 1000 + 1);
        search.moves_to_go = clock->moves_to_go;
    }
    bough_line best = {.size = sizeof best};
    bough_status status = bough_engine_search(b->engines[side], b->record, &search, &best, error);
    if (status)
        return status;
    *in_time = !control->clock_ms || spend(clock, control, best.microseconds);
    return bough_record_play(b->record, best.move, error);
}

/* The first side plays as `first_player`. */
static bough_status play_game(board *b, int first_player, bough_error *error)
{
    int *half_points = &b->half_points[first_player];
    const match *m = b->match;
    game_clock clocks[2];
    for (int side = 0; side < 2; side++) {
        clocks[side] =
            (game_clock){m->searches[side].clock_ms * 1000LL, m->searches[side].moves_to_go};
        bough_engine_clear(b->engines[side], NULL);
    }
    bough_outcome outcome = {.size = sizeof outcome};
    bough_status status = set_up_opening(b, error);
    while (!status && !(status = bough_record_outcome(b->record, &outcome, error))) {
        if (outcome.ending || bough_record_plies(b->record) >= m->options.max_plies) {
            *half_points = outcome.winner < 0 ? 1 : 2 * (outcome.winner == first_player);
            break;
        }
        int player;
        bool in_time = true;
        status = bough_game_mover(&m->game, bough_record_state(b->record), &player, error);
        int side = player != first_player;
        if (!status)
            status = make_move(b, side, &clocks[side], &in_time, error);
        if (!in_time) {
            b->time_losses++;
            *half_points = 2 * side;
            break;
        }
    }
    return status;
}

static bool take_pair(void *member)
{
    board *b = member;
    uint32_t games = b->match->options.games;
    b->pair = b->match->pairs_begun++;
    b->time_losses = 0;
    return b->pair < games / 2 + games % 2;
}

static bough_status play_pair(void *member, bough_error *error)
{
    bough_status status = play_game(member, 0, error);
    return status ? status : play_game(member, 1, error);
}

static bough_status count_pair(void *member, bough_error *error)
{
    const board *b = member;
    match *m = b->match;
    bough_match_result *result = &m->result;
    for (int game = 0; game < 2; game++) {
        result->wins += b->half_points[game] == 2;
        result->draws += b->half_points[game] == 1;
        result->losses += b->half_points[game] == 0;
    }
    result->time_losses += b->time_losses;
    m->pairs[b->half_points[0] + b->half_points[1]]++;
    bough_rate_match(m->pairs, m->options.elo0, m->options.elo1, result);
    int answer = m->options.on_progress ? m->options.on_progress(m->options.user, result) : 0;
    return heed_progress(answer ? answer : m->options.stop_at_sprt && result->sprt, error);
}

static const routine playing_pairs = {take_pair, play_pair, count_pair};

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
    if (status || (status = check_reserved(o->reserved, "bough_match", error)) ||
        (status = read_side(m, 0, o->first, o->first_engine, error)) ||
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
    if (!o->openings)
        return bad_argument(error, "a match needs a start or openings");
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
        status = bough_crew_run(&playing_pairs, boards, sizeof *boards, m.options.threads, &memory,
                                error);
    for (uint32_t i = 0; i < m.options.threads; i++) {
        bough_engine_destroy(boards[i].engines[0]);
        bough_engine_destroy(boards[i].engines[1]);
        bough_record_destroy(boards[i].record);
    }
    bough_budget_release(&memory, boards);
    bough_struct_write(result, &m.result, sizeof m.result);
    return status;
}
