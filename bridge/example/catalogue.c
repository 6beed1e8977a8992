#include "catalogue.h"

int unit_price(Fruit fruit) { return fruit == APPLE ? 40 : 55; }
