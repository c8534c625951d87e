/* What the Meson build says with options, for a build that gives none. It comes before any header.
 */
#ifndef LIB_BASE_ONE_UNIT_H
#define LIB_BASE_ONE_UNIT_H

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
#if defined(__MINGW32__) && !defined(__USE_MINGW_ANSI_STDIO)
#define __USE_MINGW_ANSI_STDIO 1
#endif
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS 1
#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#if !defined(NDEBUG) && !defined(BOUGH_ASSERTIONS)
#define NDEBUG
#endif

/* Fused multiply-adds would make results differ between CPUs. meson.build explains the rest. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC optimize("fp-contract=off")
#pragma GCC diagnostic ignored "-Wformat-truncation"
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("O3", "no-tree-vectorize", "no-tree-pre", "no-code-hoisting", "no-math-errno")
#endif
#endif

/* One file's variable may have the name of another's function, and a header's helper may serve only
 * another system. */
#if defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#endif
