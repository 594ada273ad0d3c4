"""Reads a workbook with openpyxl, and writes each cell as a person would have typed it."""

from __future__ import annotations

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from itertools import islice
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries

from hulldown.documents.problems import RulesError, Span, refusal
from hulldown.documents.workbooks import page_text

_LARGEST_UNPACKED = 16 << 20
_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 10_000, 1000, 300_000
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell [^>]*?ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_SUFFIX = re.compile(r'[0#] ?(?:\\ )?(?:"? ?(\+|mm|cm|in|″)"?|\\(["+]))$')  # as in the format 0"+"
_Cells = dict[tuple[int, int], str]


def workbook_text(raw: bytes, file: str) -> str:
    """Raises RulesError."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(raw)).infolist()
        if sum(part.file_size for part in parts if "/media/" not in part.filename) > _LARGEST_UNPACKED:
            raise _too_large(file)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not know
            return "".join(_pages(raw, file))
    except RulesError:
        raise
    except Exception:  # a damaged file can fail anywhere in the library, and in any way
        message = "this cannot be read as a workbook: it is damaged, has a password, or is of another format"
        hint = "open it in a spreadsheet, and save it again as .xlsx or .csv with no password"
        raise refusal("bad-workbook", Span(file), message, hint) from None


def _too_large(file: str) -> RulesError:
    hint = "copy just the tables that you need into a new workbook"
    return refusal("file-too-large", Span(file), "this workbook is too large to read", hint)


def _open(raw: bytes, results: bool) -> Any:
    reader = ExcelReader(io.BytesIO(raw), read_only=True, data_only=results, keep_links=False)
    reader.read()
    return reader


def _pages(raw: bytes, file: str) -> list[str]:
    results, formulas = _open(raw, True), _open(raw, False)
    parts = {sheet.name: link.target for sheet, link in results.parser.find_sheets()}
    pages, room = [], _MOST_CELLS
    for sheet in results.wb.worksheets:
        source = results.archive.read(parts[sheet.title])
        cells = _cells(sheet, file)
        if re.search(rb"<(?:\w+:)?f[ >]", source):  # a formula that was never worked out must not pass for empty
            typed = _cells(formulas.wb[sheet.title], file)
            cells = {spot: text for spot, text in typed.items() if text.startswith("=")} | cells
        _fill_merged(cells, source)
        cells = {spot: text for spot, text in cells.items() if text.strip()}
        height, width = (max((spot[axis] for spot in cells), default=0) for axis in (0, 1))
        if (room := room - height * width) < 0:
            raise _too_large(file)
        rows = ((cells.get((row, at), "") for at in range(1, width + 1)) for row in range(1, height + 1))
        pages.append(page_text(sheet.title, sheet.sheet_state != "visible", rows))
    return pages


def _cells(sheet: Any, file: str) -> _Cells:
    """By row and column. A formula whose result is empty text is there too."""
    sheet.reset_dimensions()  # which some programs get wrong
    found: _Cells = {}
    for cell in (cell for row in islice(sheet.iter_rows(), 1 << 20) for cell in row):
        if cell.value is not None or cell.data_type == "str":
            if cell.row > _MOST_ROWS or cell.column > _MOST_COLUMNS:
                raise _too_large(file)
            found[cell.row, cell.column] = _typed(cell.value, cell.number_format or "")
    return found


def _fill_merged(cells: _Cells, source: bytes) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    rows = {row for row, _ in cells}
    for merged in islice(_MERGED.finditer(source), _MOST_ROWS):
        left, top, _, bottom = (edge or 0 for edge in range_boundaries(merged[1].decode()))
        if text := cells.get((top, left)):
            cells |= {(row, left): text for row in range(top, min(bottom, top + 500) + 1) if row in rows}


def _typed(value: object, style: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            percent, suffix = "%" in style, _SUFFIX.search(style.partition(";")[0])
            digits = f"{value * 100 if percent else value:.12g}"
            digits += "0" if re.fullmatch(r"-?\d+\.\d{3}", digits) else ""  # or the point might mark thousands
            return digits + ("%" if percent else (suffix[1] or suffix[2]) if suffix else "")
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case datetime.timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]|_x000D_", "", str(getattr(value, "text", value))))
