"""Skipping the statements that a variable does not depend on must not change its value."""

import ast
import contextlib
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from autograder.kit.runtime.dependency_analysis import find_skippable_statements

PREAMBLE = "a, b, c = [1], [2], [3]\ndef f(x): return x\ng = f\n"
STATEMENT_TEMPLATES = [
    "{0} = {1}",
    "{0}, {1} = {1}, [*{2}]",
    "{0} = {1}[:2] + {2}[-2:]",
    "{0} += [len({1})]",
    "{0}.append(sum({1}))",
    "{0}[0] = {1}[-1] + 1",
    "print({0}, {1})",
    "print({0}.reverse())",
    "if sum({0}) % 2: {1} = [7, *{2}]",
    "for {0} in [[x, 1] for x in {1}[:3]]: {2} = {0}",
    "for {0} in [{1}] * (len({2}) % 2): pass",
    "{0} = [{1} + 1 for {1} in {2}]",
    "print({0} := [len({1}), 5])",
    "def f(x): return [sum(x), len({0})]",
    "def f({0}, {1}={1}): return {0} + [len({1})]",
    "def f(x):\n    {0}.insert(0, len(x))\n    return x",
    "def f(x):\n    global {0}\n    {0} = [len(x), *{0}]\n    return {0}",
    "g = lambda x: f(x) + {0}[:1]",
    "g = f",
    "{0} = f({1})",
    "{0} = g({1})",
    "f({0})",
    "g({0})",
    "{0} = eval('{1} + [4]')",
]
STATEMENTS = st.builds(
    lambda template, names: template.format(*names), st.sampled_from(STATEMENT_TEMPLATES), st.permutations("abc")
)


def evaluate_variable(statements, name):
    namespace = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(ast.Module(statements, []), "", "exec"), namespace)
    return namespace[name]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(STATEMENTS, min_size=3, max_size=10))
@example(["def f(x): return [sum(x), len(b)]", "g = f", "b = c[:2] + c[-2:]", "a = g(c)"])
@example(["def f(x):\n    global b\n    b = b + x\n    return b", "b = c[:2] + c[-2:]", "a = f(c)"])
def test_skipping_statements_preserves_the_value(lines):
    statements = ast.parse(PREAMBLE + "\n".join(lines)).body
    skippable_statements = find_skippable_statements(statements, ["a"])
    remaining_statements = [statement for statement in statements if statement not in skippable_statements]
    assert evaluate_variable(remaining_statements, "a") == evaluate_variable(statements, "a")


def test_plotting_and_printing_are_skippable():
    lines = [
        "data = pd.read_csv('a.csv')",
        "sns.pairplot(data)",
        "fig, axes = plt.subplots(2)",
        "for k, ax in enumerate(axes): ax.scatter(data.x, data.y ** k)",
        "k = 2",
        "fit = smf.ols('y ~ I(x ** k)', data).fit()",
        "slope = fit.params.x",
        "print(fit.summary())",
    ]
    statements = ast.parse("\n".join(lines)).body
    assert find_skippable_statements(statements, ["slope"]) == {*statements[1:4], statements[-1]}
