#include "tests/support/reference.h"

#include <algorithm>
#include <cmath>

#include "formats/json.h"
#include "formats/read/images.h"
#include "formats/read/model.h"
#include "lib/image/edit.h"
#include "lib/report/source_picture.h"
#include "tests/support/assets.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using formats::Json;
using formats::readFile;

double errorOf(auto value, double reference) {
    return std::abs(static_cast<double>(value) / reference - 1);
}

SceneAccuracy accuracyOn(Path path) {
    const Json expected = Json::parse(readFile(path));
    const std::string microcode = expected.at("microcode");
    const bool f3dex3 = microcode.starts_with("F3DEX3");
    const Bytes frame = readFile(path.replace_extension(".bin"));
    const rdp::Result result = targets::makeTarget(!f3dex3                      ? "f3dex2"
                                                   : microcode.ends_with("NOC") ? "f3dex3-noc"
                                                                                : "f3dex3")
                                   ->loadFrame(frame)
                                   ->simulate({});
    const Image picture = formats::decodeImage(readFile(path.replace_extension(".png")), "")->image;
    const Json& raster = expected.at("raster");
    const rdp::RdpFigures& rdp = result.figures.rdp;
    return {path.stem().string(), f3dex3,
            errorOf(result.figures.rsp.computeCycles, expected.at("compute_cycles")),
            std::max({errorOf(rdp.pixels, raster.at("pixels_1cycle").get<double>() +
                                              raster.at("pixels_2cycle").get<double>()),
                      errorOf(rdp.pixelsWritten, raster.at("pixels_written")),
                      errorOf(rdp.fillPixels, raster.at("pixels_fill"))}),
            static_cast<double>(judge::compare(result.picture, picture, {}, 16).wrong) /
                static_cast<double>(picture.pixels.size())};
}

}  // namespace

std::vector<SceneAccuracy> sceneAccuracies() {
    std::vector<SceneAccuracy> all;
    for (const fs::directory_entry& entry : fs::directory_iterator(sharedDir() / "reference/scenes")) {
        if (entry.path().extension() == ".json") all.push_back(accuracyOn(entry.path()));
    }
    std::ranges::sort(all, {}, &SceneAccuracy::name);
    return all;
}

judge::Turntable CorpusModel::peer() const {
    return {targets::makeTarget("f3dex2")->loadBinary(peerBytes, peerEntry), peerBounds};
}

std::vector<CorpusModel> corpus() {
    const Path peers = sharedDir() / "reference/peer-output";
    const Json cycles = Json::parse(readFile(peers / "fast64-tuned-cycles.json")).at("models");
    std::vector<CorpusModel> models;
    for (const auto& [name, bySize] : cycles.items()) {
        const Json peer = Json::parse(readFile(peers / "fast64-tuned" / (name + ".json")));
        const auto corner = [&](const char* which) {
            const auto xyz = peer.at("bbox").at(which).get<std::array<float, 3>>();
            return glm::vec3(xyz[0], xyz[1], xyz[2]);
        };
        models.push_back(
            {name,
             sharedDir() / "corpus/models" / name / Path(peer.at("source").get<std::string>()).filename(),
             sharedDir() / "corpus/geometry" / (name + ".obj"),
             readFile(peers / "fast64-tuned" / (name + ".bin")),
             peer.at("entry"),
             {corner("min"), corner("max")},
             peer.at("lit"),
             {bySize.at("200"), bySize.at("100"), bySize.at("50"), bySize.at("25"), bySize.at("12")}});
    }
    return models;
}

std::array<judge::Difference, 2> distancesFromSource(const Path& source,
                                                     const std::array<judge::Turntable, 2>& subjects) {
    constexpr int kSupersample = 3;
    Model model = shadedModelOf(formats::readModel(source).source);
    // The colour in a cut-out's holes is not the artist's, so it must not be filtered into the edges.
    for (Material& material : model.mesh.materials) {
        if (material.layer != Layer::Cutout || !material.image) continue;
        SourceImage image = *material.image;
        spreadColors(image.image, material.wraps);
        material.image = std::make_shared<SourceImage>(std::move(image));
    }
    const rays::Tracer tracer(model.mesh);
    std::array<judge::Difference, 2> distances;
    for (const Direction& direction : judge::kStandardDirections) {
        const Image truth = report::sourcePicture(tracer, model.bounds, 200, direction, kSupersample);
        for (std::size_t i = 0; i < 2; ++i)
            distances[i] +=
                judge::compare(subjects[i].picture(200, direction, kSupersample), truth, judge::kBackground);
    }
    return distances;
}

double peerCycleError(const CorpusModel& model) {
    double worst = 0;
    const judge::Turntable peer = model.peer();
    for (std::size_t size = 0; size < judge::kStandardSizes.size(); ++size) {
        double mean = 0;
        for (const Direction& direction : judge::kStandardDirections) {
            const auto frame = peer.artifact->modelFrame(
                {.setup = {orbitCamera(peer.bounds, judge::kStandardSizes[size], direction)}});
            mean += static_cast<double>(frame->simulate({.picture = false}).figures.rsp.computeCycles) /
                    judge::kStandardDirections.size();
        }
        worst = std::max(worst, errorOf(mean, model.peerComputeCycles[size]));
    }
    return worst;
}

}  // namespace n64opt::test
