program_start = 0x80000400;
SECTIONS {
    .cartridge 0xA4000000 : AT(0) { *(.cartridge) }
    .program program_start : AT(0x1000) { *(.text* .rodata* .data* .bss* COMMON) QUAD(0) . = ALIGN(16); }
    program_bytes = SIZEOF(.program);
    /DISCARD/ : { *(*) }
}
