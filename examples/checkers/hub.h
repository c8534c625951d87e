#ifndef EXAMPLES_CHECKERS_HUB_H
#define EXAMPLES_CHECKERS_HUB_H

#include <bough/record.h>

/* Speaks version 2 of the Hub protocol on standard input and output, and returns the exit status.
 */
int run_hub(bough_record *start, char **operands);

#endif
