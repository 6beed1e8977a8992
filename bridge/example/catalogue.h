#pragma once

typedef enum { APPLE, PEAR } Fruit;

int unit_price(Fruit fruit);
