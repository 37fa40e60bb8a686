/* Draws a level. Lengths here are in the steps that the level's vertices are stored in.
 */
#include "n64opt_level_table.h"
#include "n64opt_private.h"

/* NOLINTBEGIN(readability-identifier-naming): C, in the style of the console's SDK. */

#define FAR_OFF 1e9F
/* The square of the least solid angle at which an occluder is worth its tests. */
#define LEAST_MERIT 0.005F
/* The most that is written after the last block: the game's list, the way out, the end and a matrix. */
#define CLOSING_COMMANDS 20U

enum { LEFT, RIGHT, BOTTOM, TOP, BEYOND, SIDES };

typedef struct {
    const N64optLevelFrame* frame;
    const N64optCamera* camera;
    const uint8_t* table;
    const uint8_t* boxes;
    const uint8_t* drawings;
    const uint8_t* materials;
    uint32_t lists;
    float eye[3];
    int32_t twice_eye[3];
    float near;
    N64optPlane frustum[SIDES];
    N64optLevelResult* result;
    uint8_t* next;
    uint32_t room; /* In commands. */
    uint32_t material;
    uint8_t* sky_command; /* It loads a matrix that is kept after the end of the list. */
} Level;

static uint32_t field(const Level* level, uint32_t index) {
    const uint32_t offset = 4 * index;
    return word_at(level->table + offset);
}

/* ---- Boxes and planes ---- */

static const uint8_t* box_of(const Level* level, uint32_t item) {
    const uint32_t offset = item * LEVEL_BOX_BYTES;
    return level->boxes + offset;
}

/* Through a point, and then moved back by `margin`. The normal's parts add up to 2^15, so that its product
   with any box fits a word: the processor tests boxes twice as fast in whole numbers. */
static void set_plane(N64optPlane* plane, const float* normal, const float* point, float margin) {
    float sum = 1e-6F;
    for (int i = 0; i < 3; ++i) sum += larger(normal[i], -normal[i]);
    float offset = margin * 32768;
    for (int i = 0; i < 3; ++i) {
        plane->normal[i] = (int32_t)(flush(normal[i]) * (32767 / sum));
        plane->corner[i] = (uint8_t)(2 * (plane->normal[i] > 0 ? i + 3 : i));
        offset -= (float)plane->normal[i] * point[i];
    }
    plane->offset = whole(offset, 1073741824.0F);
}

static inline int is_behind(const uint8_t* box, const N64optPlane* plane) {
    return plane->normal[0] * short_at(box + plane->corner[0]) +
               plane->normal[1] * short_at(box + plane->corner[1]) +
               plane->normal[2] * short_at(box + plane->corner[2]) + plane->offset <
           0;
}

static inline int is_outside(const uint8_t* box, const N64optPlane* frustum) {
    for (const N64optPlane* side = frustum; side < frustum + SIDES; ++side) {
        if (is_behind(box, side)) return 1;
    }
    return 0;
}

/* Its planes face inwards. `slopes` are the least and most of x over depth, then the same for y. */
static void set_frustum(N64optPlane* frustum, const N64optCamera* camera, const float* eye,
                        const float* slopes, float margin, float depth) {
    float normal[3];
    float far_point[3];
    for (int side = LEFT; side < BEYOND; ++side) {
        const float* across = side < BOTTOM ? camera->right : camera->up;
        for (int i = 0; i < 3; ++i)
            normal[i] =
                (side % 2 ? -1.0F : 1.0F) * (flush(across[i]) + flush(slopes[side]) * flush(camera->back[i]));
        set_plane(&frustum[side], normal, eye, margin);
    }
    for (int i = 0; i < 3; ++i) far_point[i] = eye[i] - flush(camera->back[i]) * depth;
    set_plane(&frustum[BEYOND], camera->back, far_point, margin);
}

static void screen_slopes(const N64optCamera* camera, float* slopes) {
    slopes[RIGHT] = (camera->half_width + 1) / camera->focal_length;
    slopes[TOP] = (camera->half_height + 1) / camera->focal_length;
    slopes[LEFT] = -slopes[RIGHT];
    slopes[BOTTOM] = -slopes[TOP];
}

