#pragma once

#include <stddef.h>
#include <stdint.h>

uint32_t add_bytes(const uint8_t *bytes, size_t count);
