#include "driver/compile/build.h"

#include "driver/compile/source_scan.h"
#include "driver/core/strings.h"
#include "gen/encoding.h"

namespace refute {
namespace {

// Its arguments are the file and the other folders of modules. compile() alone lets wrong bytes in
// a comment pass, which running the file does not. An import at the top is looked for, until a line
// that could change where Python looks. It prints the real interpreter, because the one on PATH may
// be a slow wrapper.
constexpr std::string_view kPythonCheck = R"(import sys
del sys.path[0]
import _ast, os
sys.tracebacklimit = 0
path = sys.argv[1]
source = open(path, 'rb').read()
try:
    source.decode()
except UnicodeDecodeError:
    import importlib.util
    importlib.util.decode_source(source)
tree = compile(source, path, 'exec', _ast.PyCF_ONLY_AST)
compile(source, path, 'exec')
sys.path[:0] = [os.path.dirname(os.path.realpath(path)), *sys.argv[2:]]
for line in tree.body:
    if isinstance(line, _ast.Import):
        names = [alias.name.split('.')[0] for alias in line.names]
    elif isinstance(line, _ast.ImportFrom) and line.level == 0:
        names = [line.module.split('.')[0]]
    else:
        break
    for name in names:
        if not any(finder.find_spec(name, None) for finder in sys.meta_path):
            sys.exit('line %d imports %s, which is not installed for %s'
                     % (line.lineno, name, sys.executable))
    if any(os.path.exists(os.path.join(sys.path[0], name + '.py')) for name in names):
        break
print(sys.executable))";

std::string known_tags() {
  std::vector<std::string> tags;
  for (const Language& language : languages()) tags.emplace_back(language.tag);
  return join(tags, ", ");
}

Command filled_in(Command command, const fs::path& source, const fs::path& folder) {
  for (std::string& word : command) {
    word = word == "{source}" ? source.string() : replace_all(word, "{out}", folder.string());
  }
  return command;
}

Built build_python(const SourceFile& file, const Language& language, Culprit role,
                   const Cache& cache, const Execute& execute) {
  const std::string source = read_source(file, role);
  Built built;
  for (const std::string& folder : file.included_folders) {
    built.module_folders.push_back(fs::absolute(folder));
  }
  Command check = with_tool_found(language.run, language, role);
  append(check, {"-c", std::string(kPythonCheck), file.path});
  append(check, built.module_folders);
  const Executed checked = execute(check);
  if (!checked.succeeded) throw compile_error(role, file.path, checked);
  built.command = {std::string(trim_end(checked.output)), fs::absolute(file.path)};
  const fs::path name = fs::path(file.path).filename();
  built.script_copy = cache.obtain(name.string() + "\n" + source, [&](const fs::path& draft) {
    write_file(draft / name, source);
    return std::vector<std::string>();
  }) / name;
  return built;
}

// A compiler needs its own extension, and javac also needs the name of the public class.
std::string name_for_compiler(const Language& language, std::string_view source) {
  const std::string type = language.tag == "java" ? public_type_name(source) : "";
  return (type.empty() ? "Main" : type) + std::string(language.extensions.front());
}

// Of the classes that have a main method, the one that the file is named after comes first.
std::string find_main_class(const fs::path& folder, const std::string& preferred) {
  std::string found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".class") continue;
    const std::string bytes = read_file(entry.path());
    if (!contains(bytes, "\4main") || !contains(bytes, "([Ljava/lang/String;)V")) continue;
    std::string name = entry.path().lexically_relative(folder).replace_extension();
    if (entry.path().stem() == preferred) return replace_all(name, "/", ".");
    if (found.empty() || name < found) found = std::move(name);
  }
  return replace_all(found, "/", ".");
}

Built jvm_program(Command java, const fs::path& copy, std::string_view source,
                  const SourceFile& file, Culprit role) {
  const fs::path folder = copy.parent_path();
  if (copy.extension() == ".kt") {
    const std::string package = package_name(source);
    return {java, folder / "program.jar", package + (package.empty() ? "" : ".") + "MainKt"};
  }
  const std::string main_class = find_main_class(folder, copy.stem());
  if (main_class.empty()) {
    throw Error(kExitUsage, role, file.path + " has no `public static void main(String[] args)`");
  }
  return {java, folder, main_class};
}

}  // namespace

const Language* identify(const SourceFile& file, Culprit role) {
  const auto refuse = [&](const std::string& why) {
    return Error(kExitUsage, role, fmt::format("the {} {} {}", name_of(role), file.path, why));
  };
  std::error_code failure;
  const fs::file_status status = fs::status(file.path, failure);
  if (!fs::exists(status)) throw refuse("does not exist");
  if (!fs::is_regular_file(status)) throw refuse("is not a file");
  if (!file.language.empty()) {
    if (const Language* language = language_by_tag(file.language)) return language;
    throw usage_error(
        fmt::format("unknown language '{}'; the languages are {}", file.language, known_tags()));
  }
  if (const Language* language = language_of_file(file.path)) return language;
  if (access(file.path.c_str(), X_OK) == 0) return nullptr;
  throw refuse("is not executable and has no known extension; the languages are " + known_tags() +
               (role == Culprit::solution ? " (name one with --lang)" : ""));
}

std::string read_source(const SourceFile& file, Culprit role) {
  std::string source = read_file(file.path, role);
  const std::string_view encoding = wide_encoding_of(source);
  if (encoding.empty()) return source;
  throw Error(kExitUsage, role, fmt::format("{} is in {}. Save it as UTF-8.", file.path, encoding));
}

Built build(const SourceFile& file, const Language& language, Culprit role, const Cache& cache,
            const Execute& execute) {
  if (language.family == Family::python) return build_python(file, language, role, cache, execute);

  const Command compiler = with_tool_found(language.compile, language, role);
  const std::string source(without_bom(read_source(file, role)));
  const std::string name = name_for_compiler(language, source);
  const std::string key = fingerprint(compiler) + source + join(file.companions, "\n");
  const fs::path folder = cache.obtain(key, [&](const fs::path& draft) {
    write_file(draft / name, source);
    Command command = filled_in(compiler, draft / name, draft);
    if (language.family == Family::jvm) append(command, file.companions);
    Executed compiled = execute(command);
    if (compiled.succeeded) return file.companions;
    compiled.errors = replace_all(compiled.errors, (draft / name).string(), file.path);
    throw compile_error(role, file.path, compiled);
  });

  Command run = filled_in(language.run, folder / name, folder);
  if (!run.front().starts_with('/')) run = with_tool_found(run, language, role);
  if (language.family == Family::jvm) return jvm_program(run, folder / name, source, file, role);
  return {run};
}

Built instrument_python(Built program, const fs::path& instrumenter, const Cache& cache,
                        const Execute& execute) {
  const Command command = {program.command.front(), instrumenter, program.script_copy};
  const fs::path folder = cache.obtain(join(command, "\n"), [&](const fs::path& draft) {
    const Executed made = execute(command);
    if (!made.succeeded) throw compile_error(Culprit::refute, program.command.back(), made);
    write_file(draft / "traced.py", made.output);
    return std::vector<std::string>();
  });
  program.module_folders.push_back(instrumenter.parent_path());
  program.command.back() = program.script_copy = folder / "traced.py";
  return program;
}

}  // namespace refute
