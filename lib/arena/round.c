#include "arena/round.h"

#include "base/system.h"
#include "engine/level.h"

enum { MATCH_OPENING_ATTEMPTS = 20 };

typedef struct game_clock {
    int64_t microseconds;
    uint32_t moves_to_go;
} game_clock;

/* Seats count round the table from the first side's. */
typedef struct table_game {
    match_worker *match_worker;
    int number; /* within the round */
    uint64_t luck;
    game_clock clocks[BOUGH_MAX_PLAYERS];
    bough_outcome outcome;
    bool is_over;
} table_game;

static const side *side_in(const match_worker *w, int seat)
{
    return &w->setup->sides[seat > 0];
}

static int seat_of(const table_game *g, int player)
{
    int players = (int)g->match_worker->setup->game.players;
    return players == 1 ? g->number : (player + players - g->number) % players;
}

bough_status bough_match_worker_init(match_worker *w, const match_setup *setup, bough_error *error)
{
    w->setup = setup;
    bough_status status = bough_record_create(&setup->game, setup->options.openings,
                                              setup->options.allocator, &w->record, error);
    for (int seat = 0; seat < games_in_round(&setup->game) && !status; seat++) {
        const side *s = side_in(w, seat);
        if (!s->chooser)
            status = bough_engine_create(s->game, &s->engine, &w->engines[seat], error);
    }
    return status;
}

void bough_match_worker_release(match_worker *w)
{
    for (int seat = 0; seat < BOUGH_MAX_PLAYERS; seat++)
        bough_engine_destroy(w->engines[seat]);
    bough_record_destroy(w->record);
}

