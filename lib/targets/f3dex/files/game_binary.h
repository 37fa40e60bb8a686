// NAME.bin, linked for a game's segments, and the way back to the form that is simulated.
#pragma once

#include "formats/json.h"
#include "lib/targets/packaging.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// Throws if two things would need one segment.
[[nodiscard]] Bytes gameBinary(const Packaging& packaging, const pipeline::Asset& asset);

/// Adds what a manifest says of segments, and of where the commands are.
void addLinkage(Json& manifest, const Packaging& packaging, const pipeline::Asset& asset);

/// The runs of commands in a manifest's binary, as offsets and sizes. Throws if they are not all inside it.
using CommandRuns = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
[[nodiscard]] CommandRuns commandRunsIn(const Json& manifest, ByteView binary);

/// Points a manifest's binary at segment 6, and at its own copies of the textures that a game would supply.
void linkForSimulation(const Json& manifest, Bytes& binary);

}  // namespace n64opt::formats
