#pragma once

#include "tests/fakes.h"
#include "tests/gen/format/parsed.h"

namespace refute {

// A problem whose inputs a format describes, and whose answer is their sum.
inline Problem format_problem(const std::string& text = "n in 1..30\nn of a in 1..99") {
  const Format format = parsed(text);
  const auto generate = [=](const CaseId& id) {
    Random random(id.seed, id.number);
    return format.generate(random, id.size).input;
  };
  return {.identity = "sum",
          .inputs = {.sources = {fake_source(generate, ValidBy::format)},
                     .rules = [=](std::string_view input) { return format.check(input); },
                     .rules_kind = ValidBy::format,
                     .format = format,
                     .outline = [=](std::string_view input) { return format.outline(input); }},
          .judging = {.reference = fake_program(sums())}};
}

// A mistake that needs two numbers, the last of them 50 or more.
inline bool ends_large(const Numbers& input) { return input.size() > 2 && input.back() >= 50; }

}  // namespace refute
