#pragma once

namespace kopi::cli {

// Parses the arguments, runs the command and returns the exit status: 0 done, 1 if `check` found a
// copy, 2 for an error, which has been reported.
int run(int argc, const char* const* argv);

}  // namespace kopi::cli
