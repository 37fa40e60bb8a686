#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

const Scene& Asset::scene() const {
    return *std::visit([](const auto& held) -> const Scene* { return &held; }, content);
}

judge::Turntable Asset::posed(std::size_t lod) const {
    judge::Turntable posed = turntable(lod);
    if (model() != nullptr && !model()->isImpostor(lod)) posed.poses = model()->mesh.poses;
    return posed;
}

void compileAndPrice(Asset& asset) {
    asset.artifact =
        std::visit([&](const auto& content) { return asset.target->compile(content); }, asset.content);
    asset.cost = asset.turntable().cost(judge::kQuotedPixels);
    // Every list is run once, so that none is written that the console cannot draw.
    const auto check = [&](const std::vector<rdp::Problem>& problems) {
        if (asset.cost.problems.empty()) asset.cost.problems = problems;
    };
    if (const Level* level = asset.level()) {
        asset.frames = judge::costOf(*asset.artifact, judge::standardViews(level->viewpoints));
        check(asset.frames->problems);
        return;
    }

    const std::vector<targets::Contents::Lod>& lods = asset.artifact->contents().lods;
    asset.lodCosts.clear();
    for (std::size_t lod = 1; lod < lods.size(); ++lod) {
        asset.lodCosts.push_back(asset.turntable(lod).cost(lods[lod].maxPixels));
        check(asset.lodCosts.back().problems);
    }
    const Model& model = *asset.model();
    for (std::size_t lod = 0; model.motion && !model.isImpostor(lod); ++lod) {
        const judge::Cost cost = asset.posed(lod).cost(judge::kQuotedPixels, judge::posedDirections());
        check(cost.problems);
        if (lod == 0) asset.posedCost = cost;
    }
}

}  // namespace n64opt::pipeline
