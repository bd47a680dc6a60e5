// Results for the report tests.
#pragma once

#include <algorithm>
#include <string>

#include "driver/core/result.h"

namespace refute {

// Escape codes, markup, a NUL, bytes that are not UTF-8, and Hangul.
inline const std::string kHostile =
    std::string("\x1b[2J</pre><script>alert(1)</script>]]>&\"\xff\xc2\x9b") + '\0' + "한글\n";

inline Span span_at(const std::string& text, std::size_t offset, std::size_t length) {
  const std::string before = text.substr(0, offset);
  return {offset, length, static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          offset - (before.rfind('\n') + 1) + 1};
}

// The outputs differ in `length` bytes at `offset`, or in as many as each has.
inline Result wrong_answer(const std::string& expected = "2\n", const std::string& actual = "3\n",
                           std::size_t offset = 0, std::size_t length = 1) {
  Result result{.solution = "sol.cpp", .problem = "heater", .seed = 7, .cases = 1520};
  result.search_seconds = 0.04;
  result.engine = "snapshot";
  Counterexample& found = result.counterexample.emplace();
  found.input = "2 2 4\n1 5\n0 0\n0\n";
  found.judgement = {.verdict = Verdict::wrong_answer, .expected = expected, .actual = actual};
  found.judgement.difference = {
      span_at(expected, offset, std::min(length, expected.size() - offset)),
      span_at(actual, offset, std::min(length, actual.size() - offset))};
  found.case_number = 37;
  found.valid_by = ValidBy::validator;
  found.validity = "every limit checked";
  found.path = "out/wa-5e1c09.in";
  found.replay = "refute test sol.cpp out/wa-5e1c09.in";
  found.shrink_complete = true;
  found.shrink_seconds = 0.1;
  found.steps = {{"found", 412, 900}, {"delete slices", 8, 16}};
  return result;
}

// Every text that a user's program or file can reach is hostile.
inline Result hostile_result() {
  Result result = wrong_answer("2\n", kHostile);
  Counterexample& found = *result.counterexample;
  result.solution = result.problem = found.input = found.path = found.replay = found.validity =
      found.judgement.reason = found.judgement.errors = found.judgement.dialogue = kHostile;
  found.judgement.finding = {kHostile, kHostile, 3, kHostile, kHostile};
  found.notes = {kHostile};
  found.steps.back().pass = kHostile;
  found.picture = {1, 1, false, kHostile, {{kHostile, {{'<'}}, {}}}};
  result.guess = found;
  result.roles = {{"reference", kHostile}};
  result.warnings = {{"code", kHostile}};
  result.tests = {{kHostile, Verdict::wrong_answer, kHostile}};
  result.submissions = {{kHostile, true, Verdict::wrong_answer, kHostile}};
  result.error = {kExitFault, Culprit::generator, kHostile, kHostile};
  return result;
}

}  // namespace refute
