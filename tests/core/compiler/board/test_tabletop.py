import pytest

from hulldown.compiler.board.tabletop import coordinates, read_length, read_point


@pytest.mark.parametrize(("inches", "hundredths"), [(3 + 4.2 * 3, 1560), (0.1 + 0.2, 30), (0.1 + 0.2 - 0.3, 0)])
def test_the_sums_of_floats_are_read_to_the_hundredth(inches, hundredths):
    assert read_length(str(inches)) == hundredths
    assert coordinates(read_point(f"{inches},{inches}")) == (hundredths, hundredths)
