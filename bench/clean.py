"""With no planted bug, a minute's search must report nothing."""

from harness import CORPUS, Row, print_table, refute


def measure() -> list[Row]:
    rows = []
    for problem in ("heater", "cheese"):
        solution = CORPUS / "bugs" / f"{problem}.cpp"
        report = refute(solution, "--problem", problem, "--budget", 60, one_core=True)
        outcome = f"{report['result']}: {report['cases']:,} cases"
        rows.append(Row(f"A correct {problem} solution, 60 s", outcome, "", ""))
    return rows


if __name__ == "__main__":
    print_table(measure())
