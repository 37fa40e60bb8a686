/* The layout of NAME_rig and of clips, for the runtime and for the tool that writes them. A matrix is twelve
   floats: three axes and an origin. */
#ifndef N64OPT_RIG_TABLE_H
#define N64OPT_RIG_TABLE_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

/* Offsets in bytes. A rig is two words that count its bones and its matrices, and then a record of each. */
enum { RIG_BONES = 0, RIG_MATRICES = 4, RIG_RECORDS = 8 };

/* Shorts for the parent and for whether there is an offset, the N64optJoint at rest, and the matrix that
   comes between the parent and the joint. The first bone has no parent. */
enum { BONE_PARENT = 0, BONE_HAS_OFFSET = 2, BONE_REST = 4, BONE_OFFSET = 44, BONE_BYTES = 92 };

/* A word for the bone, and the matrix from the vertices' units to that bone's space. */
enum { MATRIX_BONE = 0, MATRIX_TO_BONE = 4, MATRIX_BYTES = 52 };

/* A float, and shorts. A clip of keys has no frames, and `count` tracks. A clip of frames has `count` Mtx in
   each frame, evenly from its start to its end. */
enum { CLIP_SECONDS = 0, CLIP_FRAMES = 4, CLIP_COUNT = 6, CLIP_RECORDS = 8 };

/* A short for four times the bone, plus 0 for rotation, 1 for translation or 2 for scale; a short that counts
   the keys; a float that multiplies their values. Then a short for each key's time, and three or four for
   each key's value. The next track starts on a word. */
enum { TRACK_TARGET = 0, TRACK_KEYS = 2, TRACK_STEP = 4, TRACK_TIMES = 8 };

/* The time of a clip's end. */
enum { CLIP_TICKS = 0xFFFF };

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
