/* The layout of NAME_level_table, for the runtime and for the tool that writes it. Lengths are in the steps
   that the level's vertices are stored in. */
#ifndef N64OPT_LEVEL_TABLE_H
#define N64OPT_LEVEL_TABLE_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

/* The header's words. Items are numbered: sky windows, sky masks, opaque blocks, translucent blocks, sky
   tiles, occluders. A list is given as its distance, in commands, from the one that NAME_level_calls calls.
 */
enum {
    LEVEL_FIRST_MASK,
    LEVEL_FIRST_OPAQUE,
    LEVEL_FIRST_TRANSLUCENT,
    LEVEL_FIRST_TILE,
    LEVEL_FIRST_OCCLUDER,
    LEVEL_ITEMS,
    LEVEL_ROOT,      /* A link: the offset of a node or, with LEVEL_LEAF, of a set. */
    LEVEL_BOXES,     /* Of six shorts for each item: its lowest corner, then its highest. */
    LEVEL_DRAWINGS,  /* Of a record for each item but the occluders. */
    LEVEL_OCCLUDERS, /* Of a record for each occluder. */
    LEVEL_MATERIALS, /* Of a word for each material: its list. An odd one is the last without the Z test. */
    LEVEL_BEGIN,     /* The list that moves from the game's units to steps... */
    LEVEL_END,       /* ...and the one that moves back, and leaves the standard state. */
    LEVEL_BLOCK_OCCLUDERS, /* How many of a frame's occluders are worth testing each block against. */
    LEVEL_CLIP_RATIO,      /* Or 0, if the microcode's is fixed. */
    LEVEL_PUSH_MATRIX,     /* The first word of gSPMatrix: model-view, multiply, push. */
    LEVEL_POP_MATRIX,      /* The first word of gSPPopMatrix. */
    LEVEL_STEPS,           /* A float: steps to a game unit. */
    LEVEL_NEAR,            /* A float: the near plane that the level is meant for. */
    LEVEL_ORIGIN,          /* Three floats, in game units. */
    /* Rising squares of distances, in units of LEVEL_DISTANCE_STEPS. The last one used is all ones. */
    LEVEL_BANDS = LEVEL_ORIGIN + 3,
    LEVEL_MOST_BANDS = 4,
    LEVEL_HEADER_WORDS = LEVEL_BANDS + LEVEL_MOST_BANDS
};

/* A node is three words: the offset of its plane, and links to what is in front and behind. A plane is four
   floats: a normal, and its product with a point of the plane.

   A set is a byte that counts the blocks to draw first with no Z test, and a short for each of them. Then it
   has a bit for each block, lowest first, which is set for the others that may be seen. A byte of 0x00 or
   0xFF is followed by how many more times it repeats. */
#define LEVEL_LEAF 0x80000000U

/* A drawing is a word, with a material above a list; a short, how many commands later the list for a distance
   is; and a short, the length that must be under a pixel for that, or 0, in sixteenths of a step. */
enum { LEVEL_BOX_BYTES = 12, LEVEL_DRAWING_BYTES = 8, LEVEL_LIST_BITS = 20, LEVEL_ERROR_FRACTIONS = 16 };

/* An occluder is floats. */
enum {
    OCCLUDER_PLANE = 0,
    OCCLUDER_AREA = 4,
    OCCLUDER_TWO_SIDED = 5,
    OCCLUDER_CORNERS = 6,
    OCCLUDER_FLOATS = 18
};

enum { LEVEL_SKY_REACH = 1024, LEVEL_DISTANCE_STEPS = 4 };

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
