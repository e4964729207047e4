"""The check that every optimiser's answer passes before it is used."""

from scipy.optimize import OptimizeResult

from ranking_core.errors import RankingsError


class ConvergenceError(RankingsError):
    """A search for parameters stopped short of the best, so its answer is not to be trusted."""


def converged(result: OptimizeResult, what: str) -> OptimizeResult:
    if not result.success:
        raise ConvergenceError(f"The fit of {what} did not converge: {result.message}")
    return result
