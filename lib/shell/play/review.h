/* Stepping through a game that has been played. */
#ifndef LIB_SHELL_PLAY_REVIEW_H
#define LIB_SHELL_PLAY_REVIEW_H

#include "shell/commands/appraisal.h"
#include "shell/play/screen.h"
#include "shell/play/variations.h"

typedef struct review {
    screen *view; /* its session's record leads to the step shown */
    const bough_transcript *game;
    uint64_t number; /* in its file, or 0 if it has none */
    step *steps;
    size_t at;
    appraisal appraisal; /* for the graph */
    int turn_of_page;    /* on leaving: 1 for the next game, -1 for the one before */
} review;

/* In review_panel.c. */
void bough_shell_draw_review(const review *r);

#endif
