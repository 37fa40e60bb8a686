/* Fixes up a binary that was loaded from the cartridge. */
#include "n64opt_private.h"

/* NOLINTBEGIN(readability-identifier-naming): C, in the style of the console's SDK. */

void n64opt_move_pointers(void* commands, uint32_t bytes, uint32_t from, uint32_t span, uint32_t to) {
    for (uint8_t* at = commands; bytes >= 8; at += 8, bytes -= 8) {
        /* Vertices, a matrix, lights, a list, a branch's target or a texture. */
        const int points =
            *at == 0x01 || *at == 0xDA || *at == 0xDC || *at == 0xDE || *at == 0xE1 || *at == 0xFD;
        const uint32_t offset = word_at(at + 4) - from;
        if (points && offset < span) set_word(at + 4, to + offset);
    }
}

/* The binary ends with the offset and the bytes of each run of commands, and then with four words: how many
   runs there are, the address that their pointers are for, its own size, and N64OPT_RELOCATABLE. */
int n64opt_relocate(void* binary, uint32_t bytes, uint32_t address) {
    if (bytes < 16 || bytes % 8 != 0) return 0;
    uint8_t* start = binary;
    uint8_t* end = start + bytes - 16;
    const uint32_t count = word_at(end);
    if (word_at(end + 12) != N64OPT_RELOCATABLE || word_at(end + 8) != bytes || count > (bytes - 16) / 8)
        return 0;
    const uint8_t* run = end;
    for (uint32_t i = 0; i < count; ++i) {
        run -= 8;
        const uint32_t offset = word_at(run);
        if (offset > bytes || word_at(run + 4) > bytes - offset) return 0;
        n64opt_move_pointers(start + offset, word_at(run + 4), word_at(end + 4), bytes, address);
    }
    set_word(end + 4, address);
    return 1;
}

/* NOLINTEND(readability-identifier-naming) */
