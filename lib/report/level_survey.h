// Where a level is slow, and why. Times are simulated milliseconds.
#pragma once

#include "lib/report/advice/advice.h"
#include "lib/report/model_portrait.h"

namespace n64opt::report {

/// A place to stand, and the slowest of four ways to face there.
struct Spot {
    glm::vec2 onPlan;  ///< In its pixels.
    float angle = 0;
    double milliseconds = 0;
};

struct SlowView {
    Spot spot;
    std::string place;
    Image picture;
    Image overdraw;
    double rsp = 0;
    double rdp = 0;
    std::size_t triangles = 0;
    double layers = 0;  ///< How often a pixel is drawn, on average.
    std::size_t textureLoads = 0;
    std::vector<PieceCost> materials;  ///< The costliest for the slower processor.
};

struct LevelSurvey {
    Image thumbnail;
    Image plan;         ///< Its floors from above, lighter where they are higher.
    float spacing = 0;  ///< Between spots, in the plan's pixels.
    std::vector<Spot> spots;
    std::vector<SlowView> slowViews;  ///< Of places well apart, the slowest first.
    std::vector<Advice> advice;
};

[[nodiscard]] LevelSurvey surveyOf(const pipeline::Asset& asset);

}  // namespace n64opt::report
