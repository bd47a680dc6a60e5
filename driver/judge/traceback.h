#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace refute {

// Shortens a Python traceback to the program's own line, as in "validator.py:5: assert b >= 0".
// Nothing if `errors` holds no traceback.
std::optional<std::string> failed_line_in_traceback(std::string_view errors,
                                                    const std::string& program);

}  // namespace refute
