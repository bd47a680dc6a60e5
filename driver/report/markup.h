#pragma once

#include <string>
#include <string_view>

namespace refute {

// Printable, and only text wherever it stands in HTML or XML: between tags or in an attribute.
std::string markup_text(std::string_view text);

}  // namespace refute
