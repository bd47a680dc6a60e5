#include "gen/encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <string>

#include "gen/text.h"

namespace refute {
namespace {

using namespace std::string_view_literals;

struct LookAlike {
  std::string_view bytes;
  std::string_view name;
  std::string_view plain;
};

// These come with a sample that is copied from a web page or a PDF.
constexpr std::array<LookAlike, 9> kLookAlikes = {{
    {"\u00A0", "a no-break space (U+00A0)", "a space"},
    {"\u2002", "an en space (U+2002)", "a space"},
    {"\u2003", "an em space (U+2003)", "a space"},
    {"\u2009", "a thin space (U+2009)", "a space"},
    {"\u200B", "a zero-width space (U+200B)", "nothing"},
    {"\u202F", "a narrow no-break space (U+202F)", "a space"},
    {"\u3000", "a wide space (U+3000)", "a space"},
    {"\u2013", "a dash (U+2013)", "'-'"},
    {"\u2212", "a minus sign (U+2212)", "'-'"},
}};

bool is_ascii_byte(char c) { return static_cast<unsigned char>(c) < 0x80; }

// A line with other letters than ASCII's is real text, and may hold any sign.
std::optional<InputError> look_alike_among_numbers(std::string_view line, std::size_t number) {
  if (line.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
  std::optional<InputError> first;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (is_ascii_byte(line[at])) continue;
    const auto* const sign = std::ranges::find_if(kLookAlikes, [&](const LookAlike& like) {
      return line.substr(at).starts_with(like.bytes);
    });
    if (sign == kLookAlikes.end()) return std::nullopt;
    if (!first) {
      first = {number, at + 1,
               fmt::format("this line has {} among numbers, which programs cannot read. Replace "
                           "it with {}",
                           sign->name, sign->plain)};
    }
    at += sign->bytes.size() - 1;
  }
  return first;
}

}  // namespace

std::string_view wide_encoding_of(std::string_view text) {
  if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ? "UTF-16" : "";
}

bool is_utf8(std::string_view text) {
  std::string source(text);
  std::string target(text.size(), '\0');
  std::array places = {source.data(), target.data()};
  std::array left = {source.size(), target.size()};
  iconv_t converter = iconv_open("UTF-8", "UTF-8");
  iconv(converter, places.data(), left.data(), &places[1], &left[1]);
  iconv_close(converter);
  return left[0] == 0;
}

std::optional<InputError> line_end_mistake(std::string_view text) {
  if (text.find('\n') != std::string_view::npos ||
      trim_end(text).find('\r') == std::string_view::npos)
    return std::nullopt;
  return InputError{.message = "the file's lines end with CR alone. Save it with LF or CRLF"};
}

std::optional<InputError> encoding_mistake(std::string_view text) {
  if (const std::string_view encoding = wide_encoding_of(text); !encoding.empty()) {
    return InputError{.message = fmt::format("the file is in {}. Save it as UTF-8", encoding)};
  }
  text = without_bom(text);
  if (auto mistake = line_end_mistake(text)) return mistake;
  if (std::ranges::all_of(text, is_ascii_byte)) return std::nullopt;
  for (std::size_t number = 1; !text.empty(); ++number) {
    if (auto mistake = look_alike_among_numbers(take_line(text), number)) return mistake;
  }
  return std::nullopt;
}

std::optional<InputError> sign_beyond_formats(std::string_view text) {
  text = without_bom(text);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (is_blank(line[at]) || (line[at] > ' ' && line[at] <= '~')) continue;
      return InputError{number, at + 1,
                        "this sign is not printable ASCII, so refute cannot learn a format for it"};
    }
  }
  return std::nullopt;
}

}  // namespace refute
