// Some judges, such as USACO's, pass the input and the output in files with fixed names.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "driver/core/error.h"
#include "driver/core/runner.h"
#include "driver/run/probe.h"

namespace refute {

using Warn = std::function<void(const std::string& code, const std::string& message)>;

// Learns those names for one program. A run that ignores its input or prints nothing is probed, so
// a program that uses the standard streams pays nothing.
class NamedFiles {
 public:
  NamedFiles(std::string program, Culprit role, Warn warn);

  // Whether no outcome can teach it more.
  bool is_settled() const { return !may_name_input_ && !may_name_output_; }

  // True if it learned a name, so that the job must run again.
  bool learn(const Job& job, const Outcome& outcome, const std::function<Probed()>& probe_job);

  // The variables of runtime/working_folder.h.
  const std::vector<std::string>& environment() const { return environment_; }

 private:
  void learn_input(const Probed& probed);
  void learn_output(const Probed& probed);
  void warn_of_unusable_files(const Probed& probed, bool ignored_input) const;

  std::string program_;
  Culprit role_;
  Warn warn_;
  bool may_name_input_;
  bool may_name_output_;
  bool has_named_input_ = false;
  unsigned silent_runs_ = 0;
  std::vector<std::string> environment_;
};

}  // namespace refute
