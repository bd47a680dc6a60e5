"""Runs a Python program many times in one interpreter.

Usage: warm.py RUNTIME_LIBRARY PROGRAM

A program stays in one process only if all that it can change is known to be put back. Any other
runs in a forked copy of the interpreter for each job.
"""

import atexit
import builtins
import ctypes
import dis
import io
import os
import sys
import time
import types
from typing import IO, Any, Iterator, NoReturn

# `Resetter` and `begin` can restore all the state of these modules.
RESETTABLE = frozenset("""__future__ array atexit bisect cmath collections collections.abc copy
    datetime decimal fractions functools heapq io itertools math operator os random re statistics
    string sys time typing""".split())
# Names that reach state behind a module's dictionary, or hide what else the program does.
UNRESETTABLE_NAMES = frozenset("__import__ __del__ __builtins__ exec setattr delattr".split())
UNRESETTABLE_MEMBERS = frozenset("""__dict__ modules path environ putenv chdir fork system popen
    pipe dup dup2 fdopen settrace setprofile addaudithook DefaultContext process_time thread_time
    times FileIO""".split())
# These two are set anew for each job anyway.
STREAMS = frozenset(["stdin", "stdout"])
MEMBER_READS = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
DEFAULT_RECURSION_LIMIT = sys.getrecursionlimit()
OWN_FRAMES = 4

real_open = builtins.open
real_time_ns = time.time_ns
opened: "list[IO[Any]]" = []
own_module = sys.modules["__main__"]  # kept alive after the program takes its name


def instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from instructions(constant)


class ProgramScan:
    """What a program imports, and whether it can stay in one process."""

    def __init__(self, code: types.CodeType, folder: str) -> None:
        steps = list(instructions(code))
        imports = {step.argval for step in steps if step.opname == "IMPORT_NAME"}
        shadowed = {name for name in imports if os.path.exists(os.path.join(folder, name + ".py"))}
        self.modules = sorted((imports & RESETTABLE) - shadowed)
        for name in self.modules:
            __import__(name)
        names = {step.argval for step in steps if step.opcode in dis.hasname}
        members = {step.argval for step in steps if step.opname in MEMBER_READS}
        self.can_reuse_process = (
            len(self.modules) == len(imports)
            and names.isdisjoint(UNRESETTABLE_NAMES)
            and members.isdisjoint(UNRESETTABLE_MEMBERS)
            and not self.patches_imports(steps)
        )

    def patches_imports(self, steps: "list[dis.Instruction]") -> bool:
        """Finds `Counter.x = ...` and `collections.Counter.x = ...`."""
        imported = {name for module in self.modules for name in vars(sys.modules[module])}
        imported.update(
            after.argval for step, after in zip(steps, steps[1:]) if step.opname == "IMPORT_FROM"
        )
        return any(
            after.opname in ("STORE_ATTR", "DELETE_ATTR")
            and after.argval not in STREAMS
            and step.opcode in dis.hasname
            and step.argval in imported
            for step, after in zip(steps, steps[1:])
        )


class Resetter:
    """Restores the modules that a program can reach."""

    def __init__(self, modules: "list[str]") -> None:
        namespaces = [vars(sys.modules[name]) for name in {"builtins", *modules} - {"sys"}]
        self.saved = [(namespace, dict(namespace)) for namespace in namespaces]
        self.saved_sys = dict(vars(sys))
        self.digits: Any = getattr(sys, "get_int_max_str_digits", lambda: None)()
        self.decimal: Any = sys.modules.get("decimal")

    def reset(self) -> None:
        vars(sys).update(self.saved_sys)
        for namespace, saved in [*self.saved, (vars(sys), self.saved_sys)]:
            if namespace != saved:
                namespace.update(saved)
                for added in namespace.keys() - saved.keys():
                    del namespace[added]
        if self.digits is not None:
            sys.set_int_max_str_digits(self.digits)
        if self.decimal:
            self.decimal.setcontext(self.decimal.Context())


def tracked_open(file: Any, *arguments: Any, **options: Any) -> "IO[Any]":
    """A file object must not outlive its job: collected later, it would close another's input."""
    stream: "IO[Any]" = real_open(file, *arguments, **options)
    opened.append(stream)
    return stream


def standard_stream(descriptor: int) -> io.TextIOWrapper:
    raw = io.FileIO(descriptor, "w" if descriptor else "r", closefd=False)
    buffer: Any = io.BufferedWriter(raw) if descriptor else io.BufferedReader(raw)
    stream = io.TextIOWrapper(buffer, "utf-8", "surrogateescape", "\n")
    opened.append(stream)
    return stream


def set_clock(seed: int) -> None:
    start = (10**9 + seed) * 10**9
    readings = iter(range(start, 2 * start, 1000))
    time.time_ns = lambda: next(readings)
    time.time = lambda: next(readings) / 1e9


def begin(path: str, description: bytes, scan: ProgramScan) -> None:
    clock, *arguments = os.fsdecode(description).split("\x1f")
    seed = int(clock)
    sys.argv = [path, *arguments]
    sys.stdin = standard_stream(0)
    sys.stdout = standard_stream(1)
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)
    if seed and "time" in scan.modules:
        set_clock(seed)
    if "random" in sys.modules:
        sys.modules["random"].seed(seed or real_time_ns())
    sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT + OWN_FRAMES)


def run_program(code: types.CodeType) -> int:
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)
    try:
        exec(code, vars(main))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        own_frame = error.__traceback__
        error.__traceback__ = own_frame and own_frame.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def flush(stream: Any) -> None:
    if stream is not None and not getattr(stream, "closed", False):
        stream.flush()


def run_job(code: types.CodeType) -> int:
    """Runs the program, and then does what the interpreter does when it exits."""
    exit_code = run_program(code)
    atexit._run_exitfuncs()
    atexit._clear()
    flush(sys.stdout)
    flush(sys.stderr)
    while opened:
        try:
            opened.pop().close()
        except (OSError, ValueError):  # the program closed or detached it
            pass
    vars(sys.modules["__main__"]).clear()
    return exit_code


def run_jobs(runtime: ctypes.CDLL, code: types.CodeType, scan: ProgramScan) -> NoReturn:
    resetter = Resetter(scan.modules)
    exit_code = 0
    while True:
        begin(code.co_filename, runtime.refute_next_job(exit_code), scan)
        exit_code = run_job(code)
        resetter.reset()


def serve() -> NoReturn:
    runtime = ctypes.CDLL(sys.argv[1])
    runtime.refute_next_job.restype = runtime.refute_describe_job.restype = ctypes.c_char_p
    path = sys.argv[2]
    with real_open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    folder = os.path.dirname(os.path.realpath(path))
    scan = ProgramScan(code, folder)
    sys.path[0] = folder
    if scan.can_reuse_process:
        vars(builtins)["open"] = vars(io)["open"] = tracked_open

    if runtime.refute_supervise(scan.can_reuse_process):
        run_jobs(runtime, code, scan)
    begin(path, runtime.refute_describe_job(), scan)
    if scan.can_reuse_process:
        os._exit(run_job(code) & 0xFF)
    # Threads and finalizers need the interpreter's normal exit.
    sys.exit(run_program(code))


serve()
