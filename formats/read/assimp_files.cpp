#include "formats/read/assimp_files.h"

#include <assimp/MemoryIOWrapper.h>

namespace n64opt::formats {

std::optional<Path> AssimpFiles::find(std::string name) const {
    if (name == model_.string()) return model_;
    // Assimp puts the model's folder before a name, and the finder does that itself.
    const std::string folder = model_.parent_path().string() + "/";
    if (model_.has_parent_path() && name.starts_with(folder)) name.erase(0, folder.size());
    return finder_.find(name);
}

bool AssimpFiles::Exists(const char* name) const {
    return find(name).has_value();
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* /*mode*/) {
    const std::optional<Path> path = find(name);
    if (!path) {
        missing.insert(Path(name).filename().string());
        return nullptr;
    }
    const ByteView bytes =
        *path == model_ ? modelBytes_ : withoutByteOrderMark(opened_.emplace_back(finder_.read(*path)));
    return new Assimp::MemoryIOStream(bytes.data(), bytes.size());
}

void AssimpFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

}  // namespace n64opt::formats
