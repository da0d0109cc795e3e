/** scripts/assembly.js compiles a file of AssemblyScript to a module of its WebAssembly's bytes. */
declare module '*.as' {
  const bytes: Uint8Array;
  export default bytes;
}
