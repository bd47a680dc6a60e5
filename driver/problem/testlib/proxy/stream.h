// Replaces testlib's `inf`, and has the same methods. It is compiled before a user's validator and
// after their own testlib.h, never into refute. So this folder must stay C++17.
#pragma once

#include <climits>
#include <string>
#include <vector>

#include "driver/problem/testlib/proxy/answerer.h"

namespace refute::proxy {

struct PatternSource {
  PatternSource(const char* source) : text(source) {}
  PatternSource(const std::string& source) : text(source) {}
  PatternSource(const ::pattern& compiled) : text(compiled.src()) {}

  std::string text;
};

// The reads of several values have a space between each two, and take an index base for messages.
class Stream {
 public:
  using Long = long long;
  using Text = std::string;

  Long readLong(Long low, Long high, Label label = {}) {
    return answers().integer(low, high, label);
  }
  Long readLong(Label label = {}) { return readLong(LLONG_MIN + 1, LLONG_MAX, label); }
  int readInt(int low, int high, Label label = {}) { return int(readLong(low, high, label)); }
  int readInt(Label label = {}) { return readInt(INT_MIN, INT_MAX, label); }
  int readInteger(int low, int high, Label label = {}) { return readInt(low, high, label); }
  int readInteger(Label label = {}) { return readInt(label); }
  unsigned long long readUnsignedLong(unsigned long long low = 0,
                                      unsigned long long high = ULLONG_MAX, Label label = {}) {
    return readLong(Long(low), Long(std::min<unsigned long long>(high, LLONG_MAX)), label);
  }

  std::vector<Long> readLongs(int size, Long low, Long high, Label label = {}, int = 1) {
    return several(size, true, [&] { return readLong(low, high, label); });
  }
  std::vector<Long> readLongs(int size, Label label = {}) {
    return readLongs(size, LLONG_MIN + 1, LLONG_MAX, label);
  }
  std::vector<int> readInts(int size, int low, int high, Label label = {}, int = 1) {
    return several(size, true, [&] { return readInt(low, high, label); });
  }
  std::vector<int> readInts(int size, Label label = {}) {
    return readInts(size, INT_MIN, INT_MAX, label);
  }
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

  Text readToken(PatternSource source = "[^\\ ]+", Label label = {}) {
    return answers().text(source.text, false, label);
  }
  Text readWord(PatternSource source = "[^\\ ]+", Label label = {}) {
    return readToken(source, label);
  }
  Text readLine(PatternSource source = "[^]*", Label label = {}) {
    return answers().text(source.text, true, label);
  }
  Text readString(PatternSource source = "[^]*", Label label = {}) {
    return readLine(source, label);
  }
  std::vector<Text> readTokens(int size, PatternSource source = "[^\\ ]+", Label label = {},
                               int = 1) {
    return several(size, true, [&] { return readToken(source, label); });
  }
  std::vector<Text> readWords(int size, PatternSource source = "[^\\ ]+", Label label = {},
                              int = 1) {
    return readTokens(size, source, label);
  }
  std::vector<Text> readLines(int size, PatternSource source = "[^]*", Label label = {}, int = 1) {
    return several(size, false, [&] { return readLine(source, label); });
  }
  std::vector<Text> readStrings(int size, PatternSource source = "[^]*", Label label = {},
                                int = 1) {
    return readLines(size, source, label);
  }

  char curChar() { return answers().peek(); }
  char readChar(char wanted) { return answers().character(wanted); }
  char readChar() { return readChar(curChar()); }
  char nextChar() { return readChar(); }
  void skipChar() { readChar(); }
  char readSpace() { return readChar(' '); }
  void readEoln() { readChar('\n'); }
  void skipBlanks() { answers().skip_blanks(); }
  bool eoln() { return curChar() == '\n' && readChar() == '\n'; }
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
  template <class... Arguments>
  void ensuref(bool holds, const char* message, Arguments... arguments) {
    ::inf.ensuref(holds, message, arguments...);
  }
  template <class... Arguments>
  void quitf(Arguments... arguments) {
    ::inf.quitf(arguments...);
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
