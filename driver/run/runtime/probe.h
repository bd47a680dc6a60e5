// Watches one run with ptrace, to learn what no output shows. It works for every language.
#pragma once

// Starts a process that watches this one from its next exec on. That process writes lines to the
// file `report`: a ProbeEvent, and then a name or a number. A missing file that the program opens
// for reading gets the input, so that the program goes on to open its output.
void probe_begin(const char* report);
