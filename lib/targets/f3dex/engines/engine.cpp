#include "lib/targets/f3dex/engines/engine.h"

#include "lib/targets/f3dex/engines/oot.h"
#include "lib/targets/f3dex/engines/sm64.h"

namespace n64opt::f3dex {

const Engine& engineOf(const Host& host) {
    static const Engine kLibultra;
    static const std::map<std::string_view, const Engine*> kEngines{
        {"libultra", &kLibultra}, {"sm64", &sm64Engine()}, {"oot", &ootEngine()}};
    return *kEngines.at(host.engine);
}

}  // namespace n64opt::f3dex
