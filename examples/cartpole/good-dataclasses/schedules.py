from dataclasses import dataclass


@dataclass(frozen=True)
class HalfLife:
    """A rate whose distance to `end` halves every `episodes` episodes."""

    start: float
    end: float
    episodes: int

    def __call__(self, episode: int) -> float:
        return self.end + (self.start - self.end) * 0.5 ** (episode / self.episodes)
