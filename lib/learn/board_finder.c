#include "learn/board_finder.h"

#include <math.h>
#include <stdio.h>

enum {
    WATCHED_GAMES = 200,
    WATCHED_PLIES = 12000,
    LONGEST_WATCHED_GAME = 400,
    SAMPLE_BYTES = 1 << 17,
    FEWEST_SAMPLES = 128,
    PLIES_PER_SAMPLE = 11,
    NARROWEST = 3,
    WIDEST = 40,
    MOST_STRAYS = 2, /* places at each end of a run that may be no cells */
    TRIAL_GAMES = 4,
    CONFIRMING_GAMES = 24
};

/* What each kind of evidence for a width is worth, and how much a grid needs. */
static const double full_rectangle = 3, per_stray = -0.15, best_neighbours = 2, half_turn = 0.5,
                    reflection = 3, enough_evidence = 2.2;

int bough_play_any_move(board_finder *f, bough_move *move)
{
    rules *r = f->rules;
    int count = bough_rules_draw_move(r, f->state, f->moves, f->weights, &f->random, move);
    if (count)
        rules_play(r, f->state, *move);
    return count;
}

/* `twin` is the state before the move, and `child` the one before that. */
static void note_changed_bytes(board_finder *f, bool goes_on)
{
    const unsigned char *earlier = f->child;
    const unsigned char *before = f->twin;
    const unsigned char *after = f->state;
    for (size_t at = 0; at < f->rules->game.state_size; at++) {
        byte_history *h = &f->bytes[at];
        for (unsigned bits = earlier[at] ^ after[at]; bits; bits &= bits - 1)
            h->two_ply_bit_changes[lowest_bit(bits)]++;
        if (before[at] == after[at])
            continue;
        h->values[before[at] / 64] |= (uint64_t)1 << before[at] % 64;
        h->values[after[at] / 64] |= (uint64_t)1 << after[at] % 64;
        h->changes++;
        h->early_changes += goes_on;
        h->lone_changes[0] += before[at - at % 2] == after[at - at % 2];
        h->lone_changes[1] += before[at - at % 4] == after[at - at % 4];
        for (unsigned bits = before[at] ^ after[at]; bits; bits &= bits - 1)
            h->bit_changes[lowest_bit(bits)]++;
    }
    f->plies++;
}

static void watch_random_game(board_finder *f)
{
    rules *r = f->rules;
    memcpy(f->state, f->start, r->game.state_size);
    copy_state(f->twin, f->state, r->stride);
    for (int ply = 1, goes_on = true; goes_on && ply < LONGEST_WATCHED_GAME; ply++) {
        copy_state(f->child, f->twin, r->stride);
        copy_state(f->twin, f->state, r->stride);
        if (!bough_play_any_move(f, &(bough_move){0}) || r->stopped)
            return;
        goes_on = rules_open_moves(r, f->state, f->moves) > 0;
        note_changed_bytes(f, goes_on);
        if ((f->plies % PLIES_PER_SAMPLE == 0 || !goes_on) && f->sample_count < f->sample_room)
            copy_state(f->samples + f->sample_count++ * r->stride, f->state, r->stride);
    }
}

/* How well a cell is predicted from the one before it and the one so many places back: the mean
 * logarithm of the chance that the first half of the samples gives to the second. */
