#pragma once

#include <string>
#include <string_view>

namespace refute {

// Escapes text for HTML or XML. The result is safe between tags and in an attribute.
std::string markup_text(std::string_view text);

}  // namespace refute
