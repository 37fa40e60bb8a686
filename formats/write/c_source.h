// NAME.c and NAME.h.
#pragma once

#include <string>

#include "lib/gbi/program.h"

namespace n64opt::formats {

/// What an asset's symbols begin with: its name made a C identifier, and an underscore.
[[nodiscard]] std::string symbolPrefix(std::string_view name);

/// Plain C89 for any `gbi.h` of the microcode's family. Compiled in order, it is the linked binary.
[[nodiscard]] std::string writeCSource(const std::string& name, const gbi::Program& program);
[[nodiscard]] std::string externDeclarations(const std::string& name, const gbi::Program& program);
[[nodiscard]] std::string writeCHeader(const std::string& name, const gbi::Program& program,
                                       std::string_view macros = {});

}  // namespace n64opt::formats
