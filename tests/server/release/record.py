"""Pins a release: fills both databases with its program, and keeps them with its answers.

usage: scripts/with-postgres python3 tests/server/release/record.py PROGRAM DIRECTORY

release_test.cpp asks the present program the same questions. Never record a directory again.
"""

import json
import os
import pathlib
import subprocess
import sys
import urllib.error
import urllib.request

ROOT = pathlib.Path(__file__).parents[3]
EXAMPLES = ROOT / "examples"
ARCHIVE = (EXAMPLES / "archive.csv").read_text()
SUBMISSION = (EXAMPLES / "submission.txt").read_text()
WEEKLY = [row.split(",")[3] for row in ARCHIVE.splitlines()[1:]]
SUBMITTED = SUBMISSION.splitlines()[1:]
CLASSIC = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# Three more clues from its solution.
EASIER = "5346789..6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
LEDGER = (
    "title;author;source;published;level;puzzle\n"
    f'Café "du" matin;Équipe des jeux;Судоку;2023-11-05;hard;{CLASSIC}\n'
    f"=Reprint;;;;easy;{WEEKLY[1]}\n"
    f"Withdrawn;;;;;{SUBMITTED[0]}\n"
)
# Two clues dropped and two added, and no solution.
SIMILAR = "..4.79" + CLASSIC[6:]
YEARS = f"title,year,puzzle\nReprint,2020,{CLASSIC}\nMoved,{{}},{SUBMITTED[3]}\n"
MONTHS = f"title,Date,puzzle\nOriginal,March 1999,{CLASSIC}\nVague,spring,{WEEKLY[4]}\n"

# Each is safe to repeat, so all are asked again. A body that starts with @ names a file.
WRITES = [
    ("POST", "/v1/collections/archive/puzzles?source=Example", ARCHIVE),
    ("POST", "/v1/collections/a%2Fb%20%C3%A9/puzzles", LEDGER),
    ("POST", "/v1/collections/quick/puzzles?index=exact", SUBMITTED[2] + "\n"),
    ("POST", "/v1/puzzles", json.dumps({"grid": EASIER})),
    ("POST", "/v1/puzzles", json.dumps({"grid": "11" + "." * 79, "collection": "archive"})),
    ("POST", "/v1/puzzles?near=true", json.dumps({
        "grid": SUBMITTED[1], "title": "Nº 7", "author": "Puzzle Desk", "source": "Letters",
        "published": "2024-02-29", "collection": "inbox"})),
    ("POST", "/v1/collections/book/puzzles?published=2025", "@examples/rival-book.pdf"),
    ("POST", "/v1/collections/scan/puzzles?index=near", "@tests/data/books/scanned-page.jpg"),
    ("POST", "/v1/collections/dated/puzzles", YEARS.format(2024)),
    ("POST", "/v1/collections/dated/puzzles", MONTHS),
]
CHANGES = [
    ("POST", "/v1/collections/dated/puzzles?mode=update", YEARS.format(1999)),
    ("PATCH", "/v1/puzzles/2", json.dumps({"author": "Another Desk", "published": "2001-02-03"})),
    ("PATCH", "/v1/puzzles/2", json.dumps({"title": None, "details": {"level": "hard"}})),
    ("POST", "/v1/collections/gone/puzzles", SUBMISSION),
    ("DELETE", "/v1/collections/gone", ""),
    ("DELETE", "/v1/puzzles/8", ""),
]
READS = [("GET", target, "") for target in [
    "/v1/stats", "/v1/collections", "/v1/puzzles", "/v1/puzzles?limit=2",
    "/v1/puzzles?limit=2&cursor=2", "/v1/puzzles?author=Puzzle%20Desk&collection=inbox",
    "/v1/puzzles/6", "/v1/puzzles/8", "/v1/puzzles/2/duplicates?limit=1",
    "/v1/puzzles/6/duplicates?near=true", "/v1/puzzles/2/history", "/v1/puzzles?q=reprint",
    "/v1/collections/dated/imports"]] + [
    ("POST", "/v1/search?deep=true&collection=a%2Fb%20%C3%A9", json.dumps({"grid": SIMILAR})),
    ("POST", "/v1/search?near=true", json.dumps({"grid": SUBMITTED[3]})),
    ("POST", "/v1/search?exclude=archive", json.dumps({"grid": WEEKLY[1]})),
    ("POST", "/v1/check?near=true", SUBMISSION + CLASSIC + "\n" + EASIER + "\n" + CLASSIC + "\n"),
]


def send(url, method, target, body):
    data = (ROOT / body[1:]).read_bytes() if body.startswith("@") else body.encode()
    request = urllib.request.Request(url + target, data or None, method=method)
    try:
        answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    return answer.status, answer.read().decode()


def record(program, database, answers):
    server = subprocess.Popen([program, "serve", "--db", database, "--port", "0"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    url = server.stdout.readline().split()[-1]
    for request in WRITES + CHANGES:
        assert send(url, *request)[0] in (200, 201, 204), request
    with answers.open("w") as lines:
        for method, target, body in READS + WRITES + READS[:1]:
            status, answer = send(url, method, target, body)
            print(json.dumps({"method": method, "target": target, "body": body, "status": status,
                              "answer": json.loads(answer)}), file=lines)
    for format in "jsonl", "csv":
        export = subprocess.check_output([program, "export", "--db", database, "--format", format])
        answers.with_name(f"export.{format}").write_bytes(export)
    server.terminate()
    server.wait()


def main(program, directory):
    directory = pathlib.Path(directory)
    record(program, str(directory / "kopi.db"), directory / "sqlite-answers.jsonl")
    (directory / "kopi.db-lock").unlink()
    postgres = os.environ["KOPI_TEST_POSTGRES"]
    record(program, postgres, directory / "postgres-answers.jsonl")
    dump = subprocess.check_output(["pg_dump", "--no-owner", postgres], text=True)
    # Older clients do not know these commands of psql.
    kept = [line for line in dump.splitlines(True) if not line.startswith(("\\restrict", "\\unres"))]
    (directory / "postgres.sql").write_text("".join(kept))


main(*sys.argv[1:])
