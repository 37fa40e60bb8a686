#include "lib/targets/view.h"

#include <cmath>

namespace n64opt::targets {

FrameSetup FrameSetup::onScreenOf(glm::ivec2 size) const {
    FrameSetup setup = *this;
    setup.width = size.x;
    setup.height = size.y;
    // A camera's field of view is over the usual height, whatever the frame's is.
    if (size.y != kScreenHeight) {
        const double halfSlope = std::tan(glm::radians(camera.fieldOfView) / 2) * kScreenHeight / size.y;
        setup.camera.fieldOfView = 2 * glm::degrees(std::atan(halfSlope));
    }
    return setup;
}

}  // namespace n64opt::targets
