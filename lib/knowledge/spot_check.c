/* Checks that a database was built with these rules. A file's fingerprint shows most changes to the
 * rules. Beside it, and for files that have none, a few games are played to their ends, in which
 * every entry must agree with those that its moves lead to. */
#include "base/layout.h"
#include "game/fingerprint.h"
#include "knowledge/database.h"

#include <math.h>

enum {
    MOST_CHECKED_GAMES = 16,
    ENOUGH_POSITIONS = 256,
    MOST_AIMLESS_PLIES = 64,
    SLICES_PLAYED_OUT = 8, /* the smallest; a game in a large one would read all over the disk */
    POSITIONS_OF_A_SLICE = 4,
    SET_UP_ATTEMPTS = 1000
};

static spot_check *lay_out_check(layout *l, const bough_game *game)
{
    spot_check *c = carve(l, sizeof *c);
    void *state = carve(l, game->state_size);
    void *child = carve(l, game->state_size);
    void *sample = carve(l, game->state_size);
    bough_move *moves = carve(l, sizeof *moves * game->max_moves);
    uint32_t *weights = carve(l, sizeof *weights * game->max_moves);
    if (c)
        *c = (spot_check){
            .state = state, .child = child, .sample = sample, .moves = moves, .weights = weights};
    return c;
}

bool bough_spot_check_create(bough_database *d)
{
    layout measured = {0};
    lay_out_check(&measured, &d->game);
    d->check =
        lay_out_check(&(layout){.block = bough_budget_take(&d->memory, measured.used)}, &d->game);
    if (d->check)
        bough_mutex_init(&d->check->lock);
    return d->check;
}

/* One position's comparison with its children. */
typedef struct comparison {
    const bough_database *database;
    rules *rules;
    const database_file *blamed;
    bough_entry stored;
    int mover, viewer; /* whose value is compared */
    double best, weighted_sum, total_weight;
    int nearer_move;  /* any one that keeps the value and gets nearer the end, or -1 */
    int nearer_moves; /* how many it was drawn from */
} comparison;

static bool is_near(double a, double b)
{
    return fabs(a - b) <= 1e-6 * (1 + fabs(a));
}

static void disagree(const comparison *cmp)
{
    if (!cmp->rules->stopped)
        bough_database_file_disagrees(cmp->blamed, bough_rules_fail(cmp->rules));
}

/* False if it has no entry. That is a fault in a whole game, but another slice may be missing. */
static bool find_entry(const comparison *cmp, const void *state, bough_entry *entry)
{
    bough_error error;
    bough_status status = bough_database_find(cmp->database, state, entry, &error);
    if (status == BOUGH_END && !cmp->database->game.numbering)
        disagree(cmp);
    bool is_damaged =
        status == BOUGH_ERROR_INPUT; /* that is for the call that needs the entry to say */
    return status != BOUGH_END && !is_damaged && !bough_rules_check(cmp->rules, status, &error);
}

static bool weigh_move(comparison *cmp, int index)
{
    spot_check *c = cmp->database->check;
    rules *r = cmp->rules;
    bough_entry after = {0};
    rules_play_copy(r, c->state, c->moves[index], c->child);
    count_node(r);
    if (!find_entry(cmp, c->child, &after)) {
        /* Only a count is wanted, and the list of this position's moves is still needed. */
        if (r->stopped || (!rules_over(r, c->child) &&
                           r->game.moves(r->game.user, c->child, &(bough_move){0}, 1)))
            return false;
        after.expected[cmp->viewer] = rules_reward(r, c->child, cmp->viewer);
    }
    double worth = after.expected[cmp->viewer];
    cmp->best = fmax(cmp->best, worth);
    cmp->weighted_sum += c->weights[index] * worth;
    cmp->total_weight += c->weights[index];
    if (after.distance < cmp->stored.distance &&
        (cmp->mover == BOUGH_CHANCE || is_near(worth, cmp->stored.expected[cmp->viewer])) &&
        bough_random(&c->seed) % (uint64_t)++cmp->nearer_moves == 0)
        cmp->nearer_move = index;
    return !r->stopped;
}

/* Checks the current position, and returns the index of a move to go on with, or -1. */
static int check_position(const bough_database *d, rules *r, const database_file *blamed)
{
    spot_check *c = d->check;
    comparison cmp = {
        .database = d, .rules = r, .blamed = blamed, .best = -INFINITY, .nearer_move = -1};
    if (!find_entry(&cmp, c->state, &cmp.stored))
        return -1;
    cmp.mover = rules_player(r, c->state);
    cmp.viewer = cmp.mover == BOUGH_CHANCE ? 0 : cmp.mover;
    int count = rules_open_moves(r, c->state, c->moves);
    for (int player = 0; count == 0 && player < values_kept(&r->game); player++)
        if (!is_near(cmp.stored.expected[player], rules_reward(r, c->state, player)))
            disagree(&cmp);
    if (count == 0)
        return -1;
    for (int i = 0; i < count; i++)
        c->weights[i] = 1;
    if (cmp.mover == BOUGH_CHANCE)
        rules_chances(r, c->state, c->moves, count, c->weights);
    for (int i = 0; i < count; i++)
        if (c->weights[i] && !weigh_move(&cmp, i))
            return -1;
    if (!is_near(cmp.stored.expected[cmp.viewer],
                 cmp.mover == BOUGH_CHANCE ? cmp.weighted_sum / cmp.total_weight : cmp.best))
        disagree(&cmp);
    if (c->random_plies-- <= 0 && cmp.nearer_move >= 0)
        return cmp.nearer_move;
    uint32_t random = (uint32_t)(bough_random(&c->seed) >> 32);
    return c->aimless_plies-- > 0 ? outcome_at(c->weights, (uint64_t)cmp.total_weight, random) : -1;
}