static void set_view(Level* level) {
    const N64optCamera* camera = level->camera;
    N64optOcclusion* occlusion = &level->result->occlusion;
    float slopes[4];
    float eye[3];
    occlusion->steps = float_at(level->table, 0, LEVEL_STEPS);
    for (uint32_t i = 0; i < 3; ++i) {
        occlusion->origin[i] = float_at(level->table, 0, LEVEL_ORIGIN + i);
        level->eye[i] = eye[i] = flush(flush(camera->eye[i] - occlusion->origin[i]) * occlusion->steps);
        level->twice_eye[i] = whole(2 * level->eye[i], 131072);
    }
    level->near = float_at(level->table, 0, LEVEL_NEAR);
    screen_slopes(camera, slopes);
    /* The RSP's matrices are rounded, which moves the camera a little. */
    set_frustum(level->frustum, camera, eye, slopes, level->near / 4, camera->far_plane * occlusion->steps);
}

static float eye_height(const Level* level, const uint8_t* plane) {
    return float_at(plane, 0, 0) * level->eye[0] + float_at(plane, 0, 1) * level->eye[1] +
           float_at(plane, 0, 2) * level->eye[2] - float_at(plane, 0, 3);
}

/* From the eye to the centre, in units of LEVEL_DISTANCE_STEPS. */
static inline uint32_t distance2_of(const Level* level, const uint8_t* box) {
    const int32_t x = (short_at(box) + short_at(box + 6) - level->twice_eye[0]) / (2 * LEVEL_DISTANCE_STEPS);
    const int32_t y =
        (short_at(box + 2) + short_at(box + 8) - level->twice_eye[1]) / (2 * LEVEL_DISTANCE_STEPS);
    const int32_t z =
        (short_at(box + 4) + short_at(box + 10) - level->twice_eye[2]) / (2 * LEVEL_DISTANCE_STEPS);
    return (uint32_t)(x * x + y * y + z * z);
}

/* From the eye: its lowest corner, then its highest. */
static void load_box(const Level* level, const uint8_t* box, float* sides) {
    for (int i = 0; i < 6; ++i, box += 2) sides[i] = (float)short_at(box) - level->eye[i < 3 ? i : i - 3];
}

/* ---- Occluders ---- */

/* The five planes of the space that it hides, facing outwards. */
static void set_shadow(const Level* level, const uint8_t* occluder, N64optPlane* planes) {
    const float side = eye_height(level, occluder) > 0 ? 1.0F : -1.0F;
    float normal[3];
    float corners[4][3];
    for (uint32_t i = 0; i < 3; ++i) {
        normal[i] = side * float_at(occluder, 0, OCCLUDER_PLANE + i);
        corners[0][i] = float_at(occluder, 0, OCCLUDER_CORNERS + i);
    }
    set_plane(&planes[4], normal, corners[0], level->near / 4);
    for (uint32_t corner = 0; corner < 4; ++corner) {
        for (uint32_t i = 0; i < 3; ++i)
            corners[corner][i] =
                flush(float_at(occluder, 0, OCCLUDER_CORNERS + 3 * corner + i) - level->eye[i]);
    }
    for (int edge = 0; edge < 4; ++edge) {
        const float* a = corners[edge];
        const float* b = corners[(edge + 1) % 4];
        normal[0] = side * (a[1] * b[2] - a[2] * b[1]);
        normal[1] = side * (a[2] * b[0] - a[0] * b[2]);
        normal[2] = side * (a[0] * b[1] - a[1] * b[0]);
        /* The sides of a wall rule out most, so they go first. */
        set_plane(&planes[edge % 2 ? edge / 2 : 2 + edge / 2], normal, level->eye, 1);
    }
}

