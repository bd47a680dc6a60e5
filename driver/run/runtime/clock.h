// The clocks as the program sees them.
#pragma once

#include <stdint.h>
#include <sys/time.h>
#include <time.h>

// If not 0, the time is made up from it, so that a generator seeded by the clock gives a new input
// for each case, and the same one again.
extern uint64_t clock_seed;
// CPU time that earlier jobs used in this process.
extern uint64_t clock_microseconds_before;

// Supplied by whoever routes the program's calls here.
int real_clock_gettime(clockid_t clock, struct timespec* now);

int program_clock_gettime(clockid_t clock, struct timespec* now);
int program_gettimeofday(struct timeval* now);
time_t program_time(time_t* now);
clock_t program_clock(void);
