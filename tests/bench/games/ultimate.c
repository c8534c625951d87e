/* Ultimate tic-tac-toe. A move is 16 times its board, plus its cell. Being sent to a closed board
 * frees the choice. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 81, ANY = 9 };
typedef struct state {
    uint16_t cells[2][9], boards[2], closed;
    uint8_t next, turn;
} state;
static const state start = {.next = ANY};

static int has_line(unsigned m)
{
    return (m & m >> 1 & m >> 2 & 0111) | (m & m >> 3 & m >> 6) || (m & 0421) == 0421 ||
           (m & 0124) == 0124;
}

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    int count = 0;
    if (has_line(s->boards[!s->turn]))
        return 0;
    for (unsigned open = s->next == ANY ? 0777 & ~s->closed : 1 << s->next; open;
         open &= open - 1) {
        int b = __builtin_ctz(open);
        count =
            add_bits(out, capacity, count, 0777 & ~(s->cells[0][b] | s->cells[1][b]), 1, 16 * b);
    }
    return count;
}

static int play(void *user, void *at, bough_move move)
{
    state *s = at;
    int b = (int)(move / 16);
    int c = (int)(move % 16);
    bool won = has_line(s->cells[s->turn][b] |= 1 << c);
    s->boards[s->turn] |= won << b;
    s->closed |= (won || (s->cells[0][b] | s->cells[1][b]) == 0777) << b;
    s->next = s->closed >> c & 1 ? ANY : c;
    s->turn ^= 1;
    return 0;
}

PLAYER_BY_TURN

static bough_score result(void *user, const void *at, int who)
{
    const state *s = at;
    return has_line(s->boards[who]) - has_line(s->boards[!who]);
}

#include "bench/arena.h"
