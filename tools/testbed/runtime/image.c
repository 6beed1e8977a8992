// Linked into every program and shared library, to hand its metadata to the runtime.
#include "runtime.h"

#define SECTION(type, name) \
  extern type __start_##name[] __attribute__((weak, visibility("hidden"))); \
  extern type __stop_##name[] __attribute__((weak, visibility("hidden")))

SECTION(Class *, objc_classlist);
SECTION(Category *, objc_catlist);
SECTION(const char *, objc_selrefs);

__attribute__((constructor(101))) static void register_image(void) {
  objc_registerImage(&(Image){
      __start_objc_classlist, __stop_objc_classlist,
      __start_objc_catlist, __stop_objc_catlist,
      __start_objc_selrefs, __stop_objc_selrefs,
  });
}
