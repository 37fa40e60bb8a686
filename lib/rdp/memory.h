#pragma once

#include <cstdint>
#include <vector>

#include "lib/base/bytes.h"

namespace n64opt::rdp {

/// The parts of RDRAM that hold something, by physical address. It does not own them.
class Memory {
public:
    void map(std::uint32_t address, ByteView bytes) { regions_.push_back({address, bytes}); }

    /// Everything from `address` to the end of its region: nothing if it lies in none.
    [[nodiscard]] ByteView from(std::uint32_t address) const {
        for (const Region& region : regions_) {
            if (address - region.address < region.bytes.size())
                return region.bytes.subspan(address - region.address);
        }
        return {};
    }

private:
    struct Region {
        std::uint32_t address;
        ByteView bytes;
    };
    std::vector<Region> regions_;
};

}  // namespace n64opt::rdp
