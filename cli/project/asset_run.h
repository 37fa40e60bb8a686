// Getting each of a project's assets built, from the cache if it is there.
#pragma once

#include <functional>

#include "cli/project/inputs.h"
#include "formats/packed.h"
#include "lib/pipeline/progress.h"

namespace n64opt::project {

struct Outcome {
    std::string error;  ///< Names the file. Empty if it was built.
    formats::BuildRecord record = {};
    std::vector<Path> sources = {};  ///< Every file that it was made from.
    bool cached = false;

    [[nodiscard]] bool usable() const { return error.empty() && record.summary.problems.empty(); }
};

/// Files that are made from an asset, and kept in the cache beside its record.
struct Product {
    std::string_view name;
    /// They are made whenever an asset is built, but fetched and taken only if they are wanted.
    std::function<bool(const Input&)> wanted;
    /// `source` is the mesh as it was read, and is empty unless `needsSource`.
    std::function<formats::Files(const Input&, const pipeline::Asset&, const Mesh& source)> make;
    /// Is called on any thread, for each usable asset. If it throws, that is the asset's error.
    std::function<void(std::size_t index, const Outcome&, formats::Files)> take;
    bool needsSource = false;
};

/// Neither is called while the other, or itself, is running.
struct Listener {
    std::function<void(std::size_t done, std::size_t of, const Input&, const pipeline::Step&)> working =
        [](auto&&...) {};
    /// In the order of the inputs.
    std::function<void(const Input&, const Outcome&)> finished = [](auto&&...) {};
};

/// An input that fails does not stop the others.
[[nodiscard]] std::vector<Outcome> runAssets(const Project& project, const ProjectRequest& request,
                                             std::span<const Product> products, const Listener& listener);

/// What `build` writes.
[[nodiscard]] Product gameFiles(decltype(Product::wanted) wanted, decltype(Product::take) take);

}  // namespace n64opt::project
