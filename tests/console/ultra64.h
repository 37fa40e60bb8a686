/* Enough of an SDK to compile n64opt's output, written from the commands' bit layouts.
   With N64OPT_GBI defined as a quoted path, the macros come from that gbi.h instead. */
#ifndef N64OPT_TEST_ULTRA64_H
#define N64OPT_TEST_ULTRA64_H

/* clang-format off */
#ifdef N64OPT_GBI
#define G_OFF 0
#define G_ON 1
#include <PR/ultratypes.h>
#define _SHIFTL(value, low, width) ((u32)(((u32)(value) & ((1u << ((width) - 1) << 1) - 1)) << (low)))
#include N64OPT_GBI
#else

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
__extension__ typedef unsigned long long u64;

typedef union { struct { u32 high, low; } words; u64 alignment; } Gfx;
typedef union { struct { short position[3]; u16 flag; short st[2]; u8 shade[4]; } v; u64 alignment; } Vtx;
typedef union { long m[4][4]; u64 alignment; } Mtx;

#define AT(value, low) ((u32)(value) << (low))
#define COMMAND(opcode, high, low) {{AT(opcode, 24) | (high), (u32)(low)}}
#define SLOTS(a, b, c) (AT(a, 17) | AT(b, 9) | AT(c, 1))

#ifdef F3DEX_GBI_3
#define MATRIX_FLIP 3
#define POP_WORD 0x380000
#else
#define MATRIX_FLIP 1
#define POP_WORD 0x380002
#endif

#define gsSPVertex(v, n, first) COMMAND(0x01, AT(n, 12) | AT((first) + (n), 1), v)
#define gsSPModifyVertex(slot, what, value) COMMAND(0x02, AT(what, 16) | AT(slot, 1), value)
#define gsSPCullDisplayList(first, last) COMMAND(0x03, AT(first, 1), AT(last, 1))
#define gsSPBranchLessZraw(list, slot, z) COMMAND(0xE1, 0, list), COMMAND(0x04, AT((slot) * 5, 12) | AT(slot, 1), z)
#define gsSP1Triangle(a, b, c, flag) COMMAND(0x05, SLOTS(a, b, c), 0)
#define gsSP2Triangles(a, b, c, flag, d, e, f, flag2) COMMAND(0x06, SLOTS(a, b, c), SLOTS(d, e, f))
#define gsSPTexture(s, t, level, tile, on) COMMAND(0xD7, AT(level, 11) | AT(tile, 8) | AT(on, 1), AT(s, 16) | (t))
#define gsSPPopMatrixN(which, n) COMMAND(0xD8, POP_WORD, (n) * 64)
#define gsSPGeometryMode(clear, set) COMMAND(0xD9, ~(u32)(clear) & 0xFFFFFF, set)
#define gsSPMatrix(m, flags) COMMAND(0xDA, 0x380000 | ((flags) ^ MATRIX_FLIP), m)
#define gsMoveWd(index, offset, value) COMMAND(0xDB, AT(index, 16) | (offset), value)
#define gsDma2p(opcode, at, bytes, index, offset) COMMAND(opcode, AT(((bytes) - 1) / 8, 19) | AT((offset) / 8, 8) | (index), at)
#define gsSPDisplayList(list) COMMAND(0xDE, 0, list)
#define gsSPBranchList(list) COMMAND(0xDE, 0x10000, list)
#define gsSPEndDisplayList() COMMAND(0xDF, 0, 0)
#define gsSPSetOtherMode(opcode, low, n, bits) COMMAND(opcode, AT(32 - (low) - (n), 8) | ((n) - 1), bits)
#define gsDPLoadSync() COMMAND(0xE6, 0, 0)
#define gsDPPipeSync() COMMAND(0xE7, 0, 0)
#define gsDPTileSync() COMMAND(0xE8, 0, 0)
#define gsDPLoadTLUTCmd(tile, last) COMMAND(0xF0, 0, AT(tile, 24) | AT(last, 14))
#define REGION(opcode, tile, x0, y0, x1, y1) COMMAND(opcode, AT(x0, 12) | (y0), AT(tile, 24) | AT(x1, 12) | (y1))
#define gsDPSetTileSize(tile, x0, y0, x1, y1) REGION(0xF2, tile, x0, y0, x1, y1)
#define gsDPLoadBlock(tile, x0, y0, x1, step) REGION(0xF3, tile, x0, y0, x1, step)
#define gsDPLoadTile(tile, x0, y0, x1, y1) REGION(0xF4, tile, x0, y0, x1, y1)
#define gsDPSetTile(format, size, line, tmem, tile, palette, wrapT, maskT, shiftT, wrapS, maskS, shiftS) \
    COMMAND(0xF5, AT(format, 21) | AT(size, 19) | AT(line, 9) | (tmem), AT(tile, 24) | AT(palette, 20) | \
            AT(wrapT, 18) | AT(maskT, 14) | AT(shiftT, 10) | AT(wrapS, 8) | AT(maskS, 4) | (shiftS))
#define gsDPSetPrimColor(m, l, r, g, b, a) COMMAND(0xFA, AT(m, 8) | (l), AT(r, 24) | AT(g, 16) | AT(b, 8) | (a))
#define gsDPSetTextureImage(format, size, width, at) COMMAND(0xFD, AT(format, 21) | AT(size, 19) | ((width) - 1), at)

