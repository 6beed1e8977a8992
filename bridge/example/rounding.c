#include "rounding.h"

int round_to_tens(int cents) { return (cents + 5) / 10 * 10; }
