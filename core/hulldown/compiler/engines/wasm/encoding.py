"""The WebAssembly binary format, as far as the translator needs it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

UNREACHABLE = b"\x00"
BLOCK = b"\x02\x40"
VALUE_BLOCK = b"\x02\x7e"
LOOP = b"\x03\x40"
END = b"\x0b"
BR = b"\x0c"
BR_IF = b"\x0d"
BR_TABLE = b"\x0e"
RETURN = b"\x0f"
CALL = b"\x10"
DROP = b"\x1a"
SELECT = b"\x1b"
GET = b"\x20"
SET = b"\x21"
TEE = b"\x22"
MEMORY_COPY = b"\xfc\x0a\x00\x00"
MEMORY_FILL = b"\xfc\x0b\x00"

# By the log of a cell's size in bytes, which is also the alignment that follows the opcode. All extend the sign.
LOAD = (b"\x30\x00", b"\x32\x01", b"\x34\x02", b"\x29\x03")
STORE = b"\x37\x03"

I32_CONST = b"\x41"
I32_ADD = b"\x6a"
I32_AND = b"\x71"
I32_SHL = b"\x74"
WRAP = b"\xa7"
EXTEND = b"\xad"

# The rest work on 64 bits.
I64 = b"\x7e"
CONST = b"\x42"
EQ = b"\x51"
NE = b"\x52"
LT = b"\x53"
GT = b"\x55"
GT_UNSIGNED = b"\x56"
LE = b"\x57"
LE_UNSIGNED = b"\x58"
GE = b"\x59"
ADD = b"\x7c"
SUB = b"\x7d"
MUL = b"\x7e"
DIV = b"\x7f"
DIV_UNSIGNED = b"\x80"
REM = b"\x81"
AND = b"\x83"
OR = b"\x84"
XOR = b"\x85"
SHL = b"\x86"
SHR = b"\x87"

PAGE = 1 << 16


@lru_cache(maxsize=4096)
def unsigned(number: int) -> bytes:
    """LEB128."""
    encoded = bytearray()
    while number > 127:
        encoded.append(number & 127 | 128)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


@lru_cache(maxsize=4096)
def signed(number: int) -> bytes:
    encoded = bytearray()
    while not -64 <= number < 64:
        encoded.append(number & 127 | 128)
        number >>= 7
    encoded.append(number & 127)
    return bytes(encoded)


def const32(number: int) -> bytes:
    return I32_CONST + signed((number + (1 << 31)) % (1 << 32) - (1 << 31))


@lru_cache(maxsize=256)
def scaling(shift: int, addend: int) -> bytes:
    """From the index of a cell, plus `addend`, to its 32-bit address."""
    shifting = const32(shift) + I32_SHL if shift else b""
    return WRAP + shifting + (const32(addend << shift) + I32_ADD if addend else b"")


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def module(
    imports: list[tuple[str, int]],
    functions: list[tuple[int, bytes]],
    exports: dict[str, int],
    memory_size: int,
    data: list[tuple[int, bytes]],
) -> bytes:
    """Assemble a module. Every function takes some 64-bit integers and returns one, so its arity is its type.

    `imports` holds names and arities, `functions` arities and bodies, and `data` addresses and contents. The memory
    is exported under the empty name, which no function can have.
    """
    most = max([*(arity for _, arity in imports), *(arity for arity, _ in functions)])
    pages = unsigned(memory_size // PAGE + 1)
    exported = [sized(name.encode()) + b"\x00" + unsigned(index) for name, index in exports.items()]
    sections = {
        1: vector(b"\x60" + sized(I64 * arity) + sized(I64) for arity in range(most + 1)),
        2: vector(sized(b"host") + sized(name.encode()) + b"\x00" + unsigned(arity) for name, arity in imports),
        3: vector(unsigned(arity) for arity, _ in functions),
        5: vector([b"\x01" + pages + pages]),
        7: vector([sized(b"") + b"\x02\x00", *exported]),
        10: vector(sized(body) for _, body in functions),
        11: vector(b"\x00" + I32_CONST + signed(address) + END + sized(content) for address, content in data),
    }
    return b"\x00asm\x01\x00\x00\x00" + b"".join(bytes([kind]) + sized(content) for kind, content in sections.items())
