"""Dice as people write them: `1D20 + 4`, `3d6x10`, `d%`, `d66`, `2d20kl1`, `(2d4+1)*5`."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from hexcrawl_tui.dice.stream import Stream
from hexcrawl_tui.errors import Refusal

MAX_DICE, MAX_SIDES, MAX_LENGTH, MAX_PARENTHESES = 1000, 1_000_000, 200, 20
MAX_OUTCOMES = 2_000_000  # The most combinations that are counted to work out odds.

_SPELLINGS = str.maketrans("−–—×x÷", "---**/")
_TOKEN = re.compile(r"\s*(?:(\d*) ?d ?(\d+|%)(?:(kh|kl|k|dh|dl)(\d*))?|(\d+)|([-+*/()]))\s*")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv,
}  # fmt: skip


class TooManyDice(Refusal):
    """Dice that are well written, but past the limits."""


class _Pool(NamedTuple):
    number: int
    sides: int
    keep: slice  # of the faces in rising order


class _Sum(NamedTuple):
    sign: str
    left: "_Node"
    right: "_Node"


_Node = int | _Pool | _Sum
_ALL = slice(None)


class Dice:
    """An expression. It is totalled from faces, so real dice and the app's are treated alike."""

    def __init__(self, text: str, root: _Node) -> None:
        self.text, self._root = text, root
        self.sides = tuple(_sides(root))

    @staticmethod
    def flat(sides: int) -> "Dice":
        """One plain die, even of 66 sides."""
        return Dice(f"d{sides}", _Pool(1, sides, _ALL))

    def throw(self, stream: Stream) -> tuple[int, ...]:
        return tuple(map(stream.die, self.sides))

    def total(self, faces: Sequence[int]) -> int:
        return _total(self._root, iter(faces))

    def roll(self, stream: Stream) -> int:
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

    def read(self, typed: str) -> tuple[int, ...]:
        """The faces of real dice, typed as `14` or `4,17`."""
        words = typed.replace(",", " ").split()
        if self.text.endswith("d66") and len(words) == 1 and len(self.sides) == 2:
            words = list(words[0])
        if not all(word.isdecimal() and len(word) < 8 for word in words):
            raise Refusal(f'"{typed[:40]}" is not a throw of {self.text}. Type the faces.')
        if len(words) != len(self.sides):
            wanted = "one face" if len(self.sides) == 1 else f"{len(self.sides)} faces"
            raise Refusal(f"{self.text} takes {wanted}, not {len(words)}.")
        faces = []
        for word, sides in zip(words, self.sides, strict=True):
            face = sides if (word, sides) in (("0", 10), ("00", 100)) else int(word)
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} has no {face}.")
            faces.append(face)
        return tuple(faces)


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Dice may be up to {MAX_LENGTH} characters long.")
    if text.count("(") > MAX_PARENTHESES:
        raise Refusal(f"Dice may have up to {MAX_PARENTHESES} pairs of parentheses.")
    plain = " ".join(text.lower().translate(_SPELLINGS).split())
    wrong = Refusal(f'"{text}" is not dice. Write something like d20, 2d6+1 or 3d6x10.')
    tokens: list[_Node | str] = []
    at = 0
    while at < len(plain):
        if not (found := _TOKEN.match(plain, at)):
            raise wrong
        tokens.append(found[6] or (int(found[5]) if found[5] else _pool(*found.groups()[:4])))
        at = found.end()
    tokens.reverse()

    def operand() -> _Node:
        token = tokens.pop() if tokens else ""
        if not isinstance(token, str):
            return token
        if token in ("+", "-"):
            return _Sum(token, 0, operand())
        if token == "(":
            inner = chain()
            if tokens and tokens.pop() == ")":
                return inner
        raise wrong

    def chain(signs: tuple[str, str] = ("+", "-")) -> _Node:
        def part() -> _Node:
            return chain(("*", "/")) if "+" in signs else operand()

        node = part()
        while tokens and tokens[-1] in signs:
            node = _Sum(str(tokens.pop()), node, part())
            if node.sign == "/" and prod(_span(node.right)) <= 0:
                raise Refusal(f'"{text}" could divide by zero.')
        return node

    root = chain()
    if tokens:
        raise wrong
    dice = Dice(plain.replace(" ", "").replace("*", "x"), root)
    if len(dice.sides) > MAX_DICE:
        raise TooManyDice(f"At most {MAX_DICE} dice can be thrown at once.")
    return dice


