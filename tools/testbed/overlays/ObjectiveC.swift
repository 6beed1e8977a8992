// The compiler looks these names up to import BOOL and SEL.
@_exported import ObjectiveC

@frozen public struct ObjCBool: ExpressibleByBooleanLiteral {
  @usableFromInline var value: Int8
  @inlinable public init(_ value: Bool) { self.value = value ? 1 : 0 }
  @inlinable public init(booleanLiteral value: Bool) { self.init(value) }
  @inlinable public var boolValue: Bool { value != 0 }
}

@inlinable public func _convertBoolToObjCBool(_ value: Bool) -> ObjCBool { ObjCBool(value) }
@inlinable public func _convertObjCBoolToBool(_ value: ObjCBool) -> Bool { value.boolValue }

@frozen public struct Selector {
  var name: OpaquePointer
}
