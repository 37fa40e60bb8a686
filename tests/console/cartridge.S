/* The first 4 KB of a cartridge. It sets up no RAM and has no checksum, so only an emulator will start it. */
#define PI_REGISTERS 0xA4600000
#define ROM_PROGRAM  0x10001000

        .section .cartridge, "ax"
        .word   0x80371240              /* byte order and bus timing */
        .word   0, program_start
        .org    0x20
        .ascii  "N64OPT TEST         "
        .org    0x3E
        .ascii  "E"                     /* NTSC */

        .org    0x40                    /* the console runs this from the RSP's memory */
        li      $t0, PI_REGISTERS
        la      $t1, program_start - 0x80000000
        li      $t2, ROM_PROGRAM
        la      $t3, program_bytes - 1
        sw      $t1, 0x0($t0)
        sw      $t2, 0x4($t0)
        sw      $t3, 0xC($t0)           /* writing the length starts the transfer */
busy:   lw      $t1, 0x10($t0)
        andi    $t1, $t1, 3
        bnez    $t1, busy

        li      $t1, 0x20000000         /* enable the floating-point unit */
        mtc0    $t1, $12
        li      $sp, 0x803FFF00
        la      $t1, main
        jr      $t1
        .org    0x1000
