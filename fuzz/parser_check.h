// What the two parser targets share: a plain reader that has no code in common with the parsers,
// the comparison with it, and a mutator that stays close to valid inputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fuzz/mutators.h"

// Absent when a corpus is only replayed.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);

namespace refute::fuzz {

struct Range {
  int low = 0;
  int high = 0;
};

class PlainReader {
 public:
  explicit PlainReader(std::string_view text) {
    if (text.substr(0, 3) == "\xef\xbb\xbf") text.remove_prefix(3);
    bool in_word = false;
    for (const char c : text) {
      const bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
      if (c == '\n') lines_.emplace_back();
      if (!is_blank && !in_word) lines_.back().emplace_back();
      if (!is_blank) lines_.back().back() += c;
      in_word = !is_blank;
    }
  }

  // The next line that is not blank, if it holds exactly one number in each range.
  std::optional<std::vector<int>> read(const std::vector<Range>& ranges) {
    if (is_finished() || lines_[line_ - 1].size() != ranges.size()) return std::nullopt;
    std::vector<int> numbers;
    std::string clean_line;
    for (const std::string& word : lines_[line_ - 1]) {
      const Range range = ranges[numbers.size()];
      const long number = std::strtol(word.c_str(), nullptr, 10);
      if (std::to_string(number) != word || number < range.low || number > range.high) {
        return std::nullopt;
      }
      clean_line += (numbers.empty() ? "" : " ") + word;
      numbers.push_back(int(number));
    }
    clean_text_ += clean_line + '\n';
    return numbers;
  }

  // Moves to the next line that is not blank, and says whether there is none.
  bool is_finished() {
    while (line_ < lines_.size()) {
      if (!lines_[line_++].empty()) return false;
    }
    return true;
  }

  std::size_t line() const { return line_; }
  // What was read, with single spaces and no blank lines.
  const std::string& clean_text() const { return clean_text_; }

 private:
  std::vector<std::vector<std::string>> lines_{1};
  std::size_t line_ = 0;
  std::string clean_text_;
};

// `find_fault` gives the line of the first fault, or 0 for a valid input.
template <class Value>
void check_parser(std::string_view text, Parsed<Value> (*parse)(std::string_view),
                  std::size_t (*find_fault)(PlainReader&)) {
  PlainReader reader(text);
  const std::size_t faulty_line = find_fault(reader);
  const Parsed<Value> parsed = parse(text);
  if (const auto* error = std::get_if<InputError>(&parsed)) {
    require(faulty_line != 0, "a valid input is accepted");
    require(error->line == faulty_line, "an error names the first line that is at fault");
    require(error->column >= 1 && error->column <= text.size() + 1, "an error has a column");
    require(std::all_of(error->message.begin(), error->message.end(),
                        [](char c) { return c >= ' ' && c <= '~'; }),
            "a message is safe to print");
    return;
  }
  require(faulty_line == 0, "an invalid input is refused");
  const std::string printed = print(std::get<Value>(parsed));
  require(printed == reader.clean_text(), "every number is read as it is written");
  const Parsed<Value> again = parse(printed);
  require(again.index() == 0 && std::get<Value>(again) == std::get<Value>(parsed),
          "what is printed parses back the same");
}

// Moves one number by one, or to beside a likely limit. Lines are equally likely, however short,
// but for the first, which holds the most limits.
inline void change_number(Random& random, std::string& text) {
  std::size_t line = 0;
  const auto lines = std::count(text.begin(), text.end(), '\n');
  for (auto skip = random.chance(0.3) ? 0 : random.below(lines + 1); skip > 0; --skip) {
    line = text.find('\n', line) + 1;
  }
  const std::size_t spot = random.between(line, std::min(text.find('\n', line), text.size()));
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t begin = text.find_last_not_of(kDigits, spot) + 1;
  const std::size_t length =
      std::min(text.find_first_not_of(kDigits, begin) - begin, std::size_t{9});
  long rows = 0;
  long columns = 0;
  std::sscanf(text.c_str(), "%3ld %3ld", &rows, &columns);
  const long limits[] = {0, 2, 20, 100, 1000, rows, columns, rows * columns};
  const long near = random.chance(0.3)
                        ? std::strtol(text.substr(begin, length).c_str(), nullptr, 10)
                        : random.pick(limits);
  text.replace(begin, length, std::to_string(near + random.between(-1, 1)));
}

// Changes bytes, or one number, or the input's structure.
inline std::size_t mutate_near_valid(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                     unsigned seed,
                                     std::string (*mutate)(Random&, std::string_view)) {
  Random random(seed);
  if (random.chance(0.5)) return LLVMFuzzerMutate(data, size, max_size);
  std::string text(as_text(data, size));
  const bool reshapes = random.chance(0.5);
  if (reshapes) text = mutate(random, text);
  if (!reshapes || random.chance(0.7)) change_number(random, text);
  return copy_to_fuzzer(text, data, max_size);
}

}  // namespace refute::fuzz
