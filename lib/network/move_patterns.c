#include "network/move_patterns.h"

enum { FAR_AWAY = -LONGEST_SIDE };

surroundings bough_surroundings_of(const board_layout *b, const footprint *footprints,
                                   const bough_game *game, const void *state, int mover,
                                   bough_move last_move, uint8_t *room)
{
    uint8_t places[PLACES_ROOM];
    size_t stride = b->width + BOARD_MARGIN;
    uint8_t *cells = room + BOARD_MARGIN * (stride + 1);
    bough_read_board(b, game, state, viewer_of_moves(game, mover), places);
    for (size_t y = 0; y < b->height; y++)
        memcpy(cells + y * stride, places + place_at(b, 0, (int)y), b->width);
    int players = (int)game->players;
    const footprint *last = &footprints[footprint_slot((mover + players - 1) % players, last_move)];
    surroundings s = {cells, (int)stride, (uint64_t)mover << 8, FAR_AWAY, FAR_AWAY};
    /* Of a move from one cell to another, the cell that it has filled matters. */
    for (int i = 0; i < last->count; i++)
        if (i == 0 || last->marks[i].value != b->values[0]) {
            s.last_x = last->marks[i].x;
            s.last_y = last->marks[i].y;
        }
    return s;
}

/* If nothing would be left, the footprint begins again. */
void bough_learn_footprint(footprint *f, const board_layout *b, const uint8_t *before,
                           const uint8_t *after)
{
    footprint kept = {0};
    for (int i = 0; i < f->count; i++) {
        size_t place = place_at(b, f->marks[i].x, f->marks[i].y);
        if (before[place] != after[place])
            kept.marks[kept.count++] = f->marks[i];
    }
    for (uint32_t i = 0, begins = !kept.count; begins && i < b->width * b->height; i++) {
        cell_mark m = {(uint8_t)(i % b->width), (uint8_t)(i / b->width), 0};
        m.value = after[place_at(b, m.x, m.y)];
        if (m.value == before[place_at(b, m.x, m.y)])
            continue;
        if (kept.count == MOST_MARKS)
            return;
        kept.marks[kept.count++] = m;
    }
    *f = kept;
}
