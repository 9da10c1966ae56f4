"""Compatibility patches for yellowbrick. They are the only patches applied in a student's own notebook."""

import logging

from sklearn.base import ClassifierMixin, RegressorMixin


def patch_yellowbrick() -> None:
    """Make `ResidualsPlot(LinearRegression())` work with current scikit-learn.

    yellowbrick 1.5, its last release, identifies a model by `_estimator_type`, which scikit-learn has since removed.
    Restoring the attribute has no other effect.
    """
    RegressorMixin._estimator_type = "regressor"
    ClassifierMixin._estimator_type = "classifier"
    # yellowbrick also requests fonts that Linux often lacks, and matplotlib would log a warning for every label.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
