// Results as compact bytes, for a cache or another process. Only the program that packed them can unpack
// them.
#pragma once

#include <iosfwd>

#include "formats/read/model.h"
#include "formats/write/asset_files.h"
#include "lib/budget/scenario_budget.h"

namespace n64opt::formats {

/// What is known of a built asset, short of its files.
struct BuildRecord {
    budget::Summary summary;
    std::string explanation;
    std::vector<std::string> symbols;
};

/// Of a `BuildRecord`, `Files`, `Lookups` or a `ScenarioBudget`.
template <class T>
[[nodiscard]] std::string pack(const T& value);
template <class T>
[[nodiscard]] T unpack(std::string bytes);

/// As a reader gives it.
void pack(const Reading& model, std::ostream& to);
[[nodiscard]] Reading unpackModel(std::istream& from);

}  // namespace n64opt::formats
