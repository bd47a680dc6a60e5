#include "gen/outline.h"

namespace refute {

std::string render(const Outline& outline) {
  std::string text;
  const Token* previous = nullptr;
  for (const Token& token : outline.tokens) {
    if (previous != nullptr && has_space_between(*previous, token)) text += ' ';
    text += token.kind == TokenKind::line_end ? std::string_view("\n") : token.text;
    previous = &token;
  }
  return text;
}

}  // namespace refute
