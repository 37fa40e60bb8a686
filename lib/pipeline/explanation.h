// What each pass did to an asset.
#pragma once

#include <string>
#include <vector>

#include "lib/judge/turntable.h"

namespace n64opt::pipeline {

/// What the simulator said.
struct Measurement {
    judge::Cost cost;
    std::size_t bytes = 0;
    std::size_t triangles = 0;
};

struct PassReport {
    enum class Outcome : std::uint8_t {
        Kept,
        DidNotPay,
        NotChosen,  ///< It is not a pass, but a setting that the user could change.
        Done,       ///< It ran where nothing could be measured.
        NothingToDo,
        Disabled,
    };
    /// What the measurements are of.
    enum class Scope : std::uint8_t { Mesh, Lods, Level };

    std::string name;
    Scope scope;
    Outcome outcome;
    Measurement before = {};
    Measurement after = {};
};

/// In the order that the passes ran.
using Explanation = std::vector<PassReport>;

}  // namespace n64opt::pipeline
