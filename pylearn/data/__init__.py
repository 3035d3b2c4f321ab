"""Tables, scenes and relational tasks, read into the forms that the learners share."""
