/* All of libbough but module.h. The games have headers of their own. */
#ifndef BOUGH_H
#define BOUGH_H

#include <bough/base.h>
#include <bough/book.h>
#include <bough/database.h>
#include <bough/engine.h>
#include <bough/game.h>
#include <bough/grid.h>
#include <bough/learn.h>
#include <bough/match.h>
#include <bough/pathfinder.h>
#include <bough/problem.h>
#include <bough/reader.h>
#include <bough/record.h>
#include <bough/transcript.h>

#endif
