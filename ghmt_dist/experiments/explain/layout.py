"""Blocks and columns of plain text."""

from collections.abc import Sequence


def block(title: str, lines: Sequence[str]) -> str:
    return title + "\n" + "".join(f"  {line}".rstrip() + "\n" for line in lines)


def indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def columns(rows: Sequence[Sequence[str]], numeric: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if numeric and index else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
