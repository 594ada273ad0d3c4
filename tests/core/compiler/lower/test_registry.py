"""Every op of the language has a function in the compiler."""

import pytest

from hulldown.compiler.lower import expressions, registry, statements  # noqa: F401 (they fill the registry)
from hulldown.language import ops

VALUES = registry.value.keys() | registry.lazy_value.keys()
GROUPS = registry.members.keys() | registry.lazy_members.keys()
REGISTERED = VALUES | GROUPS | registry.statement.keys() | registry.part.keys()


def test_every_op_that_a_term_can_have_has_a_function_and_no_other_has():
    assert set(ops.COMPILED) == REGISTERED


def test_each_function_is_of_the_kind_that_the_record_calls_for():
    for op in ops.COMPILED:
        if isinstance(op, ops.OrderForm):
            assert op in registry.statement, op
        elif op in ops.MANNERS:
            assert op in registry.part, op
        elif isinstance(op, ops.PhraseForm | ops.BuiltIn):
            if op.gives is None:
                assert op in VALUES | GROUPS, op
            else:
                assert op in (GROUPS if op.gives.item else VALUES), op


def test_no_function_is_hidden_by_a_lazy_one():
    assert not registry.value.keys() & registry.lazy_value.keys()
    assert not registry.members.keys() & registry.lazy_members.keys()


def test_only_a_group_has_a_test_for_its_members():
    assert registry.membership.keys() <= GROUPS


def test_an_op_cannot_be_given_a_second_function():
    with pytest.raises(AssertionError, match="PLUS has two functions"):
        registry.value(ops.PLUS)(lambda cx, term, left, right: left)
