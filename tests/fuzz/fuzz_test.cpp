// A little of what scripts/fuzz does, and what it has found.
#include "tests/support/fuzz_targets.h"
#include "tests/support/property.h"

namespace n64opt::test {
namespace {

class Parser : public testing::TestWithParam<const char*> {};

TEST_P(Parser, AcceptsItsSeedsAndAtWorstRefusesThemOnceTheyAreDamaged) {
    const FuzzTarget& target = fuzzTarget(GetParam());
    const std::vector<Bytes> seeds = target.seeds();
    for (const Bytes& seed : seeds) EXPECT_TRUE(target(seed));
    int refused = 0;
    checkProperty(150, [&] {
        Bytes bytes = seeds[anyIn(0, static_cast<int>(seeds.size()) - 1)];
        const int last = static_cast<int>(bytes.size()) - 1;
        for (int i = anyIn(1, 4); i > 0; --i)
            bytes[anyIn(0, last)] = static_cast<std::uint8_t>(anyIn(0, 255));
        if (anyIn(0, 4) == 0) bytes.resize(anyIn(0, last));
        refused += target(bytes) ? 0 : 1;
    });
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Fuzzed, Parser, testing::Values("bsp", "md3", "shaders", "settings", "lists"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace n64opt::test
