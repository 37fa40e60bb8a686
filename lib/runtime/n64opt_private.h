/* What the runtime's own files share. A game does not include this. */
#ifndef N64OPT_PRIVATE_H
#define N64OPT_PRIVATE_H

#include "n64opt_runtime.h"

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): C, in the style of the console's SDK. */

typedef union {
    float number;
    uint32_t bits;
} Float;

/* Tables and lists are big-endian wherever the runtime runs. Their words and shorts are aligned. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
typedef uint32_t __attribute__((may_alias)) Word;
typedef uint16_t __attribute__((may_alias)) Half;

static inline uint32_t word_at(const uint8_t* at) {
    return *(const Word*)at;
}

static inline uint32_t half_at(const uint8_t* at) {
    return *(const Half*)at;
}

static inline void set_word(uint8_t* at, uint32_t word) {
    *(Word*)at = word;
}
#else
static inline uint32_t word_at(const uint8_t* at) {
    return (uint32_t)at[0] << 24U | (uint32_t)at[1] << 16U | (uint32_t)at[2] << 8U | at[3];
}

static inline uint32_t half_at(const uint8_t* at) {
    return (uint32_t)at[0] << 8U | at[1];
}

static inline void set_word(uint8_t* at, uint32_t word) {
    for (uint32_t i = 0; i < 4; ++i) at[i] = (uint8_t)(word >> (24 - 8 * i));
}
#endif

static inline int32_t short_at(const uint8_t* at) {
    return (int16_t)half_at(at);
}

static inline float float_at(const uint8_t* table, uint32_t offset, uint32_t index) {
    const uint32_t at = offset + 4 * index;
    Float value;
    value.bits = word_at(table + at);
    return value.number;
}

/* Keeps products away from denormals, which trap on the console. */
static inline float flush(float x) {
    return x > -1e-6F && x < 1e-6F ? 0 : x;
}

static inline float square(float x) {
    return flush(x) * flush(x);
}

static inline float dot(const float* a, const float* b) {
    return flush(flush(a[0]) * flush(b[0]) + flush(a[1]) * flush(b[1]) + flush(a[2]) * flush(b[2]));
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

/* A float too large for a word would trap. */
static inline int32_t whole(float x, float limit) {
    return (int32_t)larger(smaller(x, limit), -limit);
}

/* An Mtx is sixteen whole parts, then their fractions. */
static inline void write_matrix(const N64optPlace* place, uint8_t* to) {
    for (int i = 0; i < 16; i += 2, to += 4) {
        const uint32_t first = (uint32_t)whole(place->m[i / 4][i % 4] * 65536, 32767 * 65536.0F);
        const uint32_t second = (uint32_t)whole(place->m[i / 4][i % 4 + 1] * 65536, 32767 * 65536.0F);
        set_word(to, (first & 0xFFFF0000U) | second >> 16U);
        set_word(to + 32, first << 16U | (second & 0xFFFFU));
    }
}

static inline int comes_after(const N64optScratch* a, const N64optScratch* b) {
    return a->key > b->key || (a->key == b->key && a->instance > b->instance);
}

/* Shell's sort: no recursion and no memory. */
static inline void sort(N64optScratch* items, uint32_t count) {
    uint32_t gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; ++i) {
            const N64optScratch item = items[i];
            uint32_t j = i;
            for (; j >= gap && comes_after(&items[j - gap], &item); j -= gap) items[j] = items[j - gap];
            items[j] = item;
        }
    }
}

/* The upper words of the commands that the runtime writes, by the SDK's macros. */
#define CALL_LIST 0xDE000000U   /* gSPDisplayList */
#define END_LIST 0xDF000000U    /* gSPEndDisplayList */
#define LOAD_MATRIX 0xDA380003U /* gSPMatrix: model-view, load, no push */
#define LOAD_MATRIX_F3DEX3 0xDA380001U
#define SET_SEGMENT(segment) (0xDB060000U + 4 * (segment)) /* gSPSegment */
#define SET_CLIP_RATIO(side) (0xDB040004U + 8 * (side))    /* One of gSPClipRatio's four */

/* The command that sets the segment which an asset's calls point into. */
static inline uint32_t set_segment_of(const N64optAsset* asset) {
    return SET_SEGMENT(((const uint8_t*)asset->calls)[4] & 15U);
}

static inline void put(uint8_t** next, uint32_t high, uint32_t low) {
    uint8_t* to = *next;
    set_word(to, high);
    set_word(to + 4, low);
    *next = to + 8;
}

/* Whether a sphere, in world units, is wholly behind one of the occluders. */
static inline int is_occluded(const N64optOcclusion* occlusion, const float* center, float radius2) {
    float place[3];
    for (int i = 0; i < 3; ++i) place[i] = flush(center[i] - occlusion->origin[i]) * occlusion->steps;
    radius2 = flush(radius2 * square(occlusion->steps));
    for (uint32_t i = 0; i < occlusion->count; ++i) {
        int inside = 0;
        for (; inside < 5; ++inside) {
            const N64optPlane* plane = &occlusion->planes[i][inside];
            const float normal[3] = {(float)plane->normal[0], (float)plane->normal[1],
                                     (float)plane->normal[2]};
            const float height = dot(normal, place) + (float)plane->offset;
            if (height >= 0 || square(height) <= radius2 * dot(normal, normal)) break;
        }
        if (inside == 5) return 1;
    }
    return 0;
}

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
