#import "BDGCounter.h"
#import "Badge-Swift.h"

@implementation BDGCounter

+ (int)shown:(int)unread {
  return unread < [Limit most] ? unread : [Limit most];
}

@end