/* Keeps those in view that look largest. */
static void choose_occluders(const Level* level) {
    N64optOcclusion* occlusion = &level->result->occlusion;
    const uint8_t* chosen[N64OPT_MOST_OCCLUDERS + 1];
    float merits[N64OPT_MOST_OCCLUDERS + 1];
    const uint8_t* occluder = level->table + field(level, LEVEL_OCCLUDERS);
    const uint32_t end = field(level, LEVEL_ITEMS);
    uint32_t count = 0;
    for (uint32_t item = field(level, LEVEL_FIRST_OCCLUDER); item < end;
         ++item, occluder += sizeof(uint32_t) * OCCLUDER_FLOATS) {
        const uint8_t* box = box_of(level, item);
        ++level->result->tested;
        if (is_outside(box, level->frustum)) continue;
        ++level->result->in_view;
        float height = eye_height(level, occluder);
        if (height < 0 && float_at(occluder, 0, OCCLUDER_TWO_SIDED) > 0) height = -height;
        /* The near plane cuts a hole in a wall that is too close. */
        if (height < 2 * level->near) continue;
        const float area = float_at(occluder, 0, OCCLUDER_AREA);
        const float distance2 =
            (float)(int32_t)(distance2_of(level, box) + 1) * (LEVEL_DISTANCE_STEPS * LEVEL_DISTANCE_STEPS);
        const float merit = square(area / (distance2 + area)) * flush(height * height / distance2);
        if (merit < LEAST_MERIT) continue;
        uint32_t place = count;
        for (; place > 0 && merits[place - 1] < merit; --place) {
            merits[place] = merits[place - 1];
            chosen[place] = chosen[place - 1];
        }
        merits[place] = merit;
        chosen[place] = occluder;
        if (count < N64OPT_MOST_OCCLUDERS) ++count;
    }
    for (uint32_t i = 0; i < count; ++i) set_shadow(level, chosen[i], occlusion->planes[i]);
    occlusion->count = count;
    level->result->occluders =
        count < field(level, LEVEL_BLOCK_OCCLUDERS) ? count : field(level, LEVEL_BLOCK_OCCLUDERS);
}

static inline int is_hidden(const uint8_t* box, const N64optOcclusion* occlusion, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        const N64optPlane* plane = occlusion->planes[i];
        const N64optPlane* end = plane + 5;
        while (plane < end && is_behind(box, plane)) ++plane;
        if (plane == end) return 1;
    }
    return 0;
}

int n64opt_is_hidden(const N64optOcclusion* occlusion, const float center[3], float radius) {
    return is_occluded(occlusion, center, square(radius));
}

/* ---- Choosing blocks ---- */

static const uint8_t* visible_set(const Level* level) {
    uint32_t link = field(level, LEVEL_ROOT);
    while (!(link & LEVEL_LEAF)) {
        const uint8_t* node = level->table + link;
        link = word_at(node + (eye_height(level, level->table + word_at(node)) < 0 ? 8 : 4));
    }
    return level->table + (link & ~LEVEL_LEAF);
}

static int is_distant(const Level* level, const uint8_t* box, uint32_t error) {
    const float from = (float)(int32_t)error * level->camera->focal_length / LEVEL_ERROR_FRACTIONS;
    float nearest2 = 0;
    float sides[6];
    load_box(level, box, sides);
    for (int i = 0; i < 3; ++i) {
        const float gap = larger(larger(sides[i], -sides[i + 3]), 0);
        nearest2 += gap * gap;
    }
    return nearest2 > from * from && !(level->frame->flags & N64OPT_FULL_DETAIL);
}

/* Its `view` becomes the word that says how to draw it. */
static inline void describe(const Level* level, uint32_t block, const uint8_t* box, N64optScratch* item) {
    const uint32_t offset = block * LEVEL_DRAWING_BYTES;
    const uint8_t* drawing = level->drawings + offset;
    const uint32_t error = half_at(drawing + 6);
    item->key = distance2_of(level, box);
    item->instance = block;
    item->view = word_at(drawing) + (error != 0 && is_distant(level, box, error) ? half_at(drawing + 4) : 0);
}

