"""Built-ins that call back into the code, or draw more than once, written in Python.

They are lowered and run on the machine like the user's code, so they are kept as text. A dot in a
known name is written as two underscores.
"""

import ast
import re

_SOURCE = """
def _drain(values):
    return [value for value in values]

def _with_list(function, place, arguments, keywords):
    arguments[place] = _drain(arguments[place])
    return function(*arguments, **keywords)

def _append_each(box, values):
    for value in values:
        box.append(value)

def _extended(box, values):
    box.extend(values)
    return box

def _contains(values, wanted):
    for value in values:
        if value == wanted:
            return True
    return False

def _by_index(values):
    index = 0
    while True:
        try:
            value = values[index]
        except IndexError:
            return
        yield value
        index += 1

def _by_next(source):
    try:
        return source.__next__()
    except StopIteration:
        return _DONE

def _initialised(instance, initialise, arguments, keywords):
    if initialise(instance, *arguments, **keywords) is not None:
        raise TypeError
    return instance

def _record(instance, arguments, keywords):
    used = 0
    for name in instance.__fields__:
        has_default, value, factory, is_argument = _field(instance, name)
        if is_argument and used < len(arguments):
            value = arguments[used]
            used += 1
        elif is_argument and name in keywords:
            value = keywords.pop(name)
        elif factory is not None:
            value = factory()
        elif not has_default:
            if is_argument:
                raise TypeError
            continue
        _set(instance, name, value)
    if keywords or used < len(arguments):
        raise TypeError
    if _has(instance, "__post_init__"):
        instance.__post_init__()
    return instance

def _list_class():
    class List:
        __list__ = True
        def __init__(self, values=()): self.__items__[:] = values
        def __len__(self): return len(self.__items__)
        def __iter__(self): return iter(self.__items__)
        def __getitem__(self, index): return self.__items__[index]
        def __setitem__(self, index, value): self.__items__[index] = value
        def __eq__(self, other): return _refuse("a comparison of a subclass of list")
        def append(self, value): self.__items__.append(value)
        def extend(self, values): self.__items__.extend(values)
        def insert(self, index, value): self.__items__.insert(index, value)
        def pop(self, index=-1): return self.__items__.pop(index)
        def remove(self, value): self.__items__.remove(value)
        def clear(self): self.__items__.clear()
    return List

def _number(digits):
    number = 0
    for digit in digits:
        number = number * 256 + digit
    return number

def _order(result, deck):
    iterables = ("list", "tuple", "deque", "array", "generator", "iterator", "range", "view", "set")
    if _kind(result) in iterables or _has(result, "__iter__"):
        order = _drain(result) if _kind(result) != "list" else result
        if not order or any(_kind(card) != "NoneType" for card in order):
            return order
    elif _kind(result) in ("bytes", "Foreign", "Unknown", "Symbol"):
        if not _is_scalar(result):
            _refuse("a result that may be the order")
    return deck if _kind(deck) == "list" else _drain(deck)

def next(source, *default):
    if _is_hidden(source):
        return source
    value = _next(source)
    if not _is_done(value):
        return value
    if default:
        return default[0]
    raise StopIteration

def getattr(owner, name, *default):
    try:
        return _attribute(owner, name)
    except AttributeError:
        if default:
            return default[0]
        raise

def hasattr(owner, name):
    return not _is_done(getattr(owner, name, _DONE))

def divmod(a, b):
    remainder = a % b
    return a // b, remainder

def any(values):
    for value in values:
        if value:
            return True
    return False

def all(values):
    for value in values:
        if not value:
            return False
    return True

def sum(values, start=0):
    values = list(_any_order(values))
    if any([_kind(value) == "float" for value in values]):
        return _sum(values, start)  # Python's own, which from 3.12 on corrects its rounding
    for value in values:
        start = start + value
    return start

def _best(name, values, key, default):
    values = _any_order(values[0]) if len(values) == 1 else values
    if key is None:
        values = list(values)
        best = _extreme(name, values)
        if not _is_done(best):
            return best
    best = rank = _DONE
    for value in values:
        other = value if key is None else key(value)
        if _is_done(best) or (other < rank if name == "<" else other > rank):
            best, rank = value, other
    if _is_done(best) and not default:
        raise ValueError
    return default["default"] if _is_done(best) else best

def min(*values, key=None, **default):
    return _best("<", values, key, default)

def max(*values, key=None, **default):
    return _best(">", values, key, default)

def sorted(values, key=None, reverse=False):
    values = list(_any_order(values) if key is None else values)
    if _kind(key) != "comparison":
        keys = values if key is None else [key(value) for value in values]
        return _sorted(values, keys, reverse)
    if reverse:
        values.reverse()
    function = _comparison(key)
    result = _sorted_by(values, function)
    answers = []
    while result is None:
        found = _sort_so_far(len(values), answers)
        if _kind(found) == "list":
            result = [values[place] for place in found]
        else:
            answers.append(True if function(values[found[0]], values[found[1]]) < 0 else False)
    return result[::-1] if reverse else result

def list__sort(box, *, key=None, reverse=False):
    values = box[:]
    box.clear()
    values = sorted(values, key, reverse)
    if box:
        raise ValueError
    box[:] = values

def enumerate(values, start=0):
    return _counted(iter(values), start)

def _counted(source, index):
    for value in source:
        yield index, value
        index += 1

def zip(*values, strict=False):
    return _zipped([iter(value) for value in values], strict)

def _zipped(sources, strict):
    while sources:
        row = []
        for source in sources:
            value = _next(source)
            if _is_done(value):
                if strict and (row or not all([_is_done(_next(s)) for s in sources[1:]])):
                    raise ValueError
                return
            row.append(value)
        yield tuple(row)

def map(function, *values):
    return _mapped(function, zip(*values))

def _mapped(function, rows):
    for row in rows:
        try:
            value = function(*row)
        except StopIteration:
            return
        yield value

def filter(function, values):
    return (value for value in values if (value if function is None else function(value)))

def functools__reduce(function, values, *first):
    source = iter(values)
    value = first[0] if first else next(source)
    for other in source:
        value = function(value, other)
    return value

def functools__wraps(wrapped):
    return lambda function: function

def functools__total_ordering(owner):
    return owner

def operator__itemgetter(index):
    return lambda value: value[index]

def operator__attrgetter(name):
    return lambda value: getattr(value, name)

def dict__fromkeys(keys, value=None):
    return {key: value for key in keys}

def _bisected(a, x, lo, hi, is_left):
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        if (not a[middle] < x) if is_left else x < a[middle]:
            hi = middle
        else:
            lo = middle + 1
    return lo

def bisect__bisect(a, x, lo=0, hi=None):
    return _bisected(a, x, lo, hi, False)

def bisect__bisect_right(a, x, lo=0, hi=None):
    return _bisected(a, x, lo, hi, False)

def bisect__bisect_left(a, x, lo=0, hi=None):
    return _bisected(a, x, lo, hi, True)

def bisect__insort(box, value):
    box.insert(bisect__bisect(box, value), value)

def itertools__count(start=0, step=1):
    while True:
        yield start
        start = start + step

def itertools__repeat(value, times=None):
    for _ in itertools__count() if times is None else range(times):
        yield value

def itertools__cycle(values):
    return _cycled(iter(values), [])

def _cycled(source, seen):
    for value in source:
        yield value
        seen.append(value)
    while seen:
        yield from seen

def itertools__chain(*values):
    return itertools__chain__from_iterable(values)

def itertools__chain__from_iterable(values):
    return (value for part in values for value in part)

def itertools__starmap(function, rows):
    return (function(*row) for row in rows)

def itertools__islice(values, *ends):
    if len(ends) > 2 or ends[-1] is None or ends[0] > ends[-1]:
        _refuse("this islice")
    start = ends[0] if len(ends) == 2 else 0
    return (value for index, value in zip(range(ends[-1]), values) if index >= start)

def itertools__accumulate(values, function=None):
    total = _DONE
    for value in values:
        if not _is_done(total):
            value = total + value if function is None else function(total, value)
        total = value
        yield total

def itertools__product(*values, repeat=1):
    rows = [()]
    for pool in [list(value) for value in values] * repeat:
        rows = [row + (value,) for row in rows for value in pool]
    return iter(rows)

def itertools__permutations(values):
    return _permutations(tuple(values))

def _permutations(pool):
    if not pool:
        yield ()
    for index in range(len(pool)):
        for rest in _permutations(pool[:index] + pool[index + 1:]):
            yield (pool[index],) + rest

def rng__choice(generator, seq):
    return seq[_below(generator, len(seq), "choice")]

def rng__choices(generator, population, weights=None, *, cum_weights=None, k=1):
    size = len(population)
    if weights is None and cum_weights is None:
        return [population[math__floor(_real(generator, "choices") * size)] for _ in range(k)]
    if cum_weights is None:
        cum_weights = list(itertools__accumulate(weights))
    elif weights is not None:
        raise TypeError
    if len(cum_weights) != size or not cum_weights[-1] > 0:
        raise ValueError
    points = (_real(generator, "choices") * (cum_weights[-1] + 0.0) for _ in range(k))
    return [population[bisect__bisect(cum_weights, point, 0, size - 1)] for point in points]

def rng__uniform(generator, a, b):
    return a + (b - a) * _real(generator, "uniform")

def rng__shuffle(generator, x):
    if _kind(x) in ("list", "deque", "array"):
        return _refill(x, _shuffled(generator, x, "shuffle"))
    for i in reversed(range(1, len(x))):
        j = _below(generator, i + 1, "shuffle")
        x[i], x[j] = x[j], x[i]

def rng__sample(generator, population, k):
    if _kind(population) not in ("list", "tuple", "range", "str", "deque"):
        _refuse("this sample")
    pool = list(population)
    if not 0 <= k <= len(pool):
        raise ValueError
    places = _seeded_sample(generator, len(pool), k)
    if places is not None:
        return [pool[place] for place in places]
    if k == len(pool):
        return _shuffled(generator, pool, "sample")[::-1]
    picked = []
    for _ in range(k):
        j = _below(generator, len(pool), "sample")
        picked.append(pool[j])
        pool[j] = pool[-1]
        pool.pop()
    return picked

def numpy_rng__shuffle(generator, x):
    if _kind(x) not in ("list", "array"):
        _refuse("this shuffle")
    rng__shuffle(generator, x)

def numpy_rng__permutation(generator, x):
    values = numpy__array(range(x) if _kind(x) == "int" else list(x))
    rng__shuffle(generator, values)
    return values

def numpy_rng__choice(generator, a, size=None, replace=True, p=None):
    if size is not None and replace:
        return numpy__array([numpy_rng__choice(generator, a, p=p) for _ in range(size)])
    if p is not None:
        if size is not None or abs(sum(p) - 1) > 1e-9 or min(p) < 0:
            _refuse("this choice")
        return rng__choices(generator, range(a) if _kind(a) == "int" else a, p)[0]
    values = numpy__array(range(a) if _kind(a) == "int" else list(a))
    if size is None:
        return values[_below(generator, len(values), "choice")]
    return numpy__array(rng__sample(generator, list(values), size))

def numpy_rng__random(generator, size=None):
    if size is None:
        return _real(generator)
    return numpy__array([_real(generator) for _ in range(size)])

def numpy_rng__rand(generator, size=None):
    return numpy_rng__random(generator, size)

def numpy__argsort(values):
    if any([_kind(value) != "Random" for value in values]):
        _refuse("a sort by NumPy in which keys may tie")
    return numpy__array(_sorted(list(range(len(values))), list(values), False))

def array__argsort(values):
    return numpy__argsort(values)
"""


def dotted(name: str) -> str:
    return name if name.startswith("_") else name.replace("__", ".")


DEFINITIONS = {
    dotted(text[4 : text.index("(")]): text for text in re.split(r"\n(?=def )", _SOURCE)[1:]
}


def definition(name: str) -> ast.FunctionDef:
    (function,) = ast.parse(DEFINITIONS[name]).body
    assert isinstance(function, ast.FunctionDef)
    return function
