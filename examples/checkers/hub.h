#ifndef EXAMPLES_CHECKERS_HUB_H
#define EXAMPLES_CHECKERS_HUB_H

/* Speaks version 2 of the Hub protocol on standard input and output, and returns the exit status.
 */
int run_hub(void);

#endif
