// What Ctrl-C and SIGTERM do.
#pragma once

#include "driver/core/run_context.h"

namespace refute {

// The first signal asks the run to stop, and the second asks it to give up its report too. If a
// long computation does not notice, the process exits by itself. Call it on the main thread.
void handle_signals();

// From now on, a signal leaves more time, so that the best result so far can be reported.
void leave_time_for_report();

RunContext stopped_by_signals();

}  // namespace refute
