#include "gen/outline.h"

namespace refute {

std::string render(const Outline& outline) {
  std::string text;
  const Token* previous = nullptr;
  for (const Token& token : outline.tokens) {
    if (token.kind == TokenKind::line_end) {
      text += '\n';
      previous = nullptr;
      continue;
    }
    const bool same_word = previous != nullptr && previous->kind == TokenKind::character &&
                           token.kind == TokenKind::character && previous->word == token.word;
    if (previous != nullptr && !same_word) text += ' ';
    text += token.text;
    previous = &token;
  }
  return text;
}

}  // namespace refute
