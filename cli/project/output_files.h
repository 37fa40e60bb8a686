#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/read/files.h"
#include "lib/os/interrupts.h"

namespace n64opt::project {

using formats::Path;

/// Files that are replaced together or not at all. Each is written beside its place and then renamed, so a
/// full disk or an interrupt leaves the earlier ones whole. A file that would not change keeps its timestamp.
class OutputFiles {
public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    void add(const Path& path, std::string_view contents);
    void add(const Path& path, ByteView contents) { add(path, formats::asText(contents)); }
    void commit();

private:
    std::optional<os::Uninterrupted> writing_;  ///< While there are temporary files.
    std::vector<std::pair<Path, Path>> renames_;
};

template <class Contents>
void writeFile(const Path& path, const Contents& contents) {
    OutputFiles files;
    files.add(path, contents);
    files.commit();
}

}  // namespace n64opt::project
