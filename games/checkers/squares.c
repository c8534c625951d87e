#include "checkers/squares.h"

#include "common/text.h"

/* Reverses a square's place in its row, where the board is a mirror image. */
static int mirror(const rules *r, int place)
{
    int width = r->board->width;
    return r->mirrored ? place - place % width + (width - 1 - place % width) : place;
}

int bough_checkers_index_of(const rules *r, int number)
{
    int place = mirror(r, number - 1);
    return place + place / (2 * r->board->width);
}

int bough_checkers_number_of(const rules *r, int index)
{
    return mirror(r, index - index / (2 * r->board->width + 1)) + 1;
}

int bough_checkers_number_at(const rules *r, int file, int rank)
{
    int size = 2 * r->board->width;
    if (file < 0 || file >= size || rank < 0 || rank >= size || (file + rank) % 2 != r->mirrored)
        return NO_SQUARE;
    return (size - 1 - rank) * r->board->width + file / 2 + 1;
}

bool bough_checkers_scan_square(const rules *r, const char **text, int *number)
{
    const char *at = *text;
    int file = to_lower(*at) - 'a';
    bool algebraic = file >= 0 && file < 10;
    uint32_t digits;
    at += algebraic;
    if (!read_number(&at, 999, &digits))
        return false;
    if (algebraic)
        *number = bough_checkers_number_at(r, file, (int)digits - 1);
    else
        *number = (int)digits <= square_count(r) ? (int)digits : NO_SQUARE;
    *text = at;
    return true;
}

char *bough_checkers_put_square(const rules *r, int number, char *out)
{
    if (r->algebraic) {
        int row = (number - 1) / r->board->width;
        *out++ = (char)('a' + (number - 1) % r->board->width * 2 + (row + 1) % 2);
        number = 2 * r->board->width - row;
    }
    if (number >= 10)
        *out++ = (char)('0' + number / 10);
    *out++ = (char)('0' + number % 10);
    return out;
}
