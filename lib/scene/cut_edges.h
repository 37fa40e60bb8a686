#pragma once

#include <functional>
#include <optional>

#include "lib/scene/mesh.h"

namespace n64opt {

/// The same for either direction along it.
[[nodiscard]] std::array<glm::vec3, 2> edgeKey(const Corner& a, const Corner& b);

/// Where along an edge of a face, from 0 at `from` to 1 at `to`, it should be cut, if at all.
using EdgeCutter =
    std::function<std::optional<float>(const Face& face, const Corner& from, const Corner& to)>;

/// Cuts once each edge that `cutter` picks, in every face that shares it, so that no crack opens. Returns
/// whether it cut any.
bool cutEdges(std::vector<Face>& faces, const EdgeCutter& cutter);

}  // namespace n64opt
