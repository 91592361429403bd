"""The gate's own judgement."""

import pytest

from tests.corpus.gate import NO_OUTPUT, compare


def record(cells=0.9, silent=0.1, status="verify_failed"):
    figures = {"keys: cells": cells, "facts: silent": silent}
    return {"figures": {name: value for name, value in figures.items() if value}, "statuses": {"a.pdf": status}}


@pytest.mark.parametrize("change", [{"cells": 0.899}, {"cells": None}, {"silent": 0.101}, {"status": NO_OUTPUT}])
def test_what_is_worse_is_named_and_lowers_no_floor(change):
    worse, better, raised = compare(record(), record(**change))
    assert (len(worse), better, raised) == (1, [], record())


@pytest.mark.parametrize("change", [{"cells": 0.901}, {"silent": 0.099}, {"status": "verified"}])
def test_what_is_better_raises_its_floor(change):
    worse, better, raised = compare(record(), record(**change))
    assert (worse, len(better), raised) == ([], 1, record(**change))


def test_a_fall_within_the_slack_passes_and_cannot_add_up():
    assert compare(record(), record(cells=0.8997)) == ([], [], record())
