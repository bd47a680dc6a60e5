#pragma once

#include <stdbool.h>

// From here on, any system call whose effect a snapshot cannot undo kills the process.
bool guard_system_calls(void);
