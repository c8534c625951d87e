/* What the shell asks of the system beyond standard C and what MinGW shares with POSIX. The build
 * chooses posix.c or windows.c. */
#ifndef LIB_SHELL_PLATFORM_H
#define LIB_SHELL_PLATFORM_H

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>

/* Called first. */
void bough_shell_prepare_platform(void);

/* Gives a signal a handler, unless it is ignored, as under nohup. */
void bough_shell_catch_signal(int number, void (*handler)(int));

/* From now on, writing to a closed pipe is an ordinary failure. */
void bough_shell_outlive_closed_pipes(void);

/* Whether the terminal understands colours. */
bool bough_shell_terminal_has_colour(void);

/* A terminal can close without sending a signal, and then no key ever comes. */
bool bough_shell_terminal_is_gone(void);

/* A descriptor, or -1. */
int bough_shell_open_for_reading(const char *path);

void bough_shell_make_private_folder(const char *path);

/* When the file last changed, in seconds; 0 if that is unknown. */
double bough_shell_time_of_change(const char *path);

/* Writes the folder for what programs keep between runs, as snprintf does; 0 if there is none. */
int bough_shell_user_state_folder(char *out, size_t capacity);

#endif
