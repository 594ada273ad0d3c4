"""Two things that players write and YAML does not allow: curly quotes, and a drawn map's uneven margin."""

from __future__ import annotations

import re
from typing import Any

import yaml

CURLY = re.compile("[“”„‘’]")
_CURLY_QUOTED = re.compile(
    r"""["“”„]((?:[^"“”\n]|“[^"“”\n]*”)*)["“”] | ['‘’]((?:[^'’\n]|['’](?=\w))*)['‘’]""", re.VERBOSE
)
_AFTER_VALUE = re.compile(r" *(?:[\n\0]|:[ \n\0])| +#")
_AFTER_VALUE_IN_BRACKETS = re.compile(r" *[\n\0:,\]}]| +#")
_NEXT_LINE = re.compile(r"\n( *)([^ \n\0].*)")
_ENTRY = re.compile(r"[A-Za-z_]+:|- ")


class LenientLoader(yaml.BaseLoader):
    """Takes curly quotes around a value as quotes, and lets a block of text start further right than it goes on."""

    def scan_block_scalar_indicators(self, start_mark: Any) -> tuple[Any, Any]:
        # YAML takes a block's margin from its first line, but a map's column letters stand right of its row numbers.
        chomping, increment = super().scan_block_scalar_indicators(start_mark)
        parent = max(self.indent, 0)
        margins: list[int] = []
        for line in _NEXT_LINE.finditer(self.buffer, self.pointer):
            margin = len(line[1])
            if margin <= parent or (margins and margin < margins[0] and _ENTRY.match(line[2])):
                break
            if not margins or not line[2].startswith("#"):
                margins.append(margin)
        return chomping, increment or (min(margins) - parent if margins else None)

    def scan_plain(self) -> Any:
        return self._scan_curly() or super().scan_plain()

    def scan_flow_scalar(self, style: str) -> Any:
        return self._scan_curly() or super().scan_flow_scalar(style)

    def _scan_curly(self) -> yaml.ScalarToken | None:
        match = _CURLY_QUOTED.match(self.buffer, self.pointer)
        if not match or not CURLY.search(match[0][0] + match[0][-1]):
            return None
        if match[0][0] in "\"'" and match[0][0] in self.buffer[match.end() : self.buffer.find("\n", match.end())]:
            return None  # a straight quote that is closed further on
        if not (_AFTER_VALUE_IN_BRACKETS if self.flow_level else _AFTER_VALUE).match(self.buffer, match.end()):
            return None
        start = self.get_mark()
        self.forward(len(match[0]))
        return yaml.ScalarToken(match[1] or match[2] or "", False, start, self.get_mark(), "'")
