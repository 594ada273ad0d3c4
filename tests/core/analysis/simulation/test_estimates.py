from math import comb

import pytest

from hulldown.analysis.simulation.estimates import mean, paired, share


def ends(estimate):
    return pytest.approx((estimate.low, estimate.high), abs=1e-3)


def test_intervals_match_newcombes_published_examples():
    assert ends(share(81, 263)) == (0.2553, 0.3662)
    assert ends(share(0, 20)) == (0, 0.1611)
    assert ends(share(56, 70) - share(48, 80)) == (0.0524, 0.3339)
    assert ends(share(10, 10) - share(0, 10)) == (0.6075, 1)


@pytest.mark.parametrize("chance", [0.05, 0.3, 0.5])
def test_a_shares_interval_holds_the_truth_nineteen_times_in_twenty(chance):
    holding = [wins for wins in range(201) if share(wins, 200).low <= chance <= share(wins, 200).high]
    assert 0.93 < sum(comb(200, n) * chance**n * (1 - chance) ** (200 - n) for n in holding) < 0.97


@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.35, 0.15), (0.05, 0.02), (0.01, 0)])
def test_a_paired_interval_holds_the_truth_nineteen_times_in_twenty(up, down):
    """Summed over every way that 100 pairs can fall. Where few pairs differ it errs on the wide side."""
    holding = 0
    for ups in range(101):
        for downs in range(101 - ups):
            change, _ = paired([(1, ups), (-1, downs), (0, level := 100 - ups - downs)], 1)
            if change.low <= up - down <= change.high:
                holding += comb(100, ups) * comb(100 - ups, downs) * up**ups * down**downs * (1 - up - down) ** level
    assert 0.94 < holding < (0.96 if down > 0.1 else 1)


def test_a_mean_has_students_interval():
    counts = range(1, 12)  # mean 6, variance 11, so the standard error is 1; t is 2.228 for 10 degrees of freedom
    found = mean(sum(counts), sum(n * n for n in counts), 11)
    assert (found.low, found.high) == pytest.approx((6 - 2.228, 6 + 2.228), abs=0.005)


def test_no_games_say_nothing():
    assert ends(share(0, 0)) == (0, 1)
    assert not (share(0, 0) - share(0, 0)).direction()
