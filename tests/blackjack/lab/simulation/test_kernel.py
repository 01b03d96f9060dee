import numpy as np
import pytest

from blackjack.lab.simulation import kernel


def test_the_generator_is_xoshiro256_plus_plus():
    """From the state 1, 2, 3, 4, worked out from its definition in plain integers."""
    mask, state = 2**64 - 1, [1, 2, 3, 4]
    compiled = tuple(map(np.uint64, state))
    for _ in range(100):
        total = (state[0] + state[3]) & mask
        expected = ((total << 23 | total >> 41) + state[0]) & mask
        shifted = state[1] << 17 & mask
        for target, source in ((2, 0), (3, 1), (1, 2), (0, 3)):
            state[target] ^= state[source]
        state[2] ^= shifted
        state[3] = (state[3] << 45 | state[3] >> 19) & mask
        word, compiled = kernel._random(tuple(map(np.uint64, compiled)))
        assert word == expected


def test_numba_still_honours_the_private_option_that_turns_reference_counting_off():
    import numpy as np
    from numba.core.errors import NumbaError

    from blackjack.lab.simulation import kernel

    def allocate():
        return np.zeros(1)

    assert kernel.numba.njit(allocate)().size == 1
    with pytest.raises(NumbaError):  # only its runtime can allocate
        kernel._compiled(allocate)()
