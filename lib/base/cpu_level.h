/* For the files that are compiled once for each CPU level. */
#ifndef LIB_BASE_CPU_LEVEL_H
#define LIB_BASE_CPU_LEVEL_H

#define WITH_LEVEL_EXPANDED(name, level) name##_##level
#define WITH_LEVEL(name, level) WITH_LEVEL_EXPANDED(name, level)
#define LEVELLED(name) WITH_LEVEL(name, CPU_LEVEL)

#endif
