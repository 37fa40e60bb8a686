// Model readers that fail in each way that a process can.
#include <gmock/gmock.h>

#include "formats/read/isolated.h"
#include "lib/base/error.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Isolation : public testing::Test, public Workspace {
protected:
    /// Its first worker runs `script`, and later ones are real. Each adds a line to the file `starts`.
    [[nodiscard]] formats::ReaderPool poolThatFirstRuns(const std::string& script) const {
        return formats::ReaderPool(
            {"/bin/sh", "-c",
             R"(if [ -e "$0" ]; then echo >>"$0"; exec "$1" --read-worker; fi; echo >"$0"; )" + script,
             *this / "starts", programPath()});
    }

    void expectRefusalThenSuccess(formats::ReaderPool& pool, std::chrono::milliseconds deadline,
                                  const std::string& cause) const {
        EXPECT_THAT([&] { static_cast<void>(pool.read(triangle_, deadline)); },
                    ThrowsMessage<Error>(HasSubstr(cause)));
        // The first worker may have been stopped before it could leave its mark.
        write("starts", "\n");
        EXPECT_EQ(pool.read(triangle_).source.mesh.faces.size(), 1U);
    }

    const Path triangle_ = write("triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
};

TEST_F(Isolation, AReaderThatBlocksForEverIsStoppedAtTheDeadline) {
    formats::ReaderPool pool = poolThatFirstRuns("exec sleep infinity");
    expectRefusalThenSuccess(pool, 200ms, "took too long");
}

TEST_F(Isolation, SoIsOneThatBlocksInTheMiddleOfItsAnswer) {
    formats::ReaderPool pool = poolThatFirstRuns("printf M >&3; exec sleep infinity");
    expectRefusalThenSuccess(pool, 200ms, "took too long");
}

TEST_F(Isolation, AReaderThatUsesUpItsProcessorTimeTookTooLong) {
    formats::ReaderPool pool = poolThatFirstRuns("ulimit -c 0; kill -XCPU $$");
    expectRefusalThenSuccess(pool, 1h, "took too long");
}

TEST_F(Isolation, AReaderThatCrashesIsAnErrorAndTheNextFileIsRead) {
    formats::ReaderPool pool = poolThatFirstRuns("ulimit -c 0; printf M >&3; kill -SEGV $$");
    expectRefusalThenSuccess(pool, 1h, "crashed");
}

TEST_F(Isolation, OneWorkerReadsFileAfterFileAndAnInterruptDoesNotEndIt) {
    // The shell is bash, since dash unblocks signals as it starts.
    formats::ReaderPool pool({"/bin/bash", "-c", R"(echo >>"$0"; kill -TERM $$; exec "$1" --read-worker)",
                              *this / "starts", programPath()});
    for (int i = 0; i < 3; ++i) EXPECT_EQ(pool.read(triangle_).source.mesh.faces.size(), 1U);
    EXPECT_EQ(text("starts"), "\n");
}

TEST_F(Isolation, AProgramThatIsNotThereIsNamed) {
    formats::ReaderPool pool({*this / "gone"});
    EXPECT_THAT([&] { static_cast<void>(pool.read(triangle_)); },
                ThrowsMessage<std::system_error>(HasSubstr("gone")));
}

}  // namespace
}  // namespace n64opt::test
