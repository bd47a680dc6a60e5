#include "driver/compile/source_scan.h"

#include <algorithm>

#include <cmath>
#include <set>

#include "driver/compile/lexer.h"
#include "driver/core/strings.h"
#include "gen/text.h"

namespace refute {
namespace {

// Such as 450, 1e9, 0x3f or 1'000LL.
std::optional<long double> number_in(std::string_view token) {
  if (token.empty() || std::isdigit(static_cast<unsigned char>(token.front())) == 0)
    return std::nullopt;
  return std::strtold(replace_all(replace_all(std::string(token), "_", ""), "'", "").c_str(),
                      nullptr);
}

// One step of a constant such as 24 * 60 * 60, 10**9 + 7 or 1 << 20.
std::optional<long double> combine(long double left, std::string_view sign, long double right) {
  if (sign == "*") return left * right;
  if (sign == "+") return left + right;
  if (sign == "<<") return left * std::pow(2.0L, right);
  return sign == "**" ? std::optional(std::pow(left, right)) : std::nullopt;
}

// A letter that is stored too is the program's own mark, such as that of a visited cell.
std::string tested_letters(std::string_view source) {
  std::set<char> tested;
  std::set<char> stored;
  std::string_view before_last;
  std::string_view last;
  Lexer lexer(source);
  for (std::string_view token; !(token = lexer.next()).empty();
       before_last = std::exchange(last, token)) {
    const bool is_letter = token.size() == 3 && (token[0] == '"' || token[0] == '\'') &&
                           std::isgraph(static_cast<unsigned char>(token[1])) != 0;
    if (!is_letter || (last != "=" && last != "case")) continue;
    const bool is_test = last == "case" || before_last == "=" || before_last == "!";
    (is_test ? tested : stored).insert(token[1]);
  }
  std::string letters;
  std::ranges::set_difference(tested, stored, std::back_inserter(letters));
  return letters;
}

}  // namespace

Literals literals_in(std::string_view source) {
  constexpr std::size_t kLongestWord = 12;
  constexpr std::size_t kMostOfAKind = 200;
  std::set<std::int64_t> numbers;
  std::set<std::string> words;
  const auto add = [&](long double value) {
    if (value < 9e18L && numbers.size() < kMostOfAKind) numbers.insert(std::llround(value));
  };
  std::optional<long double> constant;
  std::string sign;  // the tokens since the last number
  Lexer lexer(source);
  for (std::string_view token; !(token = lexer.next()).empty();) {
    if (const std::optional<long double> number = number_in(token)) {
      add(*number);
      constant = (constant ? combine(*constant, sign, *number) : std::nullopt).value_or(*number);
      add(*constant);
      sign.clear();
      continue;
    }
    if (sign.size() < 3) sign += token;
    const bool is_quoted = token.size() > 2 && (token.front() == '"' || token.front() == '\'');
    if (is_quoted && token.size() <= kLongestWord + 2 &&
        token.find_first_of("%\\") == std::string_view::npos && words.size() < kMostOfAKind) {
      words.emplace(token.substr(1, token.size() - 2));
    }
  }
  return {{numbers.begin(), numbers.end()}, {words.begin(), words.end()}, tested_letters(source)};
}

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

bool opens_with_whole_library(std::string_view source) {
  for (Lexer lexer(source); lexer.next() == "#";) {
    const std::string_view directive = lexer.next();
    std::string_view line = lexer.rest_of_line();
    if (directive == "pragma") continue;
    const std::string_view header = directive == "include" ? take_word(line) : "";
    if (header.starts_with("<bits/stdc++.h>") || header == "\"bits/stdc++.h\"") return true;
    if (!header.starts_with('<') && header != "\"testlib.h\"") break;
  }
  return false;
}

bool always_has_main(std::string_view source) {
  Lexer lexer(source);
  int open_conditions = 0;
  std::string_view previous;
  for (std::string_view token; !(token = lexer.next()).empty(); previous = token) {
    if (previous == "#" && token.starts_with("if")) ++open_conditions;
    if (previous == "#" && token == "endif") --open_conditions;
    if (previous == "main" && token == "(" && open_conditions == 0) return true;
  }
  return false;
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

bool is_testlib_validator(std::string_view source) {
  return contains(source, "testlib.h") && contains(source, "registerValidation");
}

}  // namespace refute
