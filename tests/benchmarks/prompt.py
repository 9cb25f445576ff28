"""From pressing Enter at the prompt to reading the acknowledgement, which follows the save."""

import random
import time
from statistics import median, quantiles

import pexpect

from tests.benchmarks.commands import BIN, environment
from tests.support import dealing

NAMES = ["Ann", "Bob", "Cy", "Di"]
GAMES = 5


def measure(folder):
    env = {**environment(folder), "TERM": "xterm-256color"}
    child = pexpect.spawn(
        str(BIN / "companion"), ["play", "poo", *NAMES], env=env, encoding="utf-8"
    )
    child.delaybeforesend = child.delayafterread = None
    taken = []
    for game in range(GAMES):
        for number, (name, rank) in enumerate(dealing.poo(random.Random(game), NAMES), start=1):
            child.expect("undo \\| end")
            child.send(f"{name[0]} {rank}")
            time.sleep(0.1)  # as a person would
            started = time.perf_counter()
            child.send("\r")
            child.expect(f"#{number} {name} cleans")
            taken.append((time.perf_counter() - started) * 1000)
        child.expect("again")
        child.send("again\r")
    child.close()
    spread = f"95th percentile {quantiles(taken, n=20)[-1]:.1f} ms, worst {max(taken):.1f} ms"
    print(
        f"\nAn entry at the prompt, {len(taken)} entries: median {median(taken):.1f} ms, {spread}"
    )
