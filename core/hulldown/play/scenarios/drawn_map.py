"""A map drawn as rows of text: which symbol stands on which place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from hulldown.compiler.board.grid import column_name
from hulldown.documents.document import Symbol
from hulldown.documents.english import counted
from hulldown.documents.problems import Span, either, error, raise_any, refusal

LARGEST_BOARD = 52

Row = list[Symbol]


def read_map(lines: list[Row], key: Collection[str], board: tuple[int, int] | None, at: Span) -> list[Row]:
    """The rows of a map from row 1 on, without column letters or row numbers. Raises RulesError.

    `board` is the size that the scenario states, if any, and `at` is where the rows begin.
    """
    lines, width = _without_letters([line for line in lines if line], key)
    if not lines:
        raise refusal("bad-map", at, "this map has no rows", "write rows: | and under it one line a row")
    numbers = list(range(1, len(lines) + 1))
    starts = [line[0][1] for line in lines]
    if _is_numbered(lines, key, width or (board[0] if board else 0)):
        numbers, lines = _without_numbers(lines, key)
    lengths = Counter(map(len, lines))
    if not width:  # the odd rows out are those that differ from the board, or else from most rows
        width = board[0] if board and board[0] in lengths else lengths.most_common(1)[0][0]
    if not 0 < width <= LARGEST_BOARD or len(lines) > LARGEST_BOARD:
        hint = f"a board has from 1 to {LARGEST_BOARD} columns, and as many rows"
        raise refusal("bad-map", at, f"this map has {_size(width, len(lines))}", hint)

    problems = []
    if board and board != (width, len(lines)):
        message = f"this map has {_size(width, len(lines))}, but the board has {_size(*board)}"
        problems.append(error("map-size", at, message, 'make them agree, or leave "board" out'))
    for number, line, start in zip(numbers, lines, starts, strict=True):
        if len(line) != width:
            message = f"row {number} has {counted(len(line), 'symbol')}, but the map has {counted(width, 'column')}"
            problems.append(error("ragged-map", start, message, "give every row one symbol for each column"))
        unknown = {symbol: where for symbol, where in reversed(line[:width]) if symbol not in key}
        for symbol, where in unknown.items():
            hint = "add it to the key, or use " + either(f'"{known}"' for known in key)
            problems.append(error("unknown-symbol", where, f'"{symbol}" is not in the key of this map', hint))
    raise_any(problems)
    return [line for _, line in sorted(zip(numbers, lines, strict=True))]


def _without_letters(lines: list[Row], key: Collection[str]) -> tuple[list[Row], int]:
    """The lines without column letters above or below, and how many columns those name, or 0."""
    width = _letters(lines[0]) if lines else 0
    if not width:
        return lines, 0
    # Where the letters are also symbols, only row numbers below them show that they are a heading.
    if all(symbol in key for symbol, _ in lines[0]) and not (lines[1:] and _is_numbered(lines[1:], key, width)):
        return lines, 0
    repeated = len(lines) > 2 and _text(lines[-1]) == _text(lines[0])
    return lines[1 : -1 if repeated else None], width


def _letters(line: Row) -> int:
    text, heading = _text(line).upper(), ""
    for column in range(1, 2 * LARGEST_BOARD):
        heading += column_name(column)
        if heading == text:
            return column
    return 0


def _is_numbered(lines: list[Row], key: Collection[str], width: int) -> bool:
    digits = [_digits(line) for line in lines]
    if not any(symbol.isdigit() for symbol in key):
        return sum(map(bool, digits)) * 2 >= len(lines)
    # Digits are symbols too, so these are row numbers only if they count the rows and are not needed as places.
    counting = [str(number) for number in range(1, len(lines) + 1)]
    if digits not in (counting, counting[::-1]):
        return False
    return len(lines[0]) > width if width else len(lines) > 2


def _without_numbers(lines: list[Row], key: Collection[str]) -> tuple[list[int], list[Row]]:
    numbers, rows, problems = [], [], []
    hint = f"number the rows from 1 to {len(lines)}, each once, or number none"
    for line in lines:
        digits, at = _digits(line), line[0][1]
        number, row = int(digits or 0), line[len(digits) :]
        if not digits:
            problems.append(error("row-number", at, "this row has no number, though others have", hint))
        elif not 1 <= number <= len(lines):
            message = f"this row is numbered {number}, but the map has {counted(len(lines), 'row')}"
            problems.append(error("row-number", at, message, hint))
        elif number in numbers:
            problems.append(error("row-number", at, f"there are two rows numbered {number}", hint))
        numbers.append(number)
        rows.append(row[1:] if row and row[0][0] in ":|" and row[0][0] not in key else row)
    raise_any(problems)
    return numbers, rows


def _digits(line: Row) -> str:
    """The digits that start a line, up to the first gap."""
    digits = ""
    for symbol, at in line[:3]:
        if symbol not in "0123456789" or at.column != line[0][1].column + len(digits):
            break
        digits += symbol
    return digits


def _text(line: Row) -> str:
    return "".join(symbol for symbol, _ in line)


def _size(columns: int, rows: int) -> str:
    return f"{counted(columns, 'column')} and {counted(rows, 'row')}"
