"""The one way from rows to a model. `fit`, `partial_fit` and `trace` differ only in their Plan."""

from __future__ import annotations

from ..frozen import Frozen
from ..model.model import Model
from ..protocols import is_joint
from ..runs import Run, weights_of
from ..work import reporting, run_each
from .data import Data
from .driver import drive
from .layout import Layout, lay_out
from .plan import Plan
from .tasks import Separately, Together

_STREAMING = "partial_fit makes one pass over each chunk; errors are for the latest"


def train(data: Data, plan: Plan, earlier: Model | None = None) -> Model:
    """A model of the data: a new one, or an earlier one taken further."""
    if plan.calibrate:  # which trains without it, on all the rows and on each fold
        from .calibrating import calibrated

        return calibrated(data, plan, train)

    layout = lay_out(data, plan, earlier)  # map, standardise and augment the rows
    tasks = _tasks(layout, plan)  # a problem for each function, or one for them all
    runs = list(layout.runs)

    finished = run_each(drive, map(tasks.task, tasks.numbers), plan.executor)
    for number, run in zip(reporting("function", tasks.numbers), finished):
        if run.w is None and not plan.by_hand:
            from .failures import failure

            raise failure(run, tasks.task(number), layout, data)
        runs[number] = _added(runs[number], run) if plan.streaming else run

    return _model(data, plan, layout, runs, earlier)


def _tasks(layout: Layout, plan: Plan) -> Separately | Together:
    """The tasks, each made when it is asked for by its number."""
    if layout.kernel:
        from .dual import InTheDual

        return InTheDual(layout, plan, layout.kernel)
    return Together(layout, plan) if is_joint(layout.splits) else Separately(layout, plan)


def _added(before: Run, latest: Run) -> Run:
    """A stream's run so far."""
    updates = before.updates + latest.updates
    return Run("limit", latest.w, updates, before.epochs + 1, latest.errors, _STREAMING)


def _rows_so_far(data: Data, earlier: Model | None) -> int:
    if earlier and not earlier.n_rows:  # an old file does not say
        return 0
    return len(data.rows) + (earlier.n_rows if earlier else 0)


def _model(data: Data, plan: Plan, layout: Layout, runs: list[Run], earlier: Model | None) -> Model:
    expansion = None
    if layout.kernel:
        from .dual import InTheDual

        runs, expansion = InTheDual(layout, plan, layout.kernel).finish(runs, data)
    own_order = plan.solver.traits.precedence
    return Model(
        classes=data.classes,
        schema=data.schema,
        maps=layout.maps,
        strategy=plan.strategy,
        splits=layout.splits,
        weights=weights_of(layout.splits, runs),
        precedence=(own_order and own_order(len(data.classes))) or layout.first_seen,
        solver=plan.solver.spec,
        runs=Frozen(runs),
        moments=None if expansion else layout.moments,
        gives_log_odds=plan.solver.traits.gives_log_odds,
        has_margin=plan.solver.traits.has_margin,
        notes=plan.notes,
        expansion=expansion,
        n_rows=_rows_so_far(data, earlier),
    )
