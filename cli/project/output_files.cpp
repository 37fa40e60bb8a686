#include "cli/project/output_files.h"

#include <atomic>
#include <cerrno>
#include <fstream>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/os/program.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;

bool holds(const Path& path, std::string_view contents) {
    std::error_code error;
    if (fs::file_size(path, error) != contents.size()) return false;
    std::string old(contents.size(), '\0');
    return std::ifstream(path, std::ios::binary).read(old.data(), std::ssize(old)) && old == contents;
}

void write(const Path& path, std::string_view contents, const Path& blamed) {
    std::ofstream file(path, std::ios::binary);
    file << contents;
    file.close();
    if (!file) throw Error(blamed.string(), "cannot be written: " + std::generic_category().message(errno));
}

}  // namespace

OutputFiles::~OutputFiles() {
    std::error_code ignored;
    for (const auto& rename : renames_) fs::remove(rename.first, ignored);
}

void OutputFiles::add(const Path& path, std::string_view contents) {
    if (holds(path, contents)) return;
    std::error_code error;
    // A device or a pipe, such as /dev/stdout, cannot be replaced; a folder fails here, before any rename.
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) return write(path, contents, path);
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);

    if (!writing_) writing_.emplace();
    static std::atomic<unsigned> count;
    const Path temporary = path.parent_path() / fmt::format(".n64opt-{}-{}.tmp", os::processId(), count++);
    renames_.emplace_back(temporary, path);
    write(temporary, contents, path);
}

void OutputFiles::commit() {
    for (const auto& [from, to] : renames_) {
        std::error_code error;
        fs::rename(from, to, error);
        if (error) throw Error(to.string(), "cannot be replaced: " + error.message());
    }
    renames_.clear();
}

}  // namespace n64opt::project
