// Checks a running process against its limits.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "driver/run/runtime/protocol.h"

enum { kTickMilliseconds = 4 };

struct ProcessStatus {
  char state;
  pid_t parent;
  uint64_t kilobytes;
};

struct ProcessStatus process_status(pid_t pid);

struct Watch {
  pid_t pid;
  uint64_t began;
  uint64_t checked;
  uint64_t cpu_before;
  uint64_t cpu;  // used since the watch began
  uint64_t waited;
  uint64_t lived;  // not counting the time for which refute or the machine was stopped
};

struct Watch watch_begin(pid_t pid, bool from_birth);

// Milliseconds until the next check; more as a run goes on.
int watch_interval(const struct Watch* watch);

// The limit that the process has passed, or kExited for none.
enum SharedEnding watch_check(struct Watch* watch);
