"""Finds the GM's notes in a pasted key, however its author has marked them."""

import re

_GM = r"G\.?M\.?|D\.?M\.?|(?:game|dungeon) ?master"
_HIDDEN = r"notes?|secrets?|spoilers?"
_OTHER = r"referee|judge|keeper|warden|hidden|truth|private"  # Any of them may be a place's name.
_DETAIL = rf"(?:['’]s?)?[\s-](?:{_HIDDEN}|(?:eyes )?only|info(?:rmation)?)"
_SURE = rf"(?:{_GM}|{_OTHER})(?:{_DETAIL})+|{_GM}|{_HIDDEN}"
_FOR = rf"(?:(?:{_HIDDEN}) )?(?:for|to) (?:the )?(?={_GM}|{_OTHER})"
_STYLE = r"[*_`=~]{0,4}"  # Markdown's
_END = rf"{_STYLE}(?: ?\([^()\n]{{0,20}}\))?{_STYLE} ?[:：]{_STYLE}"
_DASH = rf"{_STYLE} ?[–—]| -+ |(?<=only),"
_BEFORE = r"(?:(?:^|(?<=\n))[>#•+ -]+|(?<=\s)[–—-]+ )?"  # a quotation's, list's or heading's mark
_ANY = rf"(?:{_FOR})?(?:{_SURE}|{_OTHER})"
_MARK = re.compile(
    "|".join(
        (
            rf"{_STYLE}(?P<bracket>[(\[{{（])\s?{_STYLE}{_ANY}(?:{_END}|{_DASH})",
            rf"{_BEFORE}{_STYLE}[(\[]!?{_STYLE}{_ANY}{_STYLE}[)\]][+-]?{_STYLE}[:：]?",  # [GM only]
            r"(?P<fence>%%|\|\||<!--)",
            rf"{_BEFORE}(?<![^\W_]){_STYLE}(?:{_FOR}(?:{_SURE}|{_OTHER})|{_SURE}){_END}",
            rf"{_BEFORE}(?<![^\W_]){_STYLE}(?:{_GM})(?:{_DETAIL})*{_STYLE} (?:[–—]|-+ )",
            rf"(?:(?<=[.!?;] )|(?<=\n)[>#•+ -]*){_STYLE}(?:{_OTHER}){_END}",
            rf"(?<=\n)[>#•+ -]*{_STYLE}(?:{_SURE}){_STYLE}(?=\n)",  # a heading
            rf"(?:(?<=[.!?] )|(?<=\n))[*_]+(?:{_SURE})\.?[*_]+\.?",  # **GM note.**
        )
    ),
    re.IGNORECASE,
)
_CLOSING = {"(": ")", "[": "]", "{": "}", "（": "）", "%%": "%%", "||": "||", "<!--": "-->"}


def split_note(text: str) -> tuple[str, str]:
    """Split a text into what is read aloud and the GM's note.

    A note in brackets or a comment ends with them. Any other runs to the end of the text.
    """
    read_aloud, notes = "", []
    text = re.sub(r"[^\S\n]+", " ", text)  # Books and web pages have tabs and no-break spaces.
    while mark := _MARK.search(text):
        read_aloud, rest = read_aloud + text[: mark.start()].rstrip(" "), text[mark.end() :]
        if mark["fence"]:
            note, _, text = rest.partition(_CLOSING[mark["fence"]])
        elif mark["bracket"]:
            end = _bracket_end(rest, mark["bracket"])
            note, text = rest[:end], rest[end + 1 :].lstrip("*_")
        else:
            note, text = rest, ""
        notes.append(re.sub(r"(?m)^> ?", "", note).strip())
    return read_aloud + text, "\n\n".join(notes)


def _bracket_end(text: str, opening: str) -> int:
    """Find where a bracket that opened before `text` closes.

    Of several that could, as in `1) x 2) y)`, it is the last, and with none it is the text's end,
    so that no part of a note is read aloud.
    """
    end, depth = len(text), 0
    for at, character in enumerate(text):
        if character == opening:
            depth += 1
        elif character == _CLOSING[opening] and depth:
            depth -= 1
        elif character == _CLOSING[opening]:
            end = at
    return end
