import Badge
import XCTest

final class LimitTests: XCTestCase {
  func testCapsALargeCount() {
    XCTAssertEqual(BDGCounter.shown(1000), Limit.most())
  }
}
