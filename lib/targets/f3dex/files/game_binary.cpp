#include "lib/targets/f3dex/files/game_binary.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/runtime/n64opt_runtime.h"
#include "lib/targets/f3dex/lists/rig_tables.h"

namespace n64opt::f3dex {
namespace {

using gbi::U32;

void checkSegments(U32 own, const Compiled& compiled, const targets::Layout& layout) {
    const auto refuse = [](std::string_view user, U32 segment, std::string_view holder) {
        throw Error(
            fmt::format("{} cannot be in segment {}, which holds {}; choose another", user, segment, holder));
    };
    const auto holdsMatrices = [&](U32 segment) { return compiled.posed && segment == kPoseSegment; };
    if (holdsMatrices(own)) refuse("it", own, "its bones' matrices");
    for (const targets::SwappedData& data : layout.swapped) {
        const U32 segment = segmentOf(data.address);
        if (segment == own) refuse("its texture " + data.symbol, segment, "the asset itself");
        if (holdsMatrices(segment)) refuse("its texture " + data.symbol, segment, "its bones' matrices");
    }
}

/// lib/runtime/n64opt_relocate.c has the layout.
void appendRelocations(Bytes& bytes, const targets::CommandRuns& runs, U32 segment) {
    for (const auto& [offset, size] : runs) {
        appendBig(bytes, offset);
        appendBig(bytes, size);
    }
    constexpr std::size_t kFooterBytes = 16;
    const auto whole = static_cast<U32>(bytes.size() + kFooterBytes);
    for (const U32 word : {static_cast<U32>(runs.size()), segmented(segment, 0), whole, N64OPT_RELOCATABLE})
        appendBig(bytes, word);
}

}  // namespace

Bytes gameBinary(const targets::Packaging& packaging, const Compiled& compiled, const targets::Layout& layout,
                 const Bytes& simulated) {
    const U32 segment = compiled.level ? packaging.levelSegment : packaging.modelSegment;
    checkSegments(segment, compiled, layout);
    const bool asSimulated = segment == kAssetSegment && layout.swapped.empty();
    Bytes bytes =
        asSimulated ? simulated : gbi::link(compiled.program, segment, gbi::References::Followed).bytes;
    if (packaging.relocatable) appendRelocations(bytes, layout.commands, segment);
    return bytes;
}

void linkForSimulation(const targets::Layout& layout, Bytes& binary) {
    // A texture may be in segment 6, so pointers first go where none can be.
    constexpr U32 kAside = 0x40000000;
    constexpr U32 kSegmentBytes = 1U << 24U;
    for (const auto& [offset, size] : layout.commands) {
        static_cast<void>(targets::partOf(binary, offset, size));
        std::uint8_t* run = binary.data() + offset;
        n64opt_move_pointers(run, size, segmented(layout.segment, 0), kSegmentBytes, kAside);
        for (const targets::SwappedData& data : layout.swapped)
            n64opt_move_pointers(run, size, data.address, 1, kAside + data.offset);
        n64opt_move_pointers(run, size, kAside, kSegmentBytes, segmented(kAssetSegment, 0));
    }
}

}  // namespace n64opt::f3dex
