// The report that a person reads.
#pragma once

#include <string>

#include "driver/core/result.h"
#include "driver/report/style.h"

namespace refute {

// For standard output: all of the result but its error. Empty if there is nothing else to say.
std::string terminal_report(const Result& result, const Style& style);

// For standard error.
std::string terminal_error(const Error& error, const Style& style);

// Every frame, under its title.
std::string terminal_frames(const Picture& picture, const Style& style);

}  // namespace refute
