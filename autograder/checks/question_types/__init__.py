"""The question types, one in each module. Other modules use only the interface of `base.QuestionType`."""
