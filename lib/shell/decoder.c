#include "shell/decoder.h"

#include "shell/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#if HAS_ICONV
#include <iconv.h>
#else
typedef void *iconv_t;
#define iconv_open(to, from) ((void)(from), (iconv_t)-1)
#define iconv(converter, in, in_left, out, out_left) \
    ((void)(in), (void)(out), errno = EILSEQ, (size_t)-1)
#define iconv_close(converter) (void)0
#endif

struct decoder {
    iconv_t converter;
    const char *encoding;
    bough_read_fn read;
    void *user;
    unsigned long line_breaks; /* in what it has given out */
    char last;
    size_t waiting;
    char bytes[4096];
};

decoder *bough_decoder_open(const char *encoding, bough_read_fn read, void *user)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return NULL;
    decoder *d = bough_shell_allocate(1, sizeof *d);
    *d = (decoder){.converter = converter, .encoding = encoding, .read = read, .user = user};
    return d;
}

void bough_decoder_close(decoder *d)
{
    if (d)
        iconv_close(d->converter);
    free(d);
}

static int64_t give_out(decoder *d, const char *text, size_t count)
{
    for (const char *at = text; at < text + count; d->last = *at++)
        d->line_breaks += *at == '\r' || (*at == '\n' && d->last != '\r');
    return (int64_t)count;
}

int64_t bough_decoder_read(void *user, char *out, size_t capacity)
{
    decoder *d = user;
    char *end = out;
    for (size_t room = capacity;;) {
        char *next = d->bytes;
        bool is_bad =
            iconv(d->converter, &next, &d->waiting, &end, &room) == (size_t)-1 && errno == EILSEQ;
        memmove(d->bytes, next, d->waiting);
        if (room < capacity)
            return give_out(d, out, capacity - room);
        int64_t count =
            is_bad ? 0 : d->read(d->user, d->bytes + d->waiting, sizeof d->bytes - d->waiting);
        if (count == 0 && d->waiting > 0)
            return -bough_complain("line %lu of the input is not in %s", d->line_breaks + 1,
                                   d->encoding);
        /* Some encodings hold a letter back, in case an accent follows. */
        if (count == 0 && iconv(d->converter, NULL, NULL, &end, &room) != (size_t)-1)
            return give_out(d, out, capacity - room);
        if (count <= 0)
            return count;
        d->waiting += (size_t)count;
    }
}
