#ifndef EXAMPLES_CHESS_UCI_H
#define EXAMPLES_CHESS_UCI_H

/* Speaks UCI on standard input and output, and returns the exit status. */
int run_uci(void);

#endif
