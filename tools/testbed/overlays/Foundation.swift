// Found before the toolchain's own Foundation, which knows nothing of Objective-C.
@_exported import Foundation
@_exported import ObjectiveC

extension String: _ObjectiveCBridgeable {
  public func _bridgeToObjectiveC() -> NSString { withCString { NSString(utf8String: $0) } }

  public static func _unconditionallyBridgeFromObjectiveC(_ source: NSString?) -> String {
    source.map { String(cString: $0.utf8String) } ?? ""
  }

  public static func _forceBridgeFromObjectiveC(_ source: NSString, result: inout String?) {
    result = _unconditionallyBridgeFromObjectiveC(source)
  }

  public static func _conditionallyBridgeFromObjectiveC(_ source: NSString, result: inout String?) -> Bool {
    _forceBridgeFromObjectiveC(source, result: &result)
    return true
  }
}
