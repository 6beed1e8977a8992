#import <Limits/Limits-Swift.h>

int main(void) { return [Limit most] != 99; }
