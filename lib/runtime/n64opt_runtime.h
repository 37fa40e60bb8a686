/* Draws n64opt's models and levels: culls them, picks their LODs, and orders them.
   C99 with no allocation, no libc and no SDK. Compile it with -ffp-contract=off. */
#ifndef N64OPT_RUNTIME_H
#define N64OPT_RUNTIME_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

typedef struct {
    const void* table; /* NAME_lod_table or NAME_level_table */
    const void* calls; /* NAME_lod_calls or NAME_level_calls */
    uint32_t segment;  /* For NAME.bin, its physical address, which its segment is set to. 0 for NAME.c, and
                          once relocated. */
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
    uint8_t pinned;        /* 0, or 1 + a LOD to draw at any size. */
    uint8_t shown;         /* Start it at 0. Set to 1 + the LOD drawn, or to 0 if none was. */
    uint32_t
        pose; /* Only for NAME_posed_table: the RCP's address of its matrices, or 0 if segment 13 is set. */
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

/* ---- Loading: n64opt_relocate.c ---- */

/* The last word of a binary that was built with --relocatable. */
#define N64OPT_RELOCATABLE 0x52454C4FU

/* Points such a binary's lists at where it now is, so that it needs no segment. It lies on an 8-byte
   boundary, at the physical `address`, and may be moved and relocated again. Write it back from the CPU's
   cache afterwards. Returns 0 if it is no such binary, or not all of one. */
int n64opt_relocate(void* binary, uint32_t bytes, uint32_t address);

/* Of a run of commands, those that point into the `span` bytes at `from` come to point as far into `to`. */
void n64opt_move_pointers(void* commands, uint32_t bytes, uint32_t from, uint32_t span, uint32_t to);

/* ---- Poses: n64opt_pose.c ---- */

/* A bone's place in its parent. A pose is NAME_BONES of these, and a game may change any of them. */
typedef struct {
    float rotation[4]; /* A unit quaternion, with w last. */
    float translation[3];
    float scale[3];
} N64optJoint;

/* A matrix, as guMtxF2L takes it. */
typedef struct {
    float m[4][4];
} N64optPlace;

/* `rig` is NAME_rig. A clip is NAME_clip_CLIP, or its part of NAME.clips.bin on an 8-byte boundary. */
float n64opt_clip_seconds(const void* clip);
void n64opt_rest_pose(const void* rig, N64optJoint* pose);

/* For a clip of keys. Unless it loops, it stays at its ends. */
void n64opt_sample_clip(const void* rig, const void* clip, float seconds, int loop, N64optJoint* pose);

/* From all of `from` at a share of 0 to all of `to` at 1. `pose` may be either of them. */
void n64opt_blend_poses(const void* rig, const N64optJoint* from, const N64optJoint* to, float share,
                        N64optJoint* pose);

/* Gives each of NAME_BONES bones its matrix, for a model whose own is `model`. */
void n64opt_place_bones(const void* rig, const N64optJoint* pose, const N64optPlace* model,
                        N64optPlace* bones);

/* Writes the NAME_MATRICES Mtx that a posed list reads from segment 13. Returns their bytes, to write back
   from the CPU's cache. */
uint32_t n64opt_write_matrices(const void* rig, const N64optPlace* bones, void* matrices);

/* For a clip of frames: how many bytes into it the matrices for that moment are. */
uint32_t n64opt_clip_frame(const void* clip, float seconds, int loop);

/* ---- Levels: n64opt_level.c ---- */

#define N64OPT_NO_CULLING 1U  /* Draw every block, to compare with. */
#define N64OPT_FULL_DETAIL 2U /* Draw every block in full, and with the Z test. */

/* The most commands that n64opt_draw_level writes for a level of NAME_LEVEL_BLOCKS blocks. */
#define N64OPT_LEVEL_COMMANDS(blocks) (2 * (blocks) + 32)

typedef struct {
    const N64optAsset* level;
    N64optScratch* scratch; /* For NAME_LEVEL_BLOCKS items. */
    void* list;             /* On an 8-byte boundary. */
    uint32_t list_address;  /* The RCP's address of the same. */
    uint32_t capacity;      /* In commands. */
    uint32_t objects; /* The RCP's address of a list to call before the translucent blocks, or 0. It must
                         leave the model-view matrix as it found it. */
    uint32_t flags;
} N64optLevelFrame;

typedef struct {
    int32_t normal[3];
    int32_t offset;
    uint8_t corner[3];
} N64optPlane;

#define N64OPT_MOST_OCCLUDERS 3

/* The occluders of one frame. Its members are the runtime's own. */
typedef struct {
    float origin[3];
    float steps;
    uint32_t count;
    N64optPlane planes[N64OPT_MOST_OCCLUDERS][5];
} N64optOcclusion;

typedef struct {
    uint32_t bytes;     /* Written from the start of the list. Write these back from the CPU's cache. */
    uint32_t drawn;     /* Blocks. */
    uint32_t dropped;   /* Blocks in view that the list had no room for. */
    uint32_t tested;    /* Boxes, against the view. */
    uint32_t in_view;   /* Of those, before the occluders hid any. */
    uint32_t occluders; /* That each block in view was tested against. */
    uint32_t windows;   /* Blocks in view that show the sky. */
    N64optOcclusion occlusion;
} N64optLevelResult;

/* Writes a display list, with its end, that draws what the camera can see of a level. The level lies in world
   units, and the list leaves the matrices as they were. */
void n64opt_draw_level(const N64optCamera* camera, const N64optLevelFrame* frame, N64optLevelResult* result);

/* Whether a sphere is wholly behind one of the frame's occluders. */
int n64opt_is_hidden(const N64optOcclusion* occlusion, const float center[3], float radius);

/* As n64opt_draw, but it also skips the instances that the occluders hide. */
N64optResult n64opt_draw_in_level(const N64optCamera* camera, const N64optOcclusion* occlusion,
                                  N64optInstance* instances, uint32_t count, N64optScratch* scratch,
                                  void* list, uint32_t capacity);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
