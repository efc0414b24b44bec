"""The one call that turns bytes into text. The app, where this library cannot run, has its own."""


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardetng_py
    import webencodings

    text, encoding = webencodings.decode(data, chardetng_py.detect(data, allow_utf8=True))
    return text, encoding.name
