/* Yahtzee for one, with the upper bonus but no extra Yahtzees. The dice are rolled one at a time. A
 * move is a box, or KEEP plus how many of each face to keep, in three bits each. */
#include "bench/games/rules.h"

enum { BOXES = 13, KEEP = 16, MOST_MOVES = BOXES + 31 };
typedef struct state {
    uint8_t faces[6]; /* how many dice show each */
    uint8_t is_filled[BOXES];
    uint8_t unrolled, rerolls, turns;
    uint16_t upper, score;
} state;
static const state start = {.unrolled = 5, .rerolls = 2};

static int points_for(const uint8_t *faces, int box)
{
    int pips = 0, groups = 0, shown = 0;
    for (int face = 0; face < 6; face++) {
        pips += faces[face] * (face + 1);
        groups |= 1 << faces[face];
        shown |= (faces[face] > 0) << face;
    }
    int fours = shown & shown >> 1 & shown >> 2 & shown >> 3;
    const int lower[] = {groups >> 3 ? pips : 0,
                         groups >> 4 ? pips : 0,
                         (groups & 12) == 12 ? 25 : 0,
                         fours ? 30 : 0,
                         fours & fours >> 1 ? 40 : 0,
                         groups >> 5 ? 50 : 0,
                         pips};
    return box < 6 ? faces[box] * (box + 1) : lower[box - 6];
}

static int add_keeps(const state *s, int face, int kept, int code, bough_move *out, int capacity,
                     int count)
{
    if (face == 6)
        return kept < 5 ? add(out, capacity, count, KEEP + code) : count;
    for (int n = 0; n <= s->faces[face]; n++)
        count = add_keeps(s, face + 1, kept + n, code | n << 3 * face, out, capacity, count);
    return count;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    if (s->unrolled)
        return s->turns < BOXES ? add_bits(out, capacity, 0, 63, 1, 0) : 0;
    for (int box = 0; box < BOXES; box++)
        count = s->is_filled[box] ? count : add(out, capacity, count, box);
    return s->rerolls ? add_keeps(s, 0, 0, 0, out, capacity, count) : count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    if (s->unrolled) {
        s->faces[move]++;
        s->unrolled--;
        return 0;
    }
    if (move < KEEP) {
        int points = points_for(s->faces, (int)move);
        s->score += points + (move < 6 && s->upper < 63 && s->upper + points >= 63 ? 35 : 0);
        s->upper += move < 6 && s->upper < 63 ? points : 0;
        s->is_filled[move] = 1;
        s->turns++;
    }
    s->rerolls = move < KEEP ? 2 : s->rerolls - 1;
    s->unrolled = 5;
    for (int face = 0; face < 6; face++)
        s->unrolled -= s->faces[face] = move < KEEP ? 0 : (move - KEEP) >> 3 * face & 7;
    return 0;
}

static int player(void *user, const void *at)
{
    return ((const state *)at)->unrolled ? BOUGH_CHANCE : 0;
}

static bough_score result(void *user, const void *at, int who)
{
    return ((const state *)at)->score;
}

/* It takes the box that is furthest above its usual score once that is by 8 or more, and until then
 * keeps the commonest face. */
static bough_move bot(const state *s, const bough_move *list, int count)
{
    static const int usual[BOXES] = {1, 4, 6, 8, 10, 12, 15, 9, 12, 18, 18, 10, 20};
    int box = 0, gain = -100, face = 0;
    for (int i = 0; i < BOXES; i++)
        if (!s->is_filled[i] && points_for(s->faces, i) - usual[i] > gain)
            gain = points_for(s->faces, box = i) - usual[i];
    for (int i = 0; i < 6; i++)
        face = s->faces[i] - s->is_filled[i] >= s->faces[face] - s->is_filled[face] ? i : face;
    bool stops = !s->rerolls || (box >= 8 && gain >= 8) || s->faces[face] == 5;
    return stops ? (bough_move)box : KEEP + ((bough_move)s->faces[face] << 3 * face);
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(state),
                                .players = 1,
                                .flags = BOUGH_HAS_CHANCE,
                                .max_moves = MOST_MOVES,
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result};

#include "bench/luck.h"
