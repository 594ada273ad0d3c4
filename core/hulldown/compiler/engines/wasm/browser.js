// The other half of browser.py, which imports this as hulldown_browser.
const UNWIND = Symbol("a host has raised an exception");

export function compile(code) {
  const module = new WebAssembly.Module(code.toJs());
  const spare = []; // a browser has room for only so many memories, and is slow to collect them
  let blank;

  function make() {
    const made = {};
    const host = {};
    for (const { name } of WebAssembly.Module.imports(module)) {
      host[name] = (...values) => {
        const result = made.host(name, ...values);
        if (result === undefined) throw UNWIND;
        return BigInt(result);
      };
    }
    made.exports = new WebAssembly.Instance(module, { host }).exports;
    made.memory = new Uint8Array(made.exports[""].buffer);
    blank ??= made.memory.slice();
    return made;
  }

  return {
    lend(host) {
      const instance = spare.pop() ?? make();
      instance.memory.set(blank);
      instance.host = host.copy();
      return {
        // Gives nothing if a host has raised, or the stack has run out.
        call(name, ...values) {
          try {
            return instance.exports[name](...values.map(BigInt));
          } catch (error) {
            if (error !== UNWIND && !["RangeError", "InternalError"].includes(error.name)) throw error;
          }
        },
        bytes: (start, length) => instance.memory.subarray(start, start + length),
        release() {
          instance.host.destroy();
          spare.push(instance);
        },
      };
    },
  };
}
