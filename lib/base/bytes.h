/* Numbers as files hold them: little-endian, whatever the machine. */
#ifndef LIB_BASE_BYTES_H
#define LIB_BASE_BYTES_H

#include "base/common.h"

enum { LONGEST_VARINT = 5 };

static inline uint32_t get_number(const unsigned char *bytes, int size)
{
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static inline uint64_t little_endian_word(const unsigned char *bytes)
{
    uint64_t word = 1;
    if (*(const unsigned char *)&word != 1)
        return get_number(bytes, 4) | (uint64_t)get_number(bytes + 4, 4) << 32;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The bits in which two words differ, but only within their first `size` bytes. */
static inline uint64_t differing_bits(const unsigned char *a, const unsigned char *b, size_t size)
{
    uint64_t bits = little_endian_word(a) ^ little_endian_word(b);
    return size < sizeof bits ? bits & (((uint64_t)1 << 8 * size) - 1) : bits;
}

static inline unsigned char *put_number(unsigned char *bytes, uint32_t number, int size)
{
    for (; size-- > 0; number >>= 8)
        *bytes++ = (unsigned char)number;
    return bytes;
}

static inline unsigned char *put_word(unsigned char *bytes, uint64_t word)
{
    return put_number(put_number(bytes, (uint32_t)word, 4), (uint32_t)(word >> 32), 4);
}

static inline unsigned char *put_double(unsigned char *bytes, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return put_word(bytes, bits);
}

static inline double double_at(const unsigned char *bytes)
{
    uint64_t bits = little_endian_word(bytes);
    double number;
    memcpy(&number, &bits, sizeof bits);
    return number;
}

/* Seven bits to a byte, whose top bit says that more follow. */
static inline unsigned char *put_varint(unsigned char *bytes, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *bytes++ = (unsigned char)(number | 0x80);
    *bytes++ = (unsigned char)number;
    return bytes;
}

/* Small numbers of either sign become small ones without. */
static inline uint32_t zigzag(int32_t number)
{
    return number < 0 ? 2 * ~(uint32_t)number + 1 : 2 * (uint32_t)number;
}

static inline int32_t unzigzag(uint32_t code)
{
    return code % 2 ? -(int32_t)(code / 2) - 1 : (int32_t)(code / 2);
}

/* Bytes that are being read. Past their end it gives zeros, and `overran` says so. */
typedef struct cursor {
    const unsigned char *next, *end;
    bool overran;
} cursor;

static inline uint32_t take_number(cursor *c, int size)
{
    c->overran |= c->end - c->next < size;
    if (c->overran)
        return 0;
    c->next += size;
    return get_number(c->next - size, size);
}

static inline uint64_t take_word(cursor *c)
{
    uint64_t low = take_number(c, 4);
    return low | (uint64_t)take_number(c, 4) << 32;
}

static inline uint32_t take_varint(cursor *c)
{
    uint32_t number = 0;
    for (int i = 0; i < LONGEST_VARINT; i++) {
        uint32_t byte = take_number(c, 1);
        number |= (byte & 0x7f) << 7 * i;
        if (byte < 0x80)
            break;
    }
    return number;
}

/* FNV-1a. */
static inline uint32_t checksum(const unsigned char *bytes, size_t size)
{
    uint32_t sum = 2166136261;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 16777619;
    return sum;
}

#endif
