#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace n64opt::test {

/// Checks a RapidCheck property on the same `cases` inputs in every run.
template <class Property>
void checkProperty(int cases, Property property) {
    rc::detail::TestParams params;
    params.seed = 64;
    params.maxSuccess = cases;
    params.disableShrinking = true;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

/// From `low` up to and including `high`, whatever size RapidCheck has reached.
inline int anyIn(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

}  // namespace n64opt::test
