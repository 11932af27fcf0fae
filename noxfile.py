"""`nox` runs the tests, the linters and the type checker. `nox -s benchmarks` measures speed."""

import nox

nox.options.sessions = ["lint", "types", "tests"]


@nox.session
def tests(session):
    session.install("-e", ".[dev]")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def lint(session):
    session.install("-e", ".[dev]")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")


@nox.session
def types(session):
    session.install("-e", ".[dev]")
    session.run("mypy")


@nox.session
def benchmarks(session):
    session.install("-e", ".[dev]")
    session.run("python", "benchmarks/run.py", *session.posargs)
