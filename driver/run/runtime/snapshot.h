// The snapshot engine: one process runs the program many times, from its constructors to its exit,
// and restores its memory between the runs.
#pragma once

#include "driver/run/runtime/channel.h"

#ifdef __x86_64__
enum { kHasSnapshots = 1 };
#else
enum { kHasSnapshots = 0 };
#endif

// Takes the snapshot, and then returns once for every job.
void snapshot_serve(void);

// What the running job prints goes here; null outside a snapshot.
extern struct Capture* snapshot_capture;

_Noreturn void snapshot_exit(int exit_code);
