#include "driver/compile/source_scan.h"

#include <algorithm>

#include "driver/core/strings.h"
#include "gen/text.h"

namespace refute {
namespace {

bool is_name_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || c == '.' || byte >= 0x80;
}

// Names, quoted literals and single marks, without comments.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(without_bom(source)) {}

  // Empty at the end.
  std::string_view next() {
    for (;;) {
      while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
      if (rest_.starts_with("//")) {
        take_line(rest_);
      } else if (rest_.starts_with("/*")) {
        take(std::min(rest_.find("*/", 2), rest_.size()) + 2);
      } else {
        return take(token_length());
      }
    }
  }

  std::string_view rest_of_line() { return take_line(rest_); }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return token;
  }

  std::size_t token_length() const {
    if (rest_.empty()) return 0;
    std::size_t length = 1;
    const char first = rest_.front();
    if (first == '"' || first == '\'') {
      while (length < rest_.size() && rest_[length] != first && rest_[length] != '\n') {
        length += rest_[length] == '\\' ? 2 : 1;
      }
      return length + 1;
    }
    while (is_name_character(first) && length < rest_.size() && is_name_character(rest_[length])) {
      ++length;
    }
    return length;
  }

  std::string_view rest_;
};

// The first literal of each statement that holds `opener`, if `last_name` is the last name in it.
std::vector<std::string> literals_after(std::string_view source, std::string_view opener,
                                        std::string_view last_name) {
  std::vector<std::string> names;
  Lexer lexer(source);
  for (std::string_view token; !(token = lexer.next()).empty();) {
    if (token != opener) continue;
    std::string_view literal;
    std::string_view name;
    while (!(token = lexer.next()).empty() && token != ")" && token != ";") {
      if (token.size() > 2 && token.front() == '"' && literal.empty()) literal = token;
      if (is_name_character(token.front())) name = token;
    }
    if (!literal.empty() && (last_name.empty() || name == last_name)) {
      names.emplace_back(literal.substr(1, literal.size() - 2));
    }
  }
  return names;
}

}  // namespace

std::vector<std::string> leading_includes(std::string_view source) {
  std::vector<std::string> includes;
  for (Lexer lexer(source); lexer.next() == "#" && lexer.next() == "include";) {
    std::string_view line = lexer.rest_of_line();
    const std::string_view header = take_word(line);
    if (!header.starts_with('<') && header != "\"testlib.h\"") break;
    includes.emplace_back(header);
  }
  return includes;
}

std::vector<std::string> reopened_names(std::string_view source, std::string_view stream) {
  return literals_after(source, "freopen", stream);
}

std::vector<std::string> ifstream_names(std::string_view source) {
  return literals_after(source, "ifstream", "");
}

std::string public_type_name(std::string_view source) {
  Lexer lexer(source);
  int depth = 0;
  bool is_public = false;
  for (std::string_view token; !(token = lexer.next()).empty();) {
    depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (depth > 0) continue;
    is_public = is_public || token == "public";
    if (is_public &&
        (token == "class" || token == "interface" || token == "enum" || token == "record")) {
      return std::string(lexer.next());
    }
  }
  return {};
}

std::string package_name(std::string_view source) {
  Lexer lexer(source);
  return std::string(lexer.next() == "package" ? lexer.next() : "");
}

std::vector<std::string> prerequisites(std::string_view rule) {
  std::vector<std::string> files(1);
  rule.remove_prefix(std::min(rule.size(), rule.find(':') + 1));
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const std::string_view pair = rule.substr(i, 2);
    if (pair == "\\ " || pair == "\\\t" || pair == "\\#" || pair == "$$") {
      files.back() += rule[++i];
    } else if (pair != "\\\n" && !is_blank(rule[i])) {
      files.back() += rule[i];
    } else if (!files.back().empty()) {
      files.emplace_back();
    }
  }
  if (files.back().empty()) files.pop_back();
  return files;
}

}  // namespace refute