static double predictability(board_finder *f, size_t back)
{
    uint8_t places[PLACES_ROOM], kind_of[256] = {0};
    uint32_t totals[MOST_FOUND_KINDS][MOST_FOUND_KINDS + 1] = {{0}};
    uint32_t(*held_out)[MOST_FOUND_KINDS + 1][MOST_FOUND_KINDS] = f->neighbours + MOST_FOUND_KINDS;
    board_layout row = f->run;
    double sum = 0;
    double count = 1;
    row.width = (uint32_t)f->last + 1;
    row.height = 1;
    for (uint32_t kind = 0; kind < row.kinds; kind++)
        kind_of[row.values[kind]] = (uint8_t)kind;
    memset(f->neighbours, 0, sizeof *f->neighbours * 2 * MOST_FOUND_KINDS);
    for (size_t i = 0; i < f->sample_count; i++) {
        bool is_held_out = 2 * i >= f->sample_count;
        bough_read_board(&row, &f->rules->game, f->samples + i * f->rules->stride, 0, places);
        for (size_t at = f->first + 1; at <= f->last; at++) {
            int beside = kind_of[places[at - 1]];
            int behind =
                at >= back && f->changes[at - back] ? kind_of[places[at - back]] : MOST_FOUND_KINDS;
            (is_held_out ? held_out : f->neighbours)[beside][behind][kind_of[places[at]]] +=
                f->changes[at];
            totals[beside][behind] += f->changes[at] && !is_held_out;
        }
    }
    for (int i = 0; i < MOST_FOUND_KINDS * (MOST_FOUND_KINDS + 1); i++)
        for (uint32_t kind = 0; kind < row.kinds; kind++) {
            int beside = i % MOST_FOUND_KINDS;
            int behind = i / MOST_FOUND_KINDS;
            double times = held_out[beside][behind][kind];
            count += times;
            sum += times > 0 ? times * log((f->neighbours[beside][behind][kind] + 1.0) /
                                           (totals[beside][behind] + row.kinds))
                             : 0;
        }
    return sum / count;
}

/* From 0 to 1 for each stride. Distant cells agree too, as the board fills, so only what stands
 * out from the nearby strides counts. */
static void weigh_neighbours(board_finder *f, double evidence[WIDEST + 1])
{
    double known[WIDEST + 3] = {0};
    double most = 0.02; /* less than this may be noise */
    for (size_t back = 1; back < COUNT_OF(known) && back < f->last - f->first; back++)
        known[back] = predictability(f, back);
    for (size_t stride = NARROWEST; stride <= WIDEST && stride + 2 < f->last - f->first; stride++) {
        double diagonals = (known[stride - 1] + known[stride + 1]) / 2;
        evidence[stride] = fmax(0, (known[stride] + diagonals) / 2 - known[stride + 2]);
        most = fmax(most, evidence[stride]);
    }
    for (size_t stride = NARROWEST; stride <= WIDEST; stride++)
        evidence[stride] /= most;
}

/* Lays a rectangle from `lead` over the places up to `last`, and says how well it fits. Files
 * that never change are left out at the right. */
static double fit_rectangle(const board_finder *f, board_layout *b, size_t last)
{
    double inside = 0;
    double strays = 0;
    b->width = 0;
    b->height = (uint32_t)((last - b->lead) / b->stride + 1);
    for (size_t at = f->first; at <= f->last; at++) {
        bool is_inside = at >= b->lead && at <= last;
        inside += f->changes[at] && is_inside;
        strays += f->changes[at] && !is_inside;
        if (f->changes[at] && is_inside)
            b->width = (uint32_t)max_int((int)b->width, (int)((at - b->lead) % b->stride) + 1);
    }
    if (b->width < NARROWEST || b->height < NARROWEST || !bough_board_fits(b, &f->rules->game))
        return -INFINITY;
    /* Where pieces stand only on dark squares, half of the cells are all that there are. */
    double filled = inside / (b->width * b->height);
    double fit = fmax(1 - 4 * (1 - filled), 0.6 - 4 * fabs(filled - 0.5));
    return full_rectangle * fmax(fit, filled - 0.5) + per_stray * strays -
           fabs(log((double)b->width / b->height));
}

static double best_rectangle(const board_finder *f, uint32_t stride, board_layout *best)
{
    double highest = -INFINITY;
    board_layout b = f->run;
    b.stride = stride;
    for (b.lead = (uint32_t)(f->first - min_u64(f->first, stride - 1));
         b.lead <= f->first + MOST_STRAYS; b.lead++)
        for (size_t strays = 0; strays <= MOST_STRAYS; strays++) {
            double fit = fit_rectangle(f, &b, f->last - strays);
            *best = fit > highest ? b : *best;
            highest = fmax(highest, fit);
        }
    return highest;
}

/* Cells that lie in no grid make one row, which still gives counts and pairs. Any set of things may
 * be kept as bits, so a lone bitboard must show a symmetry to count as a grid. */
