#include "crate.h"

/* Call this once the camera and the lights are set. */
Gfx* draw_crate(Gfx* gfx, Mtx* place) {
    gSPMatrix(gfx++, place, G_MTX_MODELVIEW | G_MTX_LOAD | G_MTX_NOPUSH);
    gSPDisplayList(gfx++, crate_dl);
    return gfx;
}
