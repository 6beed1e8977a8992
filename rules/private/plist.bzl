"""Writes Apple's property lists."""

def _escaped(text):
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

def _strings(value):
    if type(value) == "list":
        return "<array>{}</array>".format("".join(["<string>{}</string>".format(_escaped(item)) for item in value]))
    return "<string>{}</string>".format(_escaped(value))

def _dict(encoded):
    return "<dict>\n{}</dict>".format("".join(["<key>{}</key>{}\n".format(key, encoded[key]) for key in sorted(encoded)]))

def _value(value):
    if type(value) == "list" and type(value[0]) == "dict":
        return "<array>{}</array>".format("".join([_dict({key: _strings(item[key]) for key in item}) for item in value]))
    return _strings(value)

def write_plist(ctx, name, fields):
    """Declares a file. Each value is a string, or a list of strings or of dicts of those."""
    output = ctx.actions.declare_file(name)
    ctx.actions.write(output, '<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">\n{}\n</plist>\n'.format(_dict({key: _value(fields[key]) for key in fields})))
    return output
