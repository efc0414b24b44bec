"""The one call that turns bytes into text."""

import sys


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if sys.platform == "emscripten":  # The app, where the other library cannot run.
        import chardet

        found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
        name = found["encoding"] or "utf-8"  # It gives none for what is not text.
        return data.decode(name, "replace"), name
    import chardetng_py
    import webencodings

    # The two libraries have different names for Thai.
    label = chardetng_py.detect(data, allow_utf8=True).replace("cp874", "windows-874")
    text, encoding = webencodings.decode(data, label)
    return text, encoding.name
