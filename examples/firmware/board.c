/* Start-up and a semihosting console for QEMU's mps2-an386. Your board's own support code takes its place. */
#include "board.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026, RUN_TIME_ERROR = 0x20023 };

#define CPACR (*(volatile uint32_t *)0xE000ED88)

/* From memory.ld. */
extern uint32_t stack_bottom[], stack_top[], data_load[], data_start[], data_end[], bss_end[];

int main(void);

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void print(const char *text) { semihost(SYS_WRITE0, (uintptr_t)text); }

void print_number(uint32_t number) {
    if (number >= 10) print_number(number / 10);
    print((const char[]){(char)('0' + number % 10), 0});
}

/* The one function that the library needs. Only a bug in it leads here. */
void abort(void) {
    for (;;) semihost(SYS_EXIT, RUN_TIME_ERROR);
}

void reset(void) {
    CPACR |= 0xFu << 20; /* Turns on the floating-point unit. */
    __asm__ volatile("dsb; isb");
    volatile uint32_t *word = data_start;
    for (const uint32_t *from = data_load; word < data_end;) *word++ = *from++;
    while (word < bss_end) *word++ = 0;

    if (main() != 0) abort();

    /* QEMU's memory starts as zeros, so the lowest other word shows how deep the stack went. */
    for (word = stack_bottom; *word == 0;) word++;
    print("bytes of stack: ");
    print_number((uintptr_t)stack_top - (uintptr_t)word);
    print("\n");
    semihost(SYS_EXIT, APPLICATION_EXIT);
}

/* The first stack pointer, then the handlers of reset, NMI and hard faults. */
__attribute__((section(".vectors"), used)) static const uintptr_t vectors[] = {(uintptr_t)stack_top, (uintptr_t)reset,
                                                                               (uintptr_t)abort, (uintptr_t)abort};
