"""Finds the student's variables that an otter test file reads, without running it."""

import ast
import builtins
import contextlib
import re
import textwrap
import warnings

_EXAMPLE_PATTERN = re.compile(r"(?m)^ *>>> ?(.*(?:\n *\.\.\. .*)*)")


def find_tested_names(source: str) -> set[str]:
    """Return the global names in a test's doctests, or the parameters of its test cases."""
    names: set[str] = set()
    for node in _list_nodes(source):
        match node:
            case ast.Constant(value=str(text)) if ">>>" in text:
                names |= _find_doctest_names(text)
            case ast.FunctionDef(decorator_list=[_, *_], args=arguments):
                names |= {argument.arg for argument in arguments.args}
            case ast.Subscript(value=ast.Name(id="env"), slice=ast.Constant(value=str(name))):
                names.add(name)
            case ast.Call(func=ast.Attribute(value=ast.Name(id="env")), args=[ast.Constant(value=str(name)), *_]):
                names.add(name)
    return names - {"env"}


def _find_doctest_names(text: str) -> set[str]:
    examples = (re.sub(r"\n *\.\.\. ", "\n", example) for example in _EXAMPLE_PATTERN.findall(text))
    nodes = [node for example in examples for node in _list_nodes(textwrap.dedent(example))]
    local_names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    local_names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    quoted_names = set(re.findall(r"""["'](\w+)["'] in (?:globals|locals|vars|dir)\(""", text))
    names = {node.id for node in nodes if isinstance(node, ast.Name)} | quoted_names
    return names - local_names - vars(builtins).keys()


def _list_nodes(source: str) -> list[ast.AST]:
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        return list(ast.walk(ast.parse(source)))
    return []
