// What a kind of game does around the lists that it calls, and what it needs besides them.
#pragma once

#include <string>

#include "lib/scene/host.h"
#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/f3dex/lists/render_state.h"
#include "lib/targets/packaging.h"

namespace n64opt::f3dex {

/// As it stands, this is a game of your own, which calls one list and expects the standard state back.
class Engine {
public:
    virtual ~Engine() = default;

    /// Changes the standard state to the one that the engine keeps between the lists of a layer.
    virtual void setRestingState(RenderState& /*state*/, Layer /*layer*/) const {}
    /// Whether it sets the render mode and the Z-buffer for each layer, so that lists need not.
    [[nodiscard]] virtual bool setsLayerModes() const { return false; }
    /// Adds the lists that it calls, once a model's meshes are compiled.
    virtual void addLists(const Model& /*model*/, Compiled& /*compiled*/) const {}

    struct Extras {
        targets::Files files;
        std::string declarations;  ///< For NAME.h.
    };
    /// A model in the engine's own terms.
    [[nodiscard]] virtual Extras extrasFor(const targets::Packaging& /*packaging*/, const Model& /*model*/,
                                           const Compiled& /*compiled*/) const {
        return {};
    }
};

[[nodiscard]] const Engine& engineOf(const Host& host);

}  // namespace n64opt::f3dex
