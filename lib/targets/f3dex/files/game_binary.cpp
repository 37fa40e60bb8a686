#include "lib/targets/f3dex/files/game_binary.h"

#include <fmt/core.h>

#include "lib/base/error.h"

namespace n64opt::formats {
namespace {

using gbi::segmented;
using gbi::U32;

U32 segmentOf(const Packaging& packaging, const pipeline::Asset& asset) {
    return asset.scene.level ? packaging.levelSegment : packaging.modelSegment;
}

CommandRuns commandRunsOf(const pipeline::Asset& asset) {
    CommandRuns runs;
    const std::vector<gbi::Symbol>& symbols = asset.compiled.program.symbols;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        const auto* list = std::get_if<gbi::CommandList>(&symbols[i].contents);
        if (list == nullptr) continue;
        const U32 offset = asset.binary.offsets[i];
        if (runs.empty() || runs.back().first + runs.back().second != offset) runs.emplace_back(offset, 0);
        runs.back().second += 8 * list->size();
    }
    return runs;
}

void checkSegments(U32 own, const pipeline::Asset& asset) {
    const auto check = [&](U32 segment, std::string_view user, bool isOwn) {
        if ((!isOwn && segment == own) || (asset.scene.rig && segment == codegen::kPoseSegment)) {
            throw Error(fmt::format("{} cannot be in segment {}, which holds {}; choose another", user,
                                    segment,
                                    !isOwn && segment == own ? "the asset itself" : "its bones' matrices"));
        }
    };
    check(own, "it", true);
    for (const gbi::Symbol& symbol : asset.compiled.program.symbols) {
        if (symbol.reference != 0)
            check(gbi::segmentOf(symbol.reference), "its texture " + symbol.name, false);
    }
}

}  // namespace

Bytes gameBinary(const Packaging& packaging, const pipeline::Asset& asset) {
    const U32 segment = segmentOf(packaging, asset);
    checkSegments(segment, asset);
    const gbi::Program& program = asset.compiled.program;
    const bool asSimulated =
        segment == gbi::kAssetSegment &&
        std::ranges::all_of(program.symbols, [](const auto& one) { return one.reference == 0; });
    Bytes bytes =
        asSimulated ? asset.binary.bytes : gbi::link(program, segment, gbi::References::Followed).bytes;
    if (!packaging.relocatable) return bytes;
    // lib/runtime/n64opt_relocate.c has the layout.
    const CommandRuns runs = commandRunsOf(asset);
    for (const auto& [offset, size] : runs) {
        appendBig(bytes, offset);
        appendBig(bytes, size);
    }
    const auto whole = static_cast<U32>(bytes.size() + 16);
    for (const U32 word : {static_cast<U32>(runs.size()), segmented(segment, 0), whole, N64OPT_RELOCATABLE})
        appendBig(bytes, word);
    return bytes;
}

void addLinkage(Json& manifest, const Packaging& packaging, const pipeline::Asset& asset) {
    manifest["segment"] = segmentOf(packaging, asset);
    manifest["relocatable"] = packaging.relocatable;
    manifest["commands"] = commandRunsOf(asset);
    const std::vector<gbi::Symbol>& symbols = asset.compiled.program.symbols;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        if (symbols[i].reference == 0) continue;
        manifest["swapped"].push_back({{"symbol", packaging.symbolPrefix() + symbols[i].name},
                                       {"address", symbols[i].reference},
                                       {"offset", asset.binary.offsets[i]},
                                       {"bytes", std::get<Bytes>(symbols[i].contents).size()}});
    }
}

CommandRuns commandRunsIn(const Json& manifest, ByteView binary) {
    CommandRuns runs = manifest.value("commands", CommandRuns{});
    for (const auto& [offset, size] : runs) {
        if (offset > binary.size() || size > binary.size() - offset)
            throw Error("does not match its binary; build it again");
    }
    return runs;
}

void linkForSimulation(const Json& manifest, Bytes& binary) {
    // A texture may be in segment 6, so pointers first go where none can be.
    constexpr U32 kAside = 0x40000000;
    constexpr U32 kSegmentBytes = 1U << 24U;
    for (const auto& [offset, size] : commandRunsIn(manifest, binary)) {
        std::uint8_t* run = binary.data() + offset;
        n64opt_move_pointers(run, size, segmented(manifest.at("segment"), 0), kSegmentBytes, kAside);
        for (const Json& texture : manifest.value("swapped", Json::array()))
            n64opt_move_pointers(run, size, texture.at("address"), 1,
                                 kAside + texture.at("offset").get<U32>());
        n64opt_move_pointers(run, size, kAside, kSegmentBytes, segmented(gbi::kAssetSegment, 0));
    }
}

}  // namespace n64opt::formats
