"""Results as tables, which read as well in a terminal as in a Markdown file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nlu.experiment.scoring import Results

Cell = str | int | float


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def as_data(self) -> list[dict[str, Cell]]:
        names = [column.lower().replace(" ", "_") for column in self.columns]
        return [dict(zip(names, map(_rounded, row), strict=True)) for row in self.rows]

    def as_markdown(self) -> str:
        header, *body = [[_written(cell) for cell in row] for row in (self.columns, *self.rows)]
        widths = [max(map(len, column)) for column in zip(header, *body, strict=True)]
        lines = (
            f"| {' | '.join(map(str.ljust, row, widths))} |"
            for row in (header, ["-" * width for width in widths], *body)
        )
        return "\n".join([f"## {self.title}", "", *lines])


def comparison(title: str, subject: str, rivals: Mapping[str, Results]) -> Table:
    """Each at its own best single threshold."""
    categories = [name for name in next(iter(rivals.values())).by_category(0) if name]
    rows: list[list[Cell]] = []
    for name, results in rivals.items():
        at = results.best_threshold
        scores = [results.by_category(at)[category] for category in categories]
        rows.append([name, at, *scores, results.score(at), results.right(at), results.wrong(at)])
    columns = [subject, "Threshold", *map(str.capitalize, categories), "Score", "Right", "Wrong"]
    return Table(title, columns, rows)


def _rounded(cell: Cell) -> Cell:
    return round(cell, 2) if isinstance(cell, float) else cell


def _written(cell: Cell) -> str:
    text = f"{cell:.2f}" if isinstance(cell, float) else str(cell)
    return " ".join(text.replace("|", r"\|").split())
