"""The portal's forms. CSRFProtect checks the token of every request, so the forms do not check it again."""

import base64
from typing import TypeVar, get_args

from flask import abort
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import BooleanField, FieldList, FormField, IntegerField, SelectField, StringField
from wtforms import Form as Subform
from wtforms.validators import InputRequired, NumberRange, Optional

from autograder.gradebook.models import AdjustmentKind

Form = TypeVar("Form", bound=FlaskForm)
_ID_RANGE = NumberRange(0, 10**9)
_MAX_CARD_COUNT = 100


def _create_flag_field() -> BooleanField:
    """Return a field that is True whenever it is present, as a clicked button's is even without a value."""
    return BooleanField(false_values=())


class SignInForm(FlaskForm):
    link = StringField(default="")


class UploadForm(FlaskForm):
    file = FileField()
    request_feedback = _create_flag_field()


class LoginLinkForm(FlaskForm):
    student = StringField(default="", filters=[str.strip])
    revoke = _create_flag_field()


class PublishForm(FlaskForm):
    published = SelectField(choices=["yes", "no"])


class ExportForm(FlaskForm):
    to = SelectField(choices=["csv", "canvas", "moodle"], default="csv")
    sheet = FileField()
    encoded_sheet = StringField(default="", filters=[base64.urlsafe_b64decode])
    column = StringField()
    feedback = _create_flag_field()


class AdjustmentForm(FlaskForm):
    kind = SelectField(choices=list(get_args(AdjustmentKind)))
    question = StringField()
    value = StringField(default="")
    reason = StringField(default="")
    comment = StringField(default="")
    submission_id = IntegerField(validators=[Optional()])
    last_seen_id = IntegerField(validators=[Optional()])
    undo = _create_flag_field()


class ScoreCardForm(Subform):
    student_id = StringField(validators=[InputRequired()])
    submission_id = IntegerField(validators=[InputRequired(), _ID_RANGE])
    last_seen_id = IntegerField(validators=[InputRequired()])
    value = StringField(default="", filters=[str.strip])
    comment = StringField(default="", filters=[str.strip])
    conflict_id = IntegerField(default=0, validators=[Optional()])
    resolution = SelectField(choices=["", "keep", "replace"], default="")


class ScoresForm(FlaskForm):
    cards = FieldList(FormField(ScoreCardForm), max_entries=_MAX_CARD_COUNT)


class AssignForm(FlaskForm):
    submission_id = IntegerField(validators=[InputRequired(), _ID_RANGE])
    student = StringField(default="", filters=[str.strip])


def parse_form(form_class: type[Form]) -> Form:
    """Return the submitted form, or abort with status 400 if it is invalid."""
    form = form_class(meta={"csrf": False})
    if not form.validate():
        abort(400, f"The form has an invalid {', '.join(form.errors)}. Go back, reload the page and try again.")
    return form
