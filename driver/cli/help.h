#pragma once

#include <string>
#include <string_view>

namespace refute {

// The help of one command, or with "" of them all.
std::string help_text(std::string_view command);

}  // namespace refute
