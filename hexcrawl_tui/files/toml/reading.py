"""Parses TOML, with errors that a user can act on."""

import re
from typing import Any

import rtoml

from hexcrawl_tui.basics.errors import FileProblems, Problem

TomlTable = dict[str, Any]  # as parsed, before its shape has been checked
CONFLICT_MARK = re.compile(r"^<{7} .*^={7}\s.*^>{7} ", re.MULTILINE | re.DOTALL)
_POSITION = re.compile(r"line (\d+),? column \d+")
_BARE_HEX = re.compile(r"[=\[,]\s*(0\d+(?:\.\d+)?)\s*(?:[,\]}#]|$)")


def parse_toml(text: str, file: str) -> TomlTable:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    try:
        return rtoml.loads(text)
    except (rtoml.TomlParsingError, ValueError) as error:
        raise FileProblems(_syntax_problem(str(error), text, file)) from None


def _syntax_problem(error: str, text: str, file: str) -> Problem:
    position = _POSITION.search(error)
    number = int(position[1]) if position else 0
    line = "".join(text.split("\n")[number - 1 : number]).partition("\r")[0].strip()
    causes = [part for part in error.splitlines() if not re.match(r"TOML parse|[\s\d]*\|", part)]
    cause = re.sub(r" at line \d+ column \d+", "", ", ".join(causes))[:200]
    if CONFLICT_MARK.search(text):
        mend = "it holds a Git conflict. Keep one side, and delete the <<<<, ==== and >>>> lines."
    elif bare := _BARE_HEX.search(line):
        mend = f'{bare[1]} needs quotes. Write "{bare[1]}".'
    elif re.search("[“”‘’]", line.partition('"')[0]):
        mend = 'it has curly quotes. Write straight ones: "like this".'
    elif "\0" in text or "\r" in text:
        mend = "it is not plain UTF-8 text with ordinary line ends. Save it as that."
    elif "\xa0" in line.partition('"')[0]:
        mend = "it has a no-break space, as web pages do. Type its spaces again."
    elif "duplicate" in cause or "redefin" in cause:
        mend = f"{cause}. Keep one of the two, or merge them."
    else:
        mend = f"this is not valid TOML ({cause}). Check its quotes, commas and brackets."
    return Problem(file, f"line {number}, `{line[:60]}`" if number else "", mend)