/* A numbering's entries are for positions whose counters are at zero. */
static void reset_counters(const bough_database *d, rules *r, void *state)
{
    const catalogue *c = &d->catalogue;
    bough_error error;
    slice *s;
    uint64_t number;
    if (!bough_rules_check(r, find_slice(c, d->game.user, state, &s, &error), &error) && s &&
        !bough_rules_check(r, find_number(c, d->game.user, state, s, &number, &error), &error))
        checked(r, "set_up", c->numbering.set_up(d->game.user, s->about.id, number, state), 1,
                UINT8_MAX);
}

/* From one start, each game opens with more random moves than the last. All then head for the end.
 */
static void play_games(const bough_database *d, rules *r, const void *start,
                       const database_file *blamed)
{
    spot_check *c = d->check;
    while (!r->stopped && (c->is_in_a_game ||
                           (c->games < MOST_CHECKED_GAMES && c->positions < ENOUGH_POSITIONS))) {
        if (!c->is_in_a_game) {
            memcpy(c->state, start, r->game.state_size);
            c->random_plies = d->game.numbering ? 0 : 2 * c->games;
            c->games++;
            c->aimless_plies = MOST_AIMLESS_PLIES;
            c->is_in_a_game = true;
        }
        int index = check_position(d, r, blamed);
        if (r->stopped)
            break;
        c->positions++;
        if ((c->is_in_a_game = index >= 0))
            rules_play(r, c->state, c->moves[index]);
        if (c->is_in_a_game && d->game.numbering && !r->stopped)
            reset_counters(d, r, c->state);
    }
    if (r->failed) {
        c->games = c->positions = 0;
        c->is_in_a_game = false;
    }
}

/* 0 stands for none in a file. */
static uint64_t fingerprint_from(const bough_database *d, rules *r, const void *start)
{
    return bough_fingerprint(r, start, d->check->child, d->check->moves) | 1;
}

static void compare_fingerprint(const bough_database *d, rules *r, const void *start,
                                const database_file *f)
{
    if (f->summary.fingerprint && f->summary.fingerprint != fingerprint_from(d, r, start) &&
        !r->stopped)
        bough_database_file_disagrees(f, bough_rules_fail(r));
}

void bough_spot_check(const bough_database *d, rules *r, const void *state)
{
    spot_check *c = d->check;
    bough_mutex_lock(&c->lock);
    if (!c->has_passed) {
        bool is_first_try = !c->seed;
        c->seed |= is_first_try;
        if (is_first_try && identity_of(&r->game, state) == d->whole_game.summary.start)
            compare_fingerprint(d, r, state, &d->whole_game);
        play_games(d, r, state, &d->whole_game);
        c->seed *= !r->failed;
        c->has_passed = !r->stopped;
    }
    bough_mutex_unlock(&c->lock);
}

/* False if it finds no position. */
static bool set_up_sample(const bough_database *d, rules *r, const slice *s, uint64_t *seed)
{
    for (int i = 0; i < SET_UP_ATTEMPTS && !r->stopped; i++) {
        int weight = d->catalogue.numbering.set_up(
            d->game.user, s->about.id, bough_random(seed) % s->about.count, d->check->sample);
        if (checked(r, "set_up", weight, 0, UINT8_MAX))
            return true;
    }
    return false;
}

static void check_slice(const bough_database *d, rules *r, const slice *s, bool plays_out)
{
    spot_check *c = d->check;
    uint64_t seed = 0;
    int samples = plays_out || !s->file.summary.fingerprint ? POSITIONS_OF_A_SLICE : 0;
    if (set_up_sample(d, r, s, &seed))
        compare_fingerprint(d, r, c->sample, &s->file);
    for (; samples > 0 && set_up_sample(d, r, s, &seed); samples--) {
        c->games = MOST_CHECKED_GAMES - 1;
        c->positions = 0;
        if (plays_out) {
            play_games(d, r, c->sample, &s->file);
        } else {
            memcpy(c->state, c->sample, r->game.state_size);
            check_position(d, r, &s->file);
        }
    }
}

bough_status bough_check_slices(const bough_database *d, bough_error *error)
{
    rules r;
    bough_error failure = {0};
    bough_rules_init(&r, &d->game, NULL, NULL, &failure);
    for (uint32_t i = 0, built = 0; i < d->catalogue.count && !r.stopped; i++)
        if (is_built(slice_at(&d->catalogue, i)))
            check_slice(d, &r, slice_at(&d->catalogue, i), built++ < SLICES_PLAYED_OUT);
    return bough_rules_status(&r, error);
}

bough_status bough_database_fingerprint(const bough_database *d, const slice *s, const void *start,
                                        uint64_t *fingerprint, bough_error *error)
{
    rules r;
    bough_error failure = {0};
    bough_rules_init(&r, &d->game, NULL, NULL, &failure);
    *fingerprint = 1;
    if (!s || set_up_sample(d, &r, s, &(uint64_t){0}))
        *fingerprint = fingerprint_from(d, &r, s ? d->check->sample : start);
    return bough_rules_status(&r, error);
}
