"""Prints a Python program with calls of refute_trace.py at each block and each comparison.

Usage: refute_instrument.py PROGRAM
"""

import ast
import copy
import itertools
import sys

# As in driver/core/trace_format.h.
MOST_LINES = 4000
MOST_BLOCKS = 4000
MOST_COMPARISONS = 2000
LINE_NOT_RUN = 1

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
HAVE_EFFECTS = (ast.Call, ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)


def must_come_first(statement: ast.stmt) -> bool:
    """A docstring, or an import from __future__."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class ComparisonTracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites = 0

    def traced(self, left: ast.expr, operation: ast.cmpop, right: ast.expr) -> ast.expr:
        if isinstance(operation, (ast.Is, ast.IsNot)) or self.sites == MOST_COMPARISONS:
            return ast.Compare(left, [operation], [right])
        self.sites += 1
        names = [ast.Constant(self.sites - 1), ast.Constant(type(operation).__name__)]
        return ast.Call(ast.Name("_refute_compare", ast.Load()), [*names, left, right], [])

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """`a < b < c` becomes `a < b and b < c`, if it is safe to compute `b` twice."""
        inner = [part for operand in node.comparators[:-1] for part in ast.walk(operand)]
        can_split = not any(isinstance(part, (*HAVE_EFFECTS, ast.Compare)) for part in inner)
        plain = copy.deepcopy(node)
        self.generic_visit(node)
        if not can_split:
            return node
        first_site = self.sites
        lefts = [node.left, *copy.deepcopy(node.comparators[:-1])]
        links = [self.traced(*link) for link in zip(lefts, node.ops, node.comparators)]
        if self.sites == first_site:
            return node
        # A site that has kept enough needs no call, so a long run is only a little slower.
        keeps_more = ast.parse(f"_refute_keeps_more[{first_site}]", mode="eval").body
        traced = links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)
        return ast.IfExp(keeps_more, traced, plain)


class BlockCounter:
    def __init__(self) -> None:
        self.lines_of_blocks: "list[list[int]]" = []

    def counted(self, statements: "list[ast.stmt]", in_try: bool = False) -> "list[ast.stmt]":
        """A block begins at the first statement, and after each one that holds statements.

        In a `try`, any statement may be the last one that runs, so each is a block.
        """
        result: "list[ast.stmt]" = []
        lines: "list[int] | None" = None
        for statement in statements:
            if must_come_first(statement):
                result.append(statement)
                continue
            if lines is None and len(self.lines_of_blocks) < MOST_BLOCKS:
                result += ast.parse(f"_refute_hits[{len(self.lines_of_blocks)}] += 1").body
                lines = []
                self.lines_of_blocks.append(lines)
            if lines is not None and statement.lineno < MOST_LINES:
                lines.append(statement.lineno)
            result.append(statement)
            has_statements = self.count_inside(statement, in_try)
            if in_try or (has_statements and not isinstance(statement, DEFINITIONS)):
                lines = None
        return result

    def count_inside(self, node: ast.AST, in_try: bool) -> bool:
        """Returns whether there are statements inside."""
        has_statements = False
        for name, children in ast.iter_fields(node):
            if name in ("body", "orelse", "finalbody") and children:
                setattr(node, name, self.counted(children, in_try or isinstance(node, ast.Try)))
                has_statements = True
            elif name in ("handlers", "cases"):
                for clause in children:
                    has_statements |= self.count_inside(clause, in_try)
        return has_statements

    def start_call(self, sites: int) -> "list[ast.stmt]":
        with_code = {line for lines in self.lines_of_blocks for line in lines}
        unrun = bytes(LINE_NOT_RUN * (i in with_code) for i in range(max(with_code, default=0) + 1))
        blocks = tuple(tuple(lines) for lines in self.lines_of_blocks)
        return ast.parse(
            "from refute_trace import start as _refute_start\n"
            "_refute_hits, _refute_keeps_more, _refute_compare = "
            f"_refute_start({unrun!r}, {blocks!r}, {sites})"
        ).body


def instrument(program: ast.Module) -> None:
    comparisons = ComparisonTracer()
    comparisons.visit(program)
    counter = BlockCounter()
    program.body = counter.counted(program.body)
    first = len(list(itertools.takewhile(must_come_first, program.body)))
    program.body[first:first] = counter.start_call(comparisons.sites)


def main() -> None:
    with open(sys.argv[1], "rb") as source:
        program = ast.parse(source.read())
    instrument(program)
    sys.stdout.buffer.write(ast.unparse(program).encode())


main()
