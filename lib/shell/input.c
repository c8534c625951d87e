/* A file or standard input, as a reader of lines. */
#include "shell/console.h"
#include "shell/decoder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not fread, which would wait for a full buffer before it passed on a typed line. */
static int64_t read_input(void *user, char *out, size_t capacity)
{
    bough_input *in = user;
    ssize_t count;
    do
        count = bough_interrupted() ? 0 : read(in->descriptor, out, (unsigned)capacity);
    while (count < 0 && errno == EINTR);
    in->consumed += (double)count;
    return count;
}

static void note_input(void *user, const char *note)
{
    bough_complain("note: %s: %s", ((const bough_input *)user)->name, note);
}

bough_input *bough_input_open(const char *path, const char *encoding)
{
    bool standard = strcmp(path, "-") == 0;
    bough_input *in = bough_shell_allocate(1, sizeof *in);
    *in = (bough_input){.name = standard ? "standard input" : path,
                        .descriptor = standard ? STDIN_FILENO : bough_shell_open_for_reading(path)};
    struct stat about;
    bough_error error;
    if (in->descriptor < 0 || fstat(in->descriptor, &about) != 0)
        bough_complain("cannot open %s: %s", in->name, strerror(errno));
    else if (S_ISDIR(about.st_mode))
        bough_complain("cannot read %s: it is a directory", in->name);
    else if (encoding && !(in->decoder = bough_decoder_open(encoding, read_input, in)))
        bough_complain("cannot read %s: this system does not know the encoding \"%s\"", in->name,
                       encoding);
    else if (bough_reader_create(encoding ? bough_decoder_read : read_input,
                                 encoding ? (void *)in->decoder : in, NULL, &in->reader, &error))
        bough_complain("%s", error.message);
    else
        in->size = (double)about.st_size;
    if (!in->reader) {
        bough_input_close(in);
        return NULL;
    }
    bough_reader_listen(in->reader, note_input, in);
    return in;
}

void bough_input_close(bough_input *input)
{
    if (!input)
        return;
    bough_reader_destroy(input->reader);
    bough_decoder_close(input->decoder);
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    free(input);
}

bough_reader *bough_input_reader(const bough_input *input)
{
    return input->reader;
}

const char *bough_input_name(const bough_input *input)
{
    return input->name;
}
