#import <Foundation/NSObjCRuntime.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSString : NSObject
- (instancetype)initWithUTF8String:(const char *)text;
@property(readonly) const char *UTF8String;
@end

NS_ASSUME_NONNULL_END
