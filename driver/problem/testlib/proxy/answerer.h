// Answers each read of the validator, from the script or with a generated value, and prints it.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "driver/problem/testlib/proxy/value_generator.h"
#include "gen/text.h"

namespace refute::proxy {

// A variable's name, and the line of the call that it is passed to.
struct Label {
  Label(const char* text = "", int at = __builtin_LINE()) : name(text), line(at) {}
  Label(const std::string& text, int at = __builtin_LINE()) : name(text), line(at) {}

  std::string name;
  int line;
};

class Answerer {
 public:
  explicit Answerer(std::string input)
      : input_(std::move(input)),
        script_(input_),
        request_(ProxyRequest::from_line(std::string(take_line(script_)))),
        generator_(request_) {}

  std::int64_t integer(std::int64_t low, std::int64_t high, const Label& label) {
    const Site site = site_of(label);
    if (low > high) reject(label.name + " has an empty range");
    const std::string word(take_word(script_));
    std::int64_t value = std::atoll(word.c_str());
    const bool fits = std::to_string(value) == word && value >= low && value <= high;
    if (!fits || (request_.sizes.count(site) == 0 && changes())) {
      value = generator().integer(site, low, high);
    }
    if (request_.seed != 0) generator_.note(site, value);
    print(ReadKind::integer, site, low, high, std::to_string(value));
    return value;
  }

  double real(double low, double high, int fewest_digits, int most_digits, const Label& label) {
    const Site site = site_of(label);
    std::string text(take_word(script_));
    const auto fits = [&] {
      return std::atof(text.c_str()) >= low && std::atof(text.c_str()) <= high;
    };
    if (text.empty() || !fits() || changes()) {
      const double whole = double(generator().integer(site, whole_of(low), whole_of(high)));
      const double value = std::clamp(whole + generator_.random().fraction(), low, high);
      const int digits = std::clamp(generator_.random().between(0, 3), fewest_digits, most_digits);
      text.resize(400);
      text.resize(std::size_t(std::snprintf(text.data(), text.size(), "%.*f", digits, value)));
      if (!fits()) reject(label.name + " is out of range");
    }
    print(ReadKind::other, site, 0, 0, text);
    return std::atof(text.c_str());
  }

  // One word, or with `is_line` the rest of the line.
  std::string text(const std::string& pattern_source, bool is_line, const Label& label) {
    const Site site = site_of(label);
    const Pattern& pattern = patterns_.try_emplace(pattern_source, pattern_source).first->second;
    const bool is_scripted = !script_.empty();
    std::string answer(is_line ? take_line(script_) : take_word(script_));
    if (is_scripted && !answer.empty() && changes()) vary(answer, site, pattern);
    if (!is_scripted || !pattern.matches(answer)) answer = generator().word(site, pattern, is_line);
    if (!pattern.matches(answer) || (answer.empty() && !is_line)) {
      reject(label.name + " does not match " + pattern_source);
    }
    generator_.note_word(answer);
    values_ += std::int64_t(answer.size());
    if (pattern.is_one_piece()) {
      const Piece& piece = pattern.pieces[0];
      if (has_alphabet_.insert(site).second) print(ReadKind::alphabet, site, 0, 0, piece.alphabet);
      print(ReadKind::letters, site, piece.least, piece.most, answer);
    } else {
      print(ReadKind::other, site, 0, 0, answer);
    }
    if (is_line) print_blank(ReadKind::line_end);
    return answer;
  }

  char peek() {
    if (!script_.empty()) return script_[0];
    if (at_end()) return char(EOF);
    if (peeked_ == 0) peeked_ = generator().random().pick(std::string_view("\n\n  01aA.#"));
    return peeked_;
  }

  char character(char wanted) {
    before_character_ = script_;
    if (!script_.empty() && (script_[0] == wanted || !is_blank(wanted))) script_.remove_prefix(1);
    if (wanted == ' ' || wanted == '\n') {
      print_blank(wanted == ' ' ? ReadKind::space : ReadKind::line_end);
    } else if (wanted != char(EOF)) {
      print(ReadKind::other, 0, 0, 0, std::string(1, wanted));
    }
    return wanted;
  }

  void unread(char c) {
    if (c == char(EOF)) return;
    script_ = before_character_;
    print_blank(ReadKind::unread);
    peeked_ = c;
    is_at_end_ = false;
  }

  void skip_blanks() {
    while (!script_.empty() && is_blank(script_[0])) character(script_[0]);
  }

  bool at_end() {
    if (!script_.empty() || request_.seed == 0) return script_.empty();
    if (!is_at_end_) {
      const auto odds = std::uint64_t(request_.extreme ? request_.cap : (request_.cap + 1) / 2);
      is_at_end_ =
          values_ > 0 && (++ends_asked_ >= request_.cap || generator_.random().below(odds) == 0);
    }
    return *is_at_end_;
  }

 private:
  static std::int64_t whole_of(double value) {
    return std::int64_t(std::clamp(value, -1e15, 1e15));
  }

  [[noreturn]] static void reject(const std::string& why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    std::exit(EXIT_FAILURE);
  }

  ValueGenerator& generator() {
    if (request_.seed == 0) reject("the input does not fit the reads");
    return generator_;
  }

  bool changes() { return generator_.random().between(0, 99) < request_.change_percent; }

  // A small change keeps what a validator checks by hand, such as the dashes of a date.
  void vary(std::string& answer, Site site, const Pattern& pattern) {
    Random& random = generator_.random();
    char& c = answer[random.below(answer.size())];
    const std::uint64_t way = random.below(4);
    if (way == 0) {
      answer = generator_.word(site, pattern, false);
    } else if (way == 1) {
      std::swap(c, answer[random.below(answer.size())]);
    } else {
      c = c >= '0' && c <= '9' ? random.between('0', '9') : random.pick(answer);
    }
  }

  // "a_17" and "a[17]" are both the site "a".
  Site site_of(const Label& label) {
    std::string name = label.name.substr(0, label.name.find_first_of("[\n"));
    name.erase(name.find_last_not_of("0123456789_ ") + 1);
    name.erase(
        std::remove_if(name.begin(), name.end(), [](char c) { return c >= '0' && c <= '9'; }),
        name.end());
    auto hash = std::uint64_t(label.line);
    for (const char c : name) hash = scramble(hash) + std::uint64_t(c);
    const auto site = Site(scramble(hash));
    if (named_.insert(site).second) print(ReadKind::name, site, 0, 0, name);
    return site;
  }

  void count_read() {
    is_at_end_.reset();
    peeked_ = 0;
    if (values_ > request_.most_values) std::exit(kExitTooLong);
  }

  void print(ReadKind kind, Site site, long long low, long long high, const std::string& answer) {
    std::printf("%c %u %lld %lld %s\n", char(kind), unsigned(site), low, high, answer.c_str());
    ++values_;
    count_read();
  }

  void print_blank(ReadKind kind) {
    std::printf("%c\n", char(kind));
    values_ += kind == ReadKind::line_end ? 1 : 0;
    count_read();
  }

  const std::string input_;
  std::string_view script_;
  std::string_view before_character_;  // the script as it was before the last character was read
  const ProxyRequest request_;
  ValueGenerator generator_;
  std::map<std::string, Pattern> patterns_;
  std::set<Site> named_;
  std::set<Site> has_alphabet_;
  std::int64_t values_ = 0;
  std::int64_t ends_asked_ = 0;
  // When the validator looks ahead, the answer must stay true until the next read.
  std::optional<bool> is_at_end_;
  char peeked_ = 0;
};

}  // namespace refute::proxy
