import Foundation

@objc public final class Limit: NSObject {
  @objc public static func most() -> Int32 { 99 }
}
