/* Plays rounds of games between two sides, on several threads. */
#include "arena/elo.h"
#include "arena/round.h"
#include "base/job_group.h"
#include "base/sized.h"
#include "engine/level.h"

enum {
    DEFAULT_GAMES = 100,
    DEFAULT_MATCH_RANDOM_PLIES = 4,
    DEFAULT_MATCH_PLIES = 1000,
    DEFAULT_ELO1 = 10,
    MOST_REMEMBERED = 1 << 20 /* rounds */
};

typedef struct match {
    match_setup setup;
    uint32_t rounds;

    /* Guarded by the job group's lock. */
    uint32_t rounds_begun, rounds_counted;
    uint64_t *digests; /* a hash set of the rounds so far */
    size_t digest_room;
    match_totals totals;
    bough_match_result result;
} match;

typedef struct umpire {
    match *match;
    match_worker worker;
} umpire;

static bool take_round(void *member)
{
    umpire *u = member;
    u->worker.round = u->match->rounds_begun++;
    return u->worker.round < u->match->rounds;
}

static bough_status play_round(void *member, bough_error *error)
{
    return bough_play_round(&((umpire *)member)->worker, error);
}

static bool is_new(match *m, uint64_t digest)
{
    size_t at = digest % m->digest_room;
    for (digest |= 1; m->digests[at] && m->digests[at] != digest;)
        at = (at + 1) % m->digest_room;
    bool seen = m->digests[at];
    if (m->totals.distinct < MOST_REMEMBERED)
        m->digests[at] = digest;
    return !seen;
}

static void count_games(match *m, const round_result *r)
{
    bough_match_result *result = &m->result;
    int games = games_in_round(&m->setup.game);
    int half_points = 0;
    for (int game = 0; game < games; game++) {
        result->wins += r->half_points[game] > games - 1;
        result->draws += r->half_points[game] == games - 1;
        result->losses += r->half_points[game] < games - 1;
        half_points += r->half_points[game];
    }
    m->rounds_counted++;
    m->totals.rounds[half_points]++;
    result->time_losses += r->time_losses;
    result->first_result += (r->results[0] - result->first_result) / m->rounds_counted;
    result->second_result += (r->results[1] - result->second_result) / m->rounds_counted;
}

/* Dice, deals and mixed strategies make games differ without any random moves. */
static bool varies_by_itself(const bough_game *game)
{
    return has_chance(game) || has_secrets(game) || game->deal;
}

/* A round that repeats another is no new evidence. If luck drew its opening, it still shows how
 * often that comes up, and so counts towards the score. */
static bough_status count_round(void *member, bough_error *error)
{
    const umpire *u = member;
    match *m = u->match;
    const bough_match *o = &m->setup.options;
    bool fresh = is_new(m, u->worker.result.digest);
    m->totals.distinct += fresh;
    m->result.repeated += fresh ? 0 : (uint64_t)games_in_round(&m->setup.game);
    if (fresh || o->random_plies || varies_by_itself(&m->setup.game))
        count_games(m, &u->worker.result);
    bough_rate_match(&m->totals, o->elo0, o->elo1, &m->result);
    int answer = o->on_progress ? o->on_progress(o->user, &m->result) : 0;
    return heed_progress(answer ? answer : o->stop_at_sprt && m->result.sprt, error);
}

static const job_callbacks playing_rounds = {take_round, play_round, count_round};

static bough_status read_side(side *s, const bough_match *o, const bough_search *search,
                              const bough_engine_options *engine, bough_error *error)
{
    bough_engine_options *e = &s->engine;
    const bough_search *r = &s->search;
    bough_status status = bough_struct_read(&s->search, sizeof *r, search, "bough_search", error);
    if (status || (status = bough_struct_read(e, sizeof *e, engine, "bough_engine_options", error)))
        return status;
    e->size = sizeof *e;
    if (!e->allocator)
        e->allocator = o->allocator;
    if (s->chooser || r->depth || r->nodes || r->milliseconds || r->clock_ms || is_weakened(r))
        return BOUGH_OK;
    return bad_argument(error, "each side of a match needs a limit on its search");
}

