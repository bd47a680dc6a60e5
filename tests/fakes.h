// Programs and problems that are plain functions.
#pragma once

#include <numeric>

#include "driver/core/problem.h"
#include "driver/core/run_context.h"
#include "gen/text.h"

namespace refute {

using Behaviour = std::function<Outcome(std::string_view input)>;

class FakeRunner : public Runner {
 public:
  FakeRunner(Behaviour behaviour, const Engine& engine, std::stop_token stop)
      : behaviour_(std::move(behaviour)), engine_(engine), stop_(std::move(stop)) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& /*limits*/) override {
    throw_if_stopped(stop_);
    std::vector<Outcome> outcomes;
    for (const Job& job : jobs) outcomes.emplace_back(behaviour_(job.input)).engine = &engine_;
    return outcomes;
  }
  const Engine& engine() const override { return engine_; }

 private:
  Behaviour behaviour_;
  const Engine& engine_;
  std::stop_token stop_;
};

// Without `sanitized` it has no sanitizer build.
inline Program fake_program(const Behaviour& fast, const Behaviour& fresh = {},
                            const Behaviour& sanitized = {}) {
  return {"fake", {}, [=](Isolation isolation, const std::stop_token& stop, Build build) {
            const bool is_fast = isolation == Isolation::fast;
            const Behaviour& ordinary = is_fast || !fresh ? fast : fresh;
            const Behaviour& chosen = build == Build::ordinary    ? ordinary
                                      : build == Build::sanitized ? sanitized
                                                                  : Behaviour();
            const Engine& engine = is_fast ? kSnapshotEngine : kSpawnEngine;
            return chosen ? std::make_unique<FakeRunner>(chosen, engine, stop) : nullptr;
          }};
}

using MakeInput = std::function<std::optional<std::string>(const CaseId&)>;

inline InputSource fake_source(const MakeInput& make, ValidBy valid_by = ValidBy::generator) {
  struct Fake : InputGenerator {
    explicit Fake(MakeInput make_one) : one(std::move(make_one)) {}
    std::vector<std::optional<std::string>> make(std::span<const CaseId> ids) override {
      std::vector<std::optional<std::string>> inputs;
      for (const CaseId& id : ids) inputs.push_back(one(id));
      return inputs;
    }
    MakeInput one;
  };
  return {"gen", valid_by, valid_by != ValidBy::generator,
          [=](const std::stop_token&) { return std::make_unique<Fake>(make); }};
}

inline Behaviour prints(const std::string& text) {
  return [=](std::string_view) { return Outcome{.output = text}; };
}

inline Outcome echo(std::string_view input) { return {.output = std::string(input)}; }

// What a sanitizer build does on undefined behaviour.
inline Outcome overflows(std::string_view /*input*/) {
  return {.code = 1,
          .errors = "a.cpp:1:1: runtime error: signed integer overflow\n    #0 0x1 in main\n"};
}

using Numbers = std::vector<std::int64_t>;

inline Numbers numbers_in(std::string_view input) {
  Numbers numbers;
  while (const auto number = parse_number<std::int64_t>(take_word(input)))
    numbers.push_back(*number);
  return numbers;
}

// Prints the sum of the input's numbers, or one more where `is_wrong` says so.
inline Behaviour sums(const std::function<bool(const Numbers&)>& is_wrong = {}) {
  return [=](std::string_view input) {
    const Numbers numbers = numbers_in(input);
    const std::int64_t mistake = is_wrong && is_wrong(numbers) ? 1 : 0;
    return Outcome{.output =
                       std::to_string(std::accumulate(numbers.begin(), numbers.end(), mistake))};
  };
}

}  // namespace refute
