#pragma once

#include "formats/read/gltf_document.h"
#include "formats/read/source_builder.h"

namespace n64opt::formats {

/// `bones` has the builder's bone for each node. A clip that is damaged is left out, with a warning.
void readGltfClips(const GltfDocument& document, std::span<const std::uint32_t> bones,
                   SourceBuilder& builder);

}  // namespace n64opt::formats
