"""A real Dask cluster of two processes, on the loopback interface."""

import os
import signal
import socket
import sys

import pytest

import hulldown
from hulldown import RulesError, simulate
from hulldown.analysis.simulation import cluster as cluster_module
from wagers import figures, pack, wager

distributed = pytest.importorskip("distributed")


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    )


def test_a_cluster_plays_the_same_games_though_a_worker_is_killed_on_the_way():
    rules, killed = hulldown.load("tactical", "heads_down"), []
    with local_cluster(2) as cluster:

        def kill_a_busy_worker(done, total):
            busy = [worker.address for worker in list(cluster.scheduler.workers.values()) if worker.processing]
            if done > 20 and busy and not killed:
                killed.extend(nanny.pid for nanny in cluster.workers.values() if nanny.worker_address == busy[0])
                os.kill(killed[0], signal.SIGKILL)

        how = {"games": 800, "bots": ["greedy"], "seed": 4}
        run = simulate(rules, **how, scheduler=cluster.scheduler_address, progress=kill_a_busy_worker)
        assert killed and figures(run) == figures(simulate(rules, **how))
        learnt = {"games": 40, "bots": ["learner", "random"]}
        run = simulate(small := hulldown.load("tic_tac_toe"), **learnt, scheduler=cluster.scheduler_address)
        assert figures(run) == figures(simulate(small, **learnt))
        faulty = wager(pack('rule "Oops":\n    add 1 / (1 if thrown otherwise 0) to needed'))
        with pytest.raises(RulesError, match='"Oops" divided by zero'):
            simulate(faulty, scheduler=cluster.scheduler_address)


def test_a_cluster_that_is_absent_or_empty_is_reported(monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(RulesError, match="cannot be reached"):
            simulate(wager(), scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 3)
    with local_cluster(0) as cluster, pytest.raises(RulesError, match="has no workers"):
        simulate(wager(), scheduler=cluster.scheduler_address)


def test_the_extra_is_named_if_dask_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(RulesError, match=r"hulldown\[cluster\]"):
        simulate(wager(), scheduler="unused")
