/* Turns a stream in a named encoding into UTF-8, with iconv. */
#ifndef LIB_SHELL_DECODER_H
#define LIB_SHELL_DECODER_H

#include <bough/base.h>

typedef struct decoder decoder;

/* NULL if the system does not know the encoding. */
decoder *bough_decoder_open(const char *encoding, bough_read_fn read, void *user);
void bough_decoder_close(decoder *d);

/* A bough_read_fn whose `user` is a decoder. Bytes that the encoding lacks are a failure. */
int64_t bough_decoder_read(void *user, char *out, size_t capacity);

#endif
