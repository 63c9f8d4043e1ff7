"""Random campaign-like data, written as TOML in every style, and a model of a change."""

import copy
import itertools
import json

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex

KEYS = ["name", "text", "party", "mount", "house", "steps", "rows", "tables", "a b", "é.ü", "x-1"]
HEXES = {
    "0304": ["0304", "03.04", "3,4", "C4", "c4"],
    "0102": ["0102", "1,2", "A2"],
    "103.07": ["103.07", "103,7"],
}
TEXTS = [
    "", "fen", "it's", 'say "no"', "a # b", "]}, [{", "back\\slash\\", "沼地", "tab\there\x7f\x01",
    '[hexes."0304"]\nname = "x"\n', "\n[[party]]\n# not a comment", "'''", '""""', 'end"', "end'",
    "Reeds  stand taller than a rider. " * 5, "x" * 130 + " y", " lead\n  indented \n",
]  # fmt: skip


def canonical_key(path, key):
    if path == ("hexes",):
        try:
            return parse_hex(key)
        except Refusal:
            pass
    return key.lower()


def canonical(value, path=()):
    if isinstance(value, list):
        return [canonical(item, (*path, 0)) for item in value]
    if not isinstance(value, dict):
        return (type(value), value) if not isinstance(value, tuple) else value
    keys = [canonical_key(path, key) for key in value]
    assert len(set(keys)) == len(keys), f"a key is there twice: {list(value)}"
    return {k: canonical(v, (*path, k)) for k, v in zip(keys, value.values(), strict=True)}


def random_key(rng, path):
    return rng.choice(list(HEXES) if path == ("hexes",) else KEYS if path else [*KEYS, "hexes"])


def random_value(rng, path, room=3):
    kind = rng.random() if room > 0 else 1
    if kind < 0.35 or path == ("hexes",):
        return random_table(rng, path, room)
    if kind < 0.5:
        return [random_table(rng, (*path, 0), room) for _ in range(rng.randrange(4))]
    if kind < 0.62:
        return [random_value(rng, (*path, 0), room - 2) for _ in range(rng.randrange(6))]
    return rng.choice([rng.choice(TEXTS), rng.choice(TEXTS), rng.randint(-1, 2), kind < 0.8])


def random_table(rng, path, room):
    keys = [random_key(rng, path) for _ in range(rng.randrange(4) + 3 * (not path))]
    return {key: random_value(rng, (*path, key), room - 1) for key in keys}


def respelt(rng, path, key):
    if isinstance(key, int):
        return key
    return rng.choice(HEXES[key] if path == ("hexes",) else [key, key, key.upper()])


def varied(rng, value, path):
    """`value` with a few things added, dropped, changed and moved."""
    if isinstance(value, dict):
        table = {k: varied(rng, v, (*path, k)) for k, v in value.items() if rng.random() < 0.8}
        return random_table(rng, path, 1) | table if path else table
    if isinstance(value, list):
        items = [varied(rng, item, (*path, 0)) for item in value if rng.random() < 0.8]
        for _ in range(rng.randrange(3)):
            new = random_table(rng, (*path, 0), 1) if rng.random() < 0.8 else rng.choice(TEXTS)
            items.insert(rng.randint(0, len(items)), new)
        return items[::-1] if rng.random() < 0.1 else items
    return value if rng.random() < 0.7 else random_value(rng, path, 0)


def random_change(rng, data):
    """A canonical path and a value."""
    path, here = (), data
    while isinstance(here, dict | list) and (not path or rng.random() < 0.7):
        if not here or rng.random() < 0.25:
            key = len(here) if isinstance(here, list) else random_key(rng, path)
            if isinstance(here, list) or key not in here:
                path = (*path, key)
                while rng.random() < 0.25:
                    path = (*path, random_key(rng, path))
                return path, random_value(rng, path, 2)
        else:
            key = rng.randrange(len(here)) if isinstance(here, list) else rng.choice(list(here))
        path, here = (*path, key), here[key]
    return path, rng.choice([None, varied(rng, here, path), random_value(rng, path, 2)])


def changed(data, path, value):
    data = here = copy.deepcopy(data)
    for key in path[:-1]:
        if isinstance(here, list) and key == len(here):
            here.append({})
        here = here[key] if isinstance(here, list) else here.setdefault(key, {})
    if value is None:
        del here[path[-1]]
    elif isinstance(here, list) and path[-1] == len(here):
        here.append(value)
    else:
        here[path[-1]] = value
    return data


