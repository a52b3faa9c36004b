"""What a release stores, exports and answers in JSON for a script.

`python -m tests.promises.recording SCRIPT` prints it for the installed release. `release-1.json` is
that of commit a3dac50 for `script.txt`, `release-2.json` that of 9ad2e25 for `script-2.txt`, and
`release-3.json` that of a85f60d for `script-3.txt`. They are never edited.
"""

import json
import re
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

SCRIPT = Path(__file__).with_name("script.txt")
# Prose may change, and so may what depends on the clock, the folder or the rating library.
UNPROMISED = {"reason", "text", "notes", "summary", "meaning", "at", "kept", "rating"}
RANDOM_UID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")
STORED = {
    "change": "SELECT partie_id, number, action, position, label, data FROM change ORDER BY 1, 2",
    "player": "SELECT id, name, merged_into FROM player ORDER BY 1",
    "source": "SELECT partie_id, identity, players, hands, stop FROM source ORDER BY 1",
    "result": "SELECT partie_id, game, date, state, how, hands_played FROM result ORDER BY 1",
    "side": "SELECT partie_id, side, score, needs, place, won, deficit FROM side ORDER BY 1, 2",
    "seat": "SELECT partie_id, seat, side, player_id FROM seat ORDER BY 1, 2",
    "hand": "SELECT partie_id, side, hand, points, score FROM hand ORDER BY 1, 2, 3",
    "feat": "SELECT partie_id, seat, kind, times FROM feat ORDER BY 1, 2, 3",
}
STORED_SINCE_THE_THIRD = {
    "part": "SELECT partie_id, number, depth, data FROM part ORDER BY 1, 2",
    "night": "SELECT id, game, date, note, ended FROM night ORDER BY 1",
    "drawn": "SELECT partie_id, night_id, round, table_number FROM drawn ORDER BY 1",
    "present": "SELECT night_id, player_id FROM present ORDER BY 1, 2",
    "sat_out": "SELECT night_id, round, player_id FROM sat_out ORDER BY 1, 2, 3",
}


def record(run, script=SCRIPT):
    """`run(words, stdin)` gives a command's exit code and output, on `scores.db` in this folder."""
    recording = {}
    for number, line in enumerate(script.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("<"):
            name, *rows = line[2:].split(" | ")
            Path(name).write_text("\n".join(rows), encoding="utf-8")
        elif line and not line.startswith("#"):
            recording[f"{number}: {line}"] = _answer(run, line)
    tables = STORED | (STORED_SINCE_THE_THIRD if script.name == "script-3.txt" else {})
    with closing(sqlite3.connect("scores.db")) as file:
        return recording | {
            name: list(map(list, file.execute(sql))) for name, sql in tables.items()
        }


def _answer(run, line):
    if line.startswith("|"):
        code, out = run(["play"], line[2:].replace(" | ", "\n"))
    elif line.startswith("export"):
        code, out = run(shlex.split(line), "")
    else:
        code, out = run([*shlex.split(line.removeprefix("!")), "--json"], "")
    assert code == line.startswith("!"), line
    if line.startswith("export") and " -o " not in line:
        return RANDOM_UID.sub("UID", out)
    return json.loads(out, object_hook=_promised) if out.startswith(("{", "[")) else None


def _promised(keys):
    kept = {key: value for key, value in keys.items() if key not in UNPROMISED}
    return kept | {"warning": bool(kept["warning"])} if "warning" in kept else kept


def _run_installed(words, stdin):
    command = [sys.executable, "-m", "scorekeeper", "--db", "scores.db", *words]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True)
    return done.returncode, done.stdout.decode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        steps = record(_run_installed, SCRIPT.with_name(sys.argv[1])).items()
    lines = (json.dumps(dict([step]), ensure_ascii=False)[1:-1] for step in steps)
    print("{", ",\n".join(lines), "}", sep="\n")
