// Programs and problems that are plain functions.
#pragma once

#include "driver/core/problem.h"

namespace refute {

using Behaviour = std::function<Outcome(std::string_view input)>;

inline RunnerFactory fake_runner(const Behaviour& behaviour, std::string_view engine) {
  struct Fake : Runner {
    std::vector<Outcome> run(std::span<const Job> jobs, const Limits& /*limits*/) override {
      std::vector<Outcome> outcomes;
      for (const Job& job : jobs) outcomes.push_back(act(job.input));
      return outcomes;
    }
    std::string_view engine() const override { return name; }
    Behaviour act;
    std::string_view name;
  };
  return [=] {
    auto fake = std::make_unique<Fake>();
    fake->act = behaviour;
    fake->name = engine;
    return fake;
  };
}

inline Program fake_program(const Behaviour& fast, const Behaviour& fresh = {}) {
  return {"fake", fake_runner(fast, "snapshot"), fake_runner(fresh ? fresh : fast, "spawn")};
}

inline Behaviour prints(const std::string& text) {
  return [=](std::string_view) { return Outcome{.output = text}; };
}

inline Outcome echo(std::string_view input) { return {.output = std::string(input)}; }

}  // namespace refute
