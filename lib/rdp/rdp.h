#pragma once

#include <cstdint>
#include <optional>

#include "lib/rdp/memory.h"
#include "lib/rdp/meter.h"
#include "lib/rdp/pixel_pipeline.h"
#include "lib/rdp/rdp_rules.h"

namespace n64opt::rdp {

/// The RDP. rdp.cpp keeps its state and loads TMEM; rdp_raster.cpp turns primitives into spans.
class Rdp {
public:
    Rdp(const Memory& memory, const Options& options, Surfaces& surfaces, Meter& meter, ProblemLog& problems);

    /// A command of one word, whose address, if it has one, is physical.
    void execute(std::uint64_t word);

    /// Checks the state for a primitive, and counts it as in use. It must come before `triangle`.
    void mayDraw(const Carries& carries);
    void triangle(const ScreenTriangle& corners, const Carries& carries);
    void textureRectangle(std::uint64_t word, std::uint32_t start, std::uint32_t steps);

    /// Whether a full sync has come.
    [[nodiscard]] bool finished() const { return finished_; }
    /// The last colour image drawn into, other than the Z buffer.
    [[nodiscard]] const Surface* lastDrawn() const { return lastDrawn_; }

private:
    void setState(std::uint64_t word);
    void setImage(std::uint64_t word);
    void loadTexture(std::uint64_t word);
    void loadPalette(const LoadPalette& command);
    [[nodiscard]] ByteView textureBytes(std::size_t offset, std::size_t size);
    void sync(int clocks);

    void prepare(const Carries& carries);
    void rectangle(const Corners& corners, const Carries& carries, Gradients gradients);
    void usePrimitiveDepth(Gradients& gradients) const;
    void drawSpan(const Span& span, const Gradients& gradients);
    void reportFaults();

    const Memory& memory_;
    const Options& options_;
    Surfaces& surfaces_;
    Meter& meter_;
    ProblemLog& problems_;

    RdpState state_;
    SyncTracker syncs_;
    PixelPipeline pipeline_;
    std::optional<Carries> preparedFor_;  ///< Empty once the state has changed.
    unsigned tilesInUse_ = 0;
    Surface* color_ = nullptr;
    const Surface* lastDrawn_ = nullptr;
    bool hasColorImage_ = false;
    bool hasDepthImage_ = false;
    bool finished_ = false;
    Bytes drawnTexture_;  ///< A copy of a surface that is being loaded as a texture.
};

}  // namespace n64opt::rdp
