/* Structs that begin with their size, so that old programs and new libraries can meet. */
#include "base/sized.h"

enum { LARGEST_STRUCT = 1 << 16 };

static uint32_t size_field(const void *sized)
{
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

bough_status bough_struct_read(void *ours, size_t our_size, const void *theirs, const char *name,
                               bough_error *error)
{
    memset(ours, 0, our_size);
    if (!theirs)
        return BOUGH_OK;
    size_t size = size_field(theirs);
    if (size < SMALLEST_STRUCT || size > LARGEST_STRUCT || size % 4 != 0)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s.size is %zu; set it to sizeof(%s)", name,
                          size, name);
    for (size_t i = our_size; i < size; i++)
        if (((const unsigned char *)theirs)[i])
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "%s uses a field that Bough %s does not know", name, bough_version());
    memcpy(ours, theirs, size < our_size ? size : our_size);
    uint32_t full_size = (uint32_t)our_size;
    memcpy(ours, &full_size, sizeof full_size);
    return BOUGH_OK;
}

void bough_struct_write(void *theirs, const void *ours, size_t our_size)
{
    if (!theirs)
        return;
    size_t skip = sizeof(uint32_t);
    size_t size = size_field(theirs);
    if (size > our_size)
        size = our_size;
    if (size > skip)
        memcpy((char *)theirs + skip, (const char *)ours + skip, size - skip);
}
