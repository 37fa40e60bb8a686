// Every option of an asset, in one table that gives the settings file its keys and the command line its
// flags.
#pragma once

#include "formats/settings/asset_options.h"
#include "formats/settings/schema.h"

namespace n64opt::formats {

struct Option : Field<AssetOptions> {
    /// Its flag, if that is not its key with dashes. "-" for none.
    std::string_view flag = {};
    /// For a list whose flag takes one item each time: what that looks like, and how to read it.
    std::string_view itemForm = {};
    Value (*itemFromFlag)(const std::string& text) = nullptr;
};

[[nodiscard]] std::span<const Option> optionTable();

/// Empty if it has none.
[[nodiscard]] std::string flagOf(const Option& option);
/// From the text after each use of its flag. Throws if it is not valid.
[[nodiscard]] Value valueFromFlag(const Option& option, std::span<const std::string> texts);

}  // namespace n64opt::formats
