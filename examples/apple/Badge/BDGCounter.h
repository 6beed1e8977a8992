#import <Foundation/Foundation.h>

@interface BDGCounter : NSObject
+ (int)shown:(int)unread;
@end
