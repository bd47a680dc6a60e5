#include "gen/infer/draft/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gen/format/decimal.h"

namespace refute::inference {
namespace {

using format::Type;

std::string write_alphabet(const std::set<char>& letters) {
  std::string text;
  const auto add = [&](char letter) {
    if (letter == '\\' || letter == ']' || letter == '-') text += '\\';
    text += letter;
  };
  for (auto first = letters.begin(); first != letters.end();) {
    auto last = first;
    while (std::next(last) != letters.end() && *std::next(last) == *last + 1) ++last;
    add(*first);
    if (*last - *first > 1) text += '-';
    if (last != first) add(*last);
    first = std::next(last);
  }
  return "[" + text + "]";
}

std::string write_counts(Range range) {
  return write_number(range.low) + (range.low == range.high ? "" : ".." + write_number(range.high));
}

std::string write_limit(const Domain& domain) {
  return with_offset(domain.limit, domain.limit_offset);
}

std::string write_integers(const Domain& domain) {
  const auto [low, high] = domain.range;
  if (domain.name.empty()) return write_counts(domain.range);
  if (!domain.pinned.empty()) return domain.pinned + ".." + domain.pinned;
  if (domain.limit.empty()) return write_number(low) + ".." + write_number(high);
  if (domain.may_be_index && (low == 0 || low == 1) && domain.limit_offset == low - 1)
    return "index " + domain.limit + (low == 0 ? " from 0" : "");
  return write_number(low) + ".." + write_limit(domain);
}

std::string write_words(const Domain& domain) {
  const std::string letters = write_alphabet(domain.letters);
  if (!domain.limit.empty()) return letters + "{" + write_limit(domain) + "}";
  if (domain.range.low == 1 && domain.range.high == 1) return letters;
  return letters + "{" + write_counts(domain.range) + "}";
}

std::string write_set(const std::set<std::string>& members) {
  Clauses words(members.begin(), members.end());
  if (std::ranges::all_of(words, format::is_integer)) {
    std::ranges::sort(words, [](const std::string& a, const std::string& b) {
      return std::is_lt(format::compare_integers(a, b));
    });
    return fmt::format("{{{}}}", fmt::join(words, ", "));
  }
  return fmt::format("{{\"{}\"}}", fmt::join(words, "\", \""));
}

std::string write_domain(const Domain& domain) {
  switch (domain.type) {
    case Type::word:
      return write_words(domain);
    case Type::big_integer:
      return domain.big_range;
    case Type::real:
      return format::print_scaled(domain.range.low, domain.decimals) + ".." +
             format::print_scaled(domain.range.high, domain.decimals);
    case Type::set:
      return write_set(domain.members);
    default:
      return write_integers(domain) +
             (domain.digits == 0 ? "" : fmt::format(" with {} digits", domain.digits));
  }
}

auto& piece_with(std::string_view key, auto& pieces) {
  return *std::ranges::find_if(
      pieces, [&](const Piece& piece) { return piece.domain && piece.domain->key == key; });
}

const Domain& source_of(const Domain& domain, const std::vector<Piece>& pieces) {
  return domain.same_as.empty() ? domain : *piece_with(domain.same_as, pieces).domain;
}

}  // namespace

std::string Draft::text() const {
  std::string text;
  for (const Piece& piece : pieces) {
    if (piece.place == RulePlace::own_lines) {
      for (const std::string& rule : piece.rules) text += piece.text + rule + "\n";
      continue;
    }
    text += piece.text;
    if (piece.domain && !piece.domain->name.empty()) text += piece.domain->name + " in ";
    if (piece.domain) text += write_domain(source_of(*piece.domain, pieces));
    for (const std::string& rule : piece.rules) text += ", " + rule;
  }
  return text;
}

std::optional<Format> Draft::parse() const {
  auto parsed = Format::parse(text());
  Format* format = std::get_if<Format>(&parsed);
  return format != nullptr ? std::optional(std::move(*format)) : std::nullopt;
}

const Domain* Draft::find(std::string_view operand) {
  const std::vector<Domain*> all = domains();
  const auto found = std::ranges::find(all, operand, &Domain::operand);
  return found == all.end() ? nullptr : *found;
}

Piece& Draft::piece_of(std::string_view key) { return piece_with(key, pieces); }

Domain& Draft::operator[](std::string_view key) { return *piece_of(key).domain; }

Domain& Draft::named(std::string_view operand) {
  return (*this)[operand.starts_with('|') ? operand.substr(1, operand.size() - 2) : operand];
}

std::vector<Domain*> Draft::domains() {
  std::vector<Domain*> found;
  for (Piece& piece : pieces) {
    if (piece.domain) found.push_back(&*piece.domain);
  }
  return found;
}

Draft without_rules(Draft draft) {
  for (Piece& piece : draft.pieces) piece.rules.clear();
  return draft;
}

void restore_rules(Draft& draft, const Draft& full, const std::function<bool()>& is_good) {
  for (std::size_t i = 0; i < full.pieces.size(); ++i) {
    for (const std::string& rule : full.pieces[i].rules) {
      draft.pieces[i].rules.push_back(rule);
      if (!is_good()) draft.pieces[i].rules.pop_back();
    }
  }
}

}  // namespace refute::inference
