#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *format, ...);
int putchar(int character);
int puts(const char *line);
int snprintf(char *buffer, size_t size, const char *format, ...);
#ifdef __cplusplus
}
#endif
