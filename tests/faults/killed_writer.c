/* Replaces a file with a long one, and leaves signals as they are. */
#include <bough/reader.h>

static bough_status fill(void *user, void *file, bough_error *error)
{
    static const char zeros[1 << 16];
    return bough_write_file(file, zeros, sizeof zeros) ? BOUGH_ERROR_SYSTEM : BOUGH_OK;
}

int main(int argc, char **argv)
{
    return argc == 2 ? bough_replace_file(argv[1], fill, NULL, NULL) : 2;
}