class Writer:
    """Writes data in a random style. `comments` says which value each comment lies inside."""

    def __init__(self, rng):
        self.rng, self.comments, self.numbers = rng, {}, itertools.count()

    def comment(self, path, chance=0.3):
        if self.rng.random() > chance:
            return ""
        text = f"# <{next(self.numbers)}> " + self.rng.choice(["", "it's [x]", '"', "a, b = {"])
        self.comments[text.strip()] = path
        return " " + text

    def key(self, path, key):
        key = respelt(self.rng, path, key)
        bare = key.isascii() and key.replace("-", "").isalnum()
        return self.rng.choice([key] * 3 * bare + [json.dumps(key), f"'{key}'"])

    def string(self, text):
        escaped = json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
        ways = [escaped, '"""\n' + "\n".join(json.dumps(x)[1:-1] for x in text.split("\n")) + '"""']
        if text.replace("\n", "").isprintable() and "'''" not in text:
            ways += [f"'''\n{text}'''"] + [f"'{text}'"] * ("'" not in text and "\n" not in text)
        return self.rng.choice(ways)

    def value(self, path, value):
        rng = self.rng
        if isinstance(value, dict):
            pairs = [f"{key}={self.value(*rest)}" for key, *rest in self.dotted(path, value)]
            space = rng.choice(["", " "])
            return "{" + space + f",{space}".join(pairs) + space + "}"
        if not isinstance(value, list):
            return self.string(value) if isinstance(value, str) else json.dumps(value)
        wrap = rng.choice([0, 0.4, 1])

        def gap(chance=wrap):
            if rng.random() >= chance:
                return rng.choice(["", " "])
            return "".join(self.comment(path) + "\n  " for _ in range(rng.choice([1, 1, 2])))

        items = [gap() + self.value((*path, i), v) + gap(wrap / 9) for i, v in enumerate(value)]
        return "[" + ",".join(items) + "," * (bool(items) and rng.random() < 0.5) + gap() + "]"

    def dotted(self, path, table, headed=None, names=()):
        """Keys with their paths and values. What is to have a header is put in `headed`."""
        prefix = []
        for name, value in table.items():
            key, place, style = self.key(path, name), (*path, name), self.rng.random()
            tables = value and isinstance(value, list) and all(type(v) is dict for v in value)
            if headed is not None and style < 0.55 and (tables or isinstance(value, dict)):
                headed.append((place, (*names, key), value))
            elif isinstance(value, dict) and value and style < 0.8:
                dot = self.rng.choice([".", " . "])
                inner = self.dotted(place, value, headed, (*names, key))
                prefix += [(key + dot + rest, *more) for rest, *more in inner]
            else:
                prefix.append((key, place, value))
        return prefix

    def blocks(self, path, names, table):
        rng, headed = self.rng, []
        margin = rng.choice(["", "", "  "])
        lines = [
            f"{self.above(path)}{margin}{key} = {self.value(place, value)}{self.comment(path)}\n"
            for key, place, value in self.dotted(path, table, headed, names)
        ]
        rng.shuffle(lines)
        own = ["".join(lines)]
        if path:
            item = isinstance(path[-1], int)
            title = rng.choice(["{}", " {} "]).format(".".join(names))
            title = f"[[{title}]]" if item else f"[{title}]"
            own = [f"{self.above(())}{margin}{title}{self.comment(path)}\n{own[0]}"]
            if not item and not lines and headed and rng.random() < 0.7:
                self.comments = {c: p for c, p in self.comments.items() if c not in own[0]}
                own = []
        groups = []
        for place, below, value in headed:
            items = enumerate(value) if isinstance(value, list) else [(None, value)]
            places = [(place if i is None else (*place, i), item) for i, item in items]
            groups.append([b for at, item in places for b in self.blocks(at, below, item)])
        while groups := [group for group in groups if group]:  # Tables need not be kept together.
            own.append(rng.choice([groups[0], *groups]).pop(0))
        return own

    def above(self, path):
        comment = self.comment(path)
        return self.rng.choice(["", "\n"]) + (comment.lstrip() + "\n" if comment else "")

    def document(self, data):
        text = "".join(self.blocks((), (), data)) + self.above(())
        return text.rstrip("\n") if self.rng.random() < 0.2 else text
