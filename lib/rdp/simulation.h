// What goes into the simulator and what comes out.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include "lib/base/console.h"
#include "lib/base/names.h"
#include "lib/image/image.h"
#include "lib/rdp/problems.h"

namespace n64opt::rdp {

/// Whether video is scanning out a finished frame, and from which 1 MB bank: its own or the colour image's.
enum class Video : std::uint8_t { On, Shared, Off };
inline constexpr EnumNames<Video, 3> kVideoNames{{"on", "shared", "off"}};

/// How the RSP hands its commands to the RDP.
enum class Output : std::uint8_t { Fifo, Xbus, Dram };
inline constexpr EnumNames<Output, 3> kOutputNames{{"fifo", "xbus", "dram"}};

struct Options {
    Video video = Video::On;
    Output output = Output::Fifo;
    std::uint32_t fifoBytes = 65536;
    int magnify = 1;  ///< Draws this many times larger. Only the picture of such a run means anything.
    bool picture = true;
    bool colors =
        true;  ///< Otherwise only those that change the time are worked out, and no texel is checked.
    bool overdraw = false;
    bool breakdown = false;  ///< Fills in `Figures::byOpcode` and `Figures::batches`.
    bool handovers = false;  ///< Fills in `Figures::handovers`.
    /// Sorted addresses at which a batch begins even though the RDP's state stays the same.
    std::vector<std::uint32_t> batchStarts{};
};

enum class RspWork : std::uint8_t {
    Vertices,
    Triangles,
    Clipping,
    Matrices,
    State,
    ListFlow,
    Output,
    Overlays
};
inline constexpr EnumNames<RspWork, 8> kRspWorkNames{
    {"vertices", "triangles", "clipping", "matrices", "state", "list_flow", "output", "overlays"}};

enum class RdpWork : std::uint8_t { Pixels, Spans, Primitives, Syncs, TextureLoads, State, Fills };
inline constexpr EnumNames<RdpWork, 7> kRdpWorkNames{
    {"pixels", "spans", "primitives", "syncs", "texture_loads", "state", "fills"}};

using Count = std::int64_t;

struct RspFigures {
    Count computeCycles = 0;
    Count dmaWaitCycles = 0;
    Count dmaReadBytes = 0;
    Count dmaWriteBytes = 0;
    Count waitingCycles = 0;  ///< For the RDP to make room.
    std::array<Count, kRspWorkNames.words.size()> byWork{};

    [[nodiscard]] Count cycles() const { return computeCycles + dmaWaitCycles; }
};

struct RdpFigures {
    double cycles = 0;
    double waitingCycles = 0;  ///< For the RSP to send more.
    Count commandBytes = 0;
    Count spans = 0;
    Count pixels = 0;  ///< Walked in one- and two-cycle mode, hidden and uncovered ones included.
    Count pixelsWritten = 0;
    Count fillPixels = 0;  ///< In fill and copy mode.
    Count textureLoads = 0;
    Count paletteLoads = 0;
    Count loadedBytes = 0;
    std::array<double, kRdpWorkNames.words.size()> byWork{};
};

/// Of all the commands with one opcode.
struct OpcodeCost {
    std::string name;  ///< The SDK's.
    Count count = 0;
    Count cycles = 0;
};

/// A change of RDP state and everything drawn with it.
struct BatchCost {
    std::uint32_t address = 0;  ///< Of its first drawing command.
    Count rspCycles = 0;
    double rdpCycles = 0;
    Count triangles = 0;
    Count pixels = 0;
};

/// Commands that the RSP passed to the RDP at once.
struct Handed {
    double afterRspCycles;
    std::uint32_t bytes;
    double rdpCycles;
};

struct Figures {
    RspFigures rsp;
    RdpFigures rdp;
    Count trianglesSubmitted = 0;
    Count trianglesDrawn = 0;
    Count trianglesClipped = 0;
    Count verticesLoaded = 0;
    Count vertexLoads = 0;
    double frameCycles = 0;  ///< Until both processors have finished.
    std::vector<OpcodeCost> byOpcode;
    std::vector<BatchCost> batches;
    std::vector<Handed> handovers;

    /// The box around the vertices loaded, after the model-view matrix. Part of the breakdown.
    glm::dvec3 lowest{1e30};
    glm::dvec3 highest{-1e30};

    [[nodiscard]] bool rdpLimits() const { return rdp.cycles > static_cast<double>(rsp.cycles()); }
    [[nodiscard]] double frameMilliseconds() const { return frameCycles / kCyclesPerMillisecond; }
};

struct Result {
    Figures figures;
    std::vector<Problem> problems;
    Image picture;                       ///< The colour image before the video interface, opaque.
    std::vector<std::uint8_t> overdraw;  ///< How often each of its pixels was walked, up to 255.
};

}  // namespace n64opt::rdp
