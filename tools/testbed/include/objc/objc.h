#ifndef OBJC_OBJC_H
#define OBJC_OBJC_H

typedef signed char BOOL;
#define YES __objc_yes
#define NO __objc_no

#ifdef __cplusplus
#define nil nullptr
#else
#define nil ((void *)0)
#endif
#define Nil nil

typedef long NSInteger;
typedef unsigned long NSUInteger;

#endif
