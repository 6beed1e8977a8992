import Prices

public func basketTotal() -> Int32 {
  price(of: APPLE, count: 3) + unit_price(PEAR)
}
