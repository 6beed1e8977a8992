// The toolchain's swift-syntax lacks this module. The compiler loads a macro that is built against it
// as a library, and looks the macro's type up by name, so the entry point is never called.
import SwiftSyntaxMacros

public protocol CompilerPlugin {
  init()
  var providingMacros: [Macro.Type] { get }
}

extension CompilerPlugin {
  public static func main() {}
}
