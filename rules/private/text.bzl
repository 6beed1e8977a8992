"""Checks on users' text, which reaches the builder one argument a line."""

def one_line(what, values):
    """Returns the values, and refuses one that would read as two arguments.

    Args:
        what: Names the values in the error.
        values: Strings from the user.

    Returns:
        The same list.
    """
    for value in values:
        if "\n" in value or "\r" in value:
            fail("{} holds a line break, which cannot be passed to a compiler: {}".format(what, repr(value)))
    return values

_PUNCTUATION = " !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~\t\n\r"

_ASCII = _PUNCTUATION + "_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

def is_ascii(text):
    """Returns whether the text holds only ASCII's printable characters and spaces."""
    return not text.lstrip(_ASCII)

def identifier(name):
    """Returns the name with an underscore for each character that an identifier cannot hold."""
    result = "".join(["_" if char in _PUNCTUATION else char for char in name.elems()])
    return "_" + result if result[:1].isdigit() else result

def module_name(explicit, label):
    """Returns a target's module name: the one given, or else one made from the target's name."""
    if explicit and explicit != identifier(explicit):
        fail("module_name {} is not an identifier; use {}".format(repr(explicit), repr(identifier(explicit))))
    return explicit or identifier(label.name)
