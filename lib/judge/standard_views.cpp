#include "lib/judge/standard_views.h"

namespace n64opt::judge {

std::array<Direction, kStandardDirections.size()> posedDirections() {
    std::array directions = kStandardDirections;
    for (std::size_t i = 0; i < directions.size(); ++i) directions[i].pose = i + 1;
    return directions;
}

std::vector<Viewpoint> standardViews(std::span<const Viewpoint> viewpoints) {
    std::vector<Viewpoint> views;
    for (const Viewpoint& viewpoint : viewpoints) {
        for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F})
            views.push_back({viewpoint.eye, viewpoint.angle + turn});
    }
    return views;
}

}  // namespace n64opt::judge
