// The root classes and reference counting. Compiled without ARC.
#import <objc/NSObject.h>
#include <stdatomic.h>
#include <stdlib.h>

size_t class_getInstanceSize(Class cls);
Class class_getSuperclass(Class cls);
Class object_getClass(id object);
void *objc_ownMethod(Class cls, SEL selector);
void *objc_findMethod(Class cls, SEL selector);
SEL sel_registerName(const char *name);
id objc_autorelease(id object);
void objc_clearWeakReferences(id object);
void *swift_retain(void *object);
void swift_release(void *object);

// The count lies before the object, where no subclass's ivars can reach it.
typedef struct {
  _Alignas(16) atomic_ulong references;
} Header;

static Header *header_of(id object) { return (Header *)object - 1; }

id objc_allocWithZone(Class cls) {
  Header *header = calloc(1, sizeof(Header) + class_getInstanceSize(cls));
  header->references = 1;
  *(Class *)(header + 1) = cls;
  return (id)(header + 1);
}

@implementation NSObject

+ (instancetype)alloc { return objc_allocWithZone(self); }
+ (instancetype)new { return [[self alloc] init]; }
+ (Class)class { return self; }
+ (id)retain { return self; }
+ (oneway void)release {}
+ (id)autorelease { return self; }

- (instancetype)init { return self; }
- (Class)class { return object_getClass(self); }
- (BOOL)isEqual:(id)object { return self == object; }
- (BOOL)respondsToSelector:(SEL)selector { return objc_findMethod(self.class, selector) != NULL; }

- (BOOL)isKindOfClass:(Class)other {
  Class cls = self.class;
  while (cls && cls != other) cls = class_getSuperclass(cls);
  return cls != Nil;
}

- (NSUInteger)retainCount { return header_of(self)->references; }
- (instancetype)autorelease { return objc_autorelease(self); }

- (instancetype)retain {
  header_of(self)->references++;
  return self;
}

- (oneway void)release {
  if (--header_of(self)->references) return;
  objc_clearWeakReferences(self);
  // A reference that -dealloc takes and drops must not free the object again.
  header_of(self)->references = 1;
  [self dealloc];
}

- (void)dealloc {
  SEL destruct = sel_registerName(".cxx_destruct");
  for (Class cls = self.class; cls; cls = class_getSuperclass(cls)) {
    void (*destroy_ivars)(id, SEL) = objc_ownMethod(cls, destruct);
    if (destroy_ivars) destroy_ivars(self, destruct);
  }
  free(header_of(self));
}

@end

// The root of every Swift class that has no Objective-C ancestor.
__attribute__((objc_root_class))
@interface _TtCs12_SwiftObject {
  Class isa;
  long references;
}
@end

@implementation _TtCs12_SwiftObject
- (id)retain { return swift_retain(self); }
- (oneway void)release { swift_release(self); }
@end

// Clang calls these instead of sending the message, for a recent version of Apple's runtime.
id objc_alloc_init(Class cls) { return [[cls alloc] init]; }
id objc_opt_new(Class cls) { return [cls new]; }
Class objc_opt_class(id object) { return [object class]; }
BOOL objc_opt_isKindOfClass(id object, Class other) { return [object isKindOfClass:other]; }
BOOL objc_opt_respondsToSelector(id object, SEL selector) { return [object respondsToSelector:selector]; }
