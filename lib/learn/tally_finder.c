#include "learn/tally_finder.h"

#include "base/layout.h"

#include <stdlib.h>

enum { TALLIED_GAMES = 32, LONGEST_TALLIED_GAME = 5000 };

typedef struct tally_finder {
    rules *rules;
    const void *start;
    uint64_t random;
    uint8_t *state, *twin;
    bough_move *moves, *twin_moves;
    uint32_t *weights;
    /* For each byte, the widths of the numbers that end there and have been large. */
    uint8_t *large;
    uint8_t *endings;
    bough_score results[TALLIED_GAMES][BOUGH_MAX_PLAYERS];
} tally_finder;

static tally_finder *lay_out_tally_finder(layout *l, const rules *r)
{
    tally_finder parts = {0};
    tally_finder *f = carve(l, sizeof *f);
    parts.state = carve(l, r->stride);
    parts.twin = carve(l, r->stride);
    parts.moves = carve(l, sizeof *parts.moves * r->game.max_moves);
    parts.twin_moves = carve(l, sizeof *parts.moves * r->game.max_moves);
    parts.weights = carve(l, sizeof *parts.weights * r->game.max_moves);
    parts.large = carve(l, r->stride);
    parts.endings = carve(l, r->stride * TALLIED_GAMES);
    if (f)
        *f = parts;
    return f;
}

static int draw_any_move(tally_finder *f, bough_move *move)
{
    return bough_rules_draw_move(f->rules, f->state, f->moves, f->weights, &f->random, move);
}

/* Whether the number needs more than half of its bytes. */
static bool is_large(int64_t number, uint32_t width)
{
    return width > 1 && llabs(number) >> 4 * width;
}

static void note_large_numbers(tally_finder *f)
{
    for (uint32_t width = 2; width <= 4; width *= 2)
        for (uint32_t end = width; end <= f->rules->game.state_size; end += width)
            if (is_large(number_ending_at(f->state, end, width), width))
                f->large[end - 1] |= (uint8_t)width;
}

static bool play_to_the_end(tally_finder *f, int game)
{
    rules *r = f->rules;
    bough_move move;
    memcpy(f->state, f->start, r->game.state_size);
    for (int ply = 0; draw_any_move(f, &move); ply++) {
        if (ply == LONGEST_TALLIED_GAME)
            return false;
        rules_play(r, f->state, move);
        note_large_numbers(f);
    }
    copy_state(f->endings + r->stride * (size_t)game, f->state, r->stride);
    for (int player = 0; player < (int)r->game.players && !r->stopped; player++)
        f->results[game][player] = rules_result(r, f->state, player);
    return !r->stopped;
}

/* A number that is large only before the end is two things that lie side by side. */
static bool can_end_at(const tally_finder *f, uint32_t end, uint32_t width)
{
    bool varies = false;
    bool ends_large = false;
    for (size_t game = 0; end && game < TALLIED_GAMES; game++) {
        int64_t number = number_ending_at(f->endings + f->rules->stride * game, end, width);
        varies |= number != number_ending_at(f->endings, end, width);
        ends_large |= is_large(number, width);
    }
    return !end || (varies && (ends_large || !(f->large[end - 1] & width)));
}

static bool gives_every_result(const tally_finder *f, const tally *t, int player)
{
    size_t game = 0;
    while (game < TALLIED_GAMES &&
           tally_of(t, f->endings + f->rules->stride * game, player) == f->results[game][player])
        game++;
    return game == TALLIED_GAMES;
}

static bool find_numbers(const tally_finder *f, tally *t, int player)
{
    uint32_t *ends = t->ends[player];
    size_t size = f->rules->game.state_size;
    for (ends[0] = 0; ends[0] <= size; ends[0] += t->width) {
        if (!can_end_at(f, ends[0], t->width))
            continue;
        for (ends[1] = 0; ends[1] <= size; ends[1] += t->width)
            if (ends[0] != ends[1] && gives_every_result(f, t, player) &&
                can_end_at(f, ends[1], t->width))
                return true;
    }
    return false;
}

/* Each ply is also played in a twin whose tally is the start's. */
static bool play_depends_on(tally_finder *f, const tally *t)
{
    rules *r = f->rules;
    int players = (int)r->game.players;
    bough_move move;
    memcpy(f->state, f->start, r->game.state_size);
    for (int ply = 0; ply < LONGEST_TALLIED_GAME && !r->stopped; ply++) {
        int count = draw_any_move(f, &move);
        copy_state(f->twin, f->state, r->stride);
        copy_tally(t, f->twin, f->start, players);
        if (r->stopped || rules_open_moves(r, f->twin, f->twin_moves) != count ||
            memcmp(f->moves, f->twin_moves, sizeof move * (size_t)count) != 0)
            return true;
        if (count == 0)
            return false;
        rules_play(r, f->state, move);
        rules_play(r, f->twin, move);
        copy_tally(t, f->twin, f->state, players);
        if (memcmp(f->twin, f->state, r->game.state_size) != 0)
            return true;
    }
    return true;
}

/* Good play scores more than random play, so the widest numbers that fit are taken. */
static tally find_in_endings(tally_finder *f)
{
    int players = (int)f->rules->game.players;
    for (int game = 0; game < TALLIED_GAMES; game++)
        if (!play_to_the_end(f, game))
            return (tally){0};
    for (uint32_t width = 4; width > 0; width /= 2) {
        tally t = {.width = width, .is_unseen = true};
        int player = 0;
        while (player < players && find_numbers(f, &t, player))
            player++;
        for (int game = 0; player == players && game < TALLIED_GAMES && t.is_unseen; game++)
            t.is_unseen = !play_depends_on(f, &t);
        if (player == players)
            return t;
    }
    return (tally){0};
}

bough_status bough_find_tally(rules *r, const void *start, tally *found, budget *memory,
                              bough_error *error)
{
    layout measured = {0};
    lay_out_tally_finder(&measured, r);
    tally_finder *f =
        lay_out_tally_finder(&(layout){.block = bough_budget_take(memory, measured.used)}, r);
    if (!f)
        return out_of_memory(error, "learning");
    f->rules = r;
    f->start = start;
    *found = find_in_endings(f);
    bough_budget_release(memory, f);
    return r->failed ? bough_rules_status(r, error) : BOUGH_OK;
}
