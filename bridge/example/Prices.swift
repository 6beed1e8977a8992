public func price(of fruit: Fruit, count: Int32) -> Int32 {
  unit_price(fruit) * count
}
