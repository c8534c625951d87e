/* Tests a board's symmetries against the rules. No state is ever made up: a twin game follows a
 * random one, by legal moves that keep its board the image of the other's. */
#include "learn/board_finder.h"

enum { LONGEST_TWIN_GAME = 300 };

static void read_image(const board_finder *f, const board_layout *b, int symmetry, uint8_t *image)
{
    uint8_t places[PLACES_ROOM];
    int width = (int)b->width;
    int height = (int)b->height;
    bough_read_board(b, &f->rules->game, f->state, 0, places);
    memcpy(image, places, places_of(b));
    for (int i = 0; i < width * height; i++) {
        int x = 2 * (i % width) - (width - 1);
        int y = 2 * (i / width) - (height - 1);
        apply_symmetry(symmetry, &x, &y);
        image[place_at(b, (x + width - 1) / 2, (y + height - 1) / 2)] =
            places[place_at(b, i % width, i / width)];
    }
}

static bool shows_image(const board_finder *f, const board_layout *b, const void *state,
                        const uint8_t *image)
{
    uint8_t places[PLACES_ROOM];
    bough_read_board(b, &f->rules->game, state, 0, places);
    return memcmp(places + b->lead, image + b->lead, places_of(b) - b->lead) == 0 &&
           rules_player(f->rules, state) == rules_player(f->rules, f->state);
}

/* A move that leaves the board alone, such as a roll, is most likely its own image. */
static bool twin_follows(board_finder *f, const board_layout *b, int count, bough_move move,
                         const uint8_t *image)
{
    int same = max_int(find_move(f->twin_moves, count, move), 0);
    for (int i = 0; i < count && !f->rules->stopped; i++) {
        rules_play_copy(f->rules, f->twin, f->twin_moves[(same + i) % count], f->child);
        count_node(f->rules);
        if (shows_image(f, b, f->child, image)) {
            copy_state(f->twin, f->child, f->rules->stride);
            return true;
        }
    }
    return false;
}

static bool twin_game_agrees(board_finder *f, const board_layout *b, int symmetry)
{
    rules *r = f->rules;
    uint8_t image[PLACES_ROOM];
    memcpy(f->state, f->start, r->game.state_size);
    memcpy(f->twin, f->start, r->game.state_size);
    read_image(f, b, symmetry, image);
    if (!shows_image(f, b, f->twin, image))
        return false;
    for (int ply = 0; ply < LONGEST_TWIN_GAME; ply++) {
        bough_move move;
        int count = bough_play_any_move(f, &move);
        if (r->stopped || rules_open_moves(r, f->twin, f->twin_moves) != count)
            return false;
        if (count == 0)
            return rules_result(r, f->state, 0) == rules_result(r, f->twin, 0);
        read_image(f, b, symmetry, image);
        if (!twin_follows(f, b, count, move, image))
            return false;
    }
    return true;
}

uint32_t bough_find_symmetries(board_finder *f, const board_layout *b, int games)
{
    uint32_t found = 1;
    for (int symmetry = 1; symmetry < (b->width == b->height ? SYMMETRIES : TRANSPOSES);
         symmetry++) {
        bool holds = !f->rules->game.redeal && (b->height > 1 || symmetry == FLIPS_FILES);
        for (int i = 0; i < games && holds; i++)
            holds = twin_game_agrees(f, b, symmetry);
        found |= (uint32_t)holds << symmetry;
    }
    return found;
}
