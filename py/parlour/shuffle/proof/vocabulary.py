"""What a shuffle may use and still be a function of its draws alone.

Nothing listed reads a clock, a file or an address, or leads to something that does. The few
that could (`random`, `set`, `hash`, and text made from objects) are guarded as they run.
"""

from parlour.shuffle.sources.syntax import words

# A handler for anything wider could catch a RecursionError, which depends on the machine.
CATCHABLE = words("IndexError KeyError TypeError ValueError ZeroDivisionError")

BUILTINS = CATCHABLE | words("""
    AssertionError Exception RuntimeError abs all any bin bool bytearray bytes callable chr dict
    divmod enumerate filter float format hash hex int isinstance iter len list map max min next ord
    pow print property range repr reversed round set slice sorted staticmethod str sum tuple zip
""")

MODULES = {
    "__future__": words("annotations"),
    "binascii": words("crc32 hexlify"),
    "bisect": words("bisect bisect_left bisect_right insort"),
    "collections": words("Counter defaultdict deque"),
    "collections.abc": words("Callable Iterable Iterator MutableSequence Sequence"),
    "copy": words("copy deepcopy"),
    "dataclasses": words("dataclass"),
    "functools": words("cmp_to_key partial reduce"),
    "hashlib": words("""
        blake2b blake2s md5 new sha1 sha224 sha256 sha384 sha3_256 sha3_512 sha512 shake_128
        shake_256
    """),
    "heapq": words("heapify heappop heappush"),
    "hmac": words("digest new"),
    "itertools": words("accumulate chain count cycle islice permutations product repeat starmap"),
    "math": words("""
        ceil comb cos e exp fabs factorial floor fmod gcd inf isqrt lcm ldexp log log10 log2 modf
        perm pi pow prod sin sqrt trunc
    """),
    "operator": words("add itemgetter mul sub xor"),
    "random": words("""
        Random choice choices getrandbits randbytes randint random randrange sample seed shuffle
        uniform
    """),
    "struct": words("pack unpack unpack_from"),
    "typing": words("Any Callable Iterable List MutableSequence Optional Sequence Tuple TypeVar"),
    "zlib": words("adler32 crc32"),
}

METHODS = words("""
    __getitem__ add append appendleft bit_count bit_length clear copy count decode digest discard
    encode extend from_bytes fromhex get hex hexdigest index insert items join keys ljust lower pop
    popleft remove replace reverse rjust rotate setdefault sort split strip to_bytes update upper
    values zfill
""")

SPECIAL_METHODS = words("__call__ __init__ __iter__ __lt__ __next__ __post_init__")
