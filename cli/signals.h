// Ctrl-C and SIGTERM. A training stage saves its state and ends by itself. Anything else ends within a moment, wherever
// it is: a fit can repeat all that, and an output that is half written is removed.
#pragma once

namespace fieldcast::cli {

/// A fit then ends with a message and `kFailure`, and any other command dies of the signal.
void watch_signals(bool fitting);
bool stop_is_asked();
/// Called before the main thread's last words, so that only one of it and a signal ends the process.
void claim_the_ending();

}  // namespace fieldcast::cli
