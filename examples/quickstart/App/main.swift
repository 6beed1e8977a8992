import Thermostat

print("Swift asks Objective-C:", Sensor().celsius(), "°C")
print("Objective-C asks Swift:", Sensor().fahrenheit(), "°F")
print("Heating:", needsHeating() ? "on" : "off")
