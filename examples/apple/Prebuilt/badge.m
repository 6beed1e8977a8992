@import Badge;

int main(void) { return [BDGCounter shown:1000] != [Limit most]; }
