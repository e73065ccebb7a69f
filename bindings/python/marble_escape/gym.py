"""The puzzle for Gymnasium. Importing this registers `MarbleEscape-v0`.

An observation is the array of cells that `to_array` makes. The actions 0 to 3 are the tilts D, L, R
and U. The reward is 1 for a win, -1 for a loss, and else 0. Every episode has a new board, of
`generate`'s `size` and `tilts`, and is cut off after `max_episode_steps`: 100 by default, or
never if it is -1.

>>> games = gymnasium.make_vec("MarbleEscape-v0", num_envs=8, size=(6, 7), tilts=(2, 5))
>>> games.reset(seed=1)[0].shape
(8, 6, 7)
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arrays import step, to_array
from ._generating import Range, Size, up_to

__all__ = ["MarbleEscapeEnv", "MarbleEscapeVectorEnv"]

_Cells = NDArray[numpy.uint8]
_Info = dict[str, Any]

_MAX_EPISODE_STEPS = 100


class _Dealer:
    """Deals out boards from a stock, since making many at once is far cheaper."""

    _LARGEST_STOCK = 1024

    def __init__(self, size: Size, tilts: Range | None) -> None:
        self.size, self.tilts = size, tilts
        # No board is made, but wrong settings raise here and not at the first reset.
        up_to(0, size=size, tilts=tilts, seed=0)
        self.shape = (10, 10) if isinstance(size, str) else size
        self.start_again()

    def start_again(self) -> None:
        self.stock = to_array([], size=self.shape)
        self.made, self.largest_stock = 0, self._LARGEST_STOCK

    def deal(self, count: int, random: numpy.random.Generator) -> _Cells:
        while len(self.stock) < count:
            # The stock doubles, so that the first episode does not wait for a thousand boards.
            wanted = min(max(count, self.made), self.largest_stock)
            seed = int(random.integers(2**63))
            boards = up_to(wanted, size=self.size, tilts=self.tilts, seed=seed)
            if not boards:
                raise ValueError(f"found no board of size {self.size} with tilts {self.tilts}")
            if len(boards) < wanted:
                # A small size has few boards, and the search for the last of them is long.
                self.largest_stock = (len(boards) + 1) // 2
            self.made += len(boards)
            self.stock = numpy.concatenate([self.stock, to_array(boards, size=self.shape)])
        dealt, self.stock = self.stock[:count], self.stock[count:]
        return dealt

    def space(self) -> gymnasium.Space[Any]:
        return Box(0, 4, tuple(self.shape), numpy.uint8)


def _drawn(cells: _Cells) -> str:
    return "".join("".join(".#RBO"[cell] for cell in row) + "\n" for row in cells)


class MarbleEscapeEnv(gymnasium.Env[_Cells, numpy.int64]):
    """One game at a time: what `gymnasium.make` gives."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, size: Size = (10, 10), tilts: Range | None = (1, 10), render_mode: str | None = None
    ) -> None:
        self._dealer, self.render_mode = _Dealer(size, tilts), render_mode
        self.observation_space, self.action_space = self._dealer.space(), Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Cells, _Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._dealer.start_again()
        self._cells, self._is_over = self._dealer.deal(1, self.np_random), False
        return self._cells[0].copy(), {}

    def step(self, action: numpy.int64 | int) -> tuple[_Cells, float, bool, bool, _Info]:
        self._cells, outcome = step(self._cells, numpy.array([action]))
        reward = 0.0 if self._is_over else float(outcome[0])
        self._is_over = bool(outcome[0])
        return self._cells[0].copy(), reward, self._is_over, False, {}

    def render(self) -> Any:
        return _drawn(self._cells[0]) if self.render_mode == "ansi" else None


class MarbleEscapeVectorEnv(VectorEnv[_Cells, NDArray[numpy.int64], NDArray[Any]]):
    """Many games in one array: what `gymnasium.make_vec` gives.

    The step after a game has ended ignores its action, and starts the next game.
    """

    metadata = {**MarbleEscapeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        size: Size = (10, 10),
        tilts: Range | None = (1, 10),
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._dealer, self.render_mode = _Dealer(size, tilts), render_mode
        steps = _MAX_EPISODE_STEPS if max_episode_steps is None else max_episode_steps
        if steps < 1 and steps != -1:
            raise ValueError(f"max_episode_steps must be positive, or -1 for no end, not {steps}")
        self.num_envs, self._most_steps = num_envs, numpy.inf if steps == -1 else steps
        # Games share a dealer, which is far faster, unless they have seeds of their own.
        self._own_dealers: dict[int, tuple[_Dealer, numpy.random.Generator]] = {}
        self._cells: _Cells = numpy.zeros((num_envs, *self._dealer.shape), numpy.uint8)
        self._steps = numpy.zeros(num_envs, numpy.int64)
        self._has_ended = numpy.zeros(num_envs, bool)
        self.single_observation_space, self.single_action_space = self._dealer.space(), Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[_Cells, _Info]:
        """Starts all games, or those that `options["reset_mask"]` marks.

        One seed serves all of them together. A list has a seed or None for each game, and a game
        with a seed then gets the boards that a single game gets with it.
        """
        starts = (options or {}).get("reset_mask", numpy.ones(self.num_envs, bool))
        if not isinstance(starts, numpy.ndarray) or starts.dtype != bool:
            raise TypeError("reset_mask must be a numpy array of bool")
        if starts.shape != (self.num_envs,) or not starts.any():
            raise ValueError(f"reset_mask must have the shape ({self.num_envs},), and a True")
        if isinstance(seed, int):
            super().reset(seed=seed)
            self._dealer.start_again()
            self._own_dealers = {g: own for g, own in self._own_dealers.items() if not starts[g]}
        elif seed is not None:
            if len(seed) != self.num_envs:
                raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} games")
            for game, own_seed in enumerate(seed):
                if starts[game] and own_seed is not None:
                    dealer = _Dealer(self._dealer.size, self._dealer.tilts)
                    self._own_dealers[game] = dealer, seeding.np_random(own_seed)[0]
        self._start(starts)
        self._has_ended[starts] = False
        return self._cells.copy(), {}

    def step(
        self, actions: NDArray[numpy.int64]
    ) -> tuple[_Cells, NDArray[numpy.float64], NDArray[numpy.bool_], NDArray[numpy.bool_], _Info]:
        self._cells, outcome = step(self._cells, actions)
        self._steps += 1
        self._start(self._has_ended)
        outcome[self._has_ended] = 0

        terminated, truncated = outcome != 0, self._steps >= self._most_steps
        self._has_ended = terminated | truncated
        return self._cells.copy(), outcome.astype(numpy.float64), terminated, truncated, {}

    def render(self) -> Any:
        return tuple(map(_drawn, self._cells)) if self.render_mode == "ansi" else None

    def _start(self, games: NDArray[numpy.bool_]) -> None:
        self._steps[games], sharing = 0, games.copy()
        for game, (dealer, random) in self._own_dealers.items():
            if games[game]:
                self._cells[game], sharing[game] = dealer.deal(1, random)[0], False
        self._cells[sharing] = self._dealer.deal(int(sharing.sum()), self.np_random)


gymnasium.register(
    "MarbleEscape-v0",
    entry_point=f"{__name__}:MarbleEscapeEnv",
    vector_entry_point=f"{__name__}:MarbleEscapeVectorEnv",
    max_episode_steps=_MAX_EPISODE_STEPS,
)
