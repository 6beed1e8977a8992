#import <Foundation/Foundation.h>

@interface Sensor : NSObject
- (int)celsius;
- (int)fahrenheit;
@end
