// The engine needs SIMD and exception handling, which came to browsers later than WebAssembly.

// A module with one function: `try  i32.const 0  i8x16.splat  drop  catch_all  end`.
const probe = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 4, 1, 96, 0, 0],
  ...[3, 2, 1, 0],
  ...[10, 13, 1, 11, 0, 6, 64, 65, 0, 253, 15, 26, 25, 11, 11],
);

export const canRunEngine = typeof WebAssembly === "object" && WebAssembly.validate(probe);
