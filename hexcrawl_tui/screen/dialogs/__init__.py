"""Three kinds of dialog, from which every other is made: a picker, a form and a page."""
