/* What chess adds to the shell's UCI. */
#ifndef EXAMPLES_CHESS_UCI_H
#define EXAMPLES_CHESS_UCI_H

#include <bough/protocol.h>

extern const bough_uci chess_uci;

#endif
