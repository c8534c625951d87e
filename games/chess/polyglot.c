/* A book is entries of sixteen bytes, big-endian and in the order of their keys: the key of a
 * position, a move, its weight, and four bytes for learning. */
#include "chess/polyglot.h"

#include "chess/polyglot_keys.h"
#include "chess/tables.h"

#include <stdlib.h>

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

/* Without the right to take en passant. */
static uint64_t key_of(const position *p)
{
    uint64_t key = castling_part(p, WHITE) ^ castling_part(p, BLACK);
    for (bitboard left = occupied(p); left;) {
        int square = take_square(&left);
        int kind = 2 * (p->board[square] - PAWN) + (int)(p->by_colour[WHITE] >> square & 1);
        key ^= polyglot_keys[64 * kind + square];
    }
    return key ^ (p->side == WHITE ? polyglot_keys[WHITE_KEY] : 0);
}

/* It has the same squares as ours, castling too, but counts promotions from a pawn. */
static uint64_t code_of(bough_move move)
{
    int promotion = move_promotion(move) ? move_promotion(move) - PAWN : 0;
    return make_move(move_from(move), move_to(move), promotion << PROMOTION_AT);
}

/* Some books write castling as the king's own two steps, which is no move otherwise. */
static bool names_move(uint64_t code, bough_move move)
{
    int from = move_from(move);
    int landing = castled_king(from, move_to(move));
    return code == code_of(move) ||
           ((move & CASTLING) && abs(landing - from) == 2 && code == make_move(from, landing, 0));
}

/* The format counts the right to take en passant wherever a pawn stands ready, even a pinned one. A
 * position keeps that right only if it can be used, so these are the files where it may have had
 * one that could not. */
static unsigned files_of_barred_en_passant(const position *p)
{
    unsigned files = 0;
    for (int file = 0; file < 8 && p->clock == 0; file++) {
        int pawn = (p->side == WHITE ? 32 : 24) + file;
        bitboard ready = beside(bit(pawn)) & pieces(p, p->side, PAWN);
        bitboard behind = bit(pawn + forward(p->side)) | bit(pawn + 2 * forward(p->side));
        if (!ready || !(pieces(p, !p->side, PAWN) >> pawn & 1) || (occupied(p) & behind))
            continue;
        files |= (unsigned)!en_passant_takers(p, pawn + forward(p->side)) << file;
    }
    return files;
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

static bool has_key(const unsigned char *book, size_t count, uint64_t key)
{
    size_t at = first_with(book, count, key);
    return at < count && key_at(book, at) == key;
}

int bough_chess_polyglot(void *user, const void *bytes, size_t size, const void *state,
                         const bough_move *moves, int count, uint32_t *weights)
{
    (void)user;
    const unsigned char *book = bytes;
    size_t entries = size / ENTRY_BYTES;
    if (!state)
        return is_book(book, size) ? 0 : -1;
    const position *p = state;
    uint64_t without_right = key_of(p);
    uint64_t key = without_right;
    unsigned files = p->en_passant ? 1U << file_of(p->en_passant) : files_of_barred_en_passant(p);
    for (int file = 0; file < 8; file++) {
        uint64_t with_right = without_right ^ polyglot_keys[EN_PASSANT_KEYS + file];
        if ((files >> file & 1) && (p->en_passant || has_key(book, entries, with_right)))
            key = with_right;
    }
    for (size_t at = first_with(book, entries, key); at < entries && key_at(book, at) == key; at++)
        for (int i = 0; i < count; i++)
            if (names_move(big_endian(book + ENTRY_BYTES * at + MOVE_AT, 2), moves[i]))
                weights[i] += (uint32_t)big_endian(book + ENTRY_BYTES * at + WEIGHT_AT, 2);
    return 0;
}
