// Files and processes for tests.
#pragma once

#include <string>
#include <vector>

#include "formats/read/files.h"

namespace n64opt::test {

using formats::Path;

[[nodiscard]] Path sourceDir();
[[nodiscard]] Path programPath();
/// The reference data: `N64OPT_SHARED`, or `shared` beside the checkout. Tests that need it skip without it.
[[nodiscard]] Path sharedDir();
[[nodiscard]] bool hasShared();

/// Then memory cannot be capped.
inline constexpr bool kSanitized = N64OPT_SANITIZED;

struct Ran {
    int exitCode;
    std::string out;
    std::string err;
};

/// A folder that is deleted afterwards, and in which programs run.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    [[nodiscard]] Path operator/(const Path& name) const { return folder_ / name; }
    // NOLINTBEGIN(modernize-use-nodiscard): the path is returned only for convenience.
    Path write(const Path& name, std::string_view contents) const;
    Path write(const Path& name, ByteView contents) const { return write(name, formats::asText(contents)); }
    // NOLINTEND(modernize-use-nodiscard)
    [[nodiscard]] std::string text(const Path& name) const;

    [[nodiscard]] Ran run(const std::vector<std::string>& command) const;
    [[nodiscard]] Ran n64opt(std::vector<std::string> arguments) const;
    /// Throws with what it printed if the command fails.
    void mustRun(const std::vector<std::string>& command) const;

private:
    Path folder_;
};

[[nodiscard]] bool isInstalled(const std::string& program);

}  // namespace n64opt::test
