// Keeping a signal from leaving files half replaced.
#pragma once

namespace n64opt::os {

/// From now on, an interrupt ends the program only when no `Uninterrupted` exists, and a file that outgrows
/// the process's limit is an error like a full disk.
void deferInterrupts();

class Uninterrupted {
public:
    Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();
};

}  // namespace n64opt::os
