// Rules as the text of a format, and how values are spelled in them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace refute::inference {

using Clauses = std::vector<std::string>;

inline void append(Clauses& clauses, const Clauses& more) {
  clauses.insert(clauses.end(), more.begin(), more.end());
}

// Such as `parent <= position`.
inline bool compares_with_position(std::string_view rule) { return rule.ends_with("position"); }

std::string write_number(std::int64_t number);
// The lowest and the highest integer with so many digits, such as `1-10^30` and `10^30-1`.
std::string write_lowest_of(std::int64_t digits);
std::string write_highest_of(std::int64_t digits);
// A word of the input, such as `7` or `"add"`.
std::string write_fixed(std::string_view word);
// What a cell holds: a letter's code, such as `"#"`, or else an integer.
std::string write_content(std::int64_t content, bool is_letter);
// Such as `n-1`, or only `n` if the offset is 0.
std::string with_offset(const std::string& text, std::int64_t offset);

}  // namespace refute::inference
