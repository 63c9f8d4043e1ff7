"""What Git, sync services and editors do to a campaign's files."""

import json

from hexcrawl_tui.files.saves.records import SAVED_FILES


def read_files(folder):
    return {name: (folder / name).read_bytes() for name in SAVED_FILES if (folder / name).exists()}


def text_of(data):
    wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    return data.decode("utf-16" if wide else "utf-8-sig")


def spaced(text):
    """As a JSON tool would write each line."""

    def line_of(line):
        try:
            return json.dumps(json.loads(line), sort_keys=True) if line[:1] == "{" else line
        except ValueError:
            return line

    return "\n".join(map(line_of, text.splitlines()))


RESAVINGS = {
    "CRLF": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\r\n", "\n").replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: (text + "\n\n").encode(),
    "reformatted": lambda text: spaced(text).encode(),
}


def resave(path, how):
    path.write_bytes(RESAVINGS[how](text_of(path.read_bytes())))


def conflict(ours, theirs):
    """Two versions of a file as Git leaves them when it cannot merge."""
    ours, theirs = (text_of(data).rstrip().splitlines() for data in (ours, theirs))
    shared = 0
    while shared < min(len(ours), len(theirs)) and ours[shared] == theirs[shared]:
        shared += 1
    lines = [*ours[:shared], "<<<<<<< HEAD", *ours[shared:], "=======", *theirs[shared:]]
    return "\n".join([*lines, ">>>>>>> laptop", ""]).encode()


def records(folder):
    """Every line of the `.jsonl` files that can be read."""
    found = set()
    for path in folder.glob("*.jsonl"):
        for line in text_of(path.read_bytes()).splitlines():
            try:
                found.add((path.name, json.dumps(json.loads(line), sort_keys=True)))
            except ValueError:
                continue
    return found
