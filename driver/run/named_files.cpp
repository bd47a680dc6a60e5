#include "driver/run/named_files.h"

#include <algorithm>
#include <bit>
#include <set>

#include "driver/core/strings.h"

namespace refute {
namespace {

// What a file is for, by the words in its name. A later one is more likely to be the output.
enum class Purpose { log, unknown, wanted };

using NameWords = std::set<std::string_view>;
const NameWords kInputWords = {"in", "inp", "input"};
const NameWords kOutputWords = {"out", "output", "ans", "answer", "result"};
const NameWords kLogWords = {"log", "err", "error", "errors", "stderr", "debug", "dbg", "tmp"};

bool has_word(std::string_view path, const NameWords& words) {
  std::string name = fs::path(path).filename();
  for (char& c : name) {
    const auto byte = static_cast<unsigned char>(c);
    c = std::isalpha(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  for (std::string_view rest = name; !rest.empty();) {
    if (words.contains(take_word(rest))) return true;
  }
  return false;
}

// The extension decides first, since a task may well be called "log".
Purpose purpose_of(const std::string& path, const NameWords& wanted) {
  if (has_word(fs::path(path).extension().string(), wanted)) return Purpose::wanted;
  if (has_word(path, kLogWords)) return Purpose::log;
  return has_word(path, wanted) ? Purpose::wanted : Purpose::unknown;
}

// Runtimes open many files of their own, but none with these extensions.
bool looks_like_a_test_file(const std::string& path) {
  const std::string extension = path.substr(path.rfind('.') + 1);
  return kInputWords.contains(extension) || kOutputWords.contains(extension) ||
         (extension == "txt" && (has_word(path, kInputWords) || has_word(path, kOutputWords)));
}

bool solves(Culprit role) { return role == Culprit::solution || role == Culprit::reference; }

}  // namespace

NamedFiles::NamedFiles(std::string program, Culprit role, Warn warn)
    : program_(std::move(program)),
      role_(role),
      warn_(std::move(warn)),
      may_name_input_(solves(role) || role == Culprit::validator),
      may_name_output_(solves(role) || role == Culprit::generator) {}

bool NamedFiles::learn(const Job& job, const Outcome& outcome,
                       const std::function<Probed()>& probe_job) {
  const bool asks_input = may_name_input_ && outcome.ignored_input;
  // Without its input, a program may print anything.
  if (!may_name_input_ || (outcome.succeeded() && !job.input.empty() && !asks_input)) {
    may_name_input_ = false;
    if (outcome.succeeded() && !outcome.output.empty()) may_name_output_ = false;
  }
  // A program may open its output only when it has something to write. So silent runs are probed
  // less and less often, and always in a new process, where a verdict is confirmed.
  const bool asks_output = may_name_output_ && outcome.succeeded() && outcome.output.empty() &&
                           (std::has_single_bit(++silent_runs_) || outcome.engine == &kSpawnEngine);
  if (!asks_input && !asks_output) return false;

  const Probed probed = probe_job();
  const std::size_t known = environment_.size();
  // A slow program may open its input later. The run that confirms its verdict has the full time.
  if (probed.timed_out && probed.missing_files.empty() && outcome.engine != &kSpawnEngine) {
    return false;
  }
  if (asks_input) learn_input(probed);
  // The probe supplies every missing file, so a program that only looks for one acts differently.
  const bool was_misled = !asks_input && !probed.missing_files.empty();
  if (may_name_output_ && !was_misled) learn_output(probed);
  warn_of_unusable_files(probed, asks_input);
  if (!probed.was_watched) may_name_output_ = false;
  return environment_.size() > known;
}

void NamedFiles::learn_input(const Probed& probed) {
  may_name_input_ = false;
  has_named_input_ = !probed.missing_files.empty();
  if (!has_named_input_) return;
  environment_.push_back("REFUTE_INPUT_NAMES=" + join(probed.missing_files, "\n"));
  warn_("reopens_stream",
        fmt::format("{} reads \"{}\", so refute puts the input there. If the judge uses standard "
                    "input, change that before you submit.",
                    program_, probed.missing_files.front()));
}

void NamedFiles::learn_output(const Probed& probed) {
  if (probed.written_files.empty()) return;
  const bool generates = role_ == Culprit::generator;
  const auto purpose = [&](const std::string& name) {
    return purpose_of(name, generates ? kInputWords : kOutputWords);
  };
  const std::string& name = *std::ranges::max_element(probed.written_files, {}, purpose);
  // Only beside a named input and output does standard output hold mere debug text.
  if (probed.printed && !has_named_input_) return;
  // An answer may rightly be empty, so silence alone does not make a file the output.
  const bool needs_a_file = !probed.printed && (generates || has_named_input_);
  if (purpose(name) < (needs_a_file ? Purpose::unknown : Purpose::wanted)) return;
  may_name_output_ = false;
  environment_.push_back("REFUTE_OUTPUT_NAME=" + name);
  if (generates) environment_.emplace_back("REFUTE_NAME_VARIES=1");
  warn_("reopens_stream",
        fmt::format("{} writes \"{}\", so refute takes that file as {}", program_, name,
                    generates ? "the input."
                              : "the output. If the judge uses standard output, change that before "
                                "you submit."));
}

void NamedFiles::warn_of_unusable_files(const Probed& probed, bool ignored_input) const {
  if (!probed.was_watched) {
    warn_("opens_file",
          fmt::format("{} {}. If it uses a file instead, refute cannot see which, because this "
                      "system does not allow ptrace.",
                      program_, ignored_input ? "reads no input" : "prints nothing"));
  }
  const auto file = std::ranges::find_if(probed.files_elsewhere, looks_like_a_test_file);
  if (file == probed.files_elsewhere.end()) return;
  warn_("opens_file", fmt::format("{} opens \"{}\", which is outside the folder where it runs. Use "
                                  "the standard streams, or a file name without a folder.",
                                  program_, *file));
}

}  // namespace refute
