// The loop at the heart of every engine.
//
// The supervisor never runs the program's code, so it stays as the program was at the start. It
// forks a *resident*, which answers job after job in one process. Whatever kills a resident (a
// crash, a forbidden system call, state that it cannot undo), the job is run again by a *one-shot*
// child, which is an ordinary process. So a resident need only be right when it finishes a job.
#pragma once

#include <stdbool.h>

#include "driver/run/runtime/protocol.h"

enum Role { kOneShot, kResident };

// Returns only in children. A one-shot child has its standard streams connected, and its job is
// channel_current_job().
enum Role supervise(bool can_reside);

// Puts the job's input on standard input, and its files on their descriptors.
void stage_input(const struct SharedJob* job);
