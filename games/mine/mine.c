/* The grid. */
#include "mine/mine.h"

#include <math.h>
#include <stdio.h>

static bough_status refuse(bough_error *error, bough_status status, const char *why)
{
    bough_fail(error, status, "%s", why);
    return status;
}

bough_status bough_mine_carve(uint32_t size, const bough_allocator *allocator, bough_mine **mine,
                              bough_error *error)
{
    if (!mine)
        return refuse(error, BOUGH_ERROR_ARGUMENT, "there is no place for the new mine");
    *mine = NULL;
    if (size == 0)
        return refuse(error, BOUGH_ERROR_INPUT, "the size must be at least 1");
    if (size > BOUGH_MINE_MAX_SIZE)
        return refuse(error, BOUGH_ERROR_LIMIT, "the size is past the limit of 4096");
    bough_allocator own;
    bough_status status = bough_struct_read(&own, sizeof own, allocator, "bough_allocator", error);
    if (status)
        return status;
    if (own.reserved)
        return refuse(error, BOUGH_ERROR_ARGUMENT, "bough_allocator.reserved must be 0");
    bough_mine *made = allocate(&own, 1, sizeof *made + cell_count(size));
    if (!made)
        return out_of_memory(error, "the mine");
    made->allocator = own;
    made->size = size;
    memset(made->cells, ROCK, cell_count(size));
    *mine = made;
    return BOUGH_OK;
}

void bough_mine_set_row(bough_mine *mine, uint32_t row, const uint8_t *cells)
{
    memcpy(&mine->cells[cell_index(mine, (place){(uint16_t)(row + 1), 1})], cells, mine->size);
    for (uint32_t column = 0; column < mine->size; column++)
        mine->gold += cells[column] == GOLD;
}

bough_status bough_mine_create(uint32_t size, const uint8_t *cells,
                               const bough_allocator *allocator, bough_mine **mine,
                               bough_error *error)
{
    bough_status status = bough_mine_carve(size, allocator, mine, error);
    if (status)
        return status;
    const char *fault = !cells ? "the cells are NULL" : NULL;
    for (size_t i = 0; !fault && i < (size_t)size * size; i++)
        if (cells[i] > GOLD || (i == 0 && cells[i] == ROCK))
            fault = cells[i] > GOLD ? "a cell is not free, rock or gold" : "the start is rock";
    if (fault) {
        bough_mine_destroy(*mine);
        *mine = NULL;
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s", fault);
    }
    for (uint32_t row = 0; row < size; row++)
        bough_mine_set_row(*mine, row, cells + (size_t)row * size);
    return BOUGH_OK;
}

void bough_mine_destroy(bough_mine *mine)
{
    if (!mine)
        return;
    bough_allocator allocator = mine->allocator;
    release(&allocator, mine, 1, sizeof *mine + cell_count(mine->size));
}

bough_status bough_mine_write(const bough_mine *mine, bough_write_fn write, void *user,
                              bough_error *error)
{
    if (!mine || !write)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "writing needs a mine and a writer");
    char line[2 * BOUGH_MINE_MAX_SIZE];
    int failed = write(user, line, (size_t)sprintf(line, "%u\n", mine->size));
    for (int32_t row = 0; row < (int32_t)mine->size && failed >= 0; row++) {
        char *end = line;
        for (int32_t column = 0; column < (int32_t)mine->size; column++) {
            *end++ = "01*"[bough_mine_cell(mine, row, column)];
            *end++ = column + 1 < (int32_t)mine->size ? ' ' : '\n';
        }
        failed = write(user, line, (size_t)(end - line));
    }
    return failed < 0 ? bough_fail(error, BOUGH_ERROR_SYSTEM, "the mine could not be written")
                      : BOUGH_OK;
}

uint32_t bough_mine_size(const bough_mine *mine)
{
    return mine->size;
}

uint32_t bough_mine_gold(const bough_mine *mine)
{
    return mine->gold;
}

/* size^1.5, rounded down. The cube is exact in a double, and so is the root of a square. */
uint32_t bough_mine_battery(const bough_mine *mine)
{
    double size = mine->size;
    return (uint32_t)sqrt(size * size * size);
}

int bough_mine_cell(const bough_mine *mine, int32_t row, int32_t column)
{
    if ((uint32_t)row >= mine->size || (uint32_t)column >= mine->size)
        return ROCK;
    return mine->cells[cell_index(mine, (place){(uint16_t)(row + 1), (uint16_t)(column + 1)})];
}
