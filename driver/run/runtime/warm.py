"""Runs a Python program many times in one interpreter.

Usage: warm.py RUNTIME_LIBRARY PROGRAM [--no-imports]

The program's installed modules are imported once. If all that it can change is known, that is put
back after each job. Otherwise CPython returns to a snapshot of its whole memory. A program that
neither suits runs in a forked copy of the interpreter for each job.
"""

import atexit
import builtins
import ctypes
import gc
import io
import os
import sys
import time
import types
import weakref
from typing import IO, Any, Callable, NoReturn

from refute_scan import ProgramScan, compile_file

IS_CPYTHON = sys.implementation.name == "cpython"
# A forked process has no threads, so numpy's linear algebra must not start any.
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
DEFAULT_RECURSION_LIMIT = sys.getrecursionlimit()
OWN_FRAMES = 4

real_open = builtins.open
real_time_ns = time.time_ns
opened: "list[Callable[[], IO[Any] | None]]" = []
own_module = sys.modules["__main__"]  # kept alive after the program takes its name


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
    if IS_CPYTHON:  # It closes a file as soon as the program drops it, and programs rely on that.
        opened.append(weakref.ref(stream))
    else:
        opened.append(lambda: stream)
    return stream


def standard_stream(descriptor: int, old: Any = None) -> io.TextIOWrapper:
    """Uses the objects of `old` again, since an imported module may have kept their methods."""
    mode = "w" if descriptor else "r"
    raw: Any = io.FileIO(descriptor, mode, closefd=False)
    raw.name = ("<stdin>", "<stdout>", "<stderr>")[descriptor]
    kind: Any = io.BufferedWriter if descriptor else io.BufferedReader
    buffer = old.buffer if old else kind.__new__(kind)
    kind.__init__(buffer, raw)
    stream: io.TextIOWrapper = old or io.TextIOWrapper.__new__(io.TextIOWrapper)
    is_stderr = descriptor == 2
    errors = "backslashreplace" if is_stderr else "surrogateescape"
    io.TextIOWrapper.__init__(stream, buffer, "utf-8", errors, "\n", line_buffering=is_stderr)
    vars(stream)["mode"] = mode
    return stream


def replace_streams() -> None:
    sys.stdin = standard_stream(0)
    sys.stdout = standard_stream(1)
    sys.stderr = standard_stream(2)
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)


def set_clock(seed: int) -> None:
    start = (10**9 + seed) * 10**9
    readings = iter(range(start, 2 * start, 1000))
    time.time_ns = lambda: next(readings)
    time.time = lambda: next(readings) / 1e9


def begin(path: str, description: bytes, scan: ProgramScan, is_first: bool) -> None:
    clock, *arguments = os.fsdecode(description).split("\x1f")
    seed = int(clock)
    sys.argv = [path, *arguments]
    if is_first:
        standard_stream(0, sys.__stdin__)
        standard_stream(1, sys.__stdout__)
        standard_stream(2, sys.__stderr__)
    else:
        replace_streams()
    opened.extend([weakref.ref(sys.__stdin__), weakref.ref(sys.__stdout__)])
    if seed and "time" in scan.modules:
        set_clock(seed)
    if "random" in sys.modules:
        sys.modules["random"].seed(seed or real_time_ns())
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed((seed or real_time_ns()) % 2**32)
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


def run_job(code: types.CodeType, scan: ProgramScan, is_last: bool) -> int:
    """Runs the program, and then does what the interpreter does when it exits.

    `is_last` says that no later job will see this interpreter's state.
    """
    exit_code = run_program(code)
    if is_last and "threading" in sys.modules:
        vars(sys.modules["threading"])["_shutdown"]()  # It waits for the other threads.
    atexit._run_exitfuncs()
    atexit._clear()
    flush(sys.stdout)
    flush(sys.stderr)
    for name in ["__main__", *scan.own_modules]:
        if name in sys.modules:
            vars(sys.modules[name]).clear()
    if is_last and IS_CPYTHON:
        gc.collect()  # A stream in a cycle may still hold output.
    while opened:
        stream = opened.pop()()
        try:
            if stream is not None:
                stream.close()
        except (OSError, ValueError):  # the program closed or detached it
            pass
    return exit_code


def run_jobs(runtime: ctypes.CDLL, code: types.CodeType, scan: ProgramScan) -> NoReturn:
    resetter = Resetter(list(scan.modules))
    exit_code = 0
    while True:
        begin(code.co_filename, runtime.refute_next_job(exit_code), scan, is_first=False)
        exit_code = run_job(code, scan, is_last=False)
        resetter.reset()


def run_from_snapshot(runtime: ctypes.CDLL, code: types.CodeType, scan: ProgramScan) -> None:
    end_job = runtime.refute_return_to_snapshot
    vars(os)["_exit"] = lambda status: end_job(status)
    begin(code.co_filename, runtime.refute_take_snapshot(), scan, is_first=True)
    end_job(run_job(code, scan, is_last=True))


def import_modules(scan: ProgramScan) -> None:
    """If that starts a thread, which a fork would lose, this starts over without the imports."""
    os.environ.update(ONE_THREAD)
    scan.import_modules()
    if len(os.listdir("/proc/self/task")) > 1:
        os.execv(sys.executable, [sys.executable, *sys.argv, "--no-imports"])


def serve() -> NoReturn:
    runtime = ctypes.CDLL(sys.argv[1])
    for describe in runtime.refute_next_job, runtime.refute_take_snapshot:
        describe.restype = ctypes.c_char_p
    runtime.refute_describe_job.restype = ctypes.c_char_p
    path = sys.argv[2]
    code = compile_file(path)
    # A traced copy imports the modules that lie beside the original.
    folder = os.path.dirname(os.path.realpath(os.environ.get("REFUTE_ORIGINAL_SCRIPT", path)))
    scan = ProgramScan(code, folder)
    replace_streams()
    if "--no-imports" in sys.argv:
        obstacle: "str | None" = "imports a module that starts a thread"
    else:
        import_modules(scan)
        obstacle = scan.obstacle()
    sys.path[0] = folder
    is_resettable = obstacle is None and scan.is_resettable()
    if not (obstacle or is_resettable or (IS_CPYTHON and runtime.refute_has_snapshots())):
        obstacle = scan.unresettable_part()
    exits_quickly = is_resettable or (IS_CPYTHON and not scan.needs_real_exit)
    if exits_quickly:
        vars(builtins)["open"] = vars(io)["open"] = tracked_open
    if exits_quickly and not is_resettable:
        gc.freeze()  # A collection would write to every page that holds an object.

    if runtime.refute_supervise(obstacle and obstacle.encode()):
        (run_jobs if is_resettable else run_from_snapshot)(runtime, code, scan)
    begin(path, runtime.refute_describe_job(), scan, is_first=True)
    if exits_quickly:
        os._exit(run_job(code, scan, is_last=not is_resettable) & 0xFF)
    sys.exit(run_program(code))


serve()
