"""``python -m tests.walk STEPS [FIRST_SEED]``: walks of 200 steps, each with the next seed.

It prints every step, so that the last lines of a crash say which seed to run again.
"""

import logging
import os
import random
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

import hex_terrain_addon
from tests.walk import calls
from tests.walk.steps import WEIGHTS, Walk

STEPS_A_WALK = 200
_THOROUGH_SHARE = 0.05  # of the steps, after which every chunk is compared with a full rebuild


def walk(seed, count):
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory(prefix="hex walk é ") as folder:
        session = Walk(chance, Path(folder))
        session.begin()
        for number, step in enumerate(chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=count)):
            print(f"seed {seed} step {number}: {step.__name__}", flush=True)
            step(session)
            may_write_master = step in (
                Walk.save,
                Walk.reopen,
                Walk.any_operator,
                Walk.merge_master,
            )
            session.check(
                may_write_master, chance.random() < _THOROUGH_SHARE or number == count - 1
            )
            assert not hasattr(sys, "last_value"), "a handler or a property raised an error"
    return session.done


def main(steps, first_seed=0):
    logging.getLogger("hex_terrain").setLevel(logging.ERROR)
    for category in DeprecationWarning, RuntimeWarning:
        warnings.filterwarnings("error", category=category, module="hex_terrain_addon")
    hex_terrain_addon.register()
    idle = {*calls.operators(), *calls.PREDICTED}
    for seed, done in enumerate(range(0, steps, STEPS_A_WALK), first_seed):
        idle -= walk(seed, min(STEPS_A_WALK, steps - done))
    print(f"never did their work: {', '.join(sorted(idle)) or 'none'}")
    print(f"finished {steps} steps", flush=True)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)  # Blender 4.2 can crash as Python shuts down
