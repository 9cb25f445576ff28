"""Whole-process time and memory of the commands, and of watson's on as many records."""

import json
import os
import random
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

BIN = Path(sys.executable).parent
FIRST_DAY = datetime(2015, 1, 1, 20)
PLAYERS, GAMES = 160, 150


def environment(folder, book="book"):
    return {
        **os.environ,
        "COMPANION_BOOK": str(folder / book),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "WATSON_DIR": str(folder / "watson"),
    }


def timed(command, env):
    """Seconds and peak megabytes. The peak is never below this process's own, which is small."""
    started = time.perf_counter()
    process = subprocess.Popen([BIN / command[0], *command[1:]], env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise SystemExit(f"{command} failed")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def write_history(folder, size):
    """A BG Stats export and a watson log, each with `size` records. Written as they go, to stay small."""
    rng = random.Random(size)
    (folder / "watson").mkdir(parents=True)
    things = {
        "players": [{"id": number, "name": f"Player {number}"} for number in range(PLAYERS)],
        "games": [{"id": number, "name": f"Game {number}"} for number in range(GAMES)],
    }
    with (
        (folder / "plays.json").open("w") as plays,
        (folder / "watson" / "frames").open("w") as frames,
    ):
        plays.write(json.dumps(things)[:-1] + ', "plays": [')
        frames.write("[")
        for number in range(size):
            when, game = FIRST_DAY + timedelta(hours=5 * number), rng.randrange(GAMES)
            seats = [
                {"playerRefId": player, "score": str(90 - 7 * seat), "winner": seat == 0}
                for seat, player in enumerate(
                    rng.sample(range(PLAYERS), rng.choice([2, 2, 3, 4, 5]))
                )
            ]
            play = {
                "uuid": f"play-{number}",
                "playDate": str(when),
                "gameRefId": game,
                "playerScores": seats,
            }
            start = int(when.timestamp())
            frame = [start, start + 1800, f"game{game}", f"{number:032x}", [], start]
            plays.write("," * bool(number) + json.dumps(play))
            frames.write("," * bool(number) + json.dumps(frame))
        plays.write("]}")
        frames.write("]")


def measure(folder, size, runs):
    write_history(folder, size)
    full, empty = environment(folder), environment(folder, "empty")
    print(f"\n{size:,} sessions")
    print(
        "  import: {:.1f} s, {:.0f} MB".format(
            *timed(["companion", "import", folder / "plays.json"], full)
        )
    )
    print(
        "  first leaderboard: {:.2f} s, {:.0f} MB".format(
            *timed(["companion", "leaderboard", "--all"], full)
        )
    )
    completing = {**full, "_COMPANION_COMPLETE": "complete_bash"}
    cases = {
        "log": (["companion", "log", "Bob", "7"], full),
        "log, empty book": (["companion", "log", "Bob", "7"], empty),
        "watson add": (
            ["watson", "add", "--from", "2014-01-01 10:00", "--to", "2014-01-01 11:00", "game1"],
            full,
        ),
        "leaderboard --all": (["companion", "leaderboard", "--all"], full),
        "watson report --all": (["watson", "report", "--all", "--no-pager"], full),
        "rules GAME WORDS": (
            ["companion", "rules", "briscola", "what", "is", "the", "king", "worth"],
            full,
        ),
        "Tab, commands": (
            ["companion"],
            {**completing, "COMP_WORDS": "companion l", "COMP_CWORD": "1"},
        ),
        "Tab, games": (
            ["companion"],
            {**completing, "COMP_WORDS": "companion start p", "COMP_CWORD": "2"},
        ),
        "Tab, players": (
            ["companion"],
            {**completing, "COMP_WORDS": "companion start poo p", "COMP_CWORD": "3"},
        ),
        "Tab, ids": (
            ["companion"],
            {**completing, "COMP_WORDS": "companion show k", "COMP_CWORD": "2"},
        ),
        "Tab, entries": (
            ["companion"],
            {**completing, "COMP_WORDS": "companion log b", "COMP_CWORD": "2"},
        ),
    }
    for env in (full, empty):
        timed(["companion", "start", "poo", "Ann", "Bob", "Cy", "Di"], env)
    results = {name: [] for name in cases}
    for _ in range(runs):
        for name, (command, env) in cases.items():
            results[name].append(timed(command, env))
        for env in (full, empty):
            timed(["companion", "undo"], env)
    seconds = {name: median(taken for taken, _ in each) for name, each in results.items()}
    for name, each in results.items():
        print(
            f"  {name:<20} {seconds[name] * 1000:6.0f} ms {max(memory for _, memory in each):5.0f} MB"
        )
    for ours, theirs in (("log", "watson add"), ("leaderboard --all", "watson report --all")):
        print(f"  {ours} / {theirs}: {seconds[ours] / seconds[theirs]:.2f}x")
