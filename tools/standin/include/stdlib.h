#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
_Noreturn void abort(void);
void *calloc(size_t count, size_t size);
_Noreturn void exit(int status);
void free(void *block);
void *malloc(size_t size);
#ifdef __cplusplus
}
#endif
