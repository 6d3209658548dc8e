"""One panel for each kind of attempt. It takes the learner's keys, and fills the problem's view."""
