"""The changes to the scripts of Pyodide and HiGHS. The build fails if a new version has no place for one."""

from pathlib import Path

PYODIDE = {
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

HIGHS = {
    # Steps bound a search, so it need not read the clock, which it does all the time. Zero would mean "not started".
    "function _clock_time_get(clk_id,ignored_precision,ptime){": (
        "function _clock_time_get(clk_id,ignored_precision,ptime){HEAP64[ptime>>3]=1000000000n;return 0;"
    ),
    # Of the seven figures that are fetched for each callback, solver.js uses one.
    "type>=3&&type<=9?MIP_CALLBACK_FIELDS:[]": 'type>=3&&type<=9?[["mip_total_lp_iterations","int64"]]:[]',
}


def patch(path: Path, changes: dict[str, str]) -> None:
    script = path.read_text("utf-8")
    for old, new in changes.items():
        if script.count(old) != 1:
            raise SystemExit(f"{path.name} no longer has exactly one {old!r}: see {__file__}.")
        script = script.replace(old, new)
    path.write_text(script, "utf-8")
