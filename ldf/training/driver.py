"""The driver: it takes a solver's steps until the solver ends or the referee objects."""

from __future__ import annotations

from ..errors import DivergedError, InseparableError, blaming
from ..runs import Run
from .full_log import FullLog
from .log import Log
from .referee import Referee
from .tasks import Task


def drive(task: Task) -> Run:
    """Run a solver on a problem. `limit` means that the budget ran out, never that it had to."""
    log = FullLog(task) if task.conditions.by_hand else Log(task)
    referee = Referee(task, log)
    with blaming(task.conditions.solver):
        try:
            for step in task.form.solve(log.watched_problem()):
                objection = referee.objection(step)
                if objection:
                    return log.end("limit", referee.weights_to_keep(), objection)
                log.add(step)
                if step.inseparable:
                    return log.end("inseparable", step.w)
            return log.end("converged", log.last.w)
        except InseparableError as error:
            return log.end_with_proof(error)
        except (DivergedError, OverflowError) as error:
            return log.end_with_no_answer("diverged", str(error))
