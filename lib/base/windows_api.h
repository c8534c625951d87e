/* As little of <windows.h> as will do. In one file it comes last, since it takes many names. */
#ifndef LIB_BASE_WINDOWS_API_H
#define LIB_BASE_WINDOWS_API_H

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#define NOGDI
#define NOUSER
#include <windows.h>

#endif
