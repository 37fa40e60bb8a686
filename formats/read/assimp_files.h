#pragma once

#include <list>
#include <set>

#include <assimp/IOSystem.hpp>

#include "formats/read/files.h"

namespace n64opt::formats {

/// Gives Assimp its files through a `FileFinder`, so that a model's material library is found as its textures
/// are, and is listed among the files read.
class AssimpFiles : public Assimp::IOSystem {
public:
    AssimpFiles(Path model, ByteView modelBytes, FileFinder& finder)
        : model_(std::move(model)), modelBytes_(modelBytes), finder_(finder) {}

    bool Exists(const char* name) const override;
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

    /// What Assimp asked for and went on without.
    std::set<std::string> missing;

private:
    [[nodiscard]] std::optional<Path> find(std::string name) const;

    Path model_;
    ByteView modelBytes_;
    FileFinder& finder_;
    std::list<Bytes> opened_;
};

}  // namespace n64opt::formats
