// Building meshes into assets, and looking at them.
#pragma once

#include <string>

#include "lib/judge/likeness.h"
#include "lib/pipeline/asset.h"
#include "lib/pipeline/build.h"
#include "lib/rdp/simulation.h"
#include "sample_data/generator/shapes.h"

namespace n64opt::test {

using namespace samples;

inline constexpr Direction kFront{0, 0};
inline constexpr glm::vec4 kRed{1, 0, 0, 1};
inline constexpr glm::vec4 kGreen{0, 1, 0, 1};
inline constexpr glm::vec4 kBlue{0, 0, 1, 1};
inline constexpr glm::vec4 kWhite{1, 1, 1, 1};

/// With no clips, as Fast64's lists have none.
[[nodiscard]] pipeline::Settings settingsFor(pipeline::Preset preset);
[[nodiscard]] pipeline::Asset build(
    const Mesh& mesh, const pipeline::Settings& settings = settingsFor(pipeline::Preset::Plain));

[[nodiscard]] Material unlit(std::shared_ptr<const SourceImage> image = nullptr);
/// Ten metres square, facing +Z.
[[nodiscard]] Mesh square(Material material, const UvBox& uv = {{0, 0}, {1, 1}});
/// Red, green, blue and white, in reading order.
[[nodiscard]] std::shared_ptr<SourceImage> quadrants(int width, int height);

/// To change an asset, which `compileAndPrice` then makes good.
[[nodiscard]] Scene& sceneOf(pipeline::Asset& asset);

/// The asset's figures, problems and 320x240 picture at 200 pixels.
[[nodiscard]] rdp::Result simulate(const pipeline::Asset& asset, Direction direction = kFront);
/// The colour seen at a point of a `square`, from (0, 0) at its top left to (1, 1).
[[nodiscard]] Rgba colorOnSquare(const Image& picture, glm::vec2 at);
[[nodiscard]] int colorDistance(Rgba a, Rgba b);

/// Over the standard directions, as "looks the same" is defined.
[[nodiscard]] judge::Difference difference(const judge::Turntable& a, const judge::Turntable& b,
                                           double pixels);

/// The share of wrong pixels of a LOD at its largest size, from random directions that it is used for.
[[nodiscard]] double lodError(const pipeline::Asset& asset, std::size_t lod);

/// A source in game units, and shaded as the default target shades it.
[[nodiscard]] Model shadedModelOf(Source source);

/// The share of wrong pixels against a ray-traced picture of the mesh that the asset was built from.
[[nodiscard]] double distanceFromSource(const pipeline::Asset& asset, Mesh mesh);

/// The macros of all the asset's lists, one to a line.
[[nodiscard]] std::string listing(const pipeline::Asset& asset);
[[nodiscard]] int countOf(const std::string& text, const std::string& word);
[[nodiscard]] std::string describe(const std::vector<rdp::Problem>& problems);

}  // namespace n64opt::test
