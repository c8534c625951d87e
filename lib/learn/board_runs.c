/* Finds the cells in a state: a run of bytes or of integers with a few values, or else bitboards.
 * A cell changes now and then. What changes at most moves is a turn, a counter or a hash. */
#include "learn/board_finder.h"

enum {
    FEWEST_CELLS = 8,
    SURE_CELLS = 24,      /* the bytes of bitboards never make so long a run */
    BUSIEST_PERCENT = 45, /* of the moves, that may change one cell */
    LONGEST_GAP = 24,     /* places that never change, such as a border */
    RUN_MARGIN = 2        /* places before the first that changes, which may be cells too */
};

typedef struct cell_run {
    size_t first, last, step; /* in bytes */
    int cells;
} cell_run;

static int values_of(const byte_history *h)
{
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += count_bits(h->values[i]);
    return count;
}

static bool is_busy(const board_finder *f, uint32_t changes)
{
    return (uint64_t)changes * 100 > (uint64_t)f->plies * BUSIEST_PERCENT;
}

/* The other bytes of an integer change only with its first. */
static bool may_be_cell(const board_finder *f, size_t at, size_t step)
{
    const byte_history *h = &f->bytes[at];
    for (size_t i = 1; i < step; i++)
        if (h[i].lone_changes[step / 4])
            return false;
    return values_of(h) <= MOST_FOUND_KINDS && !is_busy(f, h->changes);
}

/* Whether the byte is the upper part of an integer that may be a cell. */
static bool is_upper_byte(const board_finder *f, size_t at, size_t size)
{
    return at % size && !f->bytes[at].lone_changes[size / 4] &&
           !is_busy(f, f->bytes[at - at % size].changes);
}

static bool is_cell(const board_finder *f, size_t at)
{
    return f->bytes[at].early_changes && !is_upper_byte(f, at, 2) && !is_upper_byte(f, at, 4);
}

/* Of equal runs the one with the longest step is kept, which has no gaps. Of those with one step
 * the first is, since arrays that are worked out from a board usually follow it. */
static cell_run longest_run(const board_finder *f)
{
    cell_run best = {0};
    for (size_t step = 1; step <= 4; step *= 2) {
        cell_run run = {0};
        for (size_t at = 0; at + step <= f->rules->game.state_size; at += step) {
            if (!may_be_cell(f, at, step) || at - run.last > LONGEST_GAP * step)
                run.cells = 0;
            if (!may_be_cell(f, at, step) || !is_cell(f, at))
                continue;
            run = (cell_run){run.cells ? run.first : at, at, step, run.cells + 1};
            bool follows_best = step == best.step && run.first != best.first;
            best = run.cells >= best.cells + follows_best * (1 + best.cells / 8) ? run : best;
        }
    }
    return best;
}

/* A counter beside the board has values that hardly any cell has. */
static bool is_stranger(const board_finder *f, const cell_run *run, size_t at)
{
    for (int value = 0; value < 256; value++) {
        int holders = 0;
        for (size_t other = run->first; other <= run->last; other += run->step)
            holders += (int)(f->bytes[other].values[value / 64] >> value % 64 & 1);
        if ((f->bytes[at].values[value / 64] >> value % 64 & 1) && 6 * holders < run->cells + 6)
            return true;
    }
    return !f->bytes[at].early_changes;
}

static int find_bytes(const board_finder *f, board_layout *b, bool *changes)
{
    cell_run run = longest_run(f);
    while (run.cells && run.first < run.last && is_stranger(f, &run, run.first))
        run.first += run.step;
    while (run.cells && run.first < run.last && is_stranger(f, &run, run.last))
        run.last -= run.step;
    if (!run.cells)
        return 0;
    size_t offset = run.first - (size_t)min_u64(run.first / run.step, RUN_MARGIN) * run.step;
    int cells = 0;
    *b = (board_layout){.source = IN_BYTES, .offset = (uint32_t)offset, .step = (uint32_t)run.step};
    for (size_t at = run.first; at <= run.last && (at - offset) / run.step < MOST_PLACES;
         at += run.step)
        cells += changes[(at - offset) / run.step] = f->bytes[at].early_changes;
    return cells;
}

/* Bitboards of "mine" and "theirs" trade places at each move, so they are calm only over two. */
static bool is_busy_bit(const board_finder *f, const byte_history *h, int bit)
{
    uint32_t over_two = h->two_ply_bit_changes[bit];
    return is_busy(f, h->bit_changes[bit]) && (!over_two || 3 * over_two > h->bit_changes[bit]);
}

