/* Draws one frame over and over. The test supplies the frame's list, which calls address 0 of segment 6, and
   a function that returns the list to put there. */
#include <ultra64.h>

extern u32 frame[];
extern const unsigned frame_words;
const Gfx* scene(void);

#define REGISTERS(address) ((volatile u32*)(0xA0000000 | (address)))
#define PHYSICAL(pointer) ((u32)(pointer) & 0x1FFFFFFF)

enum {
    RSP_TASK = 0x04000FC0,
    RSP_STATUS = 0x04040010,
    RSP_COUNTER = 0x04080000,
    INTERRUPTS = 0x04300000,
    VIDEO = 0x04400000
};
enum { FIRST_IMAGE = 0x100000, SECOND_IMAGE = 0x140000 };

/* No RSP code is run. The video plugin only recognises F3DEX2 by the sum of the microcode's words. */
static const u32 microcode[1024] __attribute__((aligned(16))) = {0x03044B84};
static u64 matrix_stack[128];
static Gfx start[3];

static void draw(void) {
    volatile u32* task = REGISTERS(RSP_TASK);
    unsigned i;
    for (i = 0; i < 16; ++i) task[i] = 0;
    task[0] = 1; /* graphics */
    for (i = 2; i < 8; i += 2) {
        task[i] = PHYSICAL(microcode);
        task[i + 1] = 2048;
    }
    task[8] = PHYSICAL(matrix_stack);
    task[9] = sizeof matrix_stack;
    task[12] = PHYSICAL(start);
    task[13] = sizeof start;
    *REGISTERS(RSP_COUNTER) = 0;
    *REGISTERS(RSP_STATUS) = 0x2B0D; /* clear halt, break and signals */
    while ((REGISTERS(INTERRUPTS)[2] & 0x20) == 0) continue;
    REGISTERS(INTERRUPTS)[0] = 0x800;
}

static void show(u32 image) {
    REGISTERS(VIDEO)[1] = image + 640;
    REGISTERS(VIDEO)[4] = 0;
    while ((REGISTERS(INTERRUPTS)[2] & 8) == 0) continue;
}

static void set(Gfx* command, u32 high, const void* address) {
    ((u32*)command)[0] = high;
    ((u32*)command)[1] = PHYSICAL(address);
}

int main(void) {
    static const u32 ntsc_320x240[14] = {0x320E,     SECOND_IMAGE, 320,   2,          0,
                                         0x03E52239, 525,          0xC15, 0x0C150C15, 0x006C02EC,
                                         0x002501FF, 0x000E0204,   0x200, 0x400};
    u32 image = FIRST_IMAGE;
    unsigned i;
    for (i = 0; i < 14; ++i) REGISTERS(VIDEO)[i] = ntsc_320x240[i];
    set(&start[0], 0xDB060000 | 6 * 4, scene());
    set(&start[1], 0xDB060000 | 15 * 4, frame);
    set(&start[2], 0xDE010000, frame);
    for (;;) {
        const u32 next = image ^ FIRST_IMAGE ^ SECOND_IMAGE;
        __asm__ volatile("" ::: "memory");
        draw();
        show(image);
        for (i = 0; i < frame_words; i += 2) {
            if (frame[i] >> 24 == 0xFF && frame[i + 1] == image) frame[i + 1] = next;
        }
        image = next;
    }
}
