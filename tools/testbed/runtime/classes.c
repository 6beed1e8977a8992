// Loads classes and categories, and finds methods.
#define _GNU_SOURCE
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

struct ClassState {
  size_t instance_size, method_count;
  Method *methods;
};

char _objc_empty_cache[16];

static ClassData *data_of(Class *cls) { return (ClassData *)(cls->data & ~(uintptr_t)7); }

const char *sel_registerName(const char *name) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static void *selectors;
  pthread_mutex_lock(&lock);
  const char *unique = *(const char **)tsearch(name, &selectors, (int (*)(const void *, const void *))strcmp);
  pthread_mutex_unlock(&lock);
  return unique;
}

static void add_methods(Class *cls, const MethodList *list) {
  if (!list) return;
  struct ClassState *state = cls->state;
  state->methods = realloc(state->methods, (state->method_count + list->count) * sizeof(Method));
  for (uint32_t i = 0; i < list->count; i++) {
    Method method = list->entries[i];
    method.selector = sel_registerName(method.selector);
    state->methods[state->method_count++] = method;
  }
}

// A superclass may have ivars that its header does not show, so a subclass's move up past them.
static size_t slide_ivars(const ClassData *data, size_t superclass_size) {
  if (superclass_size <= data->instance_start) return data->instance_size;
  size_t slide = (superclass_size - data->instance_start + 15) & ~(size_t)15;
  for (uint32_t i = 0; data->ivars && i < data->ivars->count; i++) {
    if (data->ivars->entries[i].offset) *data->ivars->entries[i].offset += slide;
  }
  return data->instance_size + slide;
}

static void realize(Class *cls) {
  if (!cls || cls->state) return;
  cls->state = calloc(1, sizeof *cls->state);
  realize(cls->superclass);
  cls->state->instance_size = slide_ivars(data_of(cls), cls->superclass ? cls->superclass->state->instance_size : 0);
  add_methods(cls, data_of(cls)->methods);
  realize(cls->metaclass);
}

void objc_registerImage(const Image *image) {
  for (const char **s = image->selectors; s != image->selectors_end; s++) *s = sel_registerName(*s);
  for (Class **c = image->classes; c != image->classes_end; c++) realize(*c);
  for (Category **c = image->categories; c != image->categories_end; c++) {
    realize((*c)->extended);
    add_methods((*c)->extended, (*c)->instance_methods);
    add_methods((*c)->extended->metaclass, (*c)->class_methods);
  }
}

size_t class_getInstanceSize(Class *cls) { return cls->state->instance_size; }

// Searches backwards, so that a category's method wins.
void *objc_ownMethod(Class *cls, const char *selector) {
  for (size_t i = cls->state->method_count; i-- > 0;) {
    if (cls->state->methods[i].selector == selector) return cls->state->methods[i].implementation;
  }
  return NULL;
}

void *objc_findMethod(Class *cls, const char *selector) {
  void *implementation = NULL;
  for (; cls && !implementation; cls = cls->superclass) implementation = objc_ownMethod(cls, selector);
  return implementation;
}

__attribute__((visibility("hidden"))) void *objc_requireMethod(Class *cls, const char *selector) {
  void *implementation = objc_findMethod(cls, selector);
  if (!implementation) {
    fprintf(stderr, "[%s %s]: unrecognized selector\n", data_of(cls)->name, selector);
    abort();
  }
  return implementation;
}

Class *object_getClass(Object *object) { return object ? object->isa : NULL; }
Class *class_getSuperclass(Class *cls) { return cls->superclass; }
void *objc_opt_self(void *object) { return object; }
