// A whole frame around an artifact: what a game would send before, while and after drawing it.
#pragma once

#include <string>

#include "lib/base/bytes.h"
#include "lib/rdp/simulation.h"

namespace n64opt::targets {

/// The runtime's part in a frame.
struct RuntimeWork {
    std::uint32_t blocksDrawn = 0;
    std::uint32_t boxesTested = 0;
    std::uint32_t occluders = 0;
    double cpuMilliseconds = 0;  ///< An estimate; docs/levels.md has the method.
};

/// The artifact that it draws must outlive it.
class Frame {
public:
    virtual ~Frame() = default;

    std::size_t lod = 0;  ///< Of a model: the one that is drawn.
    RuntimeWork work;     ///< Of a level.

    /// Whatever the bytes are, it returns, and soon. It is safe to call from several threads at once.
    [[nodiscard]] virtual rdp::Result simulate(const rdp::Options& options) const = 0;
    /// The material that a `rdp::BatchCost` at this address is of, or else the address.
    [[nodiscard]] virtual std::string materialAt(std::uint32_t address) const = 0;
    /// The frame and all that it draws, as a file for `Target::loadFrame` or for an emulator.
    [[nodiscard]] virtual Bytes asFile() const = 0;
};

}  // namespace n64opt::targets
