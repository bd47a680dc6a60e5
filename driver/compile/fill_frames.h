// Makes a program fill its new stack memory, by editing the x86-64 assembly that the compiler
// wrote.
//
// The compiler's own -ftrivial-auto-var-init has one fixed pattern, which is a negative number and
// so hides an unset maximum. Here the byte is chosen when the program starts, so one build can be
// compared with itself. run/runtime/fill.c defines what the program calls.
#pragma once

#include <string>
#include <string_view>

namespace refute {

// The assembly must come from -mno-red-zone, so that nothing lives below the stack pointer.
std::string fill_frames(std::string_view assembly);

}  // namespace refute
