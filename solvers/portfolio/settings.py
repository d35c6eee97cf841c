"""The default solver's switches."""

from dataclasses import dataclass

from solvers.knowledge import KnowledgeSettings


@dataclass(frozen=True, kw_only=True)
class AutoSettings(KnowledgeSettings):
    name = "auto"
    label = "Portfolio"
    implementation = "solvers.ida.search:IdaSearch"
