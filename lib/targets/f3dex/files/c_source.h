// NAME.c and NAME.h.
#pragma once

#include <string>

#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/packaging.h"

namespace n64opt::f3dex {

inline constexpr std::string_view kNotice = "/* Made by n64opt. Edit the model, not this file. */\n";

/// Plain C89 for any `gbi.h` of the microcode's family. Compiled in order, it is the linked binary.
[[nodiscard]] std::string writeCSource(const targets::Packaging& packaging, const gbi::Program& program);
[[nodiscard]] std::string externDeclarations(const targets::Packaging& packaging,
                                             const gbi::Program& program);
[[nodiscard]] std::string writeCHeader(const targets::Packaging& packaging, const gbi::Program& program,
                                       std::string_view macros = {});

}  // namespace n64opt::f3dex