/* Adds the block to the scratch space if it may be seen. */
static N64optScratch* test(const Level* level, uint32_t block, N64optScratch* item) {
    const uint8_t* box = box_of(level, block);
    ++level->result->tested;
    if (is_outside(box, level->frustum)) return item;
    ++level->result->in_view;
    if (is_hidden(box, &level->result->occlusion, level->result->occluders)) return item;
    describe(level, block, box, item);
    return item + 1;
}

/* Fills the scratch space with the blocks to paint, and then the others in rising order. */
static uint32_t choose_blocks(const Level* level, uint32_t* painted) {
    const uint8_t* set = visible_set(level);
    const uint32_t end = field(level, LEVEL_FIRST_TILE);
    N64optScratch* item = level->frame->scratch;
    for (uint32_t left = *set++; left > 0; --left, set += 2)
        item = test(level, (uint32_t)set[0] << 8U | set[1], item);
    *painted = (uint32_t)(item - level->frame->scratch);
    for (uint32_t first = 0; first < end;) {
        uint32_t bits = *set++;
        const uint32_t next = first + (bits == 0 || bits == 0xFF ? 8 * (*set++ + 1U) : 8);
        const uint32_t shift = bits == 0xFF ? 0 : 1;
        for (; bits != 0 && first < next; ++first, bits >>= shift) {
            if (bits & 1U) item = test(level, first, item);
        }
        first = next;
    }
    return (uint32_t)(item - level->frame->scratch);
}

/* ---- Writing the list ---- */

static void emit(Level* level, uint32_t high, uint32_t low) {
    put(&level->next, high, low);
    --level->room;
}

static void call(Level* level, uint32_t list) {
    emit(level, CALL_LIST, level->lists + 8 * list);
}

static void draw(Level* level, uint32_t drawing) {
    const uint32_t material = drawing >> LEVEL_LIST_BITS;
    const uint32_t offset = 4 * material;
    if (level->room < CLOSING_COMMANDS + 2) {
        ++level->result->dropped;
        return;
    }
    if (material != level->material) call(level, word_at(level->materials + offset));
    level->material = material;
    call(level, drawing & ((1U << LEVEL_LIST_BITS) - 1));
    ++level->result->drawn;
}

static void set_clip_ratio(Level* level, uint32_t ratio) {
    for (uint32_t i = 0; i < 4; ++i) emit(level, SET_CLIP_RATIO(i), i < 2 ? ratio : 0x10000 - ratio);
}

/* The usual perspective normalisation is 131072 over the far plane, and must be twice the ratio. */
static uint32_t clip_ratio(const Level* level) {
    uint32_t ratio = field(level, LEVEL_CLIP_RATIO);
    while (ratio > 2 && (float)(int32_t)ratio * level->camera->far_plane > 65000) --ratio;
    return ratio > 2 ? ratio : 0;
}

/* Widens `slopes` to take in a box, as far as it is in front of the eye. */
static void add_window(const N64optCamera* camera, const float* box, float* slopes) {
    const float* axes[3] = {camera->right, camera->up, camera->back};
    float parts[3][6];
    float least[2] = {FAR_OFF, FAR_OFF};
    float most[2] = {-FAR_OFF, -FAR_OFF};
    int reaches_behind = 0;
    for (int axis = 0; axis < 3; ++axis) {
        for (int i = 0; i < 3; ++i) {
            const float along = flush(axes[axis][i]);
            parts[axis][i] = along * box[i];
            parts[axis][i + 3] = along * box[i + 3];
        }
    }
    for (uint32_t corner = 0; corner < 8; ++corner) {
        const uint32_t x = corner & 1U ? 3 : 0;
        const uint32_t y = corner & 2U ? 4 : 1;
        const uint32_t z = corner & 4U ? 5 : 2;
        const float depth = -(parts[2][x] + parts[2][y] + parts[2][z]);
        const float nearness = 1 / larger(depth, 1);
        reaches_behind |= depth < 1;
        for (uint32_t axis = 0; axis < 2; ++axis) {
            const float across = parts[axis][x] + parts[axis][y] + parts[axis][z];
            least[axis] = smaller(least[axis], across * nearness);
            most[axis] = larger(most[axis], across * nearness);
        }
    }
    for (uint32_t axis = 0; axis < 2; ++axis, slopes += 2) {
        slopes[0] = smaller(slopes[0], reaches_behind && least[axis] < 0 ? -FAR_OFF : least[axis]);
        slopes[1] = larger(slopes[1], reaches_behind && most[axis] > 0 ? FAR_OFF : most[axis]);
    }
}

