#include <algorithm>
#include <mutex>

#include "driver/problem/testlib/reads.h"
#include "driver/problem/testlib/recording.h"
#include "gen/infer/infer.h"
#include "gen/text.h"

namespace refute {
namespace {

using proxy::Read;
using proxy::ReadKind;
using proxy::Recording;

// A recording takes many times its input's bytes, and ranges matter only once the input is small.
constexpr std::size_t kLongestRecorded = std::size_t{256} << 10;

// The read that each token lies in, if any. The outline must render as the recording's text.
std::vector<const Read*> reads_by_token(const Outline& outline, const Recording& recording) {
  std::vector<const Read*> reads;
  auto read = recording.reads.begin();
  std::size_t offset = 0;
  const Token* previous = nullptr;
  for (const Token& token : outline.tokens) {
    if (previous != nullptr && has_space_between(*previous, token)) ++offset;
    while (read != recording.reads.end() && read->offset + read->length <= offset) ++read;
    const bool is_inside = read != recording.reads.end() && read->offset <= offset &&
                           (read->kind != ReadKind::integer || read->length == token.text.size());
    reads.push_back(is_inside ? &*read : nullptr);
    offset += token.kind == TokenKind::line_end ? 1 : token.text.size();
    previous = &token;
  }
  return reads;
}

// Gives each site a field of its own, and each integer its range.
void mark_values(Outline& outline, const std::vector<const Read*>& reads, Recording& recording) {
  std::map<proxy::Site, std::uint32_t> fields;
  std::set<std::int64_t> earlier_values;
  for (std::size_t id = 0; id < reads.size(); ++id) {
    Token& token = outline.tokens[id];
    const Read* read = reads[id];
    if (read == nullptr) continue;
    const bool is_integer = read->kind == ReadKind::integer;
    const std::string& alphabet = recording.alphabets[read->site];
    // An alphabet of nearly everything, as in readLine(), says less than the examples do.
    const bool is_letter = read->kind == ReadKind::letters && token.kind == TokenKind::character &&
                           alphabet.size() < 90 && alphabet.find(' ') == std::string::npos;
    if (!is_integer && !is_letter) continue;
    const auto [field, is_new] = fields.try_emplace(read->site, outline.fields.size());
    if (is_new) {
      const std::string& name = recording.names[read->site];
      Field own{.name = name.empty() ? outline.fields.at(token.field).name : name,
                .alphabet = alphabet};
      // A bound that repeats an earlier value is likely to be that value, and no limit.
      if (is_integer) own.lowest = read->low;
      if (is_integer && !earlier_values.contains(read->high)) own.highest = read->high;
      outline.fields.push_back(std::move(own));
    }
    token.field = field->second;
    if (!is_integer) continue;
    token.kind = TokenKind::integer;
    token.low = read->low;
    token.high = read->high;
    if (const std::int64_t value = *parse_number<std::int64_t>(token.text); is_new && value > 0) {
      earlier_values.insert({value - 1, value});
    }
  }
}

// An axis may be as short as the validator lets its count be, whatever the examples were.
void mark_minimums(Outline& outline, const std::vector<const Read*>& reads) {
  for (Axis& axis : outline.axes) {
    if (axis.counts.empty()) continue;
    const Read* read = reads[axis.counts.front()];
    if (read == nullptr || read->kind != ReadKind::integer) continue;
    const auto count = *parse_number<std::int64_t>(outline.tokens[axis.counts.front()].text);
    const std::int64_t spare = count - std::max<std::int64_t>(read->low, 0);
    axis.min_size =
        static_cast<std::size_t>(std::max<std::int64_t>(std::ssize(axis.slices) - spare, 0));
  }
}

class RecordingOutliner {
 public:
  RecordingOutliner(const Program& proxied, std::vector<Outliner> inferred, std::stop_token stop)
      : validator_(proxied.open(Isolation::fast, std::move(stop))),
        limits_(proxied.limits),
        inferred_(std::move(inferred)) {}

  Outline outline(std::string_view input) {
    Outline marked = infer(input);
    if (input.size() > kLongestRecorded) return marked;
    const std::string text = render(marked);
    Recording recording = record(text);
    if (recording.end != Recording::End::accepted || recording.text != text) return marked;
    const std::vector<const Read*> reads = reads_by_token(marked, recording);
    mark_values(marked, reads, recording);
    mark_minimums(marked, reads);
    return marked;
  }

 private:
  Outline infer(std::string_view input) const {
    for (const Outliner& outliner : inferred_) {
      if (std::optional<Outline> marked = outliner(input)) return std::move(*marked);
    }
    return outline_loosely(input);
  }

  Recording record(const std::string& text) {
    const std::lock_guard lock(mutex_);
    const std::string input = proxy::ProxyRequest{}.line() + text;
    return Recording(validator_->run_one({.input = input}, limits_));
  }

  std::unique_ptr<Runner> validator_;
  Limits limits_;
  std::vector<Outliner> inferred_;
  std::mutex mutex_;
};

}  // namespace

Outliner outliner_from_validator(const Program& proxied, std::vector<Outliner> inferred,
                                 std::stop_token stop) {
  auto shared = std::make_shared<RecordingOutliner>(proxied, std::move(inferred), std::move(stop));
  return [shared](std::string_view input) { return std::optional(shared->outline(input)); };
}

}  // namespace refute
