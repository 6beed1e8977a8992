import Basket
import Tax

public func receipt() -> String {
  "Total: \(round_to_tens(basketTotal() * (100 + TAX_PERCENT) / 100))"
}
