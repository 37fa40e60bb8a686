#include "lib/targets/registry.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/targets/f3dex/target.h"

namespace n64opt::targets {
namespace {

/// The targets of one folder.
struct Family {
    std::vector<std::string_view> (*names)();
    std::shared_ptr<const Target> (*make)(std::string_view name, const Host& host);
};

constexpr std::array kFamilies{Family{f3dex::targetNames, f3dex::makeTarget}};

}  // namespace

std::vector<std::string_view> targetNames() {
    std::vector<std::string_view> names;
    for (const Family& family : kFamilies) std::ranges::copy(family.names(), std::back_inserter(names));
    return names;
}

std::shared_ptr<const Target> makeTarget(std::string_view name, const Host& host) {
    for (const Family& family : kFamilies) {
        if (std::ranges::count(family.names(), name) != 0) return family.make(name, host);
    }
    throw Error(fmt::format("names an unknown microcode, \"{}\"", name));
}

}  // namespace n64opt::targets
