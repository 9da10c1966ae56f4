"""One answer format for each question type. `registry` maps a type name to its format."""