/* Puts the sky around the eye, inside the far plane. */
static void write_sky_matrix(const N64optCamera* camera, uint8_t* matrix) {
    N64optPlace place;
    for (int i = 0; i < 16; ++i)
        place.m[i / 4][i % 4] = i % 5 == 0 ? camera->far_plane / (2 * LEVEL_SKY_REACH) : 0;
    for (int i = 0; i < 4; ++i) place.m[3][i] = i < 3 ? flush(camera->eye[i]) : 1;
    write_matrix(&place, matrix);
}

/* The tiles behind the windows in view. They go first and without Z, which costs the RDP less than a failed Z
   test would. */
static void draw_sky(Level* level, const N64optScratch* windows, uint32_t count) {
    const N64optCamera* camera = level->camera;
    const uint32_t end = field(level, LEVEL_FIRST_OCCLUDER);
    static const float center[3] = {0, 0, 0};
    const float margin = 4 / camera->focal_length;
    float screen[4];
    float slopes[4] = {FAR_OFF, -FAR_OFF, FAR_OFF, -FAR_OFF};
    float box[6];
    N64optPlane frustum[SIDES];
    const int all = (level->frame->flags & N64OPT_NO_CULLING) != 0;
    for (uint32_t i = 0; i < (all ? field(level, LEVEL_FIRST_MASK) : count); ++i) {
        const uint8_t* window = box_of(level, all ? i : windows[i].instance);
        if (all && is_outside(window, level->frustum)) continue;
        load_box(level, window, box);
        add_window(camera, box, slopes);
    }
    level->result->windows = count;
    screen_slopes(camera, screen);
    for (int side = LEFT; side < BEYOND; side += 2) {
        slopes[side] = larger(slopes[side] - margin, screen[side]);
        slopes[side + 1] = smaller(slopes[side + 1] + margin, screen[side + 1]);
        if (slopes[side] > slopes[side + 1]) return;
    }
    set_frustum(frustum, camera, center, slopes, 0, 2 * LEVEL_SKY_REACH);

    level->sky_command = level->next;
    emit(level, 0, 0);
    for (uint32_t tile = field(level, LEVEL_FIRST_TILE); tile < end; ++tile) {
        const uint32_t offset = tile * LEVEL_DRAWING_BYTES;
        ++level->result->tested;
        if (!is_outside(box_of(level, tile), frustum)) draw(level, word_at(level->drawings + offset));
    }
    emit(level, field(level, LEVEL_POP_MATRIX), 64);
}

/* Near bands before far ones, for the Z test; within each, by material, for the texture loads. */
static void draw_opaque(Level* level, const N64optScratch* items, uint32_t count) {
    for (uint32_t band = 0, from = 0; from != ~0U; ++band) {
        const uint32_t to = field(level, LEVEL_BANDS + band);
        for (uint32_t i = 0; i < count; ++i) {
            if (items[i].key >= from && items[i].key < to) draw(level, items[i].view);
        }
        from = to;
    }
}

static uint32_t count_below(const N64optScratch* items, uint32_t count, uint32_t block) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = (low + count) / 2;
        if (items[middle].instance < block) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* Draws the masks and opaque blocks that the first `count` items lack, so that the picture changes only where
   one of them shows. Then fills the items with all the translucent blocks, and returns how many they are. */
static uint32_t draw_the_rest(Level* level, N64optScratch* items, uint32_t count) {
    const uint32_t translucent = field(level, LEVEL_FIRST_TRANSLUCENT);
    const uint32_t end = field(level, LEVEL_FIRST_TILE);
    for (uint32_t block = 0; block < end; ++block) items[block].key = 0;
    for (uint32_t i = 0; i < count; ++i) items[items[i].instance].key = 1;
    for (uint32_t block = field(level, LEVEL_FIRST_MASK); block < end; ++block) {
        N64optScratch item;
        describe(level, block, box_of(level, block),
                 block < translucent ? &item : &items[block - translucent]);
        if (block < translucent && !items[block].key) draw(level, item.view);
    }
    return end - translucent;
}

