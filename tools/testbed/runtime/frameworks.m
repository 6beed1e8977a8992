// The classes of Foundation and Widgets. Compiled without ARC.
#import <Widgets/Widgets.h>
#include <stdlib.h>
#include <string.h>

@implementation NSString {
  char *_text;
}

- (instancetype)initWithUTF8String:(const char *)text {
  self = [super init];
  _text = strdup(text);
  return self;
}

- (const char *)UTF8String { return _text ? _text : ""; }

- (BOOL)isEqual:(id)object {
  return [object isKindOfClass:[NSString class]] && strcmp(self.UTF8String, [object UTF8String]) == 0;
}

- (void)dealloc {
  free(_text);
  [super dealloc];
}

@end

// The class of @"literals", which clang lays out as an isa, flags, the bytes and their count.
__attribute__((objc_runtime_name("NSConstantString")))
@interface Literal : NSString
@end

@implementation Literal
- (const char *)UTF8String { return ((const char **)self)[2]; }
- (instancetype)retain { return self; }
- (oneway void)release {}
@end

__asm__(".globl __CFConstantStringClassReference\n"
        ".set __CFConstantStringClassReference, \"OBJC_CLASS_$_NSConstantString\"");

@implementation WGView
- (int)draw { return self.width; }
@end
