#import <Badge/Badge.h>
#import <XCTest/XCTest.h>

@interface CounterTests : XCTestCase
@end

@implementation CounterTests

- (void)testShowsASmallCount {
  XCTAssertEqual([BDGCounter shown:3], 3);
}

@end
