/* Draws models. */
#include "n64opt_lod_table.h"
#include "n64opt_private.h"

/* NOLINTBEGIN(readability-identifier-naming): C, in the style of the console's SDK. */

#define POSE_SEGMENT 13
#define NO_VIEW 0xFFFFFFFFU
/* A coarser LOD than last frame's waits until the size is this far inside its range. */
#define HYSTERESIS 0.9F

/* Whether a sphere is beyond either of two opposite sides of the view. Lengths are compared as squares. */
static int is_beside(float across, float depth, float slope, float radius2) {
    const float beyond = larger(across, -across) - slope * depth;
    return beyond > 0 && square(beyond) > radius2 * (1 + square(slope));
}

/* The impostor's view for a camera in this direction from the model, in the model's axes. */
static uint32_t view_towards(const uint8_t* table, const float* to_eye, int anywhere) {
    const float height = to_eye[1] < 0 ? -square(to_eye[1]) : square(to_eye[1]);
    const float length2 = dot(to_eye, to_eye);
    uint32_t row = 0;
    uint32_t yaw = 0;
    float best = 0;
    if (!anywhere && (height < float_at(table, lod_rows_at(table), 0) * length2 ||
                      height > float_at(table, lod_rows_at(table), table[LOD_ROWS]) * length2))
        return NO_VIEW;
    while (row + 1 < table[LOD_ROWS] && height > float_at(table, lod_rows_at(table), row + 1) * length2)
        ++row;
    for (uint32_t i = 0; i < table[LOD_YAWS]; ++i) {
        const float along = float_at(table, lod_yaws_at(table), 2 * i) * to_eye[0] +
                            float_at(table, lod_yaws_at(table), 2 * i + 1) * to_eye[2];
        if (along > best) {
            best = along;
            yaw = i;
        }
    }
    return row * table[LOD_YAWS] + yaw;
}

/* Whether a LOD may be drawn, given the squares of the depth and of the size in pixels at a depth of 1. */
static int is_fine_enough(const N64optInstance* instance, uint32_t lod, float size2, float depth2) {
    const float margin = instance->shown != 0 && lod >= instance->shown ? HYSTERESIS : 1;
    if (instance->pinned != 0) return lod < instance->pinned;
    return size2 <= square(float_at(instance->asset->table, LOD_SIZES, lod) * margin) * depth2;
}

/* Meshes come first, front to back, for the Z test. Impostors are too small to gain from that, and are
   grouped to share state and pictures. Translucent assets come last, back to front. */
static uint32_t key_of(const uint8_t* table, float depth, uint32_t view) {
    Float positive; /* Such floats are in the order of their bits. */
    positive.number = larger(depth, 0);
    const uint32_t distance = positive.bits >> 2U;
    if (table[LOD_FLAGS] & LOD_TRANSLUCENT) return 0xFFFFFFFFU - distance;
    if (view == NO_VIEW) return distance;
    /* The diagonal's low bits tell assets apart, and are the same wherever the asset is loaded. */
    return 0x40000000U | (word_at(table + LOD_DIAGONAL) & 0xFFFFFU) << 10U | view;
}

/* Sets `shown`. If the instance is in view, fills in its key and view too. */
static void choose(const N64optCamera* camera, const N64optOcclusion* occlusion, N64optInstance* instance,
                   N64optScratch* item) {
    const uint8_t* table = instance->asset->table;
    const float center[3] = {float_at(table, LOD_CENTER, 0), float_at(table, LOD_CENTER, 1),
                             float_at(table, LOD_CENTER, 2)};
    float place[3];
    float to_eye[3];
    float scale2 = 0;
    for (int i = 0; i < 3; ++i) {
        const float column[3] = {instance->transform[0][i], instance->transform[1][i],
                                 instance->transform[2][i]};
        place[i] = instance->transform[3][i] + dot(column, center);
        to_eye[i] = camera->eye[i] - place[i];
        scale2 = larger(scale2, dot(instance->transform[i], instance->transform[i]));
    }
    const float radius2 = square(float_at(table, LOD_DIAGONAL, 0) / 2) * scale2;
    const float depth = dot(to_eye, camera->back);
    if (square(larger(depth - camera->far_plane, 0)) > radius2 ||
        is_beside(dot(to_eye, camera->right), depth, camera->half_width / camera->focal_length, radius2) ||
        is_beside(dot(to_eye, camera->up), depth, camera->half_height / camera->focal_length, radius2) ||
        (occlusion && is_occluded(occlusion, place, radius2))) {
        instance->shown = 0;
        return;
    }

    const float size2 = 4 * radius2 * square(camera->focal_length);
    const float depth2 = square(larger(depth, 0));
    uint32_t lod = table[LOD_MESHES];
    item->view = NO_VIEW;
    if (table[LOD_YAWS] != 0 && is_fine_enough(instance, lod, size2, depth2)) {
        const float local[3] = {dot(to_eye, instance->transform[0]), dot(to_eye, instance->transform[1]),
                                dot(to_eye, instance->transform[2])};
        item->view = view_towards(table, local, instance->pinned != 0);
    }
    if (item->view == NO_VIEW) {
        --lod;
        while (lod > 0 && !is_fine_enough(instance, lod, size2, depth2)) --lod;
    }
    instance->shown = (uint8_t)(lod + 1);
    item->key = key_of(table, depth, item->view);
}

