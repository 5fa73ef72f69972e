"""`ldf fit` and `ldf compare`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any, Union

from ..checks import check_count
from ..classifier import Classifier
from ..errors import InputError, LdfError
from ..evaluation import leading, measuring
from ..evaluation.report import Evaluation
from ..text import options
from ..text.files import format_for, stream_for
from ..text.wording import counted, printable
from ..work import begin
from . import inputs
from .console import say, say_json

if TYPE_CHECKING:
    from concurrent.futures import Executor

Results = dict[str, Union[Evaluation, str]]  # figures, or why there are none


def fit(args: Namespace) -> None:
    """Learn, save and draw first, so that the slower measuring can be interrupted."""
    specs = inputs.part_specs(args)
    inputs.guard([args.output, args.plot], [args.data, args.test, *specs])
    format_for(args.output, {".json": "json"})
    format_for(args.plot, {".svg": "svg"})
    folds = args.folds
    if folds is None:
        folds = 0 if args.test else 5
    if folds:
        check_count("--folds", folds, least=2)
    X, y, groups = inputs.grouped_table(args)
    talking = partial(redirect_stdout, inputs.report_stream(args.output, args.plot))
    with _workers(args.jobs, specs) as executor:
        solver, strategy = map(inputs.component, (args.solver, args.strategy))
        clf = Classifier(
            solver, strategy, inputs.features(args), executor=executor, **_settings(args, y)
        )
        clf.kernel = args.kernel and inputs.component(args.kernel)
        clf.calibrate = args.calibrate
        begin("fitting")
        clf.fit(X, y, groups=groups)
        results, losses = _tested(clf, args) if args.test else ({}, leading.Losses({}, 0))
        if args.output:
            begin("saving")
            clf.save(args.output)
        if not args.json:
            name = "standard input" if args.data == "-" else args.data
            with talking():
                say(printable(f"{name}: {counted(len(X), 'row')}, label {X[0].header.label!r}"))
                say(clf)
        if args.plot:
            begin("drawing")
            clf.plot(X, y, columns=args.plot_columns).save(args.plot)
        try:
            if folds:
                begin("validating")
                figures, losses = leading.cross_validated(clf, X, y, folds, groups)
                results["cross_validation"] = figures
        except LdfError as error:  # the model stands, even where a fold cannot be fitted
            results["not_cross_validated"] = f"Not cross-validated: {printable(error)}"
    with talking():
        if args.json:
            say_json(_described(clf, len(X), results, losses))
            return
        for result in results.values():
            say(f"\n{result}")
        if str(losses):
            say(f"\n{losses}")
        if written := [path for path in (args.output, args.plot) if path and not stream_for(path)]:
            say(f"\nWrote {' and '.join(written)}")


def compare(args: Namespace) -> None:
    """Rank the candidates."""
    from ..evaluation import comparison

    X, y, groups = inputs.grouped_table(args)
    given = [args.solver or [], args.strategy or [], args.features or []]
    solvers, strategies, features = ([*map(inputs.component, specs)] for specs in given)
    folds = 5 if args.folds is None else args.folds
    with _workers(args.jobs, [spec for specs in given for spec in specs]) as executor:
        ranking = comparison.compare(
            X, y, solvers, strategies, features, folds, executor, groups, **_settings(args, y)
        )
    if args.json:
        say_json(ranking.to_dict())
    else:
        say(ranking)


def _settings(args: Namespace, y: list[Hashable]) -> dict[str, Any]:
    weights = args.class_weight
    if weights and "=" in weights:
        pairs = (piece.rpartition("=") for piece in options.split(weights))
        weights = {inputs.label_named(k, y, "class"): options.value(v) for k, _, v in pairs}
    return {
        "standardize": "auto" if args.standardize is None else args.standardize,
        "shuffle": args.shuffle,
        "seed": args.seed,
        "class_weight": weights,
        "max_epochs": args.max_epochs,
        "wild": args.wild,
    }


def _tested(clf: Classifier, args: Namespace) -> tuple[Results, leading.Losses]:
    """The figures on a held-out file."""
    from .scoring import read_test_set

    schema = clf.model_.schema
    try:
        X, y, remark = read_test_set(args.test, schema, schema.header.label, args)
        begin("testing")
        results: Results = {"test": measuring.evaluate(clf, X, y)}
    except InputError as error:
        raise InputError(f"--test {args.test}: {error}") from None
    if remark:
        results["not_tested"] = remark
    return results, leading.on_a_test_set(clf, X, y)


def _described(
    clf: Classifier, n_rows: int, results: Results, losses: leading.Losses
) -> dict[str, object]:
    from ..model.report import described

    measured = [r for r in results.values() if isinstance(r, Evaluation)]
    return {
        **described(clf.model_),
        "rows": n_rows,
        "accuracy": measured[0].accuracy if measured else None,
        "balanced_accuracy": measured[0].balanced_accuracy if measured else None,
        "auc": measured[0].auc if measured else None,
        "importance": losses.shares(),
        **{key: r if isinstance(r, str) else r.to_dict() for key, r in results.items()},
    }


def _workers(jobs: int, specs: list[str]) -> AbstractContextManager[Executor | None]:
    """An executor, or None for one job."""
    check_count("--jobs", jobs, most=256)
    if jobs == 1:
        return nullcontext()
    from .workers import Workers

    return Workers(jobs, specs)
