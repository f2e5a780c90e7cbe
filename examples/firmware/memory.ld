/* The link fails if the code passes 256 KB, or if the stack and all variables pass 64 KB. */
MEMORY {
    CODE (rx) : ORIGIN = 0, LENGTH = 256K
    FILES (r) : ORIGIN = 256K, LENGTH = 3M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > CODE

    /* The stack comes first, so that an overflow runs off the memory and spoils no variable. */
    .stack (NOLOAD) : { stack_bottom = .; . += 10K; stack_top = .; } > RAM
    .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > RAM AT > CODE
    data_load = LOADADDR(.data);
    .bss (NOLOAD) : { *(.bss .bss.*) . = ALIGN(4); bss_end = .; } > RAM

    .files : { *(.files) } > FILES
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .note*) }
}
