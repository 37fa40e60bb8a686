#pragma once

namespace n64opt::os {

/// Whether standard error is a terminal, which understands ANSI codes.
[[nodiscard]] bool standardErrorIsTerminal();

}  // namespace n64opt::os
