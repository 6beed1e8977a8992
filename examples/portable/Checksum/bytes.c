#include "bytes.h"

uint32_t add_bytes(const uint8_t *bytes, size_t count) {
  uint32_t sum = 0;
  for (size_t i = 0; i < count; i++) sum += bytes[i];
  return sum;
}
