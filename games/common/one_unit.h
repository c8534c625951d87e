/* Begins a game that is compiled as one unit. Its networks come from the files that embed.py
 * writes. */
#ifndef GAMES_COMMON_ONE_UNIT_H
#define GAMES_COMMON_ONE_UNIT_H

#define ONE_UNIT
#define CPU_LEVEL baseline

#if !defined(NDEBUG) && !defined(BOUGH_ASSERTIONS)
#define NDEBUG
#endif

#if defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function" /* of common/, that only another game needs */
#if !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("O3", "no-tree-vectorize", "no-tree-pre", "no-code-hoisting")
#endif
#endif

#endif
