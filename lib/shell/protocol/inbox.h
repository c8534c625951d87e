/* Lines of standard input, which a thread of their own reads as they come. So a program that is
 * busy with one command can still look ahead for one that must not wait. */
#ifndef LIB_SHELL_INBOX_H
#define LIB_SHELL_INBOX_H

#include "shell/console.h"

#include <bough/protocol.h>

typedef struct inbox inbox;

/* Reading ends after a line that quits. NULL after a complaint. */
inbox *bough_inbox_open(int (*urgency_of)(const char *line));

/* Returns the exit status, after a complaint if the input was faulty. */
int bough_inbox_close(inbox *box);

/* Waits for the next line, which the caller frees. NULL at the end. */
char *bough_inbox_take(inbox *box);

/* The waiting line at this place, which may be changed, or NULL if it has not come. */
char *bough_inbox_peek(inbox *box, size_t place);

bool bough_inbox_has_ended(inbox *box);

/* Waits until something has happened since the last wait: a line, the end, or a nudge, which any
 * thread may give. */
void bough_inbox_wait(inbox *box);
void bough_inbox_nudge(inbox *box);

#endif
