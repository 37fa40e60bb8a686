#include "tests/support/levels.h"

#include "lib/base/parallel.h"
#include "lib/judge/likeness.h"
#include "lib/pipeline/build.h"
#include "lib/rays/tracer.h"
#include "lib/report/viewing.h"
#include "lib/scene/geometry.h"
#include "lib/scene/random.h"
#include "lib/scene/sampling.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {

formats::Reading readCourtyard() {
    return formats::readModel(sourceDir() / "sample_data/game/maps/courtyard.bsp");
}

pipeline::Asset buildCourtyard(const pipeline::Settings& settings) {
    return pipeline::buildAsset(readCourtyard().source, settings);
}

samples::MapBuilder smallRoom() {
    samples::MapBuilder map;
    map.rooms = {{{{0, 0, 0}, {512, 512, 128}}, "textures/brick", "textures/tiles", "textures/planks"}};
    map.lamps = {{{200, 200, 40}, {1, 1, 1}}};
    map.addEntity("info_player_start", {64, 256, 24}, 0);
    return map;
}

formats::Reading readMap(const Workspace& workspace, const samples::Bsp& bsp) {
    return formats::readModel(workspace.write("maps/test.bsp", samples::writeBsp(bsp)),
                              std::array{sourceDir() / "sample_data/game", workspace / ""});
}

targets::LevelView LevelViewer::viewFrom(const Camera& camera) const {
    return {.camera = camera,
            .culling = (flags & N64OPT_NO_CULLING) == 0,
            .fullDetail = (flags & N64OPT_FULL_DETAIL) != 0};
}

f3dex::LevelDrawing LevelViewer::draw(const Camera& camera) const {
    return f3dex::drawLevel(asF3dex(*artifact).bytes().bytes, artifact->layout().level->runtime,
                            viewFrom(camera));
}

rdp::Result LevelViewer::simulate(const Camera& camera, Rgba background) const {
    targets::LevelView view = viewFrom(camera);
    view.background = background;
    return artifact->levelFrame(view)->simulate({});
}

LevelViewer viewerOf(const pipeline::Asset& asset) {
    return {asset.artifact};
}

const Level& levelOf(const pipeline::Asset& asset) {
    return std::get<Level>(asset.content);
}

const MapData& mapOf(const Source& source) {
    return source.map.value().data;
}

std::vector<PlayerView> playerViews(const MapData& map, float metre, std::size_t count) {
    const rays::Tracer solid(map.solid);
    Random random(1234);
    const auto move = [&](glm::vec3& eye, glm::vec3 to) {
        bool fits = !solid.separates(eye, to);
        for (unsigned i = 0; i < 24 && fits; ++i) {
            const glm::vec3 aside = spreadDirection(i, 24) * glm::vec3(0.45F, 0.25F, 0.45F) * metre;
            fits = !solid.separates(to, to + aside) && !solid.separates(eye + aside, to + aside);
        }
        if (fits) eye = to;
        return fits;
    };
    std::vector<PlayerView> views;
    while (views.size() < count) {
        glm::vec3 eye = random.oneOf(map.reachable);
        for (std::size_t steps = random.below(40); steps > 0; --steps) {
            move(eye, eye + random.inBall() * glm::vec3(6, 1, 6) * metre);
            if (const std::optional<rays::Hit> floor = solid.nearest(eye, {0, -1, 0})) {
                const float jump = random.share() < 0.5F ? 0 : std::pow(random.share(), 3.0F) * 8;
                move(eye, eye + glm::vec3(0, (1.56F + jump) * metre - floor->distance, 0));
            }
        }
        // An item may lie in a place that is too tight for a player.
        if (move(eye, eye + glm::vec3(0, 0.01F, 0)) && map.clusters.tree.cellAt(eye) != CellTree::kNoCell)
            views.push_back({{eye, 360 * random.share()}, 50 * random.inBall().x});
    }
    return views;
}

Image pictureOf(const LevelViewer& subject, const Camera& camera, Rgba background) {
    return subject.simulate(camera, background).picture;
}

std::vector<int> pixelsChanged(const LevelViewer& subject, std::span<const PlayerView> views,
                               std::uint32_t flags) {
    LevelViewer whole = subject;
    whole.flags |= flags;
    std::vector<int> lost(views.size());
    parallelFor(views.size(), [&](std::size_t i) {
        const Camera camera = subject.cameraAt(views[i].viewpoint, views[i].pitch);
        lost[i] = static_cast<int>(
            judge::compare(pictureOf(subject, camera), pictureOf(whole, camera), judge::kBackground).wrong);
    });
    return lost;
}

}  // namespace n64opt::test
