#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

@interface WGView : NSObject
@property(nonatomic) int width;
- (int)draw;
@end

NS_ASSUME_NONNULL_END