def is_dice(text: str) -> bool:
    try:
        parse_dice(text)
    except Refusal:
        return False
    return True


def _pool(many: str, size: str, rule: str | None, some: str | None) -> _Node:
    number, sides, chosen = int(many or 1), 100 if size == "%" else int(size), int(some or 1)
    if not (0 < number <= MAX_DICE and 0 < sides <= MAX_SIDES):
        fault = TooManyDice if number and sides else Refusal
        raise fault(f"A throw is 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides.")
    if rule is None:
        d6 = _Pool(1, 6, _ALL)
        if (number, sides) == (1, 66):
            return _Sum("+", _Sum("*", d6, 10), d6)
        return _Pool(number, sides, _ALL)
    kept = chosen if rule[0] == "k" else number - chosen
    if not 0 < kept <= number:
        raise Refusal(f"{number}d{sides} cannot keep {kept} of its dice.")
    return _Pool(number, sides, slice(kept) if rule in ("kl", "dh") else slice(-kept, None))


def _sides(node: _Node) -> Iterator[int]:
    if isinstance(node, _Pool):
        yield from [node.sides] * node.number
    elif isinstance(node, _Sum):
        yield from _sides(node.left)
        yield from _sides(node.right)


def _only_adds(node: _Node) -> bool:
    if isinstance(node, _Sum):
        return node.sign in "+-" and _only_adds(node.left) and _only_adds(node.right)
    return True


def _total(node: _Node, faces: Iterator[int]) -> int:
    if isinstance(node, _Pool):
        if node.number == 1:
            return next(faces)
        return sum(sorted([next(faces) for _ in range(node.number)])[node.keep])
    if isinstance(node, _Sum):
        return _OPERATORS[node.sign](_total(node.left, faces), _total(node.right, faces))
    return node


def _span(node: _Node) -> tuple[int, int]:
    if isinstance(node, _Pool):
        kept = len(range(node.number)[node.keep])
        return kept, kept * node.sides
    if isinstance(node, _Sum):
        ends = [
            _OPERATORS[node.sign](*pair) for pair in product(_span(node.left), _span(node.right))
        ]
        return min(ends), max(ends)
    return node, node


def _odds(node: _Node) -> dict[int, float]:
    if isinstance(node, int):
        return {node: 1.0}
    if isinstance(node, _Sum):
        return _combine(node.sign, _odds(node.left), _odds(node.right))
    faces = range(1, node.sides + 1)
    if node.keep == _ALL:
        _countable((node.number - 1) * node.number * node.sides**2 // 2)
        odds = die = dict.fromkeys(faces, 1 / node.sides)
        for _ in range(node.number - 1):
            odds = _combine("+", odds, die)
        return odds
    _countable(comb(node.sides + node.number - 1, node.number) * node.number * 4)
    odds = defaultdict(float)
    for throw in combinations_with_replacement(faces, node.number):
        orders = factorial(node.number) // prod(factorial(throw.count(face)) for face in set(throw))
        odds[sum(throw[node.keep])] += orders / node.sides**node.number
    return odds


def _combine(sign: str, left: dict[int, float], right: dict[int, float]) -> dict[int, float]:
    _countable(len(left) * len(right))
    odds: dict[int, float] = defaultdict(float)
    for (a, chance_a), (b, chance_b) in product(left.items(), right.items()):
        odds[_OPERATORS[sign](a, b)] += chance_a * chance_b
    return odds


def _countable(outcomes: int) -> None:
    if outcomes > MAX_OUTCOMES:
        raise Refusal("These dice have too many outcomes to work out their odds. Use fewer.")
