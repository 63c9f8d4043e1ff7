"""The menu of house rules, and the forms that edit them."""