static void fill_in_defaults(bough_match *o, const bough_game *game, const void *start)
{
    if (!o->opening_count) {
        o->openings = start;
        o->opening_count = 1;
        if (!o->random_plies && !varies_by_itself(game))
            o->random_plies = DEFAULT_MATCH_RANDOM_PLIES;
    }
    o->games = o->games ? o->games : DEFAULT_GAMES;
    o->max_plies = o->max_plies ? o->max_plies : DEFAULT_MATCH_PLIES;
    o->threads = o->threads ? o->threads : 1;
    if (o->elo0 == 0 && o->elo1 == 0)
        o->elo1 = DEFAULT_ELO1;
}

static bough_status read_match_options(match_setup *setup, const void *start,
                                       const bough_match *options, bough_error *error)
{
    bough_match *o = &setup->options;
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_match", error);
    setup->sides[0] = (side){.game = &setup->game, .chooser = o->first_chooser};
    setup->sides[1] = (side){.game = o->second_game ? o->second_game : &setup->game,
                             .chooser = o->second_chooser};
    if (status || (status = check_reserved(o->reserved | o->reserved2, "bough_match", error)) ||
        (status = read_side(&setup->sides[0], o, o->first, o->first_engine, error)) ||
        (status = read_side(&setup->sides[1], o, o->second, o->second_engine, error)))
        return status;
    setup->deals = (setup->game.redeal || setup->game.deal) && !o->opening_count;
    fill_in_defaults(o, &setup->game, start);
    if (!o->openings)
        return bad_argument(error, "a match needs a start or openings");
    if (o->threads > BOUGH_MAX_THREADS)
        return bad_argument(error, "a match has at most 256 threads");
    return o->elo0 < o->elo1 ? BOUGH_OK : bad_argument(error, "elo0 must be below elo1");
}

static bough_status play_rounds(match *m, umpire *umpires, budget *memory, bough_error *error)
{
    uint32_t threads = m->setup.options.threads;
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < threads && !status; i++) {
        umpires[i].match = m;
        status = bough_match_worker_init(&umpires[i].worker, &m->setup, error);
    }
    if (!status)
        status =
            bough_job_group_run(&playing_rounds, umpires, sizeof *umpires, threads, memory, error);
    for (uint32_t i = 0; i < threads; i++)
        bough_match_worker_release(&umpires[i].worker);
    return status;
}

bough_status bough_play_match_until(uint64_t deadline, const bough_game *game, const void *start,
                                    const bough_match *options, bough_match_result *result,
                                    bough_error *error)
{
    match m = {.setup.deadline = deadline, .result.size = sizeof m.result};
    const bough_match *o = &m.setup.options;
    budget memory;
    bough_status status = bough_game_adopt(&m.setup.game, game, error);
    if (status || (status = check_output(result, "bough_match_result", error)) ||
        (status = read_match_options(&m.setup, start, options, error)) ||
        (status = bough_budget_init(&memory, o->allocator, 0, error)))
        return status;
    int games = games_in_round(&m.setup.game);
    m.rounds = (o->games - 1) / (uint32_t)games + 1;
    m.totals.at_stake = 2 * games * (games - 1);
    m.digest_room = 2 * (size_t)min_u64(m.rounds, MOST_REMEMBERED);
    m.digests = bough_budget_take(&memory, sizeof *m.digests * m.digest_room);
    umpire *umpires = bough_budget_take(&memory, sizeof *umpires * o->threads);
    status = umpires && m.digests ? play_rounds(&m, umpires, &memory, error)
                                  : out_of_memory(error, "a match");
    bough_budget_release(&memory, umpires);
    bough_budget_release(&memory, m.digests);
    bough_struct_write(result, &m.result, sizeof m.result);
    return status;
}

bough_status bough_play_match(const bough_game *game, const void *start, const bough_match *options,
                              bough_match_result *result, bough_error *error)
{
    return bough_play_match_until(UINT64_MAX, game, start, options, result, error);
}