/* The level of detail's fraction is 13 in a colour's multiplier and 0 in an alpha's. */
#define COLOR(source, bits) (source & ((1 << (bits)) - 1))
#define ALPHA(source) (source == 13 ? 0 : source & 7)
#define gsDPSetCombineLERP(a, b, c, d, A, B, C, D, e, f, g, h, E, F, G, H) COMMAND(0xFC, \
    AT(COLOR(IN_##a, 4), 20) | AT(COLOR(IN_##c, 5), 15) | AT(ALPHA(IN_##A), 12) | AT(ALPHA(IN_##C), 9) | \
    AT(COLOR(IN_##e, 4), 5) | COLOR(IN_##g, 5), \
    AT(COLOR(IN_##b, 4), 28) | AT(COLOR(IN_##f, 4), 24) | AT(ALPHA(IN_##E), 21) | AT(ALPHA(IN_##G), 18) | \
    AT(COLOR(IN_##d, 3), 15) | AT(ALPHA(IN_##B), 12) | AT(ALPHA(IN_##D), 9) | AT(COLOR(IN_##h, 3), 6) | \
    AT(ALPHA(IN_##F), 3) | ALPHA(IN_##H))

enum { IN_COMBINED, IN_TEXEL0, IN_TEXEL1, IN_PRIMITIVE, IN_SHADE, IN_ENVIRONMENT, IN_1, IN_LOD_FRACTION = 13, IN_0 = 31 };
#define APPEND(to, command) do { const Gfx one = command; *(to) = one; } while (0)
#define gSPMatrix(to, m, flags) APPEND(to, gsSPMatrix(m, flags))
#define gSPDisplayList(to, list) APPEND(to, gsSPDisplayList(list))

enum { G_OFF, G_ON };
enum { G_MOVEMEM = 0xDC, G_MV_LIGHT = 10, G_MW_NUMLIGHT = 2, G_MW_LIGHTCOL = 10, G_PM_1PRIMITIVE = 1 << 23 };
enum { G_IM_FMT_RGBA, G_IM_FMT_CI = 2, G_IM_FMT_IA, G_IM_FMT_I };
enum { G_IM_SIZ_4b, G_IM_SIZ_8b, G_IM_SIZ_16b, G_IM_SIZ_32b };
enum { G_TX_WRAP, G_TX_MIRROR, G_TX_CLAMP };
enum { G_MWO_POINT_RGBA = 0x10, G_MWO_POINT_ST = 0x14 };
enum { G_MTX_MODELVIEW = 0, G_MTX_MUL = 0, G_MTX_NOPUSH = 0, G_MTX_PUSH = 1, G_MTX_LOAD = 2 };
enum { G_ZBUFFER = 1, G_SHADE = 4, G_CULL_FRONT = 0x200, G_CULL_BACK = 0x400, G_PACKED_NORMALS = 0x800,
       G_FOG = 0x10000, G_LIGHTING = 0x20000, G_TEXTURE_GEN = 0x40000, G_TEXTURE_GEN_LINEAR = 0x80000,
       G_SHADING_SMOOTH = 0x200000 };
enum { G_SETOTHERMODE_L = 0xE2, G_SETOTHERMODE_H };
enum { G_CYC_1CYCLE = 0, G_CYC_2CYCLE = 1 << 20, G_TP_PERSP = 1 << 19, G_TL_LOD = 1 << 16, G_TT_NONE = 0,
       G_TT_RGBA16 = 2 << 14, G_TF_POINT = 0, G_TF_BILERP = 2 << 12, G_TC_FILT = 6 << 9 };
enum { AA_EN = 8, Z_CMP = 0x10, Z_UPD = 0x20, IM_RD = 0x40, CVG_DST_FULL = 0x200, CVG_DST_SAVE = 0x300,
       ALPHA_CVG_SEL = 0x2000, FORCE_BL = 0x4000 };
enum { G_BL_CLR_IN, G_BL_CLR_MEM, G_BL_A_IN = 0, G_BL_A_MEM, G_BL_1, G_BL_0 };
#define GBL_c2(p, a, m, b) (AT(p, 28) | AT(a, 24) | AT(m, 20) | AT(b, 16))
#define GBL_c1(p, a, m, b) (GBL_c2(p, a, m, b) << 2)
#define G_RM_FOG_SHADE_A 0xC8000000
enum { G_RM_AA_ZB_XLU_DECAL = 0x404DD8, G_RM_AA_ZB_XLU_DECAL2 = 0x104DD8 };
enum { G_RM_PASS = 0x0C080000, G_RM_OPA_SURF = 0xC084000, G_RM_OPA_SURF2 = 0x3024000,
       G_RM_AA_ZB_OPA_SURF = 0x442078, G_RM_AA_ZB_OPA_SURF2 = 0x112078,
       G_RM_RA_ZB_OPA_SURF = 0x442038, G_RM_RA_ZB_OPA_SURF2 = 0x112038,
       G_RM_ZB_OPA_SURF = 0x442230, G_RM_ZB_OPA_SURF2 = 0x112230,
       G_RM_AA_ZB_TEX_EDGE = 0x443078, G_RM_AA_ZB_TEX_EDGE2 = 0x113078,
       G_RM_AA_ZB_XLU_SURF = 0x4049D8, G_RM_AA_ZB_XLU_SURF2 = 0x1049D8,
       G_RM_ZB_XLU_SURF = 0x404A50, G_RM_ZB_XLU_SURF2 = 0x104A50 };

#endif
/* clang-format on */
#endif
