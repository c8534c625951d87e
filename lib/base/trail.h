/* The way to a fault, as text that fits in an error message. */
#ifndef LIB_BASE_TRAIL_H
#define LIB_BASE_TRAIL_H

#include "base/common.h"

#include <stdio.h>

typedef struct trail {
    char text[760];
    size_t length;
} trail;

/* Adds a word. When the room runs out, the text ends in an ellipsis. */
static inline void trail_add(trail *t, const char *word)
{
    size_t room = sizeof t->text - t->length;
    if (strlen(word) + sizeof "  ..." > room) {
        snprintf(t->text + t->length, room, " ...");
        t->length = sizeof t->text - 1;
        return;
    }
    t->length += (size_t)snprintf(t->text + t->length, room, " %s", word);
}

#endif
