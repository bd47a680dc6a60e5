#include "driver/report/facts.h"

#include <fmt/format.h>

#include <algorithm>

#include "driver/report/excerpt.h"
#include "driver/report/layout.h"
#include "driver/report/phrases.h"
#include "driver/report/printable.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kQuoteColumns = 24;
constexpr Window kMessageWindow{.lines = 12, .columns = 400};

std::string in_words(std::string_view text, const Mark& mark) {
  if (mark.begin == text.size() || (!mark.is_blank && mark.begin == mark.end))
    return "end of output";
  if (text[mark.begin] == '\n') return "end of line";
  if (text[mark.begin] == ' ') return "a space";
  if (text[mark.begin] == '\t') return "a tab";
  if (text[mark.begin] == '\r') return "a carriage return";
  std::string_view piece = text.substr(mark.begin, mark.end - mark.begin);
  if (std::string_view rest = text.substr(mark.begin); piece.empty()) piece = take_word(rest);
  const std::size_t same = mark.focus - mark.begin;
  const std::size_t skipped =
      same < kQuoteColumns * 3 / 4 ? 0 : character_start(piece, same - kQuoteColumns / 3);
  return fmt::format("\"{}{}\"", skipped > 0 ? "..." : "",
                     shortened(piece.substr(skipped), kQuoteColumns));
}

void add_difference(std::vector<Fact>& facts, const Judgement& judgement) {
  const std::optional<Marks> marks = marks_of(judgement);
  if (!marks) return;
  const auto is_one_word = [](std::string_view text) {
    return text.size() < kQuoteColumns && count_tokens(text) == 1;
  };
  // Two short answers are shown one above the other, and need no explanation.
  if (is_one_word(*judgement.expected) && is_one_word(judgement.actual) &&
      !marks->actual.is_blank) {
    return;
  }
  const bool ends_early = judgement.difference->actual.offset >= judgement.actual.size();
  const Span& place = ends_early ? judgement.difference->expected : judgement.difference->actual;
  facts.push_back(
      {"differs", fmt::format("line {}, column {}: expected {}, found {}", place.line, place.column,
                              in_words(*judgement.expected, marks->expected),
                              in_words(judgement.actual, marks->actual))});
}

std::string range_text(std::int64_t low, std::int64_t high) {
  return low == high ? std::to_string(low) : fmt::format("{}..{}", low, high);
}

std::string ranges_text(const std::vector<ObservedRange>& ranges) {
  const auto bound = [](const std::optional<std::int64_t>& limit) {
    return limit ? std::to_string(*limit) : "";
  };
  std::vector<std::vector<std::string>> rows;
  for (const ObservedRange& range : ranges) {
    std::string limits;
    if (range.lowest == range.least && range.highest == range.most) {
      limits = "both limits";
    } else if (range.lowest || range.highest) {
      limits = fmt::format("of {}..{}", bound(range.lowest), bound(range.highest));
    }
    rows.push_back({printable_line(range.name), range_text(range.least, range.most), limits});
  }
  return text_of(tabulated(rows));
}

// Such as "lines 4, 10-12".
std::string lines_text(std::span<const std::size_t> lines) {
  constexpr int kMostRuns = 12;
  std::string text = lines.size() == 1 ? "line " : "lines ";
  for (int runs = 0; !lines.empty(); ++runs) {
    if (runs == kMostRuns) return fmt::format("{} and {} more", text, lines.size());
    std::size_t length = 1;
    while (length < lines.size() && lines[length] == lines.front() + length) ++length;
    text += fmt::format("{}{}", runs > 0 ? ", " : "", lines.front());
    if (length > 1) text += fmt::format("-{}", lines[length - 1]);
    lines = lines.subspan(length);
  }
  return text;
}

void add_coverage(std::vector<Fact>& facts, const Result& result) {
  const InputStats& coverage = *result.coverage;
  std::string inputs = counted(result.distinct, "distinct input") + " of ";
  if (coverage.fewest_tokens < coverage.most_tokens) {
    inputs += counted(coverage.fewest_tokens, "") + " to ";
  }
  inputs += counted(coverage.most_tokens, "token");
  if (coverage.sanitized_cases > 0) {
    inputs += fmt::format(", {} under sanitizers too", counted(coverage.sanitized_cases, ""));
  }
  facts.push_back({"tried", inputs});
  if (coverage.is_exhaustive || !coverage.covered.empty()) {
    facts.push_back(
        {"covered", coverage.is_exhaustive ? "every valid input" : printable(coverage.covered)});
  }
  if (coverage.most_compared_tokens > 0 && coverage.most_compared_tokens < coverage.most_tokens) {
    facts.push_back({"largest", fmt::format("Inputs of up to {} were compared. Larger ones, up to "
                                            "{}, were only run, for crashes and the limits.",
                                            counted(coverage.most_compared_tokens, "token"),
                                            counted(coverage.most_tokens, ""))});
  }
  if (coverage.lines_not_run && !coverage.lines_not_run->empty()) {
    facts.push_back({"not run", lines_text(*coverage.lines_not_run) + " of " +
                                    printable_line(result.solution)});
  }
  if (!coverage.ranges.empty()) {
    facts.push_back({"reached", ranges_text(coverage.ranges), Fact::Kind::verbatim});
  }
  const std::string commonest = shortened(trim_end(coverage.commonest_answer), kQuoteColumns);
  if (coverage.distinct_answers == 1) {
    facts.push_back({"answers", fmt::format("always \"{}\"", commonest)});
  } else if (coverage.distinct_answers > 1) {
    facts.push_back(
        {"answers",
         fmt::format("{} distinct; the commonest, \"{}\", in {:.{}f}% of cases",
                     counted(coverage.distinct_answers, ""), commonest,
                     100 * coverage.commonest_share,
                     coverage.commonest_share > 0.01 && coverage.commonest_share < 0.99 ? 0 : 2)});
  }
}

