@import Digits;

int main(void) { return count_digits(99) != 2; }