static board_layout choose_layout(board_finder *f)
{
    double neighbours[WIDEST + 1] = {0};
    double highest = enough_evidence + (f->run.bitboards == 1 ? reflection : 0);
    board_layout best = f->run;
    best.lead = (uint32_t)f->first;
    best.width = best.stride = (uint32_t)min_u64(f->last - f->first + 1, LONGEST_SIDE);
    best.height = 1;
    weigh_neighbours(f, neighbours);
    for (uint32_t stride = NARROWEST; stride <= WIDEST; stride++) {
        board_layout b;
        double evidence = best_rectangle(f, stride, &b) + best_neighbours * neighbours[stride];
        if (evidence + reflection <= highest)
            continue;
        uint32_t symmetries = bough_find_symmetries(f, &b, TRIAL_GAMES);
        if (symmetries > 1)
            evidence +=
                symmetries == (1 | 1 << (FLIPS_FILES | FLIPS_RANKS)) ? half_turn : reflection;
        best = evidence > highest ? b : best;
        highest = fmax(highest, evidence);
    }
    return best;
}

static board_layout find_in_state(board_finder *f)
{
    for (int games = 0; games < WATCHED_GAMES && f->plies < WATCHED_PLIES; games++)
        watch_random_game(f);
    return bough_find_run(f) ? choose_layout(f) : (board_layout){0};
}

static board_finder *lay_out_finder(layout *l, const rules *r, bool watches)
{
    board_finder parts = {.sample_room = watches ? FEWEST_SAMPLES + SAMPLE_BYTES / r->stride : 0};
    board_finder *f = carve(l, sizeof *f);
    parts.state = carve(l, r->stride);
    parts.twin = carve(l, r->stride);
    parts.child = carve(l, r->stride);
    parts.moves = carve(l, sizeof *parts.moves * r->game.max_moves);
    parts.twin_moves = carve(l, sizeof *parts.moves * r->game.max_moves);
    parts.weights = carve(l, sizeof *parts.weights * r->game.max_moves);
    parts.bytes = carve(l, watches ? sizeof *parts.bytes * r->stride : 0);
    parts.samples = carve(l, r->stride * parts.sample_room);
    parts.neighbours = carve(l, sizeof *parts.neighbours * 2 * MOST_FOUND_KINDS);
    if (f)
        *f = parts;
    return f;
}

/* The bytes of a state with hidden cards hold no board that a player could see. */
bough_status bough_find_board(rules *r, const void *start, board_layout *b, budget *memory,
                              bough_error *error)
{
    const bough_game *game = &r->game;
    bool watches = !game->cells && inputs_of(game) == FROM_BYTES && !game->redeal &&
                   game->state_size <= LARGEST_STATE_WITH_BOARD;
    layout measured = {0};
    *b = (board_layout){0};
    if (!watches && !game->cells)
        return BOUGH_OK;
    lay_out_finder(&measured, r, watches);
    board_finder *f =
        lay_out_finder(&(layout){.block = bough_budget_take(memory, measured.used)}, r, watches);
    if (!f)
        return out_of_memory(error, "learning");
    f->rules = r;
    f->start = start;
    *b = watches ? find_in_state(f) : bough_board_of_cells(game);
    if (b->source)
        b->symmetries = bough_find_symmetries(f, b, CONFIRMING_GAMES);
    bough_budget_release(memory, f);
    return r->failed ? bough_rules_status(r, error) : BOUGH_OK;
}

void bough_note_board(const board_layout *b, bough_note_fn on_note, void *user)
{
    char where[64] = "from cells()";
    int symmetries = count_bits(b->symmetries) - 1;
    if (b->source == IN_BYTES)
        snprintf(where, sizeof where, "at byte %u of the state", b->offset + b->lead * b->step);
    else if (b->source == IN_BITBOARDS)
        snprintf(where, sizeof where, "in %u bitboard%s at byte %u of the state", b->bitboards,
                 b->bitboards > 1 ? "s" : "", b->offset);
    if (b->source)
        bough_note(
            on_note, user,
            "learning patterns on a board of %u by %u %s, with %u kinds of cell and %d symmetr%s%s",
            b->width, b->height, where, b->kinds, symmetries, symmetries == 1 ? "y" : "ies",
            b->source == IN_CELLS ? "" : "; if that is wrong, give the cells callback");
    else
        bough_note(on_note, user,
                   "found no board in the state; if the game has one, give the cells callback");
}
