// Makes a program record what it runs, by editing the assembly that the compiler wrote.
//
// The compiler puts calls on every branch and comparison (-fsanitize-coverage), and marks the
// source line of every instruction (-g1). Most of them are in the standard library's templates,
// which would cost time and say little about the user's code. So only those of the main source
// file are kept, and each gets a number. run/runtime/trace.c defines what they call.
#pragma once

#include <string>
#include <string_view>

namespace refute {

// Only x86-64 assembly is understood.
#ifdef __x86_64__
constexpr bool kCanInstrument = true;
#else
constexpr bool kCanInstrument = false;
#endif

std::string instrument(std::string_view assembly);

}  // namespace refute
