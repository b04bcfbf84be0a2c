// The first script. It finds out whether the browser is new enough, and so keeps to old syntax, as poster.js does.
{
  /** The smallest module with a SIMD instruction: (func (result v128) (i8x16.splat (i32.const 0))). */
  const SIMD_MODULE = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];

  /** Formulas are compiled on the page's own thread, which Chrome allowed only up to 4 KB before version 115. */
  const compilesLargeModules = () => {
    const bytes = new Uint8Array(11 + 8192);
    bytes.set([0, 97, 115, 109, 1, 0, 0, 0, 0, 0x80, 0x40]); // the header, and a custom section of 8,192 bytes
    try {
      return Boolean(new WebAssembly.Module(bytes));
    } catch (error) {
      // Any other refusal is not a matter of age, and boot.js will report it.
      return !(error instanceof RangeError);
    }
  };

  const supported = "WebAssembly" in window && "DecompressionStream" in window
    && WebAssembly.validate(new Uint8Array(SIMD_MODULE)) && compilesLargeModules();

  window.mlsgdUnsupported = supported ? "" : "This is a still picture. The live figure needs Safari 16.4, "
    + "Firefox 113, Chrome 115 or later, with WebAssembly turned on.";
  // Until now the page has said that it cannot run scripts.
  document.documentElement.classList.add("scripted");
}
