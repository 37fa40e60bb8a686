// Simulating what is in a file.
#pragma once

#include <optional>
#include <vector>

#include "cli/project/usage_error.h"
#include "formats/read/files.h"
#include "lib/report/viewing.h"
#include "lib/targets/registry.h"

namespace n64opt::cli {

/// A camera in the source file's units and axes.
struct EyeView {
    glm::dvec3 eye{};
    glm::dvec3 target{};
    double fieldOfView = kModelFieldOfView;
};

struct SimulationRequest {
    formats::Path file;
    bool wholeFrame = false;  ///< The file is a binary that draws a frame from offset 0.
    std::optional<std::uint32_t>
        entry;  ///< The file is a binary with a list at this offset. Otherwise a manifest.
    rdp::Options options;
    std::string microcode{targets::kDefaultTarget};  ///< A manifest names its own.
    std::optional<report::Orbit> orbit;
    std::optional<EyeView> eye;  ///< With neither view, the standard views.
    std::optional<std::size_t> lod;
    bool noCulling = false;
    std::optional<std::string> clip;
    double seconds = 0;

    // These are of the first view.
    std::optional<formats::Path> png;
    std::optional<formats::Path> overdrawPng;
    std::optional<formats::Path> frameFile;
    std::optional<Rgba> background;
    int supersample = 1;
};

/// Writes the files asked for, and returns the figures of each view.
[[nodiscard]] std::vector<report::ViewReport> runSimulation(const SimulationRequest& request);

}  // namespace n64opt::cli
