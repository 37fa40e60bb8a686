// Reading models in other processes. The libraries that parse models and images can crash, spin or ask for
// terabytes on a damaged file; here that is only an `Error`.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "formats/read/model.h"

namespace n64opt::formats {

/// Workers are kept from one file to the next, since starting one takes longer than reading a small model.
/// Safe to use from several threads.
class ReaderPool {
public:
    /// `command` starts a program that calls `serveReads`.
    explicit ReaderPool(std::vector<std::string> command);
    ~ReaderPool();

    /// The worker has memory and time in proportion to the file.
    [[nodiscard]] Reading read(const Path& path);
    [[nodiscard]] Reading read(const Path& path, std::chrono::milliseconds deadline);

private:
    class Worker;
    [[nodiscard]] std::unique_ptr<Worker> takeWorker();

    std::vector<std::string> command_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Worker>> idle_;
};

/// The worker's side: answers each path that the pool sends, until the pool ends. Each `Error` of `read` must
/// name a file.
void serveReads(Reading (*read)(const Path&));

}  // namespace n64opt::formats
