"""Dice as people write them: `1D20 + 4`, `3d6x10`, `d%`, `d66`, `2d20kl1`, `4dF`, `d6!`."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple, TypeVar

from hexcrawl_tui.basics.errors import Refusal

MAX_DICE, MAX_SIDES, MAX_LENGTH, MAX_PARENTHESES = 1000, 1_000_000, 200, 20
MAX_OUTCOMES = 2_000_000  # The most combinations that are counted to work out odds.
MAX_EXPLOSIONS = 20  # of one die, so that its totals have an end

_SPELLINGS = str.maketrans("−–—×x÷", "---**/")
_TOKEN = re.compile(
    r"""\s*(?: (?P<number>\d*) \s?d\s? (?P<size>\d+|%|f) (?P<explodes>!)?
               (?: (?P<rule>kh|kl|k|dh|dl|d(?=\d)) (?P<chosen>\d*) )?
             | (?P<constant>\d+) | (?P<sign>[-+*/()]) )\s*""",
    re.VERBOSE,
)
_FUDGE_FACES = {"-": -1, "0": 0, "+": 1}
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv,
}  # fmt: skip
T = TypeVar("T")


class Stream:
    """Random numbers that are a pure function of a name, such as `(seed, "hex", "0304")`.

    Nothing has to be saved but the parts of the name, and one stream never disturbs another.
    A hash is used because `random.Random` is slow to seed and may change between Pythons.
    """

    __slots__ = ("_digest", "_pool")

    def __init__(self, *name: str | int) -> None:
        self._digest = ascii(name).encode()
        self._pool = 0

    def die(self, sides: int) -> int:
        if self._pool < 1 << 96:  # Enough left that no face is measurably favoured.
            import hashlib  # It loads OpenSSL, which a command that rolls nothing can do without.

            self._digest = hashlib.blake2b(self._digest).digest()
            self._pool = int.from_bytes(self._digest)
        self._pool, face = divmod(self._pool, sides)
        return face + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.die(len(items)) - 1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.die(1 << 30))


class TooManyDice(Refusal):
    """Dice that are well written, but past the limits."""


class _Pool(NamedTuple):
    """Several dice of one size, such as `4d6kh3`."""

    number: int
    sides: int
    keep: slice  # of the faces in rising order
    lowest: int = 1  # A Fudge die has three sides, from -1.
    explodes: bool = False  # On its highest face, a die is thrown again and added.

    def die(self, next_face: "_NextFace") -> int:
        """Give the value of one die, with its explosions."""
        value = face = next_face(self)
        for _ in range(MAX_EXPLOSIONS if self.explodes else 0):
            if face < self.sides:
                break
            face = next_face(self)
            value += face
        return value

    @property
    def highest(self) -> int:
        return self.sides * (MAX_EXPLOSIONS + 1) if self.explodes else self.lowest + self.sides - 1


class _Operation(NamedTuple):
    sign: str
    left: "_Node"
    right: "_Node"


_Node = int | _Pool | _Operation
_NextFace = Callable[[_Pool], int]
_ALL = slice(None)


class Dice:
    """A dice expression. It is totalled from faces, so real dice and the app's are alike."""

    def __init__(self, text: str, root: _Node) -> None:
        self.text, self._root = text, root
        pools = list(_pools(root))
        self.sides = tuple(pool.sides for pool in pools for _ in range(pool.number))
        self._fudge = any(pool.lowest < 0 for pool in pools)
        self._explodes = any(pool.explodes for pool in pools)
        self._is_sum = isinstance(root, _Pool) and root.keep == _ALL

    @staticmethod
    def flat(sides: int) -> "Dice":
        """Make one plain die. With 66 sides it is written `d66k1`, since `d66` is two dice."""
        return Dice("d66k1" if sides == 66 else f"d{sides}", _Pool(1, sides, _ALL))

    def throw(self, stream: Stream) -> tuple[int, ...]:
        """Throw the dice, and give their faces."""
        if not (self._fudge or self._explodes):
            return tuple(map(stream.die, self.sides))
        return self._faces(lambda pool: stream.die(pool.sides) + pool.lowest - 1)

    def _faces(self, next_face: _NextFace) -> tuple[int, ...]:
        """Take as many faces as the dice call for, which depends on how often they explode."""
        faces: list[int] = []

        def take(pool: _Pool) -> int:
            faces.append(next_face(pool))
            return faces[-1]

        _total(self._root, take)
        return tuple(faces)

    def total(self, faces: Sequence[int]) -> int:
        if self._is_sum:
            return sum(faces)
        left = iter(faces)
        return _total(self._root, lambda _: next(left))

    def roll(self, stream: Stream) -> int:
        """Throw the dice, and give their total."""
        return self.total(self.throw(stream))

    @cached_property
    def span(self) -> tuple[int, int]:
        """The lowest and the highest total."""
        return _span(self._root)

    @property
    def is_flat(self) -> bool:
        """Whether this is one die, which makes every total of its span equally likely."""
        return len(self.sides) == 1 and self.span[1] - self.span[0] + 1 == self.sides[0]

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total that can be thrown, in rising order."""
        unbroken = self.is_flat or _only_adds(self._root)
        return range(self.span[0], self.span[1] + 1) if unbroken else list(self.odds)

    @cached_property
    def odds(self) -> dict[int, float]:
        """The chance of each total."""
        return dict(sorted(_odds(self._root).items()))

    @cached_property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.odds.items())

    def can_give(self, total: int) -> bool:
        if not self.span[0] <= total <= self.span[1]:
            return False
        try:
            return total in self.totals
        except Refusal:  # There are too many to count, so the span has to do.
            return True

    def read(self, typed: str) -> tuple[int, ...]:
        """Read the faces of real dice, typed as `14` or `4,17`, or for Fudge dice as `+0-+`."""
        words = typed.replace(",", " ").replace("−", "-").split()
        if len(words) == 1 and (
            (self.text.endswith("d66") and len(self.sides) == 2)
            or (self._fudge and set(words[0]) <= set(_FUDGE_FACES))
        ):
            words = list(words[0])
        face_pattern = r"[-+]1?|\d{1,7}" if self._fudge else r"\d{1,7}"
        if not all(re.fullmatch(face_pattern, word) for word in words):
            raise Refusal(f'"{typed[:40]}" is not a throw of {self.text}. Type the faces.')
        if len(words) != len(self.sides) and not self._explodes:
            raise self._count_refusal(len(self.sides), len(words))
        left = iter(words)

        def next_face(pool: _Pool) -> int:
            if (word := next(left, None)) is None:
                raise Refusal(
                    f"{self.text} takes another face. Type each extra throw after its die."
                )
            return _face(word, pool)

        faces = self._faces(next_face)
        if len(faces) != len(words):
            raise self._count_refusal(len(faces), len(words))
        return faces

    def _count_refusal(self, wanted: int, given: int) -> Refusal:
        faces = "one face" if wanted == 1 else f"{wanted} faces"
        return Refusal(f"{self.text} takes {faces}, not {given}.")


def _face(word: str, pool: _Pool) -> int:
    if (word, pool.sides) in (("0", 10), ("00", 100), ("000", 1000)):
        return pool.sides
    face = _FUDGE_FACES[word] if word in _FUDGE_FACES else int(word)
    if not pool.lowest <= face < pool.lowest + pool.sides:
        raise Refusal(f"A d{'F' if pool.lowest < 0 else pool.sides} has no {face}.")
    return face


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Dice may be up to {MAX_LENGTH} characters long.")
    if text.count("(") > MAX_PARENTHESES:
        raise Refusal(f"Dice may have up to {MAX_PARENTHESES} pairs of parentheses.")
    normal = " ".join(text.lower().translate(_SPELLINGS).split())
    not_dice = Refusal(f'"{text}" is not dice. Write something like d20, 2d6+1 or 3d6x10.')
    tokens: list[_Node | str] = []
    at = 0
    while at < len(normal):
        if not (found := _TOKEN.match(normal, at)):
            raise not_dice
        if found["size"]:
            tokens.append(_pool(found))
        else:
            tokens.append(found["sign"] or int(found["constant"]))
        at = found.end()
    tokens.reverse()

    def operand() -> _Node:
        token = tokens.pop() if tokens else ""
        if not isinstance(token, str):
            return token
        if token in ("+", "-"):
            return _Operation(token, 0, operand())
        if token == "(":
            inner = chain()
            if tokens and tokens.pop() == ")":
                return inner
        raise not_dice

    def chain(signs: tuple[str, str] = ("+", "-")) -> _Node:
        def part() -> _Node:
            return chain(("*", "/")) if "+" in signs else operand()

        node = part()
        while tokens and tokens[-1] in signs:
            node = _Operation(str(tokens.pop()), node, part())
            if node.sign == "/" and prod(_span(node.right)) <= 0:
                raise Refusal(f'"{text}" could divide by zero.')
        return node

    root = chain()
    if tokens:
        raise not_dice
    dice = Dice(normal.replace(" ", "").replace("*", "x").replace("f", "F"), root)
    if len(dice.sides) > MAX_DICE:
        raise TooManyDice(f"At most {MAX_DICE} dice can be thrown at once.")
    return dice


@lru_cache(maxsize=512)
def is_dice(text: str) -> bool:
    try:
        parse_dice(text)
    except Refusal:
        return False
    return True


def _pool(written: re.Match[str]) -> _Node:
    number, size, rule = int(written["number"] or 1), written["size"], written["rule"]
    sides = {"%": 100, "f": 3}.get(size) or int(size)
    if not (0 < number <= MAX_DICE and 0 < sides <= MAX_SIDES):
        fault = TooManyDice if number and sides else Refusal
        raise fault(f"A throw is 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides.")
    if written["explodes"]:
        if rule or size in ("1", "66", "f"):
            raise Refusal(f"{written[0].strip()} cannot explode. Only plain dice do, as in 2d6!")
        return _Pool(number, sides, _ALL, explodes=True)
    lowest = -1 if size == "f" else 1
    if rule is None:
        d6 = _Pool(1, 6, _ALL)
        if (number, sides) == (1, 66):
            return _Operation("+", _Operation("*", d6, 10), d6)
        return _Pool(number, sides, _ALL, lowest)
    chosen = int(written["chosen"] or 1)
    kept = chosen if rule[0] == "k" else number - chosen
    if not 0 < kept <= number:
        raise Refusal(f"{number}d{sides} cannot keep {kept} of its dice.")
    return _Pool(number, sides, slice(kept) if rule in ("kl", "dh") else slice(-kept, None), lowest)


def _pools(node: _Node) -> Iterator[_Pool]:
    if isinstance(node, _Pool):
        yield node
    elif isinstance(node, _Operation):
        yield from _pools(node.left)
        yield from _pools(node.right)


def _only_adds(node: _Node) -> bool:
    if isinstance(node, _Operation):
        return node.sign in "+-" and _only_adds(node.left) and _only_adds(node.right)
    return isinstance(node, int) or not node.explodes  # A `d6!` never totals 6.


def _total(node: _Node, next_face: _NextFace) -> int:
    if isinstance(node, _Pool):
        if node.number == 1:
            return node.die(next_face)
        return sum(sorted([node.die(next_face) for _ in range(node.number)])[node.keep])
    if isinstance(node, _Operation):
        return _OPERATORS[node.sign](_total(node.left, next_face), _total(node.right, next_face))
    return node


def _span(node: _Node) -> tuple[int, int]:
    if isinstance(node, _Pool):
        kept = len(range(node.number)[node.keep])
        return kept * node.lowest, kept * node.highest
    if isinstance(node, _Operation):
        pairs = product(_span(node.left), _span(node.right))
        ends = [_OPERATORS[node.sign](*pair) for pair in pairs]
        return min(ends), max(ends)
    return node, node


def _odds(node: _Node) -> dict[int, float]:
    if isinstance(node, int):
        return {node: 1.0}
    if isinstance(node, _Operation):
        return _combine(node.sign, _odds(node.left), _odds(node.right))
    faces = range(node.lowest, node.highest + 1)
    if node.keep == _ALL:
        _require_countable((node.number - 1) * node.number * len(faces) ** 2 // 2 + len(faces))
        die = _exploding_odds(node) if node.explodes else dict.fromkeys(faces, 1 / node.sides)
        odds = die
        for _ in range(node.number - 1):
            odds = _combine("+", odds, die)
        return odds
    _require_countable(comb(node.sides + node.number - 1, node.number) * node.number * 4)
    odds = defaultdict(float)
    for throw in combinations_with_replacement(faces, node.number):
        orders = factorial(node.number) // prod(factorial(throw.count(face)) for face in set(throw))
        odds[sum(throw[node.keep])] += orders / node.sides**node.number
    return odds


def _exploding_odds(pool: _Pool) -> dict[int, float]:
    return {
        value: (1 / pool.sides) ** ((value - 1) // pool.sides + 1)
        for value in range(1, pool.highest + 1)
        if value % pool.sides or value == pool.highest
    }


def _combine(sign: str, left: dict[int, float], right: dict[int, float]) -> dict[int, float]:
    _require_countable(len(left) * len(right))
    odds: dict[int, float] = defaultdict(float)
    for (a, chance_a), (b, chance_b) in product(left.items(), right.items()):
        odds[_OPERATORS[sign](a, b)] += chance_a * chance_b
    return odds


def _require_countable(outcomes: int) -> None:
    if outcomes > MAX_OUTCOMES:
        raise Refusal("These dice have too many outcomes to work out their odds. Use fewer.")


# What was probably meant to change the roll, and so must not pass for a label.
_MORE_DICE = r"""(?ix)^(?![^\W\d]|["'“‘(])                          # a sign or a number
    | ^(?:x|[kd][hl]?|r[ro]?|keep|drop|reroll|explod(?:e|ing))(?![^\W\d])
    | [-+*/×÷−–—]\s*\d
    | \b(?:x|plus|minus|times)\s*\d
    | \b\d*d(?:\d|%|f\b)
    | \b(?:adv|dis|disadv|(?:dis)?advantage)\b"""


def parse_labelled(text: str) -> tuple[Dice, str]:
    """Read dice and their label, which may be empty. Anything after a `#` is a label."""
    written, marked, label = text.partition("#")
    if marked or is_dice(text):
        return parse_dice(written.strip()), label.strip()
    for space in reversed([*re.finditer(r"[:,]?\s+", text[:MAX_LENGTH])]):
        written, label = text[: space.start()], text[space.end() :].strip()
        if is_dice(written) and (dice := parse_dice(written)).sides:
            if re.search(_MORE_DICE, label):
                raise Refusal(
                    f'"{label[:40]}" would not be rolled. Put all the dice first, as in '
                    '"2d20kh1+4 perception", or put a # before the label.'
                )
            return dice, label
    return parse_dice(text), ""
