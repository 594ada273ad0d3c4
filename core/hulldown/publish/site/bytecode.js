// Run by Node, in a folder with Pyodide and the package in site/. It writes bytecode.zip: see runtime.py.
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { HULLDOWN_CACHE: "/cache", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", process.cwd());
pyodide.runPython(`
import importlib, importlib.util, io, marshal, pathlib, sys, zipfile

AS_TEXT = ("hulldown/kernel/", "hulldown/compiler/", "hulldown/analysis/bots/")  # which the package reads, so they stay
USELESS = ("_pyrepl/", "doctest.", "multiprocessing/", "pdb.", "pydoc.", "unittest/", "xmlrpc/")

def compiled(source, name, optimize=0):
    unchecked = (1).to_bytes(4, "little") + bytes(8)
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + unchecked + marshal.dumps(code)

site, names = pathlib.Path("/work/site"), []
with zipfile.ZipFile("/work/bytecode.zip", "w") as out:
    for path in sorted(site.rglob("*.py")):
        name = path.relative_to(site)
        kept = importlib.util.cache_from_source(str(name))
        code = compiled(path.read_bytes(), f"/site/{name}")
        out.writestr(kept if str(name).startswith(AS_TEXT) else f"{name}c", code)
        (site / kept).parent.mkdir(exist_ok=True)
        (site / kept).write_bytes(code)
        names.append(".".join(name.with_suffix("").parts).removesuffix(".__init__"))

    # To see which of the standard library is used.
    sys.path.append(str(site))
    for name in ["importlib.metadata", "concurrent.futures.thread", "fastjsonschema", "safer", *names]:
        if name.startswith("hulldown.") or name not in names or "." not in name:
            try:
                importlib.import_module(name)
            except ImportError:
                pass
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    home = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(home) as old, zipfile.ZipFile(stdlib := io.BytesIO(), "w") as new:
        for name in (name for name in old.namelist() if f"{home}/{name}" in used or not name.startswith(USELESS)):
            content = old.read(name)
            if f"{home}/{name}" in used:
                name, content = f"{name}c", compiled(content, f"{home}/{name}", 0 if "pyodide" in name else 2)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    out.writestr("python_stdlib.zip", stdlib.getvalue())
`);
