/* Samples and blends poses, and makes their matrices. */
#include "n64opt_private.h"
#include "n64opt_rig_table.h"

/* NOLINTBEGIN(readability-identifier-naming): C, in the style of the console's SDK. */

/* As `flush`, but finer: a rig may be built at a hundredth of its size. */
static inline float fine(float x) {
    return x > -1e-12F && x < 1e-12F ? 0 : x;
}

static float* channel_of(N64optJoint* joint, uint32_t channel) {
    return channel == 0 ? joint->rotation : channel == 1 ? joint->translation : joint->scale;
}

/* A blend of two unit quaternions on one side is at least 0.7 long, where Newton's method is quick. */
static void normalize(float* q) {
    const float length2 = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    float inverse = 1.5F - 0.5F * length2;
    for (int i = 0; i < 3; ++i) inverse *= 1.5F - 0.5F * length2 * inverse * inverse;
    for (int i = 0; i < 4; ++i) q[i] *= inverse;
}

static float mix(float a, float b, float share) {
    return fine(fine(a) + fine(fine(b) - fine(a)) * share);
}

float n64opt_clip_seconds(const void* clip) {
    return float_at(clip, CLIP_SECONDS, 0);
}

/* From 0 at its start to 1 at its end. */
static float share_of(const void* clip, float seconds, int loop) {
    const float length = n64opt_clip_seconds(clip);
    float share = length > 0 ? flush(seconds) / length : 0;
    if (loop) share -= (float)whole(share, 1e9F);
    if (loop && share < 0) share += 1;
    return flush(larger(smaller(share, 1), 0));
}

void n64opt_rest_pose(const void* rig, N64optJoint* pose) {
    const uint8_t* bone = (const uint8_t*)rig + RIG_RECORDS;
    for (uint32_t left = word_at((const uint8_t*)rig + RIG_BONES); left > 0;
         --left, ++pose, bone += BONE_BYTES) {
        for (uint32_t i = 0; i < 4; ++i) pose->rotation[i] = float_at(bone, BONE_REST, i);
        for (uint32_t i = 0; i < 3; ++i) {
            pose->translation[i] = float_at(bone, BONE_REST, 4 + i);
            pose->scale[i] = float_at(bone, BONE_REST, 7 + i);
        }
    }
}

/* Returns the next track. */
static const uint8_t* sample_track(const uint8_t* track, float ticks, N64optJoint* pose) {
    const uint32_t target = half_at(track + TRACK_TARGET);
    const uintptr_t keys = half_at(track + TRACK_KEYS);
    const uintptr_t width = target % 4 == 0 ? 4 : 3;
    const uint8_t* times = track + TRACK_TIMES;
    const uint32_t tick = (uint32_t)(int32_t)ticks;
    uintptr_t key = 0;
    for (uintptr_t end = keys; end - key > 1;) {
        const uintptr_t middle = (key + end) / 2;
        if (half_at(times + 2 * middle) <= tick) {
            key = middle;
        } else {
            end = middle;
        }
    }
    const uintptr_t next = key + 1 < keys ? key + 1 : key;
    const int32_t from = (int32_t)half_at(times + 2 * key);
    const int32_t span = (int32_t)half_at(times + 2 * next) - from;
    const float share = span > 0 ? flush(larger(ticks - (float)from, 0) / (float)span) : 0;
    const uint8_t* a = times + 2 * (keys + key * width);
    const uint8_t* b = times + 2 * (keys + next * width);
    float* value = channel_of(&pose[target / 4], target % 4);
    for (uintptr_t i = 0; i < width; ++i) {
        const int32_t start = short_at(a + 2 * i);
        value[i] = fine(((float)start + (float)(short_at(b + 2 * i) - start) * share) *
                        float_at(track, TRACK_STEP, 0));
    }
    if (width == 4) normalize(value);
    return times + (2 * keys * (1 + width) + 3) / 4 * 4;
}

void n64opt_sample_clip(const void* rig, const void* clip, float seconds, int loop, N64optJoint* pose) {
    const uint8_t* header = clip;
    const uint8_t* track = header + CLIP_RECORDS;
    const float ticks = share_of(clip, seconds, loop) * CLIP_TICKS;
    n64opt_rest_pose(rig, pose);
    if (half_at(header + CLIP_FRAMES) != 0) return;
    for (uint32_t left = half_at(header + CLIP_COUNT); left > 0; --left)
        track = sample_track(track, ticks, pose);
}

uint32_t n64opt_clip_frame(const void* clip, float seconds, int loop) {
    const uint8_t* header = clip;
    const int32_t last = (int32_t)half_at(header + CLIP_FRAMES) - 1;
    const int32_t frame = last > 0 ? (int32_t)(share_of(clip, seconds, loop) * (float)last + 0.5F) : 0;
    return CLIP_RECORDS + (uint32_t)frame * half_at(header + CLIP_COUNT) * 64;
}

