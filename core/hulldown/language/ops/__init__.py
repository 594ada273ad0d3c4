"""One record for each form of the language, and for each op that the checker makes of them. See `record`."""

# ruff: noqa: F403, F405
from hulldown.language.ops.arithmetic import *
from hulldown.language.ops.built_ins import *
from hulldown.language.ops.conditions import *
from hulldown.language.ops.dice import *
from hulldown.language.ops.geometry import *
from hulldown.language.ops.groups import *
from hulldown.language.ops.internal import *
from hulldown.language.ops.orders import *
from hulldown.language.ops.record import *
from hulldown.language.ops.secrets import *
from hulldown.language.ops.sequences import *
from hulldown.language.ops.sides import *
from hulldown.language.ops.squads import *
from hulldown.language.types import Type

ALL = tuple(DECLARED.values())
COMPILED = tuple(op for op in ALL if not op.rewritten)  # those that a term can have
FORMS = tuple(op for op in ALL if isinstance(op, Form))

# By the tag that each has in an export.
PHRASES = {op.tag: op for op in ALL if isinstance(op, PhraseForm)}
ORDERS = {op.tag: op for op in ALL if isinstance(op, OrderForm)}

# By the word that is written.
_BUILT_INS = [op for op in ALL if isinstance(op, BuiltIn)]
GLOBALS = {op.word: op for op in _BUILT_INS if op.of is None}
ATTRIBUTES: dict[Type, dict[str, BuiltIn]] = {
    each.of: {op.word: op for op in _BUILT_INS if op.of == each.of} for each in _BUILT_INS if each.of
}
BUILT_IN_WORDS = frozenset(["it", *(op.word for op in _BUILT_INS if not op.gives_way)])
