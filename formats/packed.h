// Results as compact bytes, for a cache. Only the program that packed them can unpack them.
#pragma once

#include "formats/write/asset_files.h"
#include "lib/pipeline/scene_budget.h"

namespace n64opt::formats {

/// What is known of a built asset, short of its files.
struct Account {
    pipeline::Summary summary;
    std::string explanation;
    std::vector<std::string> symbols;
};

[[nodiscard]] Bytes pack(const Account& account);
[[nodiscard]] Account unpackAccount(ByteView bytes);

[[nodiscard]] Bytes pack(const pipeline::SceneBudget& budget);
[[nodiscard]] pipeline::SceneBudget unpackSceneBudget(ByteView bytes);

[[nodiscard]] Bytes pack(const Files& files);
[[nodiscard]] Files unpackFiles(ByteView bytes);

}  // namespace n64opt::formats
