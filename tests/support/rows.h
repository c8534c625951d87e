/* Four in a row, on any board, and with its cells laid out in the state in any of several ways. */
#ifndef TESTS_ROWS_H
#define TESTS_ROWS_H

#include "support/testing.h"

typedef struct rows_rules {
    int width, height;
    int offset, step, stride; /* in bytes, or with a step of 0 in two bitboards */
    bool has_gravity;
    bool has_dead_corner; /* that counts in no row */
} rows_rules;

typedef struct rows {
    uint8_t turn, plies, won;
    uint8_t bytes[253];
} rows;

static inline int owner_at(const rows_rules *r, const rows *s, int x, int y)
{
    int place = y * r->stride + x;
    if (x < 0 || y < 0 || x >= r->width || y >= r->height)
        return -1;
    if (r->step)
        return s->bytes[r->offset + place * r->step];
    const uint8_t *bits = &s->bytes[r->offset + place / 8];
    return (bits[0] >> place % 8 & 1) + 2 * (bits[8] >> place % 8 & 1);
}

static inline int rows_moves(void *user, const void *state, bough_move *out, int capacity)
{
    const rows_rules *r = user;
    int count = 0;
    for (int y = 0; y < r->height && !((const rows *)state)->won; y++)
        for (int x = 0; x < r->width; x++)
            if (!owner_at(r, state, x, y) && !(r->has_gravity && !owner_at(r, state, x, y - 1)))
                if (count++ < capacity)
                    out[count - 1] = (bough_move)y * 16 + (bough_move)x;
    return count;
}

static inline int run_length(const rows_rules *r, const rows *s, int x, int y, int dx, int dy)
{
    bool counts = owner_at(r, s, x, y) == s->turn + 1 && !(r->has_dead_corner && !x && y < 2);
    return counts ? 1 + run_length(r, s, x + dx, y + dy, dx, dy) : 0;
}

static inline int rows_play(void *user, void *state, bough_move move)
{
    const rows_rules *r = user;
    rows *s = state;
    int x = (int)move % 16;
    int y = (int)move / 16;
    int place = y * r->stride + x;
    if (r->step)
        s->bytes[r->offset + place * r->step] = s->turn + 1;
    else
        s->bytes[r->offset + 8 * s->turn + place / 8] |= 1 << place % 8;
    for (int way = 0; way < 4; way++)
        s->won |= run_length(r, s, x, y, way % 3 - 1, way / 3 - 1) +
                      run_length(r, s, x, y, 1 - way % 3, 1 - way / 3) >
                  4;
    s->turn ^= 1;
    s->plies++;
    return 0;
}

static inline int rows_player(void *user, const void *state)
{
    return ((const rows *)state)->turn;
}

static inline bough_score rows_result(void *user, const void *state, int player)
{
    return ((const rows *)state)->won * (player == rows_player(user, state) ? -1 : 1);
}

static inline void rows_cells(void *user, const void *state, int player, uint8_t *out)
{
    const rows_rules *r = user;
    for (int i = 0; i < r->width * r->height; i++) {
        int owner = owner_at(r, state, i % r->width, i / r->width);
        out[i] = (uint8_t)(owner && player ? 3 - owner : owner);
    }
}

static inline bough_game rows_game(const rows_rules *r, bool gives_cells)
{
    int bytes = r->offset + (r->step ? r->step * r->stride * r->height : 16);
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = 3 + (uint32_t)bytes,
                        .user = (void *)r,
                        .moves = rows_moves,
                        .play = rows_play,
                        .player = rows_player,
                        .result = rows_result,
                        .players = 2,
                        .max_moves = 100,
                        .cells = gives_cells ? rows_cells : NULL,
                        .cell_kinds = 3 * gives_cells,
                        .board_width = (uint32_t)r->width * gives_cells,
                        .board_height = (uint32_t)r->height * gives_cells};
}

#endif