typedef struct {
    uint8_t* next;
    const N64optAsset* impostor; /* Whose state is set, if any. */
    uint32_t view;               /* Whose picture is loaded. */
    uint32_t segment;
} Writer;

static void call(Writer* writer, const N64optAsset* asset, uint32_t index, uint32_t skipped) {
    const uint32_t offset = 8 * index;
    const uint8_t* command = (const uint8_t*)asset->calls + offset;
    put(&writer->next, word_at(command), word_at(command + 4) + 8 * skipped);
}

static void end_impostor(Writer* writer) {
    const N64optAsset* asset = writer->impostor;
    if (asset) call(writer, asset, ((const uint8_t*)asset->table)[LOD_MESHES] + 1U, 0);
    writer->impostor = 0;
}

static void write_instance(Writer* writer, const N64optInstance* instance, uint32_t view) {
    const N64optAsset* asset = instance->asset;
    const uint8_t* table = asset->table;
    if (view == NO_VIEW || writer->impostor != asset) end_impostor(writer);
    if (asset->segment != 0 && asset->segment != writer->segment) {
        put(&writer->next, set_segment_of(asset), asset->segment);
        writer->segment = asset->segment;
    }
    if (instance->matrix != 0)
        put(&writer->next, table[LOD_FLAGS] & LOD_INVERTED_LOAD_FLAG ? LOAD_MATRIX_F3DEX3 : LOAD_MATRIX,
            instance->matrix);
    if (view == NO_VIEW) {
        if ((table[LOD_FLAGS] & LOD_POSED) && instance->pose != 0)
            put(&writer->next, SET_SEGMENT(POSE_SEGMENT), instance->pose);
        call(writer, asset, instance->shown - 1U, 0);
        return;
    }
    if (!writer->impostor) {
        call(writer, asset, table[LOD_MESHES], 0);
        writer->impostor = asset;
        writer->view = NO_VIEW;
    }
    call(writer, asset, table[LOD_MESHES] + 2U + view,
         view == writer->view ? table[lod_loads_at(table) + view] : 0);
    writer->view = view;
}

N64optResult n64opt_draw(const N64optCamera* camera, N64optInstance* instances, uint32_t count,
                         N64optScratch* scratch, void* list, uint32_t capacity) {
    return n64opt_draw_in_level(camera, 0, instances, count, scratch, list, capacity);
}

N64optResult n64opt_draw_in_level(const N64optCamera* camera, const N64optOcclusion* occlusion,
                                  N64optInstance* instances, uint32_t count, N64optScratch* scratch,
                                  void* list, uint32_t capacity) {
    N64optResult result = {0, 0, 0};
    Writer writer = {list, 0, NO_VIEW, 0};
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; ++i) {
        choose(camera, occlusion, &instances[i], &scratch[seen]);
        if (instances[i].shown != 0) scratch[seen++].instance = i;
    }
    sort(scratch, seen);
    for (uint32_t i = 0; i < seen; ++i) {
        N64optInstance* instance = &instances[scratch[i].instance];
        const uint32_t used = (uint32_t)(writer.next - (uint8_t*)list) / 8 + (writer.impostor ? 1 : 0);
        if (used + N64OPT_MOST_COMMANDS(1) > capacity) {
            instance->shown = 0;
        } else {
            write_instance(&writer, instance, scratch[i].view);
            ++result.drawn;
        }
    }
    end_impostor(&writer);
    if (capacity > 0) put(&writer.next, END_LIST, 0);
    result.bytes = (uint32_t)(writer.next - (uint8_t*)list);
    result.dropped = seen - result.drawn;
    return result;
}

/* NOLINTEND(readability-identifier-naming) */
