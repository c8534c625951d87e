/* The POSIX calls that the protocols make, which on Windows are its own. */
#ifndef LIB_SHELL_PROTOCOL_THREADS_H
#define LIB_SHELL_PROTOCOL_THREADS_H

#ifdef _WIN32
#include "base/windows_api.h"

#define pthread_t HANDLE
#define pthread_mutex_t SRWLOCK
#define pthread_cond_t CONDITION_VARIABLE
#define pthread_mutex_init(lock, options) InitializeSRWLock(lock)
#define pthread_mutex_destroy(lock) ((void)(lock))
#define pthread_mutex_lock AcquireSRWLockExclusive
#define pthread_mutex_unlock ReleaseSRWLockExclusive
#define pthread_cond_init(condition, options) InitializeConditionVariable(condition)
#define pthread_cond_destroy(condition) ((void)(condition))
#define pthread_cond_broadcast WakeAllConditionVariable
#define pthread_cond_wait(condition, lock) SleepConditionVariableSRW(condition, lock, INFINITE, 0)
#define pthread_create(thread, options, run, argument) \
    (!(*(thread) = CreateThread(NULL, 0, run, argument, 0, NULL)))
#define pthread_detach CloseHandle
#define pthread_join(thread, result) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define THREAD_RESULT DWORD WINAPI
#else
#include <pthread.h>

#define THREAD_RESULT void *
#endif

#endif
