"""Finds the statements that a set of variables does not depend on, which are mostly plotting and printing.

The analysis uses names only, and is conservative: it keeps every statement that might mutate an object or a file.
"""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

_MUTATING_CALL_PATTERN = re.compile(
    r"append\w*|extend\w*|insert|pop\w*|remove|clear|\w*update|add|discard|setdefault|sort|reverse|rotate|heap\w+"
    r"|fill|fill_diagonal|put\w*|place|copyto|resize|partition|at"
    r"|fit|\w+_fit|fit_(transform|predict|regularized)|set_(params|output|option|config)|seed|shuffle"
    r"|next|send|read|readline\w*|seek|open|write\w*|save|savez|savetxt|dump|to_(csv|pickle|json|excel|sql)|chdir"
    r"|exec|eval|setattr|delattr|setitem|globals|locals|vars|__\w+__|get_ipython|check\w*|start"
)
_SIDE_EFFECT_NODE_TYPES = (
    *(ast.AugAssign, ast.Delete, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom),
    *(ast.Assert, ast.Raise, ast.Match, ast.AsyncFunctionDef, ast.ClassDef),
)
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef
_UNTRACKED_DEFINITION = "<lambda or class>"


@dataclass
class _Effects:
    """What one syntax tree reads and writes. `escaping_names` are read other than as the function of a call."""

    read_names: set[str] = field(default_factory=set)
    escaping_names: set[str] = field(default_factory=set)
    bound_names: set[str] = field(default_factory=set)
    has_side_effects: bool = False
    definitions: list[_Definition] = field(default_factory=list)


def find_skippable_statements(statements: Sequence[ast.stmt], names: Collection[str]) -> set[ast.stmt]:
    """Return the statements that cannot affect the variables `names`, at the end or at any `check` call."""
    statement_effects = [_analyze_effects(statement) for statement in statements]
    definitions = [(node, _analyze_effects(node)) for effects in statement_effects for node in effects.definitions]
    impure_functions = _find_impure_functions(definitions)
    # A function with side effects can be tracked only while it is called by its own name.
    if _UNTRACKED_DEFINITION in impure_functions or any(
        effects.escaping_names & impure_functions for effects in statement_effects
    ):
        return set()
    # A function may be called at any later time, and reads its global variables then.
    always_live_names = set(names).union(
        *(
            effects.read_names if effects.has_side_effects else effects.read_names - effects.bound_names
            for _, effects in definitions
        )
    )
    live_names, skippable_statements = always_live_names, set()
    for statement, effects in zip(reversed(statements), reversed(statement_effects), strict=True):
        if effects.has_side_effects or effects.read_names & impure_functions or effects.bound_names & live_names:
            live_names = live_names - _collect_overwritten_names(statement) | effects.read_names | always_live_names
        else:
            skippable_statements.add(statement)
    return skippable_statements


def _find_impure_functions(definitions: list[tuple[_Definition, _Effects]]) -> set[str]:
    """Return the names of the functions that have side effects, directly or through another function."""
    impure_functions: set[str] = set()
    while True:
        names = {
            node.name if isinstance(node, ast.FunctionDef) else _UNTRACKED_DEFINITION
            for node, effects in definitions
            if effects.has_side_effects or effects.read_names & impure_functions
        }
        if names == impure_functions:
            return impure_functions
        impure_functions = names


def _analyze_effects(tree: ast.AST) -> _Effects:
    effects, called_nodes = (
        _Effects(bound_names={"_", "__", "___", "Out"} if isinstance(tree, ast.Expr) else set()),
        set(),
    )
    for node in walk_nonlocal_nodes(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name):
                effects.bound_names.add(name)
            case ast.Name(id=name):
                effects.read_names.add(name)
                effects.escaping_names.update(() if node in called_nodes else [name])
            case ast.Constant(value=str(text)):  # Formulas and queries refer to variables inside strings.
                effects.read_names.update(re.findall(r"\w+", text))
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                effects.has_side_effects = True
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name) as function):
                called_nodes.add(function)
                effects.has_side_effects |= bool(_MUTATING_CALL_PATTERN.fullmatch(name))
            case ast.keyword(arg="inplace" | "out"):
                effects.has_side_effects = True
            case ast.AugAssign(target=ast.Name(id=name)):
                effects.read_names.add(name)
        effects.has_side_effects |= isinstance(node, _SIDE_EFFECT_NODE_TYPES)
        if isinstance(node, _Definition):
            effects.definitions.append(node)
    if isinstance(tree, ast.For):  # A loop assigns its target before the body reads it.
        effects.read_names -= _collect_names(tree.target) - _collect_names(tree.iter)
    return effects


def walk_nonlocal_nodes(node: ast.AST, local_names: frozenset[str] = frozenset()) -> Iterator[ast.AST]:
    """Yield every node, except the uses of a function's parameters and of a comprehension's own variables."""
    match node:
        case ast.Name(id=name) if name in local_names:
            return
        case ast.FunctionDef(args=parameters) | ast.Lambda(args=parameters):
            local_names |= {parameter.arg for parameter in parameters.args} - _collect_names(parameters)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            local_names |= _collect_names(node.generators[0].target) - _collect_names(node.generators[0].iter)
    yield node
    for child in ast.iter_child_nodes(node):
        yield from walk_nonlocal_nodes(child, local_names)


def _collect_overwritten_names(statement: ast.stmt) -> set[str]:
    """Return the variables that `statement` assigns unconditionally."""
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    nodes = [node for target in targets for node in (target.elts if isinstance(target, ast.Tuple) else [target])]
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _collect_names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
