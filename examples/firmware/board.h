/* The console of the board. */
#include <stdint.h>

void print(const char *text);
void print_number(uint32_t number);
