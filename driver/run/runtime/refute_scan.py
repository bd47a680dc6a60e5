"""Reads a Python program's bytecode: what it imports, and how its state can be put back."""

import dis
import os
import sys
import types
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder
from typing import Iterator

# warm.py can restore all the state of these modules by itself.
RESETTABLE = frozenset("""__future__ array atexit bisect cmath collections collections.abc copy
    dataclasses datetime decimal enum fractions functools graphlib heapq io itertools math operator
    os queue random re refute_trace statistics string sys time typing""".split())
# Names that reach state behind a module's dictionary, or hide what else the program does.
UNRESETTABLE_NAMES = frozenset("__import__ __builtins__ exec setattr delattr".split())
UNRESETTABLE_MEMBERS = frozenset("""__dict__ modules path environ putenv chdir fork system popen
    pipe dup dup2 fdopen settrace setprofile addaudithook DefaultContext FileIO _exit""".split())
# These are set anew for each job anyway.
STREAMS = frozenset(["stdin", "stdout", "stderr"])
MEMBER_READS = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
# In a long-lived process, these would count the time of earlier jobs.
CPU_CLOCKS = frozenset("""process_time process_time_ns thread_time thread_time_ns times getrusage
    CLOCK_PROCESS_CPUTIME_ID""".split())
# C code may leave output in a buffer that only a real exit flushes.
CALLS_C = frozenset(["ctypes", "cffi"])
ACTS_WHEN_IMPORTED = frozenset(["this", "antigravity", "__hello__", "__phello__"])


def compile_file(path: str) -> types.CodeType:
    with open(path, "rb") as source:
        code: types.CodeType = compile(source.read(), path, "exec", dont_inherit=True)
    return code


def instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from instructions(constant)


def is_missing(module: str, folder: str) -> bool:
    """Templates that also run under Python 2 name its modules, such as `__builtin__`."""
    package = module.partition(".")[0]
    return not (
        package in sys.modules
        or BuiltinImporter.find_spec(package)
        or FrozenImporter.find_spec(package)
        or PathFinder.find_spec(package, [folder, *sys.path])
    )


def own_file(module: str, folder: str) -> "str | None":
    """The source of a module of the user's. A folder in PYTHONPATH may hold single files too."""
    stem = module.replace(".", os.sep)
    places = [folder, *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
    paths = [os.path.join(folder, stem, "__init__.py")]
    paths += [os.path.join(place, stem + ".py") for place in places]
    return next((path for path in paths if os.path.isfile(path)), None)


class ProgramScan:
    """Covers the program, and the modules of the user's that it imports."""

    def __init__(self, code: types.CodeType, folder: str) -> None:
        self.steps: "list[dis.Instruction]" = []
        # The installed ones, in the program's order, with the names that `from` takes from each.
        self.modules: "dict[str, list[str]]" = {}
        self.own_modules: "list[str]" = []
        self.add(code, folder)
        self.names = {step.argval for step in self.steps if step.opcode in dis.hasname}
        self.members = {step.argval for step in self.steps if step.opname in MEMBER_READS}
        self.needs_real_exit = "__del__" in self.names or not CALLS_C.isdisjoint(self.modules)

    def add(self, code: types.CodeType, folder: str) -> None:
        steps = list(instructions(code))
        self.steps += steps
        for before, step in zip(steps, steps[1:]):
            name = step.argval
            if step.opname != "IMPORT_NAME" or name in self.own_modules or is_missing(name, folder):
                continue
            path = None if name == "refute_trace" else own_file(name, folder)
            if path is None:
                taken = before.argval if isinstance(before.argval, tuple) else ()
                self.modules.setdefault(name, []).extend(taken)
                continue
            self.own_modules.append(name)
            try:
                self.add(compile_file(path), folder)
            except (OSError, SyntaxError, ValueError):  # The program will meet it itself.
                pass

    def import_modules(self) -> None:
        """Imports the installed modules, and those parts of them that the program may use."""
        for name in self.modules:
            if name in ACTS_WHEN_IMPORTED:
                continue
            try:
                __import__(name, fromlist=self.modules[name])
                module = sys.modules[name]
                if "__getattr__" in vars(module):  # It loads its parts on demand, as numpy does.
                    for member in self.members:
                        getattr(module, member, None)
            except Exception:  # The program will meet it itself, if it gets that far.
                pass

    def is_resettable(self) -> bool:
        """Whether warm.py can put back all that the program may change, once it has imported."""
        return (
            not self.own_modules
            and RESETTABLE.issuperset(self.modules)
            and self.names.isdisjoint(UNRESETTABLE_NAMES)
            and self.members.isdisjoint(UNRESETTABLE_MEMBERS)
            and not self.patches_imports()
        )

    def patches_imports(self) -> bool:
        """Finds `Counter.x = ...` and `collections.Counter.x = ...`."""
        pairs = list(zip(self.steps, self.steps[1:]))
        imported = {name for module in self.modules for name in vars(sys.modules[module])}
        imported.update(after.argval for step, after in pairs if step.opname == "IMPORT_FROM")
        return any(
            after.opname in ("STORE_ATTR", "DELETE_ATTR")
            and after.argval not in STREAMS
            and step.opcode in dis.hasname
            and step.argval in imported
            for step, after in pairs
        )

    def obstacle(self) -> "str | None":
        """What the program does that needs a new process for each job."""
        if self.needs_real_exit:
            return "defines __del__" if "__del__" in self.names else "calls C code"
        return None if self.members.isdisjoint(CPU_CLOCKS) else "reads its CPU time"

    def unresettable_part(self) -> str:
        modules = sorted({*self.modules, *self.own_modules} - RESETTABLE)
        names = sorted(self.names & UNRESETTABLE_NAMES | self.members & UNRESETTABLE_MEMBERS)
        if modules or names:
            return f"imports {modules[0]}" if modules else f"uses {names[0]}"
        return "changes a module or a class that it imports"