void n64opt_blend_poses(const void* rig, const N64optJoint* from, const N64optJoint* to, float share,
                        N64optJoint* pose) {
    share = flush(larger(smaller(share, 1), 0));
    for (uint32_t left = word_at((const uint8_t*)rig + RIG_BONES); left > 0; --left, ++from, ++to, ++pose) {
        float agreement = 0;
        for (int i = 0; i < 4; ++i) agreement += fine(from->rotation[i]) * fine(to->rotation[i]);
        for (int i = 0; i < 4; ++i)
            pose->rotation[i] =
                mix(from->rotation[i], agreement < 0 ? -to->rotation[i] : to->rotation[i], share);
        normalize(pose->rotation);
        for (int i = 0; i < 3; ++i) {
            pose->translation[i] = mix(from->translation[i], to->translation[i], share);
            pose->scale[i] = mix(from->scale[i], to->scale[i], share);
        }
    }
}

/* `inner` is three axes and an origin. The product may be `outer` itself. */
static void multiply(const N64optPlace* outer, const float* inner, N64optPlace* product) {
    for (int axis = 0; axis < 3; ++axis) {
        const float x = outer->m[0][axis];
        const float y = outer->m[1][axis];
        const float z = outer->m[2][axis];
        const float origin = outer->m[3][axis];
        const float* row = inner;
        for (int i = 0; i < 4; ++i, row += 3)
            product->m[i][axis] = fine(row[0] * x + row[1] * y + row[2] * z + (i == 3 ? origin : 0));
    }
    for (int i = 0; i < 4; ++i) product->m[i][3] = i == 3 ? 1 : 0;
}

static void multiply_by_stored(const N64optPlace* outer, const uint8_t* stored, N64optPlace* product) {
    float inner[12];
    for (uint32_t i = 0; i < 12; ++i) inner[i] = float_at(stored, 0, i);
    multiply(outer, inner, product);
}

static void multiply_by_joint(const N64optPlace* outer, const N64optJoint* joint, N64optPlace* product) {
    const float x = flush(joint->rotation[0]);
    const float y = flush(joint->rotation[1]);
    const float z = flush(joint->rotation[2]);
    const float w = flush(joint->rotation[3]);
    float inner[12] = {0.5F - y * y - z * z, x * y + z * w,        x * z - y * w,
                       x * y - z * w,        0.5F - x * x - z * z, y * z + x * w,
                       x * z + y * w,        y * z - x * w,        0.5F - x * x - y * y};
    for (int axis = 0; axis < 3; ++axis) {
        const float scale = 2 * fine(joint->scale[axis]);
        for (int i = 0; i < 3; ++i) inner[3 * axis + i] = fine(inner[3 * axis + i] * scale);
        inner[9 + axis] = fine(joint->translation[axis]);
    }
    multiply(outer, inner, product);
}

void n64opt_place_bones(const void* rig, const N64optJoint* pose, const N64optPlace* model,
                        N64optPlace* bones) {
    const uint8_t* bone = (const uint8_t*)rig + RIG_RECORDS;
    const uint32_t count = word_at((const uint8_t*)rig + RIG_BONES);
    for (int i = 0; i < 16; ++i) bones[0].m[i / 4][i % 4] = fine(model->m[i / 4][i % 4]);
    for (uint32_t i = 0; i < count; ++i, bone += BONE_BYTES) {
        const N64optPlace* parent = &bones[half_at(bone + BONE_PARENT)];
        if (half_at(bone + BONE_HAS_OFFSET) != 0) {
            multiply_by_stored(parent, bone + BONE_OFFSET, &bones[i]);
            parent = &bones[i];
        }
        multiply_by_joint(parent, &pose[i], &bones[i]);
    }
}

uint32_t n64opt_write_matrices(const void* rig, const N64optPlace* bones, void* matrices) {
    const uint8_t* table = rig;
    const uint32_t first = RIG_RECORDS + word_at(table + RIG_BONES) * BONE_BYTES;
    const uint32_t count = word_at(table + RIG_MATRICES);
    const uint8_t* record = table + first;
    uint8_t* next = matrices;
    for (uint32_t i = 0; i < count; ++i, record += MATRIX_BYTES, next += 64) {
        N64optPlace product;
        multiply_by_stored(&bones[word_at(record + MATRIX_BONE)], record + MATRIX_TO_BONE, &product);
        write_matrix(&product, next);
    }
    return 64 * count;
}

/* NOLINTEND(readability-identifier-naming) */
