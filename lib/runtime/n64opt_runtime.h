/* Draws many n64opt assets: culls them, picks a level of detail for each, and orders them.
   C99 with no allocation, no libc and no SDK. Compile it with -ffp-contract=off. */
#ifndef N64OPT_RUNTIME_H
#define N64OPT_RUNTIME_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

typedef struct {
    const void* table; /* NAME_lod_table */
    const void* calls; /* NAME_lod_calls */
    uint32_t segment;  /* 0 for NAME.c. For NAME.bin, its physical address, which segment 6 is set to. */
} N64optAsset;

/* In world units. The three axes have unit length. */
typedef struct {
    float eye[3];
    float right[3];
    float up[3];
    float back[3];
    float focal_length; /* In pixels: half_height / tan(half the vertical field of view). */
    float half_width;   /* Of the viewport, in pixels. */
    float half_height;
    float far_plane;
} N64optCamera;

typedef struct {
    const N64optAsset* asset;
    float transform[4][4]; /* Model to world, as guMtxF2L takes it. */
    uint32_t matrix;       /* The RCP's address of the same as an Mtx, or 0 if that is loaded already. */
    uint8_t pinned;        /* 0, or 1 + a level to draw at any size. */
    uint8_t shown;         /* Start it at 0. Set to 1 + the level drawn, or to 0 if none was. */
} N64optInstance;

/* Working space. */
typedef struct {
    uint32_t key;
    uint32_t instance;
    uint32_t view;
} N64optScratch;

/* The most commands that n64opt_draw writes for so many instances. */
#define N64OPT_MOST_COMMANDS(count) (5 * (count) + 1)

typedef struct {
    uint32_t bytes;   /* Written from the start of the list. Write these back from the CPU's cache. */
    uint32_t drawn;   /* Instances. */
    uint32_t dropped; /* Instances in view that the list had no room for. */
} N64optResult;

/* Writes a display list, with its end, that draws the instances. It has room for `capacity` commands, and
   `scratch` for `count` items. The view must be in the projection matrix, since each instance loads the
   model-view matrix. */
N64optResult n64opt_draw(const N64optCamera* camera, N64optInstance* instances, uint32_t count,
                         N64optScratch* scratch, void* list, uint32_t capacity);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
