#pragma once

int round_to_tens(int cents);
