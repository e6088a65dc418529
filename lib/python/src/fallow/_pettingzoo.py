"""PettingZoo's parallel interface, in which Python plays every user."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from gymnasium import spaces

from fallow import _java
from fallow._actions import Action
from fallow._copies import Copies
from fallow._exchange import Info, Observation

try:
    from pettingzoo import ParallelEnv as Base
except ImportError:
    Base = object

T = TypeVar("T")
Observations = dict[str, Observation]
Infos = dict[str, Info]


def parallel_env(
    scenario: _java.Scenario, *, max_episode_steps: int | None = None, box_actions: bool = False
) -> "ParallelEnv":
    """An environment whose agents are user_0, user_1 and so on. Each argument means what it does in make."""
    return ParallelEnv(Copies(scenario, None, box_actions, _java.options(maxEpisodeSteps=max_episode_steps)))


class ParallelEnv(Base):  # type: ignore[misc]
    """A user with nothing to send stays among the agents, since PettingZoo lets none come back that has left."""

    metadata = {"name": "fallow_v0", "render_modes": []}
    render_mode = None

    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        shared = self._copies.exchange
        self._rows = {f"user_{row}": row for row in range(shared.rows)}
        self.possible_agents = list(self._rows)
        self.agents: list[str] = []
        self.observation_spaces = {agent: shared.observation_space() for agent in self._rows}
        self.action_spaces = {agent: shared.actions.space() for agent in self._rows}
        self.state_space = shared.observation_space(users=shared.rows)

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[Observations, Infos]:
        """With a seed, slot 0 of that seed of an experiment. Without one, the next episode in the same world."""
        self._copies.reset([seed])
        self.agents = list(self._rows)
        return self._by_agent(self._copies.exchange.observations.copy()), self._infos()

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Every active user needs an action."""
        if not self.agents:
            if actions:
                raise ValueError("no episode is under way; call reset() first")
            return {}, {}, {}, {}, {}
        shared = self._copies.exchange
        if unknown := actions.keys() - self._rows.keys():
            raise ValueError(f"unknown agent {unknown.pop()!r}. Allowed: user_0 to {self.possible_agents[-1]}")
        for agent, row in self._rows.items():
            if agent in actions:
                shared.actions.put(row, actions[agent])
            elif shared.active[row]:
                raise ValueError(f"{agent} has something to send, and was given no action")
            else:
                shared.actions.rest(row)
        self._copies.step()
        if shared.terminated[0] or shared.truncated[0]:
            self.agents = []
        return (
            self._by_agent(shared.observations.copy()),
            self._by_agent(shared.rewards.tolist()),
            self._by_agent(shared.terminated.tolist()),
            self._by_agent(shared.truncated.tolist()),
            self._infos(),
        )

    def state(self) -> Observation:
        """All users' observations in a row, for a central critic."""
        return self._copies.exchange.observations.flatten()

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Action]:
        return self.action_spaces[agent]

    def render(self) -> None:
        """There is nothing to draw."""

    def close(self) -> None:
        self._copies.close()

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "ParallelEnv":
        return self

    def _by_agent(self, values: Iterable[T]) -> dict[str, T]:
        return dict(zip(self._rows, values, strict=True))

    def _infos(self) -> Infos:
        return {agent: self._copies.exchange.info(row) for agent, row in self._rows.items()}
