// The functions that ARC and Swift call. Compiled without ARC.
#import <objc/NSObject.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

extern void *_NSConcreteGlobalBlock[], *_NSConcreteMallocBlock[], *_NSConcreteStackBlock[];
void *_Block_copy(const void *block);
void _Block_release(const void *block);

// Real messages: clang would turn [object retain] back into a call of objc_retain.
id objc_msgSend(id, SEL, ...);
#define SEND(object, name) ((id (*)(id, SEL))objc_msgSend)(object, @selector(name))

static bool is_a(id object, void *isa) { return object && *(void **)object == isa; }
static bool is_uncounted(id object) { return is_a(object, _NSConcreteGlobalBlock) || is_a(object, _NSConcreteStackBlock); }

id objc_retainBlock(id block) { return _Block_copy(block); }

id objc_retain(id object) {
  if (is_uncounted(object)) return object;
  return is_a(object, _NSConcreteMallocBlock) ? _Block_copy(object) : SEND(object, retain);
}

void objc_release(id object) {
  if (is_a(object, _NSConcreteMallocBlock)) _Block_release(object);
  else if (!is_uncounted(object)) SEND(object, release);
}

void objc_storeStrong(id *location, id object) {
  id old = *location;
  *location = objc_retain(object);
  objc_release(old);
}

id objc_getProperty(id self, SEL selector, long offset, BOOL atomic) { return *(id *)((char *)self + offset); }

void objc_setProperty_nonatomic(id self, SEL selector, id value, long offset) {
  objc_storeStrong((id *)((char *)self + offset), value);
}

void objc_setProperty_atomic(id self, SEL selector, id value, long offset) {
  objc_setProperty_nonatomic(self, selector, value, offset);
}

typedef struct Node {
  void *value;
  struct Node *next;
} Node;

static Node *push(Node *next, void *value) {
  return memcpy(malloc(sizeof(Node)), &(Node){value, next}, sizeof(Node));
}

static void *pop(Node **list) {
  Node first = **list;
  free(*list);
  *list = first.next;
  return first.value;
}

static _Thread_local Node *autoreleased;

void *objc_autoreleasePoolPush(void) { return autoreleased; }

void objc_autoreleasePoolPop(void *pool) {
  while (autoreleased != pool) objc_release(pop(&autoreleased));
}

id objc_autorelease(id object) {
  autoreleased = push(autoreleased, object);
  return object;
}

id objc_retainAutorelease(id object) { return objc_autorelease(objc_retain(object)); }
id objc_autoreleaseReturnValue(id object) { return objc_autorelease(object); }
id objc_retainAutoreleaseReturnValue(id object) { return objc_retainAutorelease(object); }
id objc_retainAutoreleasedReturnValue(id object) { return objc_retain(object); }

static pthread_mutex_t weak_lock = PTHREAD_MUTEX_INITIALIZER;
static Node *weak_locations;

id objc_storeWeak(id *location, id object) {
  pthread_mutex_lock(&weak_lock);
  Node **node = &weak_locations;
  while (*node && (*node)->value != location) node = &(*node)->next;
  if (*node) pop(node);
  if (object) weak_locations = push(weak_locations, location);
  *location = object;
  pthread_mutex_unlock(&weak_lock);
  return object;
}

id objc_initWeak(id *location, id object) { return objc_storeWeak(location, object); }
void objc_destroyWeak(id *location) { objc_storeWeak(location, nil); }
id objc_loadWeakRetained(id *location) { return objc_retain(*location); }

void objc_clearWeakReferences(id object) {
  pthread_mutex_lock(&weak_lock);
  for (Node **node = &weak_locations; *node;) {
    if (*(id *)(*node)->value == object) *(id *)pop(node) = nil;
    else node = &(*node)->next;
  }
  pthread_mutex_unlock(&weak_lock);
}

// Swift's Linux runtime is built without interop and lacks these.
id swift_unknownObjectRetain(id object) { return objc_retain(object); }
void swift_unknownObjectRelease(id object) { objc_release(object); }
Class swift_getObjCClassMetadata(Class cls) { return cls; }
Class swift_getObjCClassFromMetadata(Class cls) { return cls; }
Class swift_getObjCClassFromObject(id object) { return *(Class *)object; }
Class swift_getInitializedObjCClass(Class cls) { return cls; }
const unsigned long swift_isaMask = ~0UL;
