import Foundation

@objc public class Scale: NSObject {
  @objc public class func fahrenheit(fromCelsius celsius: Int32) -> Int32 {
    celsius * 9 / 5 + 32
  }
}

public func needsHeating() -> Bool {
  Sensor().celsius() < 21
}