/* In a row of counters the low bits of the bytes change far more often than the higher ones. */
static bool is_bitboard(const board_finder *f, size_t at, size_t size)
{
    int cells = 0;
    uint64_t changes[8] = {0};
    if (at + size > f->rules->game.state_size)
        return false;
    for (const byte_history *h = f->bytes + at; h < f->bytes + at + size; h++)
        for (int bit = 0; bit < 8; bit++) {
            cells += h->bit_changes[bit] > 0;
            changes[bit] += h->bit_changes[bit];
            if (is_busy_bit(f, h, bit))
                return false;
        }
    return cells >= FEWEST_CELLS && changes[0] + changes[1] < 4 * (changes[4] + changes[5]);
}

/* Counts each value of the run's places in the samples, and returns how many occur. */
static int count_values(const board_finder *f, board_layout row, const bool *changes,
                        uint32_t counts[256])
{
    uint8_t places[PLACES_ROOM];
    int values = 0;
    row.height = 1;
    for (row.width = MOST_PLACES; row.width > 1 && !changes[row.width - 1];)
        row.width--;
    memset(counts, 0, 256 * sizeof *counts);
    for (size_t i = 0; i < f->sample_count; i++) {
        bough_read_board(&row, &f->rules->game, f->samples + i * f->rules->stride, 0, places);
        for (size_t place = 0; place < row.width; place++)
            values += changes[place] && counts[places[place]]++ == 0;
    }
    return values;
}

static int mark_changing_bits(const board_finder *f, const board_layout *b, bool *changes)
{
    int cells = 0;
    memset(changes, 0, MOST_PLACES);
    for (size_t place = 0; place < 8 * (size_t)b->step; place++) {
        for (size_t i = 0; i < b->bitboards; i++)
            changes[place] |=
                f->bytes[b->offset + i * b->step + place / 8].bit_changes[place % 8] > 0;
        cells += changes[place];
    }
    return cells;
}

/* Bitboards that lie over each other rightly show the fewest combinations of bits, since two pieces
 * do not share a cell. It is enough if the first two never do. A lone one is the last resort. */
static int find_bitboards(const board_finder *f, board_layout *best, bool *changes)
{
    int fewest = INT32_MAX;
    uint32_t counts[256];
    for (uint32_t size = 4; size <= 64; size += size < 8 ? 4 : 8) {
        board_layout b = {.source = IN_BITBOARDS, .step = size};
        while (b.offset < f->rules->game.state_size && !is_bitboard(f, b.offset, size))
            b.offset += size < 8 ? 4 : 8;
        while (b.bitboards < MOST_BITBOARDS && is_bitboard(f, b.offset + b.bitboards * size, size))
            b.bitboards++;
        if (!b.bitboards || !mark_changing_bits(f, &b, changes))
            continue;
        board_layout pair = b;
        pair.bitboards = b.bitboards > 1 ? 2 : 1;
        int values = count_values(f, b, changes, counts);
        int rank = count_values(f, pair, changes, counts) == 3 ? 3
                   : values < 1 << b.bitboards                 ? values
                                                               : 256 + values;
        *best = rank < fewest ? b : *best;
        fewest = min_int(fewest, rank);
    }
    return fewest < INT32_MAX ? mark_changing_bits(f, best, changes) : 0;
}

/* The commonest values become the kinds. The first counts as empty, and so do any that are left. */
static void name_kinds(board_finder *f)
{
    uint32_t counts[256];
    int values = count_values(f, f->run, f->changes, counts);
    for (; (int)f->run.kinds < min_int(values, MOST_FOUND_KINDS); f->run.kinds++) {
        int commonest = 0;
        for (int value = 1; value < 256; value++)
            commonest = counts[value] > counts[commonest] ? value : commonest;
        f->run.values[f->run.kinds] = (uint8_t)commonest;
        counts[commonest] = 0;
    }
}

bool bough_find_run(board_finder *f)
{
    board_layout bitboards = {0};
    bool changing_bits[MOST_PLACES];
    int cells = find_bytes(f, &f->run, f->changes);
    int bits = find_bitboards(f, &bitboards, changing_bits);
    /* An integer of -1 looks like a bitboard, and so does an array of indices beside the board. */
    if (bits > 2 * cells && cells < SURE_CELLS) {
        f->run = bitboards;
        memcpy(f->changes, changing_bits, sizeof changing_bits);
    }
    if (max_int(cells, bits) < FEWEST_CELLS)
        return false;
    for (f->first = 0; !f->changes[f->first];)
        f->first++;
    for (f->last = MOST_PLACES - 1; !f->changes[f->last];)
        f->last--;
    name_kinds(f);
    return f->run.kinds > 1;
}
