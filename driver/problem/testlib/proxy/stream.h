// Replaces testlib's `inf`, and has the same methods. It is compiled before a user's validator and
// after their own testlib.h, never into refute. So this folder must stay C++17.
#pragma once

#include <climits>
#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "driver/problem/testlib/proxy/answerer.h"

namespace refute::proxy {

constexpr const char* kAnyWord = "[^\\ ]+";
constexpr const char* kAnyLine = "[^]*";

struct PatternSource {
  // A template, so that an index base of 0 is not taken for a null pointer.
  template <class Text, class = std::enable_if_t<std::is_convertible_v<Text, std::string>>>
  PatternSource(const Text& source) : text(source) {}
  PatternSource(const ::pattern& compiled) : text(compiled.src()) {}

  std::string text;
};

// The last argument of a read of several values that has no limits, and so no name.
struct IndexBase {
  IndexBase(int = 1, int at = __builtin_LINE()) : label("", at) {}

  Label label;
};

// The reads of several values have a space between each two, and take an index base for messages.
class Stream {
 public:
  using Long = long long;
  using Unsigned = unsigned long long;
  using Text = std::string;

  // A validator may set these, but they change nothing here.
  bool strict = true;
  std::size_t maxFileSize = 0;
  std::size_t maxTokenLength = 0;
  std::size_t maxMessageLength = 0;

  // For testlib's own functions, such as stringToLongLong.
  operator ::InStream&() const { return ::inf; }

  Long readLong(Long low, Long high, Label label = {}) {
    return answers().integer(low, high, label);
  }
  Long readLong(Label label = {}) { return readLong(LLONG_MIN + 1, LLONG_MAX, label); }
  int readInt(int low, int high, Label label = {}) { return int(readLong(low, high, label)); }
  int readInt(Label label = {}) { return readInt(INT_MIN, INT_MAX, label); }
  int readInteger(int low, int high, Label label = {}) { return readInt(low, high, label); }
  int readInteger(Label label = {}) { return readInt(label); }
  Unsigned readUnsignedLong(Unsigned low = 0, Unsigned high = ULLONG_MAX, Label label = {}) {
    return Unsigned(readLong(Long(low), Long(std::min<Unsigned>(high, LLONG_MAX)), label));
  }
  template <class Number, class = std::enable_if_t<std::is_same_v<Number, Unsigned>>>
  Unsigned readLong(Number low, Number high, Label label = {}) {
    return readUnsignedLong(low, high, label);
  }

  std::vector<Long> readLongs(int size, Long low, Long high, Label label = {}, int = 1) {
    return several(size, true, [&] { return readLong(low, high, label); });
  }
  std::vector<Long> readLongs(int size, IndexBase base = {}) {
    return readLongs(size, LLONG_MIN + 1, LLONG_MAX, base.label);
  }
  template <class Number, class = std::enable_if_t<std::is_same_v<Number, Unsigned>>>
  std::vector<Unsigned> readLongs(int size, Number low, Number high, Label label = {}, int = 1) {
    return readUnsignedLongs(size, low, high, label);
  }
  std::vector<Unsigned> readUnsignedLongs(int size, Unsigned low, Unsigned high, Label label = {},
                                          int = 1) {
    return several(size, true, [&] { return readUnsignedLong(low, high, label); });
  }
  std::vector<Unsigned> readUnsignedLongs(int size, IndexBase base = {}) {
    return readUnsignedLongs(size, 0, ULLONG_MAX, base.label);
  }
  std::vector<int> readInts(int size, int low, int high, Label label = {}, int = 1) {
    return several(size, true, [&] { return readInt(low, high, label); });
  }
  std::vector<int> readInts(int size, IndexBase base = {}) {
    return readInts(size, INT_MIN, INT_MAX, base.label);
  }
  std::vector<int> readIntegers(int size, IndexBase base = {}) { return readInts(size, base); }
  std::vector<int> readIntegers(int size, int low, int high, Label label = {}, int = 1) {
    return readInts(size, low, high, label);
  }

  double readStrictDouble(double low, double high, int fewest, int most, Label label = {}) {
    return answers().real(low, high, fewest, most, label);
  }
  double readStrictReal(double low, double high, int fewest, int most, Label label = {}) {
    return readStrictDouble(low, high, fewest, most, label);
  }
  double readDouble(double low = -1e300, double high = 1e300, Label label = {}) {
    return readStrictDouble(low, high, 0, 3, label);
  }
  double readReal(double low = -1e300, double high = 1e300, Label label = {}) {
    return readDouble(low, high, label);
  }
  std::vector<double> readDoubles(int size, double low, double high, Label label = {}, int = 1) {
    return several(size, true, [&] { return readDouble(low, high, label); });
  }
  std::vector<double> readReals(int size, double low, double high, Label label = {}, int = 1) {
    return readDoubles(size, low, high, label);
  }
  std::vector<double> readDoubles(int size, IndexBase base = {}) {
    return readDoubles(size, -1e300, 1e300, base.label);
  }
  std::vector<double> readReals(int size, IndexBase base = {}) { return readDoubles(size, base); }
  std::vector<double> readStrictDoubles(int size, double low, double high, int fewest, int most,
                                        Label label = {}, int = 1) {
    return several(size, true, [&] { return readStrictDouble(low, high, fewest, most, label); });
  }
  std::vector<double> readStrictReals(int size, double low, double high, int fewest, int most,
                                      Label label = {}, int = 1) {
    return readStrictDoubles(size, low, high, fewest, most, label);
  }

