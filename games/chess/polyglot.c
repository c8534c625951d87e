/* A book is entries of sixteen bytes, big-endian and in the order of their keys: the key of a
 * position, a move, its weight, and four bytes for learning. */
#include "chess/polyglot.h"

#include "chess/polyglot_keys.h"
#include "chess/position.h"

enum { ENTRY_BYTES = 16, MOVE_AT = 8, WEIGHT_AT = 10 };
enum { CASTLING_KEYS = 768, EN_PASSANT_KEYS = 772, WHITE_KEY = 780 };

static uint64_t big_endian(const unsigned char *bytes, int size)
{
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | *bytes++;
    return number;
}

static uint64_t key_at(const unsigned char *book, size_t index)
{
    return big_endian(book + ENTRY_BYTES * index, 8);
}

static uint64_t castling_part(const position *p, int colour)
{
    unsigned rooks = p->castling >> 8 * colour & 255U;
    unsigned queenside = (1U << file_of(king_square(p, colour))) - 1;
    return (rooks & ~queenside ? polyglot_keys[CASTLING_KEYS + 2 * colour] : 0) ^
           (rooks & queenside ? polyglot_keys[CASTLING_KEYS + 2 * colour + 1] : 0);
}

static uint64_t key_of(const position *p)
{
    uint64_t key = castling_part(p, WHITE) ^ castling_part(p, BLACK);
    for (bitboard left = occupied(p); left;) {
        int square = take_square(&left);
        int kind = 2 * (p->board[square] - PAWN) + (int)(p->by_colour[WHITE] >> square & 1);
        key ^= polyglot_keys[64 * kind + square];
    }
    key ^= p->en_passant ? polyglot_keys[EN_PASSANT_KEYS + file_of(p->en_passant)] : 0;
    return key ^ (p->side == WHITE ? polyglot_keys[WHITE_KEY] : 0);
}

/* It has the same squares as ours, castling too, but counts promotions from a pawn. */
static uint64_t code_of(bough_move move)
{
    int promotion = move_promotion(move) ? move_promotion(move) - PAWN : 0;
    return make_move(move_from(move), move_to(move), promotion << PROMOTION_AT);
}

/* The format has no mark of its own. */
static bool is_book(const unsigned char *book, size_t size)
{
    for (size_t i = 1; i < size / ENTRY_BYTES; i++)
        if (key_at(book, i - 1) > key_at(book, i))
            return false;
    return size % ENTRY_BYTES == 0;
}

static size_t first_with(const unsigned char *book, size_t count, uint64_t key)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (key_at(book, middle) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

int bough_chess_polyglot(void *user, const void *bytes, size_t size, const void *state,
                         const bough_move *moves, int count, uint32_t *weights)
{
    (void)user;
    const unsigned char *book = bytes;
    size_t entries = size / ENTRY_BYTES;
    if (!state)
        return is_book(book, size) ? 0 : -1;
    uint64_t key = key_of(state);
    for (size_t at = first_with(book, entries, key); at < entries && key_at(book, at) == key; at++)
        for (int i = 0; i < count; i++)
            if (code_of(moves[i]) == big_endian(book + ENTRY_BYTES * at + MOVE_AT, 2))
                weights[i] += (uint32_t)big_endian(book + ENTRY_BYTES * at + WEIGHT_AT, 2);
    return 0;
}
