/* Another program, which is spoken to through pipes. A game that has one defines PEER as its
 * command, and `ask_peer`. */
#include <bough/match.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

typedef struct peer {
    FILE *to, *from;
    clockid_t clock; /* of its CPU time */
    uint32_t milliseconds;
    long moves;
    char line[4096];
} peer;

static inline void start_peer(peer *p, const char *command)
{
    int down[2], up[2];
    pid_t child = pipe(down) || pipe(up) ? -1 : fork();
    if (child == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        _exit(execl("/bin/sh", "sh", "-c", command, (char *)NULL));
    }
    if (child < 0 || clock_getcpuclockid(child, &p->clock))
        exit(fputs("cannot start the peer\n", stderr) != 0);
    close(up[1]);
    p->to = fdopen(down[1], "w");
    p->from = fdopen(up[0], "r");
}

/* What follows `word` in the next line that begins with it. */
static inline const char *await(peer *p, const char *word)
{
    fflush(p->to);
    while (fgets(p->line, sizeof p->line, p->from) && *p->line != '?')
        if (strncmp(p->line, word, strlen(word)) == 0)
            return p->line + strlen(word);
    exit(fprintf(stderr, "the peer gave up: %s\n", p->line) > 0);
}

/* Squares count from a1, rank by rank. */
static inline bough_move square_named(const char *name)
{
    return (bough_move)(name[0] | ' ') - 'a' + 8 * (bough_move)(name[1] - '1');
}

static inline void write_square(FILE *to, bough_move square)
{
    fprintf(to, "%c%c", 'a' + (int)(square % 8), '1' + (int)(square / 8));
}
