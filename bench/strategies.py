"""What the search loses when one of its parts is switched off."""

from hard import FORMAT, PARTS, missed, row
from harness import Row, print_table


def measure() -> list[Row]:
    return [
        row(f"`{corpus}` with `--without {part}`", corpus,
            [missed(corpus, FORMAT, "--seed", 1, "--without", part)])
        for part in PARTS for corpus in ("hard", "hard-new")
    ]


if __name__ == "__main__":
    print_table(measure())
