/* The layout of NAME_lod_table and NAME_lod_calls, for the runtime and for the tool that writes them. */
#ifndef N64OPT_LOD_TABLE_H
#define N64OPT_LOD_TABLE_H

#include "n64opt_runtime.h"

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

/* Offsets in bytes. A table is big-endian, and begins with four bytes and four floats. Then come more floats:
   the largest size of each LOD, the impostor's last; the signed squared sine of each edge of the impostor's
   rows; x and z of each of its yaws. Last is a byte for each view: how many commands load its picture. */
enum {
    LOD_MESHES = 0,
    LOD_FLAGS = 1,
    LOD_YAWS = 2,
    LOD_ROWS = 3,
    LOD_CENTER = 4,
    LOD_DIAGONAL = 16,
    LOD_SIZES = 20
};

/* Flags. F3DEX3 has the opposite sense for the flag that loads a matrix. */
enum { LOD_TRANSLUCENT = 1, LOD_INVERTED_LOAD_FLAG = 2, LOD_POSED = 4 };

/* These three are only in a table with an impostor. */
static inline uint32_t lod_rows_at(const uint8_t* table) {
    return LOD_SIZES + 4 * (table[LOD_MESHES] + 1U);
}

static inline uint32_t lod_yaws_at(const uint8_t* table) {
    return lod_rows_at(table) + 4 * (table[LOD_ROWS] + 1U);
}

static inline uint32_t lod_loads_at(const uint8_t* table) {
    return lod_yaws_at(table) + 8U * table[LOD_YAWS];
}

static inline uint32_t lod_view_count(const uint8_t* table) {
    return (uint32_t)table[LOD_YAWS] * table[LOD_ROWS];
}

static inline uint32_t lod_table_bytes(const uint8_t* table) {
    return table[LOD_YAWS] == 0 ? LOD_SIZES + 4U * table[LOD_MESHES]
                                : lod_loads_at(table) + lod_view_count(table);
}

/* There is a call for each mesh, and then for the impostor's beginning, its end and each of its views. */
static inline uint32_t lod_call_count(const uint8_t* table) {
    return table[LOD_MESHES] + (table[LOD_YAWS] == 0 ? 0 : 2 + lod_view_count(table));
}

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
