"""The kinds of step that work under any rule set. Rule files and house steps are made of them."""
