/// Gives an expression's source and its value.
@freestanding(expression)
public macro explain(_ value: Any) -> String =
  #externalMacro(module: "ExplainMacros", type: "ExplainMacro")
