import SwiftCompilerPlugin
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

public struct ExplainMacro: ExpressionMacro {
  public static func expansion(
    of node: some FreestandingMacroExpansionSyntax, in context: some MacroExpansionContext
  ) -> ExprSyntax {
    "\(literal: node.arguments.description + " = ") + String(describing: \(node.arguments))"
  }
}

@main struct Plugin: CompilerPlugin {
  let providingMacros: [Macro.Type] = [ExplainMacro.self]
}
