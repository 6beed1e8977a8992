#import "Sensor.h"
#import "Thermostat-Swift.h"

@implementation Sensor

- (int)celsius {
  return 20;
}

- (int)fahrenheit {
  return [Scale fahrenheitFromCelsius:[self celsius]];
}

@end
