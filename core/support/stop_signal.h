#pragma once

// SIGINT and SIGTERM. The kernel takes no default action for process 1, which kopi is in a
// container, so nothing here relies on one.
namespace kopi {

// Ends the process as the signal does by default, or else with the status 128 + `signal`.
[[noreturn]] void end_by(int signal);

// From now on either signal ends the process, unless it is being ignored.
void end_at_stop_signals();
// From now on the first of each is only noted, and the same again ends the process.
void catch_stop_signals();
// The one that was noted last, or 0. Thread-safe.
int stop_signal();

}  // namespace kopi
