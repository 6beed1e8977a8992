// Apple's class layout, which clang and swiftc also emit into ELF sections.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *selector;
  const char *types;
  void *implementation;
} Method;

typedef struct {
  uint32_t entry_size, count;
  Method entries[];
} MethodList;

typedef struct {
  uint32_t *offset;
  const char *name, *type;
  uint32_t alignment, size;
} Ivar;

typedef struct {
  uint32_t entry_size, count;
  Ivar entries[];
} IvarList;

typedef struct {
  uint32_t flags, instance_start, instance_size, reserved;
  const uint8_t *ivar_layout;
  const char *name;
  MethodList *methods;
  void *protocols;
  IvarList *ivars;
} ClassData;

typedef struct Class {
  struct Class *metaclass, *superclass;
  void *cache;
  struct ClassState *state;  // Null until the class is realized.
  uintptr_t data;            // A ClassData, with Swift's marks in the low bits.
} Class;

typedef struct {
  const char *name;
  Class *extended;
  MethodList *instance_methods, *class_methods;
} Category;

typedef struct {
  Class *isa;
} Object;

// One program's or shared library's metadata.
typedef struct {
  Class **classes, **classes_end;
  Category **categories, **categories_end;
  const char **selectors, **selectors_end;
} Image;

void objc_registerImage(const Image *image);
const char *sel_registerName(const char *name);
size_t class_getInstanceSize(Class *cls);
void *objc_ownMethod(Class *cls, const char *selector);
void *objc_findMethod(Class *cls, const char *selector);
