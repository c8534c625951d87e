#include "shell/protocol/inbox.h"

#include "shell/protocol/threads.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES_WAITING = 64 << 20, BYTES_PER_LINE = 32 };

struct inbox {
    bough_input *in;
    int (*urgency_of)(const char *line);
    pthread_t reader;
    bough_error error;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    char **lines;
    size_t first, end, capacity;
    size_t bytes;
    bool has_ended, has_news;
};

static void announce_and_unlock(inbox *box)
{
    box->has_news = true;
    pthread_cond_broadcast(&box->changed);
    pthread_mutex_unlock(&box->lock);
}

static void add_line(inbox *box, const char *line)
{
    while (box->bytes > MOST_BYTES_WAITING)
        pthread_cond_wait(&box->changed, &box->lock);
    if (box->first > box->end / 2) {
        memmove(box->lines, box->lines + box->first, sizeof *box->lines * (box->end - box->first));
        box->end -= box->first;
        box->first = 0;
    }
    bough_shell_make_room(&box->lines, &box->capacity, box->end + 1, sizeof *box->lines);
    box->lines[box->end++] = bough_shell_copy_text(line);
    box->bytes += strlen(line) + BYTES_PER_LINE;
}

static THREAD_RESULT read_lines(void *argument)
{
    inbox *box = argument;
    for (bool ends = false; !ends;) {
        const char *line;
        bool has_line = !bough_reader_line(bough_input_reader(box->in), &line, &box->error);
        pthread_mutex_lock(&box->lock);
        if (has_line)
            add_line(box, line);
        box->has_ended = ends = !has_line || box->urgency_of(line) == BOUGH_LINE_QUITS;
        announce_and_unlock(box);
    }
    return 0;
}

/* A line may name a file, whose bytes need be in no encoding. */
inbox *bough_inbox_open(int (*urgency_of)(const char *line))
{
    inbox *box = bough_shell_allocate(1, sizeof *box);
    box->urgency_of = urgency_of;
    pthread_mutex_init(&box->lock, NULL);
    pthread_cond_init(&box->changed, NULL);
    if ((box->in = bough_input_open("-", NULL))) {
        bough_reader_keep_bytes(bough_input_reader(box->in));
        if (pthread_create(&box->reader, NULL, read_lines, box) == 0)
            return box;
        bough_complain("the system refused a new thread");
        bough_input_close(box->in);
    }
    free(box);
    return NULL;
}

/* A thread that is still reading cannot be woken, so it keeps the inbox until the program ends. */
int bough_inbox_close(inbox *box)
{
    if (!bough_inbox_has_ended(box))
        return pthread_detach(box->reader), BOUGH_EXIT_DONE;
    pthread_join(box->reader, NULL);
    int status = box->error.status ? bough_complain("%s", box->error.message) : BOUGH_EXIT_DONE;
    while (box->first < box->end)
        free(box->lines[box->first++]);
    pthread_cond_destroy(&box->changed);
    pthread_mutex_destroy(&box->lock);
    bough_input_close(box->in);
    free(box->lines);
    free(box);
    return status;
}

char *bough_inbox_take(inbox *box)
{
    pthread_mutex_lock(&box->lock);
    while (box->first == box->end && !box->has_ended)
        pthread_cond_wait(&box->changed, &box->lock);
    char *line = box->first < box->end ? box->lines[box->first++] : NULL;
    box->bytes -= line ? strlen(line) + BYTES_PER_LINE : 0;
    announce_and_unlock(box);
    return line;
}

char *bough_inbox_peek(inbox *box, size_t place)
{
    pthread_mutex_lock(&box->lock);
    char *line = place < box->end - box->first ? box->lines[box->first + place] : NULL;
    pthread_mutex_unlock(&box->lock);
    return line;
}

bool bough_inbox_has_ended(inbox *box)
{
    pthread_mutex_lock(&box->lock);
    bool has_ended = box->has_ended;
    pthread_mutex_unlock(&box->lock);
    return has_ended;
}

void bough_inbox_wait(inbox *box)
{
    pthread_mutex_lock(&box->lock);
    while (!box->has_news)
        pthread_cond_wait(&box->changed, &box->lock);
    box->has_news = false;
    pthread_mutex_unlock(&box->lock);
}

void bough_inbox_nudge(inbox *box)
{
    pthread_mutex_lock(&box->lock);
    announce_and_unlock(box);
}
