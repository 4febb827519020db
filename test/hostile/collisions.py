"""Names that libstdc++'s std::hash, a MurmurHash with a fixed seed, cannot tell apart."""
import functools
import itertools
import string

MASK = (1 << 64) - 1
SEED = 0xC70F6907
MULTIPLIER = 0xC6A4A7935BD1E995
INVERSE = pow(MULTIPLIER, -1, 1 << 64)
NAME_BYTES = (string.ascii_letters + string.digits + "_").encode()


def scramble(word, multiplier):
    """With the inverse multiplier, this undoes itself."""
    word = word * multiplier & MASK
    return (word ^ word >> 47) * multiplier & MASK


def absorb(state, word):
    return (state ^ scramble(int.from_bytes(word, "little"), MULTIPLIER)) * MULTIPLIER & MASK


def twin_of(first, second, state):
    """Sixteen other bytes that lead from this state to the same one."""
    goal = absorb(state, first) ^ scramble(int.from_bytes(second, "little"), MULTIPLIER)
    for number in itertools.count():
        start = b"x%07d" % number
        end = scramble(goal ^ absorb(state, start), INVERSE).to_bytes(8, "little")
        if not end.strip(NAME_BYTES):
            return start + end


@functools.cache
def colliding_names(pieces=17):
    """Each piece has two spellings, so there are 2 ** pieces names."""
    word = b"collides"
    state = SEED ^ (16 * pieces * MULTIPLIER & MASK)
    spellings = []
    for _ in range(pieces):
        spellings.append([(word + word).decode(), twin_of(word, word, state).decode()])
        state = absorb(absorb(state, word), word)
    return ["".join(parts) for parts in itertools.product(*spellings)]