static void draw_objects(Level* level) {
    call(level, field(level, LEVEL_END));
    emit(level, CALL_LIST, level->frame->objects);
    if (level->frame->level->segment != 0)
        emit(level, set_segment_of(level->frame->level), level->frame->level->segment);
    call(level, field(level, LEVEL_BEGIN));
    level->material = ~0U;
}

static void draw_back_to_front(Level* level, N64optScratch* items, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) items[i].key = ~items[i].key;
    sort(items, count);
    for (uint32_t i = 0; i < count; ++i) draw(level, items[i].view);
}

static void draw_blocks(Level* level, uint32_t painted, uint32_t count) {
    const uint32_t flags = level->frame->flags;
    const uint32_t untested = flags & N64OPT_FULL_DETAIL ? 0 : 1U << LEVEL_LIST_BITS;
    N64optScratch* all = level->frame->scratch;
    N64optScratch* items = all + painted;
    const uint32_t masks = count_below(items, count - painted, field(level, LEVEL_FIRST_MASK));
    const uint32_t opaque = count_below(items, count - painted, field(level, LEVEL_FIRST_OPAQUE));
    const uint32_t translucent = count_below(items, count - painted, field(level, LEVEL_FIRST_TRANSLUCENT));
    draw_sky(level, items, masks);
    call(level, field(level, LEVEL_BEGIN));
    for (uint32_t i = 0; i < painted; ++i) draw(level, all[i].view + untested);
    for (uint32_t i = masks; i < opaque; ++i) draw(level, items[i].view);
    draw_opaque(level, items + opaque, translucent - opaque);
    if (flags & N64OPT_NO_CULLING) {
        count = draw_the_rest(level, all, count);
        items = all;
    } else {
        count -= painted + translucent;
        items += translucent;
    }
    if (level->frame->objects != 0) draw_objects(level);
    draw_back_to_front(level, items, count);
    call(level, field(level, LEVEL_END));
}

void n64opt_draw_level(const N64optCamera* camera, const N64optLevelFrame* frame, N64optLevelResult* result) {
    Level level;
    level.frame = frame;
    level.camera = camera;
    level.result = result;
    level.table = frame->level->table;
    level.boxes = level.table + field(&level, LEVEL_BOXES);
    level.drawings = level.table + field(&level, LEVEL_DRAWINGS);
    level.materials = level.table + field(&level, LEVEL_MATERIALS);
    level.lists = word_at((const uint8_t*)frame->level->calls + 4);
    level.next = frame->list;
    level.room = frame->capacity;
    level.material = ~0U;
    level.sky_command = 0;
    result->drawn = result->dropped = result->tested = result->in_view = result->windows =
        result->occlusion.count = 0;

    set_view(&level);
    choose_occluders(&level);
    uint32_t painted = 0;
    const uint32_t count = choose_blocks(&level, &painted);
    if (frame->capacity < N64OPT_LEVEL_COMMANDS(0)) {
        result->dropped = count;
    } else {
        const uint32_t ratio = clip_ratio(&level);
        if (frame->level->segment != 0) emit(&level, set_segment_of(frame->level), frame->level->segment);
        if (ratio != 0) set_clip_ratio(&level, ratio);
        draw_blocks(&level, painted, count);
        if (ratio != 0) set_clip_ratio(&level, 2);
    }
    if (frame->capacity > 0) emit(&level, END_LIST, 0);
    result->bytes = (uint32_t)(level.next - (uint8_t*)frame->list);
    if (level.sky_command) {
        put(&level.sky_command, field(&level, LEVEL_PUSH_MATRIX), frame->list_address + result->bytes);
        write_sky_matrix(camera, level.next);
        result->bytes += 64;
    }
}

/* NOLINTEND(readability-identifier-naming) */
