#include "formats/print/cost_table.h"

#include <cmath>

#include <fmt/core.h>

namespace n64opt::formats {
namespace {

using namespace budget;

std::string levelRows(std::string_view name, const Summary& asset, const FrameSummary& frames,
                      std::size_t width) {
    std::string text = fmt::format("{:<{}} {:>9} {:>9} {:>13} {:>8}\n", name, width,
                                   asset.meshes[0].triangles, "", asset.textureBytes, asset.bytes);
    text += fmt::format(
        "  frames: {:.1f} ms in the median view, {:.1f} ms or less in 95%; CPU about {:.1f} ms at most\n",
        frames.median, frames.slow, frames.worstCpu);
    if (const std::optional<LightError>& light = asset.light) {
        text +=
            fmt::format("  light: {:.1f}% wrong with {} more triangles; corners alone are {:.1f}% wrong\n",
                        100 * light->baked, light->trianglesAdded, 100 * light->atCorners);
    }
    return text;
}

std::string clipRows(const MotionSummary& motion) {
    if (motion.clips == 0) return "";
    std::string text = fmt::format("  clips: {}, of {} bytes as keys or {} as frames\n", motion.clips,
                                   motion.bytesAsKeys, motion.bytesAsFrames);
    if (motion.mostSkinError < 5e-5) return text;
    return text + fmt::format(
                      "  skin: one bone to a vertex is {:.2f}% of the diagonal from the blend on average, "
                      "and {:.1f}% at most\n",
                      100 * motion.meanSkinError, 100 * motion.mostSkinError);
}

}  // namespace

std::string costHeading(std::size_t width) {
    return fmt::format("{:<{}} {:>9} {:>9} {:>13} {:>8} {:>7} {:>7}\n", "asset", width, "triangles",
                       "vertices", "texture bytes", "bytes", "RSP ms", "RDP ms");
}

std::string costRows(std::string_view name, const Summary& asset, std::size_t width) {
    if (asset.frames) return levelRows(name, asset, *asset.frames, width);
    // `middle` spans the two columns of bytes.
    const auto row = [&](std::string_view label, const MeshSummary& mesh, std::string_view middle) {
        return fmt::format("{:<{}} {:>9} {:>9} {:>22} {:>7.3f} {:>7.3f}\n", label, width, mesh.triangles,
                           mesh.vertices, middle, mesh.rsp, mesh.rdp);
    };
    std::string text = row(name, asset.meshes[0], fmt::format("{} {:>8}", asset.textureBytes, asset.bytes));
    if (asset.motion)
        text += row("  posed", asset.motion->posed, fmt::format("{} bones", asset.motion->bones));
    for (const MeshSummary& mesh : std::span(asset.meshes).subspan(1))
        text += row(mesh.impostor ? "  impostor" : "  LOD", mesh,
                    fmt::format("up to {:.0f} pixels", std::floor(mesh.pixels)));
    return asset.motion ? text + clipRows(*asset.motion) : text;
}

}  // namespace n64opt::formats
