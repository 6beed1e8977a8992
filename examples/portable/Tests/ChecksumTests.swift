import XCTest

@testable import Checksum

final class ChecksumTests: XCTestCase {
  func testEncodesAsUTF8() {
    XCTAssertEqual(encode("é"), [0xC3, 0xA9])
  }
}
