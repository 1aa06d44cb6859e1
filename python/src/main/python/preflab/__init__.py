"""Learns a reward from a little feedback, shows it as a formula, and says whether to trust it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .labelling import Labelling, label
from .learning import learn
from .reward import Audit, Reward, load

if TYPE_CHECKING:
    from .wrappers import RewardWrapper, TeachWrapper

__all__ = [
    "Audit",
    "Labelling",
    "Reward",
    "RewardWrapper",
    "TeachWrapper",
    "label",
    "learn",
    "load",
]


def __getattr__(name: str) -> Any:
    # Only the wrappers need Gymnasium.
    if name in ("RewardWrapper", "TeachWrapper"):
        return getattr(import_module(".wrappers", __name__), name)
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    raise AttributeError(f"module 'preflab' has no attribute '{name}'")
