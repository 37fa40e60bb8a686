#include "tests/support/assets.h"

#include <cmath>
#include <random>

#include "lib/passes/light/choose_shading.h"
#include "lib/pipeline/extract.h"
#include "lib/report/source_picture.h"
#include "lib/targets/f3dex/gbi/print.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {

pipeline::Settings settingsFor(pipeline::Preset preset) {
    pipeline::Settings settings;
    settings.preset = preset;
    settings.animation.clips.emplace();
    return settings;
}

pipeline::Asset build(const Mesh& mesh, const pipeline::Settings& settings) {
    Source source;
    source.mesh = mesh;
    return pipeline::buildAsset(std::move(source), settings);
}

Scene& sceneOf(pipeline::Asset& asset) {
    return std::visit([](Scene& scene) -> Scene& { return scene; }, asset.content);
}

Material unlit(std::shared_ptr<const SourceImage> image) {
    Material material;
    material.name = "unlit";
    material.shading = Shading::Unlit;
    material.image = std::move(image);
    return material;
}

Mesh square(Material material, const UvBox& uv) {
    Mesh mesh = emptyMesh(std::move(material));
    addQuad(mesh, {{{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}}}, uv);
    return mesh;
}

std::shared_ptr<SourceImage> quadrants(int width, int height) {
    return paintImage("quadrants", width, height, [](glm::vec2 uv) {
        return uv.y < 0.5F ? (uv.x < 0.5F ? kRed : kGreen) : (uv.x < 0.5F ? kBlue : kWhite);
    });
}

rdp::Result simulate(const pipeline::Asset& asset, Direction direction) {
    return asset.artifact
        ->modelFrame({.setup = {orbitCamera(asset.scene().bounds, 200, direction)}, .lod = 0})
        ->simulate({});
}

Rgba colorOnSquare(const Image& picture, glm::vec2 at) {
    const glm::vec2 pixel =
        glm::vec2(picture.width, picture.height) / 2.0F + (at - 0.5F) * (200 / std::sqrt(2.0F));
    return picture.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
}

int colorDistance(Rgba a, Rgba b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

judge::Difference difference(const judge::Turntable& a, const judge::Turntable& b, double pixels) {
    judge::Difference total;
    for (const Direction& direction : judge::kStandardDirections) {
        total += judge::compare(a.picture(pixels, direction, 3), b.picture(pixels, direction, 3),
                                judge::kBackground);
    }
    return total;
}

double lodError(const pipeline::Asset& asset, std::size_t lod) {
    const bool impostor = lod > asset.model()->lods.size();
    const double pixels = asset.artifact->contents().lods[lod].maxPixels;
    std::mt19937 random(lod);
    std::uniform_real_distribution<double> yaw(0, 360);
    std::uniform_real_distribution<double> pitch(impostor ? ViewGrid::kLowestPitch : -45,
                                                 impostor ? ViewGrid::kHighestPitch : 75);
    judge::Difference sum;
    // A picture of six pixels has only about ten to count, so the smaller it is, the more it takes to know a
    // share.
    const int directions = pixels > 60 ? 24 : pixels > 20 ? 48 : pixels > 10 ? 128 : 1024;
    for (int i = 0; i < directions; ++i) {
        const Direction direction{yaw(random), pitch(random)};
        sum += judge::compare(asset.turntable().picture(pixels, direction, 4),
                              asset.turntable(lod).picture(pixels, direction, 4), judge::kBackground);
    }
    return sum.share();
}

Model shadedModelOf(Source source) {
    Diagnostics ignored;
    Model model =
        std::get<Model>(pipeline::extract(std::move(source), settingsFor(pipeline::Preset::Plain), ignored));
    passes::chooseShading(model.mesh, {}, ignored);
    return model;
}

double distanceFromSource(const pipeline::Asset& asset, Mesh mesh) {
    Source source;
    source.mesh = std::move(mesh);
    const Model scene = shadedModelOf(std::move(source));
    const rays::Tracer tracer(scene.mesh);
    judge::Difference total;
    for (const Direction direction : {Direction{17, 6}, {140, 40}, {260, -35}}) {
        total += judge::compare(asset.turntable().picture(120, direction, 2),
                                report::sourcePicture(tracer, scene.bounds, 120, direction, 2),
                                judge::kBackground);
    }
    return total.share();
}

std::string listing(const pipeline::Asset& asset) {
    const gbi::Program& program = compiledOf(asset).program;
    std::string text;
    for (const gbi::Symbol& symbol : program.symbols) {
        const auto* list = std::get_if<gbi::CommandList>(&symbol.contents);
        if (list == nullptr) continue;
        const auto nameOf = [&](gbi::Address address) { return program.symbols[address.symbol].name; };
        for (const std::string& line : gbi::print(*list, program.microcode->family, nameOf))
            text += line + "\n";
    }
    return text;
}

int countOf(const std::string& text, const std::string& word) {
    int count = 0;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

std::string describe(const std::vector<rdp::Problem>& problems) {
    std::string text;
    for (const rdp::Problem& problem : problems) text += rdp::describe(problem) + "\n";
    return text;
}

}  // namespace n64opt::test
