"""Classifies each answer of a run: correct, follow-through from an earlier error, a declared mistake, or wrong."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from autograder.checks.comparison import Comparison
from autograder.checks.scheme import Question
from autograder.kit.answers.models import MissingAnswer
from autograder.kit.protocol import Run
from autograder.results import QuestionResult
from autograder.scoring.answer_limits import validate_answer_size
from autograder.scoring.carried_rounding import RoundingSearch
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.scoring.mistake_matching import MistakeMatch, find_mistake_matches
from autograder.scoring.outcomes import Outcome, build_question_results
from autograder.scoring.parsed_answers import ComparedAnswer, ParsedAnswers
from autograder.scoring.zero_values import find_zero_match

METHODS_MIXED = "methods_mixed"
_METHODS_MIXED_CREDIT = 0.5


def score_answers(evaluator: SchemeEvaluator, run: Run, computed_names: Collection[str] = ()) -> list[QuestionResult]:
    return build_question_results(classify_answers(evaluator, run, computed_names))


def classify_answers(evaluator: SchemeEvaluator, run: Run, computed_names: Collection[str] = ()) -> list[Outcome]:
    """Return the outcomes under the correct method that gives the student the highest score.

    `computed_names` are the answers that are known to depend on the data. Follow-through is awarded only from
    those answers and from declared mistakes.
    """
    answers, methods = ParsedAnswers(evaluator, run), evaluator.list_alternatives()
    classifiers = []
    for method in methods:
        classifier = _Classifier(method, [other for other in methods if other is not method], answers, computed_names)
        if not classifier.wrong_questions:
            return classifier.classify_all()
        classifiers.append(classifier)
    # Under another method most answers are slightly off, so the search for rounding there would be long and futile.
    if len(classifiers) > 1:
        classifiers.sort(key=lambda classifier: _rank_outcomes(classifier.classify_all()), reverse=True)
    return classifiers[0].classify_all(allow_rounding=True)


def _rank_outcomes(outcomes: list[Outcome]) -> tuple[float, int, int]:
    results = build_question_results(outcomes)
    return (
        sum(result.score for result in results),
        sum(outcome.is_fully_correct for outcome in outcomes),
        sum(result.mistake is not None for result in results),
    )


@dataclass(frozen=True)
class _EarlierOutcomes:
    """Queries on the outcomes of the questions that precede the one being classified."""

    method: SchemeEvaluator
    outcomes: dict[str, Outcome]

    def get_source_values(self) -> dict[str, Any]:
        """Return the answers from which later ones may earn follow-through."""
        return {
            name: self.method.convert_answer(outcome.question, outcome.answer.value)
            for name, outcome in self.outcomes.items()
            if outcome.is_source and outcome.question.question_type.supports_follow_through
        }

    def get_sources(self, question: Question) -> dict[str, Any]:
        """Return the answers from which `question` may earn follow-through."""
        values = self.get_source_values()
        return {name: values[name] for name in self.method.scheme.list_source_names(question) if name in values}

    def list_wrong_source_names(self, question: Question) -> list[str]:
        return [name for name in self.get_sources(question) if not self.outcomes[name].is_exact]

    def get_unexplained_values(self) -> dict[str, Any]:
        """Return the wrong numeric answers from which nothing may earn follow-through."""
        return {
            name: self.method.convert_answer(outcome.question, outcome.answer.value)
            for name, outcome in self.outcomes.items()
            if outcome.question.is_numeric and not outcome.is_source and outcome.answer.value is not None
        }

    def list_penalized_names(self, match: MistakeMatch) -> list[str]:
        return [name for name, outcome in self.outcomes.items() if outcome.step_mistake is match]


@dataclass(frozen=True)
class _Classifier:
    """Classifies the answers under one correct method. Each outcome depends only on the earlier outcomes."""

    method: SchemeEvaluator
    other_methods: list[SchemeEvaluator]
    answers: ParsedAnswers
    computed_names: Collection[str]

    @cached_property
    def direct_comparisons(self) -> dict[Question, ComparedAnswer | None]:
        return {question: self._compare_directly(question) for question in self.method.scheme.questions}

    @cached_property
    def wrong_questions(self) -> list[Question]:
        comparisons = self.direct_comparisons.items()
        return [question for question, answer in comparisons if answer and not answer.comparison.is_correct]

    @cached_property
    def mistake_matches(self) -> list[MistakeMatch]:
        return find_mistake_matches(self.method, self.answers, self.wrong_questions)

    def _compare_directly(self, question: Question) -> ComparedAnswer | None:
        answer = self.answers.compare_answer(question, self.method[question.name])
        if answer is None or answer.comparison.is_correct:
            return answer
        return find_zero_match(question, self.method, self.answers) or answer

    def classify_all(self, *, allow_rounding: bool = False) -> list[Outcome]:
        outcomes: dict[str, Outcome] = {}
        for question in self.method.scheme.questions:
            outcomes[question.name] = self._classify_answer(
                question, _EarlierOutcomes(self.method, outcomes), allow_rounding
            )
        return list(outcomes.values())

    def _classify_answer(self, question: Question, earlier: _EarlierOutcomes, allow_rounding: bool) -> Outcome:
        answer = self.direct_comparisons[question]
        if answer is None:
            return self._classify_invalid_answer(question)
        if question.spec.is_manual:
            return Outcome(question, answer, needs_staff=True)
        if answer.comparison.is_correct:
            return self._classify_correct_answer(question, answer)
        match_other = self._match_rounding_or_mistake if allow_rounding else self._match_any_mistake
        if outcome := self._match_follow_through(question, earlier) or match_other(question, earlier):
            return replace(outcome, min_credit=answer.comparison.credit)
        return self._classify_unexplained_answer(question, answer)

    def _classify_invalid_answer(self, question: Question) -> Outcome:
        # Checks that were edited after the release may ask for too much. That is an error, not the student's zero.
        validate_answer_size(self.method, question)
        run = self.answers.run
        captured = run.final.get(question.name, MissingAnswer())
        explanation = ""
        if isinstance(captured, MissingAnswer) and run.cell_errors:
            explanation = "If your code sets it, a cell error kept that line from running: fix the first error first."
        mistake_name = question.question_type.get_format_mistake(captured)
        comparison = Comparison(False, 0, self.answers.get_format_error(question), mistake_name)
        return Outcome(question, ComparedAnswer(comparison, None), explanation)

    def _classify_correct_answer(self, question: Question, answer: ComparedAnswer) -> Outcome:
        def count_matching_mistakes() -> int:
            matches = (self.answers.find_match(question, self.method, mistake) for mistake in question.mistakes)
            return sum(match is not None for match in matches)

        ambiguity = question.question_type.find_ambiguity(answer.value, count_matching_mistakes)
        answer = replace(answer, comparison=ambiguity) if ambiguity else answer
        return Outcome(question, answer, is_source=True, is_exact=True)

    def _classify_unexplained_answer(self, question: Question, answer: ComparedAnswer) -> Outcome:
        question_type, comparison = question.question_type, answer.comparison
        is_computed = question.name in self.computed_names and question_type.is_distinctive_value(answer.value)
        message = comparison.message or f"{question_type.describe_value(answer.value)}, which is not right"
        return Outcome(
            question,
            replace(answer, comparison=replace(comparison, message=message)),
            f"Asked for: {question.prompt} {question.hint}",
            is_source=is_computed or comparison.credit > 0,  # A partly correct choice is not a dummy value either.
        )

    def _iterate_follow_through_evaluators(
        self, question: Question, earlier: _EarlierOutcomes
    ) -> Iterator[SchemeEvaluator]:
        """Yield each method by which the student may have computed this answer from their earlier answers."""
        sources = earlier.get_sources(question)
        if not sources:
            return
        yield self.method.apply_student_answers(question, sources)
        for match in self.mistake_matches:
            if not sources.keys().isdisjoint(earlier.list_penalized_names(match)):
                yield match.evaluator.apply_student_answers(question, sources)

    def _match_follow_through(self, question: Question, earlier: _EarlierOutcomes) -> Outcome | None:
        for evaluator in self._iterate_follow_through_evaluators(question, earlier):
            answer = self.answers.find_match(question, evaluator)
            if answer is not None and not question.question_type.is_placeholder_value(answer.value):
                return _award_follow_through(question, answer, earlier.list_wrong_source_names(question))
        return None

    def _match_rounding_or_mistake(self, question: Question, earlier: _EarlierOutcomes) -> Outcome | None:
        mistake_outcome = self._match_any_mistake(question, earlier)
        if not question.is_numeric:
            return mistake_outcome
        sources = earlier.get_sources(question)
        for used_sources in ({}, sources) if sources else ({},):
            search = RoundingSearch(question, self.method, self.answers, used_sources)
            if answer := search.find_match(mistake_outcome.answer if mistake_outcome else None):
                wrong_names = earlier.list_wrong_source_names(question) if used_sources else []
                return _award_follow_through(question, answer, wrong_names)
        return mistake_outcome

    def _match_any_mistake(self, question: Question, earlier: _EarlierOutcomes) -> Outcome | None:
        """Try the explanations in order of the strength of their evidence."""
        if self._is_derived_from_unexplained_value(question, earlier):
            return None
        return (
            self._match_other_method(question)
            or self._match_step_mistake(question, earlier, min_numeric_count=2)
            or self._match_question_mistake(question, earlier)
            or self._match_step_mistake(question, earlier, min_numeric_count=0)
        )

    def _is_derived_from_unexplained_value(self, question: Question, earlier: _EarlierOutcomes) -> bool:
        # A dummy value can imitate a mistake: a slope of 0 gives the intercept of a fit to standardized predictors.
        unexplained = earlier.get_unexplained_values()
        if unexplained.keys().isdisjoint(self.method.scheme.list_source_names(question)):
            return False
        evaluator = self.method.apply_student_answers(question, earlier.get_source_values() | unexplained)
        return self.answers.find_match(question, evaluator) is not None

    def _match_other_method(self, question: Question) -> Outcome | None:
        for method in self.other_methods if question.question_type.can_identify_method else ():
            answer = self.answers.find_match(question, method)
            if answer is not None and not self._is_coincidental_match(question, method):
                # The wrong.toml files in existing courses match "if you keep to it".
                feedback = (
                    "Your other answers come from a different choice of rows or method. "
                    "Either is right, if you keep to it."
                )
                return _apply_mistake_credit(question, answer, METHODS_MIXED, _METHODS_MIXED_CREDIT, feedback)
        return None

    def _is_coincidental_match(self, question: Question, method: SchemeEvaluator) -> bool:
        """Return True if a mistake explains this answer too, and more numeric answers than `method` does."""
        numeric_count = sum(
            self.answers.find_match(other, method) is not None for other in self.wrong_questions if other.is_numeric
        )
        return any(
            question.name in match.explained_answers and match.numeric_count > max(numeric_count, 1)
            for match in self.mistake_matches
        )

    def _match_step_mistake(
        self, question: Question, earlier: _EarlierOutcomes, *, min_numeric_count: int
    ) -> Outcome | None:
        question_type = question.question_type
        for match in self.mistake_matches:
            penalized_names, answer = earlier.list_penalized_names(match), match.explained_answers.get(question.name)
            has_evidence = match.numeric_count >= min_numeric_count and question_type.can_identify_method
            if answer is None or not (penalized_names or has_evidence):
                continue
            source_names = [name for name in self.method.scheme.list_source_names(question) if name in penalized_names]
            if source_names and not question_type.is_placeholder_value(answer.value):
                return _award_follow_through(question, answer, source_names)
            feedback = (
                f"The cause is the same as for `{penalized_names[0]}`, so they share one deduction."
                if penalized_names
                else match.mistake.feedback
            )
            outcome = _apply_mistake_credit(question, answer, match.mistake.name, match.mistake.credit, feedback)
            return replace(outcome, step_mistake=match)
        return None

    def _match_question_mistake(self, question: Question, earlier: _EarlierOutcomes) -> Outcome | None:
        evaluators = [
            self.method,
            *(match.evaluator for match in self.mistake_matches if earlier.list_penalized_names(match)),
            *self._iterate_follow_through_evaluators(question, earlier),
        ]
        for evaluator in evaluators:
            for mistake in question.mistakes:
                if answer := self.answers.find_match(question, evaluator, mistake):
                    return _apply_mistake_credit(question, answer, mistake.name, mistake.credit, mistake.feedback)
        return None


def _award_follow_through(question: Question, answer: ComparedAnswer, wrong_source_names: list[str]) -> Outcome:
    """Without `wrong_source_names`, the answer was computed from correct answers that had been rounded."""
    if not wrong_source_names:
        return Outcome(question, answer, is_source=True, is_exact=True)
    *first_names, last_name = (f"`{name}`" for name in wrong_source_names)
    names = f"{', '.join(first_names)} and {last_name}" if first_names else last_name
    explanation = f"`{question.name}` follows from your {names}, so that mistake costs no more points here."
    return Outcome(question, answer, explanation, is_source=True)


def _apply_mistake_credit(
    question: Question, answer: ComparedAnswer, mistake_name: str, credit: float, feedback: str
) -> Outcome:
    presentation = answer.comparison
    description = question.question_type.describe_value(answer.value)
    comparison = Comparison(False, credit * presentation.credit, description, mistake_name)
    explanation = feedback + (f" It also {presentation.message}." if presentation.message else "")
    return Outcome(question, replace(answer, comparison=comparison), explanation, is_source=True)