// Such as "reference brute.cpp; generator gen.py, gen2.py".
std::string roles_text(const std::vector<Role>& roles) {
  std::string text;
  std::string_view previous;
  for (const Role& role : roles) {
    if (role.role == previous) {
      text += ", ";
    } else {
      text += (text.empty() ? "" : "; ") + role.role + " ";
    }
    text += printable_line(role.file);
    previous = role.role;
  }
  return text;
}

}  // namespace

Fact finding_fact(const Finding& finding) {
  const std::string summary = ends_of(finding.summary, kMessageWindow);
  if (finding.file.empty()) return {"sanitizer", summary, Fact::Kind::verbatim};
  std::string_view source = trim_end(finding.source_line);
  while (!source.empty() && is_blank(source.front())) source.remove_prefix(1);
  return {"cause",
          fmt::format("{}:{}: {}{}{}", printable_line(finding.file), finding.line, summary,
                      source.empty() ? "" : "    ", shortened(source, kMessageWindow.columns)),
          Fact::Kind::location};
}

std::vector<Fact> failure_facts(const Counterexample& counterexample) {
  const Judgement& judgement = counterexample.judgement;
  std::vector<Fact> facts;
  add_difference(facts, judgement);
  if (!judgement.reason.empty() &&
      !(judgement.finding && judgement.finding->summary == judgement.reason)) {
    facts.push_back({"reason", ends_of(judgement.reason, kMessageWindow), Fact::Kind::verbatim});
  }
  if (judgement.finding) facts.push_back(finding_fact(*judgement.finding));
  for (const std::string& note : counterexample.notes) facts.push_back({"note", printable(note)});
  return facts;
}

std::vector<Fact> input_facts(const Counterexample& counterexample) {
  std::vector<Fact> facts;
  if (!counterexample.validity.empty()) {
    facts.push_back({counterexample.valid_by == ValidBy::inferred ? "valid?" : "valid",
                     printable(counterexample.validity)});
  }
  if (!counterexample.steps.empty() && !counterexample.shrink_complete) {
    facts.push_back(
        {"shrinking", "stopped early; a larger --shrink-budget may give a smaller input"});
  }
  if (!counterexample.path.empty()) {
    facts.push_back({counterexample.path == counterexample.origin ? "file" : "saved",
                     printable_line(counterexample.path), Fact::Kind::verbatim});
  }
  if (!counterexample.replay.empty()) {
    facts.push_back({"replay", printable(counterexample.replay), Fact::Kind::verbatim});
  }
  return facts;
}

std::vector<Fact> run_facts(const Result& result) {
  std::vector<Fact> facts;
  if (!result.roles.empty()) facts.push_back({"using", roles_text(result.roles)});
  const bool found_nothing = !result.counterexample && !result.error;
  const auto passed = std::ranges::count(result.tests, Verdict::ok, &TestResult::verdict);
  if (found_nothing && has_searched(result) && passed > 0) {
    facts.push_back({"passed", counted(passed, "file") + " of samples and saved cases"});
  }
  // In a package, one submission may fail while the others pass with this format.
  const bool is_mentioned =
      std::ranges::count(result.warnings, "assumed_format", &Warning::code) > 0;
  if ((found_nothing || is_mentioned) && !result.assumed_format.empty()) {
    facts.push_back({"format", printable(trim_end(result.assumed_format)), Fact::Kind::verbatim});
  }
  if (found_nothing && result.coverage) add_coverage(facts, result);
  if (result.skipped > 0) facts.push_back({"skipped", counted(result.skipped, "case")});
  for (const Warning& warning : result.warnings) {
    facts.push_back({"warning", printable(warning.message), Fact::Kind::warning});
  }
  if (found_nothing && result.coverage && !result.coverage->next_step.empty()) {
    facts.push_back({"next", printable(result.coverage->next_step)});
  }
  return facts;
}

}  // namespace refute
