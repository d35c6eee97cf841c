"""IDA*'s switches."""

from dataclasses import dataclass
from typing import Any, ClassVar

from solvers.knowledge import PAPER_KNOWLEDGE, KnowledgeSettings
from solvers.reports import Measure


@dataclass(frozen=True, kw_only=True)
class IdaSettings(KnowledgeSettings):
    name = "ida"
    label = "IDA*"
    implementation = "solvers.ida.search:IdaSearch"
    presets: ClassVar[dict[str, dict[str, Any]]] = {"paper": PAPER_KNOWLEDGE}

    @property
    def proves(self) -> Measure | None:
        return None if self.is_lossy else "pushes"
