#import <Foundation/NSObjCRuntime.h>
#import <Foundation/NSString.h>
