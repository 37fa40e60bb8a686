#include "lib/pipeline/lod_chain.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/passes/lod/choose_chain.h"
#include "lib/passes/lod/impostor_search.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

/// Levels are sought an octave apart, from most of the screen's height down to a few pixels.
constexpr std::array kSizes{204.0, 102.0, 51.0, 25.5, 12.75, 6.375};
/// A flat picture shows from so near, however many there are.
constexpr double kLargestImpostor = 60;
/// An impostor is sought just below a mesh's size, so that the mesh can stay for the directions it lacks.
constexpr double kJustBelow = 0.99;

std::size_t allowanceFor(std::size_t fullBytes, const LodSettings& settings) {
    return settings.mostBytes.value_or(std::max<std::size_t>(fullBytes * 3 / 2, 24'000));
}

void useArtistLevels(Asset& asset, std::vector<Mesh> meshes, const passes::Original& original) {
    double above = judge::kScreenHeight * 1.1;
    for (Mesh& mesh : meshes) {
        // The artist wants it used, so it gets a small size even if it never looks the same.
        const double least =
            std::min(above / 2, kSizes.back() * static_cast<double>(meshes.size() - asset.scene.lods.size()));
        above = passes::largestSizeOf(mesh, original, least, above);
        if (above == least) {
            asset.diagnostics.note(
                fmt::format("its own level {} does not look like the full mesh above {:.0f} pixels, so it is "
                            "used only below; --lod-tolerance allows more",
                            asset.scene.lods.size() + 1, least));
        }
        asset.scene.lods.push_back({std::move(mesh), above});
    }
}

/// Returns what is left of the allowance.
std::size_t forceImpostor(Asset& asset, const passes::Original& original, double pixels,
                          std::size_t allowance, std::optional<Impostor>& impostor) {
    impostor = passes::findImpostor(original, {pixels, allowance * 3 / 4, true});
    if (!impostor) {
        asset.diagnostics.warn(
            "has no impostor: a picture cannot stand for translucent faces, swapped textures or very thin "
            "shapes");
        return allowance;
    }
    return allowance -
           std::min(
               allowance,
               judge::Specimen(*impostor, *original.subject.asset.microcode, asset.scene.bounds).bytes());
}

}  // namespace

void addLevelsOfDetail(Asset& asset, std::vector<Mesh> artistLevels, const Settings& settings,
                       const Progress& progress) {
    Scene& scene = asset.scene;
    const LodSettings& lod = settings.lod;
    scene.camera = lod.camera;
    const Mesh full = withCopiesExpanded(scene.mesh);
    const rays::Tracer tracer(full);
    const judge::Specimen specimen(scene.mesh, *settings.microcode, scene.bounds);
    const passes::Original original{tracer, specimen.subject(), lod.tolerance};
    std::size_t allowance = allowanceFor(specimen.bytes(), lod);
    const double largest = lod.largestPixels.value_or(HUGE_VAL);

    progress({"levels of detail"});
    std::vector<Lod> levels;
    const bool generate = artistLevels.empty();
    useArtistLevels(asset, std::move(artistLevels), original);
    std::vector<double> sizes;
    std::ranges::copy_if(kSizes, std::back_inserter(sizes), [&](double pixels) { return pixels < largest; });
    std::optional<Impostor> forced;
    if (lod.impostorPixels > 0)
        allowance = forceImpostor(asset, original, lod.impostorPixels.value_or(0), allowance, forced);
    if (generate) {
        passes::LevelSearch search(original);
        // A mesh that was judged in pictures no larger than the screen cannot vouch for larger sizes.
        if (std::optional<Mesh> finest =
                largest <= judge::kScreenHeight ? search.cheapestAt(largest) : std::nullopt) {
            finest->plan.cullVolume = scene.mesh.plan.cullVolume;
            scene.mesh = std::move(*finest);
        }
        for (const double pixels : sizes) {
            if (allowance == 0 || (forced && pixels <= forced->maxPixels)) break;
            if (std::optional<Mesh> mesh = search.cheapestAt(pixels))
                levels.push_back({std::move(*mesh), pixels});
        }
    }
    while (!scene.lods.empty() && scene.lods.front().maxPixels >= largest) {
        scene.mesh = std::move(scene.lods.front().mesh);
        scene.lods.erase(scene.lods.begin());
    }

    progress({"impostors"});
    std::vector<Impostor> impostors;
    const double smallestOwn =
        scene.lods.empty() ? kLargestImpostor : std::min(scene.lods.back().maxPixels, kLargestImpostor);
    for (auto size = sizes.rbegin();
         !lod.impostorPixels && !scene.rig && size != sizes.rend() && *size < smallestOwn; ++size) {
        if (*size < 10) continue;
        std::optional<Impostor> impostor =
            passes::findImpostor(original, {*size * kJustBelow, allowance * 3 / 4});
        if (!impostor) break;
        impostors.push_back(std::move(*impostor));
    }

    // What an impostor must beat is the coarsest mesh that stays in any case.
    const judge::Specimen kept(scene.lods.empty() ? scene.mesh : scene.lods.back().mesh, *settings.microcode,
                               scene.bounds);
    passes::chooseChain(scene, {tracer, kept.subject(), lod.tolerance}, std::move(levels),
                        std::move(impostors), sizes, allowance);
    if (forced) scene.impostor = std::move(forced);
    for (std::size_t i = 0; generate && i < scene.lods.size(); ++i) {
        Lod& level = scene.lods[i];
        const double above = i == 0 ? std::min(kSizes.front(), largest) : scene.lods[i - 1].maxPixels;
        level.maxPixels = passes::largestSizeOf(level.mesh, original, level.maxPixels, above);
    }
}

}  // namespace n64opt::pipeline