/* Tries for an opening that does not end the game by itself. */
static bough_status set_up_opening(table_game *g, bough_error *error)
{
    match_worker *w = g->match_worker;
    const bough_match *o = &w->setup->options;
    const char *start = (const char *)o->openings +
                        (size_t)(w->round % o->opening_count) * w->setup->game.state_size;
    g->luck = mix(o->seed) + w->round;
    for (int attempt = 0; attempt < MATCH_OPENING_ATTEMPTS; attempt++) {
        bough_record_restart(w->record, start);
        bough_status status = w->setup->deals
                                  ? bough_record_deal(w->record, bough_random(&g->luck), error)
                                  : BOUGH_OK;
        if (status)
            return status;
        bool played = true;
        for (uint32_t ply = 0; ply <= o->random_plies && played; ply++) {
            if ((status = bough_record_roll(w->record, &g->luck, error)) ||
                (status = bough_record_play_random(w->record, &g->luck, &played, error)))
                return status;
        }
        if (played)
            return bough_record_undo(w->record, error);
    }
    bough_record_restart(w->record, start);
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

static bough_status ask_chooser(const match_worker *w, const side *s, bough_move *move,
                                bough_error *error)
{
    const bough_match *o = &w->setup->options;
    uint64_t seed = mix(mix(mix(o->seed + 1) + w->round) + bough_record_plies(w->record));
    int code = s->chooser(o->user, w->record, seed, move);
    return code < 0 ? bough_game_bad_return("a match's chooser", code, error) : BOUGH_OK;
}

static bough_status ask_engine(table_game *g, int seat, bough_move *move, bough_error *error)
{
    const match_worker *w = g->match_worker;
    bough_search search = side_in(w, seat)->search;
    if (search.seed || is_weakened(&search) || side_in(w, seat)->engine.book)
        search.seed = mix(search.seed + w->round) | 1;
    if (search.clock_ms) {
        search.clock_ms = (uint32_t)(g->clocks[seat].microseconds / 1000 + 1);
        search.moves_to_go = g->clocks[seat].moves_to_go;
    }
    bough_line best = {.size = sizeof best};
    bough_status status = bough_engine_search(w->engines[seat], w->record, &search, &best, error);
    *move = best.move;
    return status;
}

/* The player loses to everyone who could still have won. A lone one simply loses. */
static bough_status lose_on_time(table_game *g, int loser, bough_error *error)
{
    const bough_game *game = &g->match_worker->setup->game;
    const void *state = bough_record_state(g->match_worker->record);
    bool is_beaten = game->players == 1;
    for (int player = 0; player < (int)game->players; player++) {
        int can_win = player != loser && game->can_win ? game->can_win(game->user, state, player)
                                                       : player != loser;
        if (can_win < 0)
            return bough_game_bad_return("can_win", can_win, error);
        g->outcome.results[player] = can_win > 0;
        is_beaten |= can_win > 0;
    }
    g->outcome.results[loser] = -is_beaten;
    g->match_worker->result.time_losses++;
    g->is_over = true;
    return BOUGH_OK;
}

static bough_status make_move(table_game *g, bough_error *error)
{
    match_worker *w = g->match_worker;
    int player;
    bough_move move = 0;
    bough_status status =
        bough_game_mover(&w->setup->game, bough_record_state(w->record), &player, error);
    if (status || player == BOUGH_CHANCE)
        return status ? status : bough_record_roll(w->record, &g->luck, error);
    int seat = seat_of(g, player);
    const side *s = side_in(w, seat);
    uint64_t began = bough_now();
    status = s->chooser ? ask_chooser(w, s, &move, error) : ask_engine(g, seat, &move, error);
    if (!status && s->search.clock_ms && !spend(&g->clocks[seat], &s->search, bough_now() - began))
        status = lose_on_time(g, player, error);
    return status || g->is_over ? status : bough_record_play(w->record, move, error);
}

static bough_status play_match_game(table_game *g, bough_error *error)
{
    match_worker *w = g->match_worker;
    for (int seat = 0; seat < games_in_round(&w->setup->game); seat++) {
        const bough_search *control = &side_in(w, seat)->search;
        g->clocks[seat] = (game_clock){control->clock_ms * 1000LL, control->moves_to_go};
        if (w->engines[seat])
            bough_engine_clear(w->engines[seat], NULL);
    }
    bough_status status = set_up_opening(g, error);
    while (!status && !g->is_over &&
           !(status = bough_record_outcome(w->record, &g->outcome, error))) {
        g->is_over =
            g->outcome.ending || bough_record_plies(w->record) >= w->setup->options.max_plies;
        if (!g->is_over)
            status = bough_now() < w->setup->deadline ? make_move(g, error) : BOUGH_END;
    }
    return status;
}

static uint64_t digest_of(const bough_record *record)
{
    return hash_bytes(record->keys.data, sizeof(uint64_t) * ((size_t)record->plies + 1));
}

static void score_game(round_result *r, int number, const bough_score by_seat[], int seats)
{
    r->results[0] += (double)by_seat[0] / seats;
    for (int rival = 1; rival < seats; rival++) {
        r->half_points[number] += (by_seat[0] >= by_seat[rival]) + (by_seat[0] > by_seat[rival]);
        r->results[1] += (double)by_seat[rival] / seats / (seats - 1);
    }
}

bough_status bough_play_round(match_worker *w, bough_error *error)
{
    int players = (int)w->setup->game.players;
    int seats = games_in_round(&w->setup->game);
    bough_score by_seat[BOUGH_MAX_PLAYERS] = {0};
    w->result = (round_result){0};
    for (int number = 0; number < seats; number++) {
        table_game g = {.match_worker = w, .number = number, .outcome.size = sizeof g.outcome};
        bough_status status = play_match_game(&g, error);
        if (status)
            return status;
        w->result.digest = mix(w->result.digest + digest_of(w->record));
        for (int player = 0; player < players; player++)
            by_seat[seat_of(&g, player)] = g.outcome.results[player];
        if (players > 1)
            score_game(&w->result, number, by_seat, seats);
    }
    for (int number = 0; players == 1 && number < seats; number++)
        score_game(&w->result, number, by_seat, seats);
    return BOUGH_OK;
}
