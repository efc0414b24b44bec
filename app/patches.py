"""The changes to Pyodide's script. The build fails if a new Pyodide has no place for one."""

PATCHES = {
    # Lets python.js keep a browser off the wasm-gc trampoline, so that it uses Pyodide's one in JavaScript.
    "function getPyEMTrampolinePtr(){": "function getPyEMTrampolinePtr(){if(Module.avoidsWasmGc)return 0;",
    # Lets python.js hand over a compiled library as bytes, before Python has any files.
    "var libFile=locateFile(libName);": (
        "if(Module.libraries?.has(libName))return Promise.resolve(Module.libraries.get(libName));"
        "var libFile=locateFile(libName);"
    ),
    # Each start wraps hundreds of functions. Those with the same signature can share one compiled wrapper.
    "var module=new WebAssembly.Module(bytes);": (
        "var module=(Module.wrappers??={})[sig]??=new WebAssembly.Module(bytes);"
    ),
}


def patched(script: str) -> str:
    for old, new in PATCHES.items():
        if script.count(old) != 1:
            raise SystemExit(f"Pyodide's script no longer has exactly one {old!r}: see {__file__}.")
        script = script.replace(old, new)
    return script