  Text readToken(PatternSource source = kAnyWord, Label label = {}) {
    return answers().text(source.text, false, label);
  }
  Text readWord(PatternSource source = kAnyWord, Label label = {}) {
    return readToken(source, label);
  }
  void readTokenTo(Text& text, PatternSource source = kAnyWord, Label label = {}) {
    text = readToken(source, label);
  }
  void readWordTo(Text& text, PatternSource source = kAnyWord, Label label = {}) {
    text = readToken(source, label);
  }
  std::vector<Text> readTokens(int size, PatternSource source, Label label = {}, int = 1) {
    return several(size, true, [&] { return readToken(source, label); });
  }
  std::vector<Text> readWords(int size, PatternSource source, Label label = {}, int = 1) {
    return readTokens(size, source, label);
  }
  std::vector<Text> readTokens(int size, IndexBase base = {}) {
    return readTokens(size, kAnyWord, base.label);
  }
  std::vector<Text> readWords(int size, IndexBase base = {}) { return readTokens(size, base); }

  Text readLine(PatternSource source = kAnyLine, Label label = {}) {
    return answers().text(source.text, true, label);
  }
  Text readString(PatternSource source = kAnyLine, Label label = {}) {
    return readLine(source, label);
  }
  void readLineTo(Text& text, PatternSource source = kAnyLine, Label label = {}) {
    text = readLine(source, label);
  }
  void readStringTo(Text& text, PatternSource source = kAnyLine, Label label = {}) {
    text = readLine(source, label);
  }
  std::vector<Text> readLines(int size, PatternSource source, Label label = {}, int = 1) {
    return several(size, false, [&] { return readLine(source, label); });
  }
  std::vector<Text> readStrings(int size, PatternSource source, Label label = {}, int = 1) {
    return readLines(size, source, label);
  }
  std::vector<Text> readLines(int size, IndexBase base = {}) {
    return readLines(size, kAnyLine, base.label);
  }
  std::vector<Text> readStrings(int size, IndexBase base = {}) { return readLines(size, base); }

  char curChar() { return answers().peek(); }
  char readChar(char wanted) { return answers().character(wanted); }
  char readChar() { return readChar(curChar()); }
  char nextChar() { return readChar(); }
  void skipChar() { readChar(); }
  void unreadChar(char c) { answers().unread(c); }
  char readSpace() { return readChar(' '); }
  void readEoln() { readChar('\n'); }
  void skipBlanks() { answers().skip_blanks(); }
  bool eoln() { return curChar() == '\n' && readChar() == '\n'; }
  bool seekEoln() {
    while (curChar() == ' ') readSpace();
    return eoln();
  }
  void nextLine(Label label = {}) { readLine(kAnyLine, label); }
  bool eof() { return answers().at_end(); }
  bool seekEof() {
    skipBlanks();
    return eof();
  }
  // testlib checks at exit that its own stream was read to the end.
  void readEof() {
    answers();
    ::inf.readEof();
  }

  void setTestCase(int) {}
  void skipBom() {}
  void close() {}
  template <class... Arguments>
  void ensuref(bool holds, const char* message, Arguments... arguments) {
    ::inf.ensuref(holds, message, arguments...);
  }
  template <class... Arguments>
  void quitf(Arguments... arguments) {
    ::inf.quitf(arguments...);
  }
  template <class... Arguments>
  void quitif(bool condition, Arguments... arguments) {
    if (condition) quitf(arguments...);
  }
  template <class Result>
  void quit(Result result, const Text& message) {
    quitf(result, "%s", message.c_str());
  }
  template <class Result>
  void quits(Result result, const Text& message) {
    quit(result, message);
  }

 private:
  static Answerer& answers() {
    static Answerer answerer([] {
      std::string input;
      for (int c = 0; (c = getchar_unlocked()) != EOF;) input += char(c);
      return input;
    }());
    return answerer;
  }

  template <class Read>
  std::vector<decltype(std::declval<Read>()())> several(int size, bool is_spaced, Read read) {
    std::vector<decltype(read())> values;
    for (int i = 0; i < size; ++i) {
      if (i > 0 && is_spaced) readSpace();
      values.push_back(read());
    }
    return values;
  }
};

}  // namespace refute::proxy

using RefuteInStream = refute::proxy::Stream;
inline RefuteInStream refute_inf;
#define InStream RefuteInStream
#define inf refute_inf
