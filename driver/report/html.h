#pragma once

#include <string>

#include "driver/core/result.h"

namespace refute {

// One self-contained page, for a browser.
std::string html_report(const Result& result);

}  // namespace refute
