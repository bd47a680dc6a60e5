// Each pass allows more options at each choice, and gives the inputs that no earlier pass could.
#include "gen/format/lister.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "gen/format/decimal.h"
#include "gen/format/listing_writer.h"
#include "gen/format/reader.h"

namespace refute {
namespace format {

struct FinishedPass {
  std::uint64_t inputs = 0;  // with those of the earlier passes
  Widths widths;
  std::set<ChoiceSubject> cut;
};

namespace {

// The steps that may be spent without finding an input. Each input that is found earns more.
constexpr std::int64_t kFirstStepCredit = 500'000;
constexpr std::int64_t kMaxStepCredit = 8'000'000;
constexpr std::int64_t kCreditPerUsefulStep = 100;

// The first `width` options of a choice, in words.
std::string describe_options(const Variable& variable, bool is_letter, Interval range, Wide width) {
  const auto count = static_cast<std::size_t>(width);
  if (is_letter) {
    return fmt::format("{} made of [{}]", variable.name, variable.alphabet.substr(0, count));
  }
  if (variable.type == Type::set) {
    std::vector<std::string_view> members = different_members(variable);
    members.resize(std::min(members.size(), count));
    return fmt::format("{} in {{{}}}", variable.name, fmt::join(members, ", "));
  }
  const bool is_count = variable.type == Type::position;
  const std::string name =
      is_count ? fmt::format("the count on line {} of the format", variable.origin.place.line)
               : variable.field_name();
  if (is_count || variable.type == Type::word) range.low = std::max<Wide>(range.low, 0);
  const Wide last = std::min(width - 1, range.high - range.low);
  const auto [low, high] =
      std::minmax({std::clamp<Wide>(0, range.low, range.high), nth_simplest(range, last),
                   nth_simplest(range, std::max<Wide>(last - 1, 0))});
  const auto print = [&](Wide number) { return print_scaled(narrow(number), variable.decimals); };
  if (low == high) return fmt::format("{} = {}", name, print(low));
  if (range.low >= 0) return fmt::format("{} up to {}", name, print(high));
  return fmt::format("{} from {} to {}", name, print(low), print(high));
}

}  // namespace
}  // namespace format

class InputLister::Passes {
 public:
  explicit Passes(std::shared_ptr<const format::Model> model) : model_(std::move(model)) {}

  std::optional<std::string> next() {
    while (!has_ended_) {
      if (has_started_ && !choices_.advance()) finish_pass();
      has_started_ = true;
      if (has_ended_) break;
      const bool is_written = writer_.write_input(widths_, widths_before_);
      const auto steps = static_cast<std::int64_t>(writer_.steps_taken());
      if (is_written && !choices_.is_new()) ++repeats_in_pass_;
      if (is_written && choices_.is_new() && is_valid(writer_.text())) {
        credit_ = std::min(credit_ + format::kCreditPerUsefulStep * steps, format::kMaxStepCredit);
        ++inputs_;
        return writer_.text();
      }
      credit_ -= steps;
      has_ended_ = credit_ < 0 || writer_.is_stuck();
    }
    return std::nullopt;
  }

  bool has_listed_all() const { return !finished_.empty() && finished_.back().cut.empty(); }

  std::string covered_by(std::uint64_t count) const {
    const auto pass = std::find_if(finished_.rbegin(), finished_.rend(),
                                   [&](const auto& finished) { return finished.inputs <= count; });
    if (pass == finished_.rend() || pass->inputs == 0) return "";
    return pass->cut.empty() ? "every valid input" : describe(*pass);
  }

 private:
  bool is_valid(std::string_view input) const {
    format::Listener ignored;
    return !format::read_input(*model_, input, ignored);
  }

  void finish_pass() {
    const std::uint64_t found = inputs_ - (finished_.empty() ? 0 : finished_.back().inputs);
    finished_.push_back({inputs_, widths_, choices_.cut()});
    has_ended_ = has_listed_all();
    widths_before_ = widths_;
    const auto is_test_count = [&](auto subject) { return writer_.counts_tests(subject.variable); };
    // Wider steps keep the number of passes low, and with it the work that is done twice.
    const bool was_wasteful = found <= std::exchange(repeats_in_pass_, 0);
    format::Wide& width =
        std::ranges::all_of(choices_.cut(), is_test_count) ? widths_.tests : widths_.values;
    width += std::max<format::Wide>(width / (was_wasteful ? 2 : 16), 1);
    choices_.start_next_pass();
  }

  // Whether `width` values of at most `width` cannot reach the sum that a rule asks for.
  bool needs_large_sum(const format::Variable& variable, format::Wide width) const {
    return std::ranges::any_of(variable.totals, [&](std::size_t index) {
      const format::Total& total = model_->totals[index];
      return total.term && total.relation >= format::Relation::equal &&
             total.limit.range(model_->ranges).low > format::times(width, width);
    });
  }

  // A choice that was not cut short had all its options, and so needs no mention.
  std::string describe(const format::FinishedPass& pass) const {
    constexpr std::size_t kMaxParts = 6;
    std::vector<std::string> parts;
    for (const auto [id, is_letter] : pass.cut) {
      const format::Wide width = writer_.counts_tests(id) ? pass.widths.tests : pass.widths.values;
      // So few values cannot all be different, and a claim about no input would mislead.
      const format::Variable& variable = model_->variables[id];
      if (variable.distinct && !is_letter && width < writer_.range_of(*variable.loop).low)
        return "";
      if (!is_letter && needs_large_sum(variable, width)) return "";
      const std::string part =
          format::describe_options(variable, is_letter, writer_.range_of(id), width);
      if (std::ranges::count(parts, part) == 0) parts.push_back(part);
    }
    if (parts.size() > kMaxParts) return "";
    return fmt::format("every input with {}{}{}", fmt::join(parts.begin(), parts.end() - 1, ", "),
                       parts.size() > 1 ? " and " : "", parts.back());
  }

  std::shared_ptr<const format::Model> model_;
  format::ChoiceTree choices_;
  format::ListingWriter writer_{*model_, choices_};
  format::Widths widths_{1, 1};
  format::Widths widths_before_;
  std::vector<format::FinishedPass> finished_;
  std::uint64_t inputs_ = 0;
  std::uint64_t repeats_in_pass_ = 0;
  std::int64_t credit_ = format::kFirstStepCredit;
  bool has_started_ = false;
  bool has_ended_ = false;
};

InputLister::InputLister(const Format& format) : passes_(std::make_unique<Passes>(format.model_)) {}
InputLister::InputLister(InputLister&&) noexcept = default;
InputLister& InputLister::operator=(InputLister&&) noexcept = default;
InputLister::~InputLister() = default;

std::optional<std::string> InputLister::next() { return passes_->next(); }

bool InputLister::has_listed_all() const { return passes_->has_listed_all(); }

std::string InputLister::covered_by(std::uint64_t count) const {
  return passes_->covered_by(count);
}

}  // namespace refute
